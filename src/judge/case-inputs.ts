import { trimmed } from '../dataset/ascii.ts';
import { INPUT_SHOWN_BYTES, withInputs } from '../dataset/input-file.ts';
import { inMemory } from '../files/text-source.ts';
import { excerpt } from '../model/printable.ts';
import type { Mismatch } from '../model/result.ts';
import { type ResolvedProblem, type Test, testsOf } from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import { CaseWalker, inferLineRule, type LineRule } from './case-lines.ts';

function* inputsOf({ root }: ResolvedProblem): Generator<Buffer> {
  for (const test of testsOf(root)) if (!test.missing) yield readTestData(test.input);
}

/** Shows the input of failing cases: by the problem's shape, or else by a count of lines that fits every file. */
export class CaseInputs {
  readonly #problem: ResolvedProblem;
  #inferred: { readonly rule: LineRule | undefined } | undefined;

  constructor(problem: ResolvedProblem) {
    this.#problem = problem;
  }

  addTo(mismatches: readonly Mismatch[], test: Test): readonly Mismatch[] {
    if (mismatches.length === 0) return mismatches;
    const input = readTestData(test.input);
    if (test.set) return withInputs(mismatches, inMemory(test.name, input), test.set.shape);
    const show = (start: number, end: number): string =>
      excerpt(trimmed(input, start, end), INPUT_SHOWN_BYTES);
    return mismatches.map((mismatch) => {
      // With no labels the whole file is the one case.
      if (mismatch.line !== undefined) return { ...mismatch, input: show(0, input.length) };
      const walker = new CaseWalker(input);
      if (!(mismatch.case >= 1 && mismatch.case <= walker.total)) return mismatch;
      if (walker.total === 1) return { ...mismatch, input: show(walker.offset, input.length) };
      this.#inferred ??= { rule: inferLineRule(inputsOf(this.#problem)) };
      const { rule } = this.#inferred;
      if (!rule) return mismatch;
      walker.skip(rule, mismatch.case - 1);
      const start = walker.offset;
      walker.skip(rule, 1);
      return { ...mismatch, input: show(start, walker.offset), inferred: true };
    });
  }
}
