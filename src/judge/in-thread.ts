// For files of a contest's size, where starting a pool would take longer than the work.

import { MAX_SHARD_CASES } from '../dataset/answer-columns.ts';
import { ByteWriter } from '../dataset/byte-writer.ts';
import { CaseScanner } from '../dataset/case-scanner.ts';
import { describeFault, validateInput } from '../dataset/input-file.ts';
import { Malformed } from '../dataset/read-cases.ts';
import { ShardSolver } from '../dataset/shard-solver.ts';
import { ShardWriter } from '../dataset/shard-writer.ts';
import { judgeThrown } from '../dataset/thrown.ts';
import { Tokeniser } from '../dataset/tokens.ts';
import { writeCase } from '../dataset/write-case.ts';
import type { TextSource } from '../files/text-source.ts';
import { JudgeError } from '../model/errors.ts';
import { brokenProblem } from '../model/failure.ts';
import type { Case } from '../model/layout.ts';
import { type Problem, REFERENCE_ALLOWANCE, type Solver, type TestSet } from '../model/problem.ts';
import { withinTime } from '../model/time-box.ts';
import type { Sandbox } from '../program/index.ts';

export { comparisonFor } from '../check/checker-function.ts';

const GENERATION_LIMIT_MS = 120_000;
const SHARD_BYTES = 512 * 1024;

let sharedTokeniser: Tokeniser | undefined;

/** One serves the thread, since nothing here waits while it holds text. */
function tokeniser(): Tokeniser {
  sharedTokeniser ??= new Tokeniser(2 * SHARD_BYTES);
  return sharedTokeniser;
}

/** A whole input file, T included. */
export function inputOf(set: TestSet, cases: readonly Case[]): Buffer {
  const writer = new ByteWriter();
  writer.text(`${cases.length}\n`);
  for (const testCase of cases) writeCase(writer, set.shape.layout, testCase);
  return writer.bytes;
}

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
  const writer = new ShardWriter(set, tokeniser(), Math.min(cases, MAX_SHARD_CASES));
  const parts: Buffer[] = [Buffer.from(`${cases}\n`)];
  generating(set, () => {
    for (let firstCase = 1; firstCase <= cases; firstCase += MAX_SHARD_CASES) {
      const shard = { firstCase, cases: Math.min(cases - firstCase + 1, MAX_SHARD_CASES), seed };
      parts.push(Buffer.from(writer.write(shard, new Int32Array(1)).bytes));
    }
  });
  return Buffer.concat(parts);
}

// Shrinking asks for thousands of small inputs, and a solver is costly to make.
const referenceSolvers = new WeakMap<TestSet, ShardSolver>();

function functionAnswers(problem: Problem, set: TestSet, input: TextSource): Buffer {
  const scanner = new CaseScanner(input, set.shape);
  const solver = referenceSolvers.get(set) ?? new ShardSolver(set.shape, problem.reference as Solver);
  // It is put back only after a clean finish, since one that was cut off may hold half a shard.
  referenceSolvers.delete(set);
  const outputs: Buffer[] = [];
  while (scanner.remaining > 0) {
    const shard = scanner.take(Math.min(set.cases, MAX_SHARD_CASES), SHARD_BYTES);
    const text = tokeniser().load(input, shard.start, shard.end);
    const progress = new Int32Array(1);
    let solved: ReturnType<ShardSolver['solve']>;
    try {
      solved = withinTime(problem.timeLimitMs * REFERENCE_ALLOWANCE, () =>
        solver.solve(text, shard, progress),
      );
    } catch (error) {
      if (error instanceof Malformed) throw describeFault(input, set, shard, error);
      throw brokenProblem(
        { problem, set },
        { ...judgeThrown(error), case: shard.firstCase + Math.max(0, (progress[0] as number) - 1) },
      );
    }
    if (solved.failure) throw brokenProblem({ problem, set }, solved.failure);
    outputs.push(Buffer.from(solved.output));
  }
  scanner.checkEnd();
  referenceSolvers.set(set, solver);
  return Buffer.concat(outputs);
}

/** Validates an input and gives the reference's answers to it. A reference that is a program runs in `sandbox`. */
export async function answerInput(
  problem: Problem,
  set: TestSet,
  input: TextSource,
  sandbox: Sandbox | undefined,
): Promise<Buffer> {
  if (typeof problem.reference !== 'string') return functionAnswers(problem, set, input);
  if (!sandbox) throw new Error('a reference that is a program needs a sandbox');
  await validateInput(input, set);
  return (await import('./reference-program.ts')).programAnswers(sandbox, problem, set, input);
}
