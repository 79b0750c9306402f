// Finds and runs the machine's own trusted tools, outside the jail. No submission's data gets here.
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

const TOOL_TIMEOUT_MS = 60_000;

function isExecutable(path: string): boolean {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() === true && (process.platform === 'win32' || (stats.mode & 0o111) !== 0);
  } catch {
    return false;
  }
}

/** Every match, best first. Relative entries of PATH are skipped: they could lead to a contestant's files. */
export function* findCommands(names: readonly string[]): Generator<string, undefined> {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  for (const name of names) {
    for (const path of isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name + suffix))) {
      if (isExecutable(path)) yield path;
    }
  }
}

export interface ToolAnswer {
  readonly ok: boolean;
  /** The first line of stdout, or else of stderr, where some tools print their version. */
  readonly line: string;
}

export function askTool(path: string, args: readonly string[], folder: string): Promise<ToolAnswer> {
  return new Promise((resolve) => {
    const options = { cwd: folder, timeout: TOOL_TIMEOUT_MS, env: { ...process.env, TMPDIR: folder } };
    const child = execFile(path, args, options, (error, stdout, stderr) => {
      const lines = (stdout.trim() || stderr.trim() || error?.message || '').split(/\r?\n/);
      const complaint = error ? lines.find((line) => /error/i.test(line)) : undefined;
      resolve({ ok: !error, line: complaint ?? lines[0] ?? '' });
    });
    child.stdin?.end();
  });
}
