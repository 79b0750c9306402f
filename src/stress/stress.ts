import { DEFAULT_SEED } from '../batch/generate.ts';
import { type Host, runsUsersCode } from '../batch/job.ts';
import { contextIn } from '../judge/context.ts';
import { packageRules } from '../judge/package-rules.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { limitsWith } from '../model/limits.ts';
import { printable } from '../model/printable.ts';
import { findSet, type Problem } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import type { StressResult } from '../model/stress-result.ts';
import { loadProblem } from '../problem/load-problem.ts';
import { isSolverModule } from '../problem/modules/solver-module.ts';
import { MissingToolchain, openSandbox, type Sandbox } from '../program/index.ts';
import { stressClassic } from './classic.ts';
import type { Conclusion } from './counterexample.ts';
import { DEFAULT_BUDGET_MS, type StressRequest } from './request.ts';
import { stressShaped } from './shaped.ts';
import { solverSource } from './solver-source.ts';
import { Subject } from './subject.ts';

/** Generated files can have far longer answers than a contest's. */
const OUTPUT_BYTES = 256 * 2 ** 20;

function checkRequest({ problem, generator, reference, tolerance, set, max }: StressRequest): void {
  if (problem !== undefined) {
    if (generator === undefined && reference === undefined && tolerance === undefined) return;
    throw new InputError(
      'a problem has its own generator, reference and tolerance; give either a problem or those flags',
    );
  }
  if (generator === undefined || reference === undefined)
    throw new InputError('give a problem and a submission, or a submission with --generator and --reference');
  if (set !== undefined || max) throw new InputError('--set and --max need a problem with a shape');
}

async function search(
  request: StressRequest,
  problem: Problem | undefined,
  sandbox: Sandbox,
  seed: number,
  host: Host,
): Promise<Conclusion> {
  const { problem: address = '', submission, generator = '', reference = '' } = request;
  const build = await sandbox.build(
    problem && isSolverModule(submission) ? await solverSource(submission, address, problem) : submission,
  );
  if (!build.ok) return { verdict: 'CE', cases: 0, message: printable(build.message) };
  const rules =
    problem && (await packageRules(problem, findSet(problem, request.set), contextIn(sandbox, host)));
  const limits = limitsWith({
    cpuMs: request.timeLimitMs ?? rules?.limits.cpuMs ?? problem?.timeLimitMs,
    memoryBytes: request.memoryLimitBytes ?? rules?.limits.memoryBytes ?? problem?.memoryLimitBytes,
    outputBytes: OUTPUT_BYTES,
  });
  const setting = {
    request,
    subject: new Subject(sandbox, build.program, limits, rules?.check),
    seed,
    budgetMs: request.budgetMs ?? DEFAULT_BUDGET_MS,
    host,
  };
  try {
    return await (problem
      ? stressShaped(address, problem, setting)
      : stressClassic(generator, reference, setting));
  } catch (error) {
    host.signal?.throwIfAborted();
    if (!(error instanceof JudgeError) || error instanceof MissingToolchain) throw error;
    return { verdict: 'JE', cases: 0, message: printable(error.message) };
  }
}

/** The whole stress test, in this process. */
export async function stressHere(request: StressRequest, host: Host): Promise<StressResult> {
  const started = performance.now();
  const { seed = DEFAULT_SEED } = request;
  const problem = request.problem === undefined ? undefined : await loadProblem(request.problem);
  if (problem) findSet(problem, request.set);
  const sandbox = await openSandbox({ slots: request.workers, signal: host.signal });
  try {
    for (const { message, advice } of sandbox.warnings) host.onWarning?.(`${message}; ${advice}`);
    const conclusion = await search(request, problem, sandbox, seed, host);
    return {
      problem: problem?.name,
      name: request.submission,
      ...conclusion,
      seed,
      wallMs: performance.now() - started,
      sandbox: sandbox.tier,
    };
  } finally {
    await sandbox.close();
  }
}

/** Searches for an input on which a submission fails, and shrinks it. */
export async function stress(request: StressRequest, control: Control = {}): Promise<StressResult> {
  checkRequest(request);
  const host = { ...control, write: () => {} };
  if (request.problem === undefined || !runsUsersCode(request.problem)) return stressHere(request, host);
  const { supervise } = await import('../batch/supervised.ts');
  return supervise({ worker: 'stress', name: 'stressHere', request }, host);
}
