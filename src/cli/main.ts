// What belongs to the process as a whole: signals, crashes and the console.

import { Writable } from 'node:stream';
import { saveCompiledCode } from '../files/code-cache.ts';
import { exitCodeFor, runCommand } from './commands.ts';
import { EXIT } from './invocation.ts';
import { warn } from './streams.ts';

/** How long the work gets to clean up after Ctrl-C. */
const CLEAN_UP_MS = 5000;

let hasFinished = false;

function finish(code: number): never {
  hasFinished = true;
  process.exit(code);
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // npm and the terminal may each send one, so a second must not cut the clean-up short.
    process.on(signal, () => {
      controller.abort();
      setTimeout(() => finish(EXIT.interrupted), CLEAN_UP_MS).unref();
    });
  }
  return controller.signal;
}

const signal = interruption();
// Node's own exit code for a crash is 1, which here would read as a verdict.
process.on('uncaughtException', (error) => finish(exitCodeFor(error)));
// A problem's own code may call process.exit, and that must not pass for a verdict either.
process.on('exit', () => {
  if (hasFinished) return;
  warn("the work was cut short; does the problem's code call process.exit?");
  process.exitCode = EXIT.judgeFailed;
});
// What a problem's code logs must not get into the results.
globalThis.console = new console.Console({
  stdout: new Writable({ write: (text, _, done) => done(void warn(String(text).trimEnd())) }),
});
runCommand(process.argv.slice(2), signal)
  // Bytecode is kept by the command's name, so a mistyped one must leave none.
  .then(saveCompiledCode)
  .catch((error: unknown) => {
    if (signal.aborted) {
      warn('interrupted');
      finish(EXIT.interrupted);
    }
    process.exitCode = exitCodeFor(error);
  })
  .finally(() => {
    hasFinished = true;
    // A timer that a problem's module left running would otherwise keep the process alive.
    setTimeout(() => process.exit(), 100).unref();
  });
