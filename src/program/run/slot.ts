import { join } from 'node:path';
import { errorCode, InputError, MachineFault, messageOf } from '../../model/errors.ts';
import type { Ending } from '../../model/limits.ts';
import { fillRunCommand } from '../build/command.ts';
import type {
  Execution,
  Interaction,
  InteractOptions,
  Participant,
  Program,
  RunOptions,
  Setup,
} from '../execution.ts';
import type { Jail } from './jail.ts';
import { LauncherRunner } from './launcher-runner.ts';
import { PlainRunner } from './plain-runner.ts';
import type { Finish, Launch, Runner } from './runner.ts';
import { mergeTranscript } from './transcript.ts';
import { Workspace } from './workspace.ts';

/** Nothing of the judge's own environment reaches a program, except what Windows cannot start without. */
export function programEnvironment(env: Program['env'], scratch: string): Record<string, string> {
  const windows: Record<string, string> =
    process.platform === 'win32' ? { TEMP: scratch, TMP: scratch, LOCALAPPDATA: scratch } : {};
  return { HOME: scratch, TMPDIR: scratch, LANG: 'C.UTF-8', ...windows, ...env };
}

function endingOf({ outcome: { ending }, startError, stderr }: Finish, { outOfMemory }: Program): Ending {
  if (startError) return { kind: 'exit', code: 127 };
  const heapIsFull =
    ending.kind === 'exit' && ending.code === outOfMemory?.exitCode && stderr.includes(outOfMemory.stderr);
  return heapIsFull ? { kind: 'limit', limit: 'memory' } : ending;
}

/** A place where one thing runs at a time: a program, a compiler, or an interactive pair. */
export class Slot {
  readonly #workspaces: readonly [Workspace, Workspace];
  readonly #runner: Runner;
  /** Set by the scheduler. */
  crowded = false;
  #interruption: { reason: unknown } | undefined;

  /** Without a jail there is no launcher either. */
  constructor(folder: string, jail: Jail | undefined) {
    this.#workspaces = [new Workspace(join(folder, 'a')), new Workspace(join(folder, 'b'))];
    this.#runner = jail ? new LauncherRunner(jail, this.#workspaces) : new PlainRunner(this.#workspaces);
  }

  async start(): Promise<void> {
    await this.#runner.start?.();
  }

  stop(): Promise<void> {
    return this.#runner.stop();
  }

  /** Ends the task in hand, which rejects with `reason`. */
  interrupt(reason: unknown): void {
    this.#interruption ??= { reason };
    void this.#runner.stop();
  }

  /** Runs one task and leaves the slot clean, however the task ends. */
  async perform<Result>(task: (slot: Slot) => Promise<Result>): Promise<Result> {
    this.#interruption = undefined;
    try {
      const result = await task(this);
      this.#throwIfInterrupted();
      return result;
    } catch (error) {
      await this.#runner.stop();
      this.#throwIfInterrupted();
      // A full disk, say, is a failure of the judge and not a bug in it.
      throw errorCode(error) ? new MachineFault(`cannot run a program: ${messageOf(error)}`) : error;
    } finally {
      for (const workspace of this.#workspaces) await workspace.clear();
    }
  }

  async run(program: Program, options: RunOptions): Promise<Execution> {
    const job = await this.#prepare(0, program, options);
    this.#throwIfInterrupted();
    const finish = await this.#runner.run({ ...job, stdin: options.stdin });
    return this.#execution(0, job, finish, { ...options, program });
  }

  async interact(
    program: Participant,
    interactor: Participant,
    { endsWith }: InteractOptions,
  ): Promise<Interaction> {
    const first = await this.#prepare(0, program.program, program);
    const second = await this.#prepare(1, interactor.program, interactor);
    this.#throwIfInterrupted();
    const [ours, theirs] = await this.#runner.runPair(
      first,
      second,
      (finish) => endsWith?.(this.#execution(1, second, finish, interactor)) === true,
    );
    return {
      program: this.#execution(0, first, ours, program),
      interactor: this.#execution(1, second, theirs, interactor),
      endedFirst: theirs.endedAtMs < ours.endedAtMs ? 'interactor' : 'program',
      ...mergeTranscript({ program: ours, interactor: theirs }),
    };
  }

  /** An empty scratch folder with no program in sight, for a build. */
  async bareScratch(): Promise<string> {
    await this.#workspaces[0].load(undefined);
    return this.#workspaces[0].scratch;
  }

  runTool(job: Launch): Promise<Finish> {
    this.#throwIfInterrupted();
    return this.#runner.run(job);
  }

  #throwIfInterrupted(): void {
    if (this.#interruption) throw this.#interruption.reason;
  }

  async #prepare(side: 0 | 1, program: Program, setup: Setup): Promise<Launch> {
    const { limits, args = [] } = setup;
    for (const [name, value] of Object.entries(limits)) {
      if (!(value > 0)) throw new InputError(`the limit ${name} must be above zero, not ${value}`);
    }
    if (args.some((arg) => arg.includes('\0'))) throw new InputError("a program's argument holds a NUL byte");
    const workspace = this.#workspaces[side];
    await workspace.load(program);
    await workspace.addFiles(setup);
    return {
      argv: [...fillRunCommand(program.command, workspace.program, limits), ...args],
      env: programEnvironment(program.env, workspace.scratch),
      readable: program.readable,
      limits,
    };
  }

  #execution(side: 0 | 1, job: Launch, finish: Finish, { program, collect }: Participant): Execution {
    const workspace = this.#workspaces[side];
    const { outcome, startError, stdout } = finish;
    // A submitted binary that cannot start is the submission's fault; an interpreter is the judge's.
    const [command = ''] = job.argv;
    if (startError && !command.startsWith(workspace.program)) {
      throw new MachineFault(`cannot start ${command}: ${startError}`);
    }
    const stderr = startError ? `the program could not be started: ${startError}` : finish.stderr.toString();
    const ending = endingOf(finish, program);
    return {
      ...outcome,
      ending,
      stdout,
      stderr,
      collected: workspace.collect(collect),
      crowded: this.crowded,
    };
  }
}
