import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import type { PackageRules } from '../judge/package-rules.ts';
import { InputError } from '../model/errors.ts';
import type { Checked, Timing } from '../model/measurement.ts';
import { findSetFor, hasSolver, type Problem, REFERENCE, type TestSet } from '../model/problem.ts';
import {
  describeSolver,
  isBuiltIn,
  isSolverFile,
  loadProblem,
  problemFile,
} from '../problem/load-problem.ts';
import { isSolverModule } from '../problem/modules/solver-module.ts';
import type { Sandbox } from '../program/index.ts';
import type { Contender } from './contender.ts';
import { copyAtRevision } from './revision.ts';
import { SolverContender } from './solver-contender.ts';
import { type DatasetRequest, generatedWorkload, type Workload } from './workload.ts';

type Measured = Checked & Partial<Timing>;

/** Below this, the clock's own cost is a good part of a solver's time. */
const SHORT_PASS_MS = 0.002;

export function knowsSolver(problem: Problem | undefined, name: string): boolean {
  return problem !== undefined && hasSolver(problem, name);
}

/** Undefined for a problem that has test files and no shape. */
export async function definitionAt(address: string): Promise<Problem | undefined> {
  const hasOnlyFiles = !isBuiltIn(address) && existsSync(address) && problemFile(address) === undefined;
  return hasOnlyFiles ? undefined : loadProblem(address);
}

/** Turns what the user typed into contenders, and holds the processes and files that they need. */
export class Arena {
  readonly #signal: AbortSignal | undefined;
  readonly #closers: (() => Promise<void> | void)[] = [];
  #sandbox: Sandbox | undefined;

  constructor(signal: AbortSignal | undefined) {
    // Each solver's process listens to it, and Node warns of a leak past ten listeners.
    this.#signal = signal && AbortSignal.any([signal]);
    if (this.#signal) setMaxListeners(0, this.#signal);
  }

  /** Without a set in the request, it is of the widest one that all of `contenders` are for. */
  async workload(
    address: string,
    contenders: readonly Contender[],
    request: DatasetRequest,
  ): Promise<Workload> {
    const problem = await definitionAt(address);
    if (problem) return this.generate(problem, findSetFor(problem, contenders, request.set), request);
    const { filesWorkload } = await import('./test-files.ts');
    return filesWorkload(address, request, await this.#openSandbox(), this.#signal);
  }

  async generate(problem: Problem, set: TestSet, request: DatasetRequest): Promise<Workload> {
    const sandbox = typeof problem.reference === 'string' ? await this.#openSandbox() : undefined;
    return generatedWorkload(problem, set, request, sandbox, this.#signal, await this.rules(problem, set));
  }

  /** Undefined unless the problem points at a package. */
  async rules(problem: Problem, set: TestSet): Promise<PackageRules | undefined> {
    if (problem.package === undefined) return undefined;
    const { contextIn } = await import('../judge/context.ts');
    const { packageRules } = await import('../judge/package-rules.ts');
    return packageRules(problem, set, contextIn(await this.#openSandbox(), { signal: this.#signal }));
  }

  async solver(address: string, solver: string, shownAs?: string): Promise<Contender> {
    const problem = await loadProblem(address);
    const { name, sets } = await describeSolver(problem, solver);
    if (name === REFERENCE && typeof problem.reference === 'string')
      return this.program(problem.reference, shownAs ?? name);
    const contender = new SolverContender(
      { name: shownAs ?? name, sets },
      { problem: address, solver },
      this.#signal,
    );
    this.#closers.push(() => contender.close());
    return contender;
  }

  async program(path: string, shownAs = path): Promise<Contender> {
    const { programContender } = await import('./program-contender.ts');
    return programContender(await this.#openSandbox(), path, shownAs);
  }

  /** A solver's name, a module with a default export, or a program. */
  async contender(address: string, operand: string): Promise<Contender> {
    return (await kindOf(address, operand)) === 'program'
      ? this.program(operand)
      : this.solver(address, operand);
  }

  /** The same as it was at a git revision. A solver that the problem names comes from the problem's file as it was. */
  async contenderAt(address: string, operand: string, revision: string): Promise<Contender> {
    const kind = await kindOf(address, operand);
    if (kind === 'named' && isBuiltIn(address))
      throw new InputError(`--against needs a file in a git repository, and ${operand} is a built-in solver`);
    const copy = copyAtRevision(kind === 'named' ? (problemFile(address) as string) : operand, revision, {
      imports: kind !== 'program',
    });
    this.#closers.push(copy.remove);
    const name = `${operand}@${revision}`;
    try {
      if (kind === 'program') return await this.program(copy.path, name);
      return await (kind === 'named'
        ? this.solver(copy.path, operand, name)
        : this.solver(address, copy.path, name));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`at ${revision}: ${copy.tidy(error.message)}`);
    }
  }

  warnings(measured: readonly Measured[]): string[] {
    const timed = measured.filter(({ medianMs }) => medianMs !== undefined);
    const warnings = (this.#sandbox?.warnings ?? []).map(({ message, advice }) => `${message}; ${advice}`);
    if (new Set(timed.map(({ kind }) => kind)).size > 1)
      warnings.push("a program's time includes starting, reading and printing, and a solver's does not");
    if (timed.some(({ medianMs = 0 }) => medianMs < SHORT_PASS_MS))
      warnings.push('a pass over the data is too short for the clock; raise --cases');
    return warnings;
  }

  /** Ends everything that was started. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#closers.splice(0).map(async (close) => close()));
    await this.#sandbox?.close();
  }

  async #openSandbox(): Promise<Sandbox> {
    const { openSandbox } = await import('../program/index.ts');
    this.#sandbox ??= await openSandbox({ slots: 1, signal: this.#signal });
    return this.#sandbox;
  }
}

async function kindOf(address: string, operand: string): Promise<'named' | 'module' | 'program'> {
  if (isSolverFile(operand)) return isSolverModule(operand) ? 'module' : 'program';
  return knowsSolver(await definitionAt(address), operand) || !existsSync(operand) ? 'named' : 'program';
}

export async function withArena<Result>(
  signal: AbortSignal | undefined,
  work: (arena: Arena) => Promise<Result>,
): Promise<Result> {
  const arena = new Arena(signal);
  try {
    return await work(arena);
  } finally {
    await arena.close();
  }
}
