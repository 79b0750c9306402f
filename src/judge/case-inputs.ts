import { type JudgeProblem, type Test, testsOf } from '../catalog/judge-problem.ts';
import { readTestData } from '../catalog/test-data.ts';
import { trimmed } from '../dataset/ascii.ts';
import { INPUT_SHOWN_BYTES, withInputs } from '../dataset/input-file.ts';
import { LineCursor } from '../dataset/line-cursor.ts';
import { inMemory } from '../files/source.ts';
import { excerpt } from '../model/printable.ts';
import type { Mismatch } from '../model/result.ts';

/** A cursor past the first line, and the T that this line holds. */
function openCases(input: Buffer): { cursor: LineCursor; total: number } {
  const cursor = new LineCursor(inMemory('the input', input));
  const first = cursor.atEnd() ? '' : trimmed(cursor.readLine()).toString('latin1', 0, 20);
  return { cursor, total: /^\d{1,15}$/.test(first) ? Number(first) : Number.NaN };
}

/** Not a whole number unless the file is T, then T cases that could each have as many lines. */
function linesPerCase(input: Buffer): number {
  const { cursor, total } = openCases(input);
  let lines = 0;
  while (!cursor.atEnd() && cursor.skipLines(1)) lines++;
  return lines / total;
}

/** Shows the input of failing cases: by the problem's shape, or else by a line count that fits every file. */
export class CaseInputs {
  readonly #problem: JudgeProblem;
  #commonLines: number | undefined;

  constructor(problem: JudgeProblem) {
    this.#problem = problem;
  }

  addTo(mismatches: readonly Mismatch[], test: Test): readonly Mismatch[] {
    if (mismatches.length === 0) return mismatches;
    const input = readTestData(test.input);
    if (test.set) return withInputs(mismatches, inMemory(test.name, input), test.set.shape.layout);
    const show = (start: number, end: number): string =>
      excerpt(trimmed(input, start, end), INPUT_SHOWN_BYTES);
    return mismatches.map((mismatch) => {
      // With no labels the whole file is the one case.
      if (mismatch.line !== undefined) return { ...mismatch, input: show(0, input.length) };
      const { cursor, total } = openCases(input);
      if (!(mismatch.case >= 1 && mismatch.case <= total)) return mismatch;
      if (total === 1) return { ...mismatch, input: show(cursor.offset, input.length) };
      this.#commonLines ??= this.#inferLines();
      if (this.#commonLines === 0) return mismatch;
      cursor.skipLines((mismatch.case - 1) * this.#commonLines);
      const start = cursor.offset;
      cursor.skipLines(this.#commonLines);
      return { ...mismatch, input: show(start, cursor.offset), inferred: true };
    });
  }

  /** Zero if no count fits. */
  #inferLines(): number {
    let common: number | undefined;
    for (const test of testsOf(this.#problem.root).filter(({ missing }) => !missing)) {
      const lines = linesPerCase(readTestData(test.input));
      common ??= lines;
      if (!Number.isInteger(lines) || lines !== common) return 0;
    }
    return common ?? 0;
  }
}
