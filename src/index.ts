// The public API, described in docs/api.md. Whatever is exported here is supported for good.
// Each function loads its code when called, because every user's problem imports this module in every worker.

import type { RunRequest } from './batch/run-plan.ts';
import type { JudgeRequest as FullJudgeRequest } from './judge/judge.ts';
import type { CompareRequest } from './measure/compare.ts';
import type { JudgeReport } from './model/judge-result.ts';
import type { CompareReport } from './model/measurement.ts';
import type { Control, RunReport } from './model/result.ts';
import type { StressResult } from './model/stress-result.ts';
import type { StressRequest } from './stress/request.ts';

export { InputError, JudgeError } from './model/errors.ts';
export type { Answer, Problem, Random, Solver } from './model/problem.ts';
export type { Verdict } from './model/verdict.ts';
export { defineProblem } from './shape/define.ts';
export type {
  CompareReport,
  CompareRequest,
  Control,
  JudgeReport,
  RunReport,
  RunRequest,
  StressRequest,
  StressResult,
};

export type JudgeRequest = Omit<FullJudgeRequest, 'runner'>;

/** Takes solvers through generated or given datasets, and reports verdicts and throughput. */
export async function run(request: RunRequest = {}, control: Control = {}): Promise<RunReport> {
  const check = await import('./requests.ts');
  return (await import('./batch/run.ts')).run(check.run(request), check.control(control));
}

/** Judges programs, or an output file. */
export async function judge(request: JudgeRequest, control: Control = {}): Promise<JudgeReport> {
  const check = await import('./requests.ts');
  return (await import('./judge/judge.ts')).judge(check.judge(request), check.control(control));
}

/** Searches for an input on which a submission fails, and shrinks it. */
export async function stress(request: StressRequest, control: Control = {}): Promise<StressResult> {
  const check = await import('./requests.ts');
  return (await import('./stress/stress.ts')).stress(check.stress(request), check.control(control));
}

/** Decides, from interleaved pairs of runs, whether a candidate is slower than a baseline. */
export async function compare(request: CompareRequest, control: Control = {}): Promise<CompareReport> {
  const check = await import('./requests.ts');
  return (await import('./measure/compare.ts')).compare(check.compare(request), check.control(control));
}
