// For files of a contest's size, where starting a pool would take longer than the work.
import type { Comparison } from '../check/same-answer.ts';
import { MAX_SHARD_CASES } from '../dataset/answer-columns.ts';
import { ByteWriter } from '../dataset/byte-writer.ts';
import { CaseScanner } from '../dataset/case-scanner.ts';
import { describeFault } from '../dataset/input-file.ts';
import { Malformed } from '../dataset/read-cases.ts';
import { ShardSolver } from '../dataset/shard-solver.ts';
import { tokenisePlainly } from '../dataset/tokens.ts';
import { writeCase } from '../dataset/write-case.ts';
import { readRange, type Source } from '../files/source.ts';
import type { Case } from '../model/layout.ts';
import type { Problem, TestSet } from '../model/problem.ts';
import type { Sandbox } from '../program/index.ts';
import { CaseGenerator } from '../shape/generate.ts';
import { brokenProblem } from './job.ts';

/** A whole input file, T included. */
export function inputOf(set: TestSet, cases: readonly Case[]): Buffer {
  const writer = new ByteWriter();
  writer.text(`${cases.length}\n`);
  for (const testCase of cases) writeCase(writer, set.shape.layout, testCase);
  return writer.bytes;
}

/** The same bytes as `gen` writes for this seed. */
export function generateInput(set: TestSet, seed: number, cases = set.cases): Buffer {
  const generator = new CaseGenerator(set, seed);
  return inputOf(
    set,
    Array.from({ length: cases }, (_, index) => generator.generate(index + 1)),
  );
}

/** Validates an input and gives the reference's answers to it. A reference that is a program runs in `sandbox`. */
export async function answerInput(
  problem: Problem,
  set: TestSet,
  input: Source,
  _sandbox: Sandbox,
): Promise<Buffer> {
  const scanner = new CaseScanner(input, set.shape.layout);
  const solver = new ShardSolver(set.shape, problem.reference);
  const outputs: Buffer[] = [];
  while (scanner.remaining > 0) {
    const shard = scanner.take(MAX_SHARD_CASES, 1 << 20);
    try {
      const { output, failure } = solver.solve(
        tokenisePlainly(readRange(input, shard.start, shard.end)),
        shard,
        new Int32Array(1),
      );
      if (failure) throw brokenProblem({ problem, set }, { verdict: 'RE', ...failure });
      outputs.push(Buffer.from(output));
    } catch (error) {
      throw error instanceof Malformed ? describeFault(input, set, shard, error) : error;
    }
  }
  scanner.checkEnd();
  return Buffer.concat(outputs);
}

/** How answers to this input are compared. */
export function comparisonFor(problem: Problem, _set: TestSet, _input: Source): Comparison {
  return { tolerance: problem.tolerance };
}
