import { inMemory, lineAt, readRange, type TextSource } from '../files/text-source.ts';
import { InputError } from '../model/errors.ts';
import type { Case, CaseShape } from '../model/layout.ts';
import { pause } from '../model/pause.ts';
import { excerpt } from '../model/printable.ts';
import type { TestSet } from '../model/problem.ts';
import type { Mismatch } from '../model/result.ts';
import { trimmed } from './ascii.ts';
import { type CaseRange, CaseScanner, type FileShard } from './case-scanner.ts';
import { Malformed, readCases } from './read-cases.ts';
import { Tokeniser, tokenisePlainly } from './tokens.ts';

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
  const place = { file: input.name, line: lineAt(input, shard.start + fault.offset) };
  const bounds = fault.message.includes('must be from') ? ` in the set ${set.name}` : '';
  return new InputError(`case ${shard.firstCase + fault.index}: ${fault.message}${bounds}`, place);
}

/** Reads the whole input on this thread, only to see that it is valid. Returns its number of cases. */
export async function validateInput(input: TextSource, set: TestSet, signal?: AbortSignal): Promise<number> {
  const scanner = new CaseScanner(input, set.shape);
  const tokeniser = new Tokeniser();
  while (scanner.remaining > 0) {
    const shard = scanner.take(20_000, 1 << 20);
    try {
      readCases(set.shape, tokeniser.load(input, shard.start, shard.end).tokens(), shard.cases);
    } catch (error) {
      throw error instanceof Malformed ? describeFault(input, set, shard, error) : error;
    }
    await pause(signal);
  }
  scanner.checkEnd();
  return scanner.range.cases;
}

/** The cases of a whole input that is known to be valid. */
export function readInput(shape: CaseShape, input: Buffer): Case[] {
  const scanner = new CaseScanner(inMemory('the input', input), shape);
  const { start, end, cases } = scanner.take(scanner.remaining);
  return readCases(shape, tokenisePlainly(input.subarray(start, end)), cases);
}

/** The number of cases, or else why the input is not valid for the set. */
export function casesOrFault(
  input: TextSource,
  set: TestSet,
  signal?: AbortSignal,
): Promise<number | InputError> {
  return validateInput(input, set, signal).catch((error: unknown) => {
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
    if (ahead < 0 || ahead >= scanner.remaining) return mismatch;
    scanner.take(ahead);
    const { start, end } = scanner.take(1);
    const text = trimmed(readRange(input, start, end));
    const { case: caseNumber, ...details } = mismatch;
    return { case: caseNumber, input: excerpt(text, INPUT_SHOWN_BYTES), ...details };
  });
}
