import { createHash } from 'node:crypto';
import { DEFAULT_SEED } from '../batch/generate.ts';
import { diffOutputs } from '../check/diff-outputs.ts';
import { withInputs } from '../dataset/input-file.ts';
import { inMemory } from '../files/text-source.ts';
import { answerInput, comparisonFor, generateInput } from '../judge/in-thread.ts';
import type { PackageRules } from '../judge/package-rules.ts';
import { InputError } from '../model/errors.ts';
import { type Limits, limitsFor, MEGABYTE } from '../model/limits.ts';
import type { DatasetFacts } from '../model/measurement.ts';
import type { Problem, TestSet } from '../model/problem.ts';
import type { CaseTally, Mismatch } from '../model/result.ts';
import type { Sandbox } from '../program/index.ts';

/** A dataset is held in memory and gone over hundreds of times. `run` is for larger ones. */
const MAX_CASES = 2_000_000;
export const MAX_INPUT_BYTES = 256 * MEGABYTE;
/** The first cases are corners, half of them at the largest size, so a gauge of these errs on the high side. */
const CASES_TO_GAUGE = 8;

export interface DatasetRequest {
  /** The widest by default. */
  readonly set?: string;
  /** The set's official T by default. */
  readonly cases?: number;
  readonly seed?: number;
  /** For one file. By default the problem's limit, for each T cases. */
  readonly timeLimitMs?: number;
}

/** One input, and the means to check what is made of it. */
export interface WorkFile {
  /** Only test files have one. */
  readonly name?: string;
  readonly input: Buffer;
  readonly limits: Limits;
  readonly args?: readonly string[];
  check(output: Buffer): Promise<CaseTally>;
  withInputs(mismatches: readonly Mismatch[]): Mismatch[];
}

/** The data that every contender gets. Generated cases are one file, and solvers meet no other kind. */
export interface Workload {
  readonly facts: DatasetFacts;
  readonly files: readonly WorkFile[];
}

export function datasetHash(files: readonly Pick<WorkFile, 'input'>[]): string {
  const hash = createHash('sha256');
  for (const { input } of files) hash.update(input);
  return hash.digest('hex').slice(0, 16);
}

export function estimateBytes(set: TestSet, seed: number, cases: number): number {
  const gauged = Math.min(cases, CASES_TO_GAUGE);
  return (generateInput(set, seed, gauged).length / gauged) * cases;
}

export async function generatedWorkload(
  problem: Problem,
  set: TestSet,
  request: DatasetRequest,
  sandbox: Sandbox | undefined,
  signal: AbortSignal | undefined,
  rules: PackageRules | undefined,
): Promise<Workload> {
  const { cases = set.cases, seed = DEFAULT_SEED } = request;
  if (cases > MAX_CASES || estimateBytes(set, seed, cases) > MAX_INPUT_BYTES)
    throw new InputError(
      'a benchmark takes at most 2M cases and 256 MB of input; lower --cases, or use `run`',
    );
  const input = inMemory('the generated input', generateInput(set, seed, cases));
  const answers = inMemory('the reference answers', await answerInput(problem, set, input, sandbox));
  const comparison = comparisonFor(problem, set, input);
  const { cpuMs: officialMs = problem.timeLimitMs, memoryBytes = problem.memoryLimitBytes } =
    rules?.limits ?? {};
  const cpuMs = request.timeLimitMs ?? officialMs * Math.max(1, cases / set.cases);
  const file: WorkFile = {
    input: input.bytes,
    limits: limitsFor({ cpuMs, memoryBytes }, answers.bytes),
    check: (output) =>
      rules?.check(input.bytes, answers.bytes, output) ??
      diffOutputs(answers, inMemory('the output', output), comparison, signal),
    withInputs: (mismatches) => withInputs(mismatches, input, set.shape),
  };
  return {
    facts: { problem: problem.name, set: set.name, cases, seed, dataset: datasetHash([file]) },
    files: [file],
  };
}
