import { Writable } from 'node:stream';
import { Command, CommanderError } from 'commander';
import { InputError, JudgeError, messageOf } from '../model/errors.ts';
import { packageVersion } from '../model/locations.ts';
import { printableLine } from '../model/printable.ts';
import { addBench } from './bench.ts';
import { addCompare } from './compare.ts';
import { addContest } from './contest.ts';
import { addDiff } from './diff.ts';
import { addDoctor } from './doctor.ts';
import { addExplain } from './explain.ts';
import { addGen } from './gen.ts';
import { addHistory } from './history.ts';
import { addInit } from './init.ts';
import { addInspect } from './inspect.ts';
import { EXIT, Invocation } from './invocation.ts';
import { addJudge } from './judge.ts';
import { addRun } from './run.ts';
import { addSolve } from './solve.ts';
import { ClosedPipe, print, warn } from './streams.ts';
import { addStress } from './stress.ts';
import { addWorker } from './worker.ts';

const COMMANDS = [
  addRun,
  addGen,
  addSolve,
  addDiff,
  addExplain,
  addJudge,
  addContest,
  addInspect,
  addDoctor,
  addStress,
  addInit,
  addBench,
  addCompare,
  addHistory,
  addWorker,
];

const EXIT_HELP = `
Exit codes:
  0 accepted   1 rejected   2 bad usage or input   3 the judge failed   130 interrupted`;

/** How long the work gets to clean up after Ctrl-C. */
const CLEAN_UP_MS = 5000;

function createProgram(invocation: Invocation, helpText: string[]): Command {
  const program = new Command('jamjudge')
    .description('A batch judge and benchmarking harness for Code Jam-style problems.')
    .version(packageVersion())
    .addHelpText('after', EXIT_HELP)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => helpText.push(text),
      outputError: (text) =>
        warn(
          printableLine(
            text
              .replace(/^error: /, '')
              .trim()
              .replaceAll('\n', ' '),
          ),
        ),
    });
  for (const add of COMMANDS) add(program, invocation);
  return program;
}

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

function exitCodeFor(error: unknown): number {
  if (error instanceof ClosedPipe) return Number(process.exitCode ?? EXIT.ok);
  if (error instanceof CommanderError) return EXIT.badInput;
  if (error instanceof InputError || error instanceof JudgeError) {
    warn(error.message);
    return error instanceof InputError ? EXIT.badInput : EXIT.judgeFailed;
  }
  warn(`internal error: ${error instanceof Error ? error.stack : messageOf(error)}`);
  return EXIT.judgeFailed;
}

async function main(signal: AbortSignal): Promise<void> {
  const helpText: string[] = [];
  try {
    await createProgram(new Invocation(signal), helpText).parseAsync();
  } catch (error) {
    // Commander ends --help and --version by throwing.
    if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
    await print(helpText.join(''));
  }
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
main(signal)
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
