// Makes a program of a solver, from stdin to stdout. src/stress/solver-source.ts bundles it with one.
import { Console } from 'node:console';
import { readFileSync, writeSync } from 'node:fs';
import { afterLabel, answerText } from '../src/dataset/answer-text.ts';
import { readCases } from '../src/dataset/read-cases.ts';
import { tokenisePlainly } from '../src/dataset/tokens.ts';
import type { Problem, Solver } from '../src/model/problem.ts';

export { BUILT_IN } from '../src/problems/built-in.ts';
export { defineProblem } from '../src/shape/define.ts';

globalThis.console = new Console(process.stderr);

export function main(problem: Problem, solve: Solver): void {
  const input = readFileSync(0);
  const firstBreak = input.indexOf(10);
  const count = Number(input.toString('latin1', 0, firstBreak));
  const tokens = tokenisePlainly(input.subarray(firstBreak));
  // The judge made the input, so it is valid for one of the sets.
  for (const { shape } of problem.sets.toReversed()) {
    let cases: ReturnType<typeof readCases>;
    try {
      cases = readCases(shape, tokens, count);
    } catch {
      continue;
    }
    const output = Buffer.from(
      cases
        .map((testCase, index) => `Case #${index + 1}:${afterLabel(answerText(solve(testCase)))}`)
        .join(''),
    );
    for (let written = 0; written < output.length; ) written += writeSync(1, output, written);
    return;
  }
  throw new Error('the input fits no set of the problem');
}
