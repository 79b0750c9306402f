import { join } from 'node:path';
import type { CaseRange } from '../dataset/case-scanner.ts';
import { fileHeader } from '../dataset/file-format.ts';
import { withFiles } from '../files/open-files.ts';
import { InputError } from '../model/errors.ts';
import { brokenProblem } from '../model/failure.ts';
import { findSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { loadProblem } from '../problem/load-problem.ts';
import { coordinate, type ShardPlan } from './coordinator.ts';
import { type Host, type Job, type JobRequest, type Write, withJob } from './job.ts';
import { perform } from './perform.ts';
import type { GenerateTask } from './tasks.ts';

export const DEFAULT_SEED = 1;

export interface Generation extends CaseRange {
  readonly seed: number;
  readonly input: Write;
  readonly answers: Write;
  /** Once this much is written, no more shards are begun. */
  readonly maxBytes?: number;
}

/** Hands out a range of seeded cases, shard by shard. */
export function seededShards(
  job: Job,
  { seed, firstCase, cases }: CaseRange & { readonly seed: number },
): Omit<ShardPlan<GenerateTask>, 'collect'> {
  let taken = 0;
  return {
    remaining: () => cases - taken,
    take: (count) => {
      const range = { firstCase: firstCase + taken, cases: count };
      taken += count;
      return { kind: 'generate', problem: job.address, set: job.set.name, seed, ...range };
    },
  };
}

/** Writes cases, with no T before them, and the reference's answers. Returns how many cases it wrote. */
export async function generateCases(job: Job, generation: Generation): Promise<number> {
  const { firstCase, cases, maxBytes = Number.POSITIVE_INFINITY } = generation;
  const task = `${job.problem.name} ${job.set.name}: generating`;
  const shards = seededShards(job, generation);
  let bytes = 0;
  const failure = await coordinate<GenerateTask>(job, {
    remaining: () => (bytes < maxBytes ? shards.remaining() : 0),
    take: shards.take,
    collect: async (shard, { input, output }) => {
      if (!input || !output) return;
      await generation.input(input);
      await generation.answers(output);
      bytes += input.length + output.length;
      job.onProgress?.({ task, done: shard.firstCase + shard.cases - 1, total: firstCase + cases - 1 });
    },
  });
  if (failure) throw brokenProblem(job, failure);
  return cases - shards.remaining();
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

/** Sends cases to channel 0 and their answers to channel 1. */
export function generateDataset(
  request: JobRequest & { readonly cases: number; readonly seed: number },
  host: Host,
): Promise<number> {
  const { cases, seed } = request;
  const to =
    (channel: number): Write =>
    (bytes) =>
      host.write(channel, bytes);
  return withJob(request, host, (job) =>
    generateCases(job, { seed, firstCase: 1, cases, input: to(0), answers: to(1) }),
  );
}

/** Writes PREFIX.in and PREFIX.ans. Neither appears until both are whole. */
export async function generateFiles(request: GenRequest, control: Control): Promise<GenResult> {
  if (/(?:^|[/\\])\.{0,2}$/.test(request.prefix)) {
    throw new InputError(
      `--out is the start of two file names, such as ${join(request.prefix, 'big')}, and not a folder`,
    );
  }
  const problem = await loadProblem(request.problem);
  const set = findSet(problem, request.set);
  const { cases = set.cases, seed = DEFAULT_SEED } = request;
  return withFiles(control.signal, async (files) => {
    const input = files.output(`${request.prefix}.in`);
    const answers = files.output(`${request.prefix}.ans`);
    input.write(fileHeader(set.shape.format, cases));
    const write = (channel: number, bytes: Uint8Array): void =>
      (channel === 0 ? input : answers).write(bytes);
    await perform(
      'generateDataset',
      generateDataset,
      { ...request, set: set.name, cases, seed },
      { ...control, write },
    );
    input.commit();
    answers.commit();
    return { problem: problem.name, set: set.name, cases, seed, input: input.path, answers: answers.path };
  });
}
