import { loadProblem } from '../catalog/load-problem.ts';
import type { CaseRange } from '../dataset/case-scanner.ts';
import { withFiles } from '../files/open-files.ts';
import { findSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { coordinate } from './coordinator.ts';
import { brokenProblem, type Job } from './job.ts';
import { withPool } from './pool.ts';
import type { GenerateTask } from './tasks.ts';

export const DEFAULT_SEED = 1;

interface Sink {
  write(bytes: Uint8Array): void;
}

export interface Generation extends CaseRange {
  readonly seed: number;
  readonly input: Sink;
  readonly answers: Sink;
  /** Once this much is written, no more shards are begun. */
  readonly maxBytes?: number;
}

/** Writes cases, with no T before them, and the reference's answers. Returns how many cases it wrote. */
export async function generateCases(job: Job, generation: Generation): Promise<number> {
  const { seed, firstCase, cases, maxBytes = Number.POSITIVE_INFINITY } = generation;
  const task = `${job.problem.name} ${job.set.name}: generating`;
  let taken = 0;
  let bytes = 0;
  const failure = await coordinate<GenerateTask>(
    job.pool,
    {
      remaining: () => (bytes < maxBytes ? cases - taken : 0),
      take: (count) => {
        taken += count;
        return {
          kind: 'generate',
          problem: job.address,
          set: job.set.name,
          seed,
          firstCase: firstCase + taken - count,
          cases: count,
        };
      },
      collect: (shard, { input, output }) => {
        if (!input || !output) return;
        generation.input.write(input);
        generation.answers.write(output);
        bytes += input.length + output.length;
        job.onProgress?.({ task, done: shard.firstCase + shard.cases - 1, total: firstCase + cases - 1 });
      },
    },
    { caseMs: job.problem.timeLimitMs },
    job.signal,
  );
  if (failure) throw brokenProblem(job, failure);
  return taken;
}

export interface GenRequest {
  readonly problem: string;
  readonly prefix: string;
  readonly set?: string;
  readonly cases?: number;
  readonly seed?: number;
  readonly workers?: number;
}

export interface GenResult {
  readonly problem: string;
  readonly set: string;
  readonly cases: number;
  readonly seed: number;
  readonly input: string;
  readonly answers: string;
}

/** Writes PREFIX.in and PREFIX.ans. Neither appears until both are whole. */
export async function generateFiles(request: GenRequest, control: Control): Promise<GenResult> {
  const problem = await loadProblem(request.problem);
  const set = findSet(problem, request.set);
  const { cases = set.cases, seed = DEFAULT_SEED } = request;
  return withFiles(control.signal, async (files) => {
    const input = files.output(`${request.prefix}.in`);
    const answers = files.output(`${request.prefix}.ans`);
    input.write(`${cases}\n`);
    await withPool(request.workers, (pool) =>
      generateCases(
        { ...control, pool, address: request.problem, problem, set },
        { seed, firstCase: 1, cases, input, answers },
      ),
    );
    input.commit();
    answers.commit();
    return { problem: problem.name, set: set.name, cases, seed, input: input.path, answers: answers.path };
  });
}
