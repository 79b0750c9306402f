import { InputError } from '../../base/errors.ts';
import { pause } from '../../base/pause.ts';
import { excerpt } from '../../base/printable.ts';
import { inMemory, readRange, type TextSource } from '../../files/text-source.ts';
import type { Mismatch } from '../../results/run.ts';
import type { TestSet } from '../../shape/problem.ts';
import type { Case, CaseShape } from '../../shape/types.ts';
import { trimmed } from '../ascii.ts';
import { sharedFields } from '../file-header.ts';
import { batchesOf } from './case-batches.ts';
import { type CaseRange, CaseScanner, type FileShard } from './case-scanner.ts';
import { addWeights, FileTotals, type Weights } from './file-totals.ts';
import { inputError } from './input-error.ts';
import { Malformed, readCases } from './read-cases.ts';
import { tokenisePlainly } from './tokens.ts';

export const INPUT_SHOWN_BYTES = 1000;

/** A `Malformed` as plain data, which can leave a worker. */
export interface InputFault {
  readonly message: string;
  readonly index: number;
  readonly offset: number;
}

export function describeFault(
  input: TextSource,
  set: TestSet,
  shard: FileShard,
  fault: InputFault,
): InputError {
  const bounds = fault.message.includes('must be from') ? ` in the set ${set.name}` : '';
  return inputError(
    input,
    shard.start + fault.offset,
    `case ${shard.firstCase + fault.index}: ${fault.message}${bounds}`,
  );
}

/**
 * Takes the weights of an input's shards in order, and throws at the case that breaks a limit on a file's
 * total.
 */
export function totalsCheck(
  input: TextSource,
  set: TestSet,
): (shard: FileShard, weights: Weights | undefined) => void {
  const totals = new FileTotals(set);
  return (shard, weights) => {
    const fault = totals.add(shard.firstCase, weights);
    if (!fault) return;
    const scanner = new CaseScanner({ ...input, start: shard.start, end: shard.end }, set.shape, shard);
    throw describeFault(input, set, shard, { ...fault, offset: scanner.take(fault.index).end - shard.start });
  };
}

/** Reads the whole input on this thread, only to see that it is valid. Returns its number of cases. */
export async function validateAgainstSet(
  input: TextSource,
  set: TestSet,
  signal?: AbortSignal,
): Promise<number> {
  const scanner = new CaseScanner(input, set.shape);
  const batches = batchesOf(set.shape);
  const checkTotals = totalsCheck(input, set);
  while (scanner.remaining > 0) {
    const shard = scanner.take(20_000, 1 << 20);
    let weights: Weights | undefined;
    try {
      batches.read(input, shard, ({ cases }) => {
        weights = addWeights(weights, set.shape.format, cases);
        return true;
      });
    } catch (error) {
      throw error instanceof Malformed ? describeFault(input, set, shard, error) : error;
    }
    checkTotals(shard, weights);
    await pause(signal);
  }
  scanner.checkEnd();
  return scanner.range.cases;
}

/** The cases of a whole input that is known to be valid. */
export function readInput(shape: CaseShape, input: Buffer): Case[] {
  const scanner = new CaseScanner(inMemory('the input', input), shape);
  const { start, end, cases, preamble } = scanner.take(scanner.remaining);
  return readCases(
    shape,
    tokenisePlainly(input.subarray(start, end)),
    cases,
    sharedFields(shape.format, preamble),
  );
}

/** The number of cases, or else why the input is not valid for the set. */
export function casesOrFault(
  input: TextSource,
  set: TestSet,
  signal?: AbortSignal,
): Promise<number | InputError> {
  return validateAgainstSet(input, set, signal).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
}

/** Adds each case's input to mismatches, which come in case order. */
export function withInputs(
  mismatches: readonly Mismatch[],
  input: TextSource,
  shape: CaseShape,
  range?: CaseRange,
): Mismatch[] {
  if (mismatches.length === 0) return [];
  const scanner = new CaseScanner(input, shape, range);
  return mismatches.map((mismatch) => {
    const ahead = mismatch.case - scanner.nextCase;
    const isUnplaced = mismatch.line !== undefined && scanner.range.cases > 1;
    if (isUnplaced || ahead < 0 || ahead >= scanner.remaining) return mismatch;
    scanner.take(ahead);
    const { start, end } = scanner.take(1);
    const text = trimmed(readRange(input, start, end));
    const { case: caseNumber, ...details } = mismatch;
    return { case: caseNumber, input: excerpt(text, INPUT_SHOWN_BYTES), ...details };
  });
}
