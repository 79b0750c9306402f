// A report clips the wrong case that it shows, so the whole of it goes to a file.
import { basename, join } from 'node:path';
import { CaseScanner } from '../dataset/case-scanner.ts';
import { InputPieces, splitOutput, writeOutput } from '../dataset/file-format.ts';
import { writeWhole } from '../files/output-file.ts';
import { shownPath } from '../files/shown-path.ts';
import { inMemory } from '../files/text-source.ts';
import type { JudgeResult } from '../model/judge-result.ts';
import type { CaseShape } from '../model/layout.ts';
import { isInteractive, type ResolvedProblem, type Test, testsOf } from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import { smallestFailure } from '../report/smallest-failure.ts';

interface Files {
  readonly input: Buffer;
  readonly answer?: Buffer;
}

/** As a valid file of one case. */
function oneCase(test: Test, shape: CaseShape, caseNumber: number): Files | undefined {
  const source = inMemory(test.name, readTestData(test.input));
  const scanner = new CaseScanner(source, shape);
  const cases = scanner.remaining;
  if (caseNumber < 1 || caseNumber > cases) return undefined;
  while (scanner.nextCase < caseNumber) scanner.take(caseNumber - scanner.nextCase);
  const answer = splitOutput(shape.format, readTestData(test.answer), cases)?.[caseNumber - 1];
  return {
    input: new InputPieces(source, shape).file(scanner.take(1)),
    answer: answer === undefined ? undefined : writeOutput(shape.format, [answer]),
  };
}

function plainName(text: string): string {
  return text.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 50);
}

/** The path of a file that holds the input of the failure that the report shows. A later run replaces it. */
export function saveFailure(problem: ResolvedProblem, result: JudgeResult): string | undefined {
  const failure = smallestFailure(result.tests, result.verdict);
  const test = testsOf(problem.root).find(({ name }) => name === failure?.test.name);
  if (!test || isInteractive(test) || failure?.test.verdict === 'JE') return undefined;
  const shape = test.set?.shape;
  const single = shape && failure?.mismatch && oneCase(test, shape, failure.mismatch.case);
  const [ownFile, ...moreParts] = 'paths' in test.input ? test.input.paths : [];
  if (!single && ownFile && moreParts.length === 0) return shownPath(ownFile);

  const { input, answer } = single ?? { input: readTestData(test.input), answer: readTestData(test.answer) };
  const stem = join('.jamjudge', 'judge', plainName(problem.name), plainName(basename(result.name)));
  try {
    writeWhole(`${stem}.ans`, answer ?? '');
    writeWhole(`${stem}.in`, input);
    return `${stem}.in`;
  } catch {
    // A folder that cannot be written must not cost the user the verdict.
    return undefined;
  }
}
