import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';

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

/**
 * Whether a command loads a bundle with this in it. A bundle's comments name the files that it is made of.
 */
export async function loadsCode(pattern, args, cwd) {
  const lister = `${cwd}/list-modules.cjs`;
  const list = "require('fs').writeSync(2, ['', ...Object.keys(require.cache), ''].join('\\n'))";
  writeFileSync(lister, `process.on('exit', () => ${list});`);
  const { stderr } = await jamjudge(args, {
    cwd,
    env: { NODE_OPTIONS: `--require ${JSON.stringify(lister)}` },
  });
  const bundles = stderr.split('\n').filter((path) => path.startsWith(`${root}dist/`));
  return bundles.some((path) => pattern.test(readFileSync(path, 'utf8')));
}

/**
 * The same in this process, which saves starting Node. Run one at a time, and none that needs stdin or a
 * signal. A problem's module stays loaded, with its state, for the rest of the test file.
 */
export async function inProcess(args, { cwd = process.cwd(), env = {} } = {}) {
  const { runCommand, exitCodeFor } = await import(`${root}dist/commands.js`);
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text, done) => {
      output[name] += Buffer.from(text);
      done?.();
      return true;
    }),
  );
  const earlier = { cwd: process.cwd(), env: Object.keys(env).map((name) => [name, process.env[name]]) };
  process.chdir(cwd);
  Object.assign(process.env, env);
  try {
    const code = await runCommand(args, new AbortController().signal).then(
      () => process.exitCode ?? 0,
      exitCodeFor,
    );
    return { code, ...output };
  } finally {
    process.exitCode = undefined;
    process.chdir(earlier.cwd);
    for (const [name, value] of earlier.env)
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    for (const spy of spies) spy.mockRestore();
  }
}

function withJson(command) {
  return async (args, options) => {
    const run = await command([...args, '--json'], options);
    if (!run.stdout) throw new Error(`exit ${run.code}: ${run.stderr}`);
    const document = JSON.parse(run.stdout);
    return { ...run, ...document, result: document.results[0] };
  };
}

/** These run with --json. `result` is the first of `results`. */
export const jamjudgeJson = withJson(jamjudge);
export const inProcessJson = withJson(inProcess);
