import { DEFAULT_SEED } from '../batch/generate.ts';
import { type Host, runsUsersCode } from '../batch/job.ts';
import { type JudgeContext, withContext } from '../judge/context.ts';
import { openShaped } from '../judge/open-problem.ts';
import { forbiddenFiles } from '../judge/own-files.ts';
import { readSubmission } from '../judge/submission.ts';
import { choicesOf } from '../model/build-choices.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { printable } from '../model/printable.ts';
import { findSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import type { StressResult } from '../model/stress-result.ts';
import type { ShapedProblem } from '../problem/resolved-problem.ts';
import { MissingToolchain } from '../program/index.ts';
import { stressClassic } from './classic.ts';
import type { Conclusion } from './counterexample.ts';
import { DEFAULT_BUDGET_MS, type StressRequest } from './request.ts';
import { stressShaped } from './shaped.ts';
import { Tester } from './tester.ts';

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
  problem: ShapedProblem | undefined,
  context: JudgeContext,
  seed: number,
  host: Host,
): Promise<Conclusion> {
  const { problem: address = '', generator = '', reference = '' } = request;
  const places = { address: request.problem, problem, programs: [generator, reference] };
  const submission = await readSubmission(request.submission, problem ?? {}, {
    ...choicesOf(request),
    forbidden: forbiddenFiles(places)(request.submission),
    trustsModules: true,
    warn: context.warn,
  });
  const build = await context.sandbox.build(submission.source);
  if (build.note) context.warn(`${request.submission}: ${build.note}`);
  if (!build.ok) return { verdict: 'CE', cases: 0, message: printable(build.message) };
  const setting = {
    request,
    tester: new Tester(context, submission),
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
  return withContext({ workers: request.workers }, host, async (context) => {
    const problem =
      request.problem === undefined ? undefined : await openShaped(request.problem, request, context);
    if (problem) findSet(problem, request.set);
    const conclusion = await search(request, problem, context, seed, host);
    const wallMs = performance.now() - started;
    return {
      problem: problem?.name,
      name: request.submission,
      ...conclusion,
      seed,
      wallMs,
      sandbox: context.runner.tier,
    };
  });
}

/** Searches for an input on which a submission fails, and shrinks it. */
export async function stress(request: StressRequest, control: Control = {}): Promise<StressResult> {
  checkRequest(request);
  const host = { ...control, write: () => {} };
  if (request.problem === undefined || !runsUsersCode(request.problem)) return stressHere(request, host);
  const { supervise } = await import('../batch/supervised.ts');
  return supervise({ worker: 'stress', name: 'stressHere', request }, host);
}
