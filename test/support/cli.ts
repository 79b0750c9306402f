import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cli = `${root}dist/cli.cjs`;

/** Starts the built command. `done` gives its exit code and output. `prefix` is a command to run it under. */
export function start(args, { cwd, input, env, prefix = [], stdout = 'pipe' } = {}) {
  const [command, ...rest] = [...prefix, process.execPath, cli, ...args];
  const child = spawn(command, rest, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['pipe', stdout, 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
  return { child, done };
}

export function jamjudge(args, options) {
  return start(args, options).done;
}

/** Runs with --json. `result` is the first of `results`. */
export async function jamjudgeJson(args, options) {
  const run = await jamjudge([...args, '--json'], options);
  if (!run.stdout) throw new Error(`exit ${run.code}: ${run.stderr}`);
  const document = JSON.parse(run.stdout);
  return { ...run, ...document, result: document.results[0] };
}
