// For files of a contest's size, where starting a pool would take longer than the work.
import { MAX_SHARD_CASES } from '../dataset/answer-columns.ts';
import { fileHeader } from '../dataset/file-format.ts';
import { ShardWriter } from '../dataset/shard-writer.ts';
import { judgeThrown } from '../dataset/thrown.ts';
import { smallTokeniser } from '../dataset/tokens.ts';
import { JudgeError } from '../model/errors.ts';
import type { TestSet } from '../model/problem.ts';
import { withinTime } from '../model/time-box.ts';

const GENERATION_LIMIT_MS = 120_000;

/** Runs a problem's own code for making cases, and blames the problem if that fails. */
export function generating<Result>(set: TestSet, work: () => Result): Result {
  try {
    return withinTime(GENERATION_LIMIT_MS, work);
  } catch (error) {
    throw new JudgeError(`cannot generate the set ${set.name}: ${judgeThrown(error).cause}`);
  }
}

/** The same bytes as `gen` writes for this seed. */
export function generateInput(set: TestSet, seed: number, cases = set.cases): Buffer {
  const writer = new ShardWriter(set, smallTokeniser(), Math.min(cases, MAX_SHARD_CASES));
  const parts = [fileHeader(set.shape.format, cases)];
  generating(set, () => {
    for (let firstCase = 1; firstCase <= cases; firstCase += MAX_SHARD_CASES) {
      const shard = { firstCase, cases: Math.min(cases - firstCase + 1, MAX_SHARD_CASES), seed };
      parts.push(Buffer.from(writer.write(shard, new Int32Array(1)).bytes));
    }
  });
  return Buffer.concat(parts);
}
