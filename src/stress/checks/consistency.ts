// Holds a program to itself: a case must get the same answer among others as it gets alone.

import { splitOutput, writeInput, writeOutput } from '../../dataset/file-format.ts';
import { NO_CASES, type TestOutcome, type TestRunner } from '../../runner/test-runner.ts';
import type { Case, CaseShape, FileFormat } from '../../shape/types.ts';
import { allowsSeveralAnswers, type SampleTest, type Standards, type Target } from './referee.ts';

type Shaped = Target & { readonly shape: CaseShape };

/** What the program prints for these cases. Undefined if the run fails. */
export type OutputOf = (
  set: Shaped,
  cases: readonly Case[],
  signal?: AbortSignal,
) => Promise<Buffer | undefined>;

type Evidence = Pick<Standards<Target>, 'samples' | 'areCasesIndependent' | 'isShapeDeclared'>;

interface AnsweredFile {
  readonly set: Shaped;
  readonly cases: readonly Case[];
  readonly output: Buffer;
}

/** Each case of a sample costs a launch. */
const MOST_SAMPLE_CASES = 16;
const MOST_SAMPLES = 2;

function linesOf(output: Buffer): string[] {
  return output.toString().match(/\S.*/g) ?? [];
}

/** The part of an output that answers its last case, as the output for that case alone would have it. */
function lastAnswer(format: FileFormat, output: Buffer, cases: number, alone: Buffer): Buffer | undefined {
  if (format.labels) {
    const answer = splitOutput(format, output, cases)?.at(-1);
    return answer === undefined ? undefined : writeOutput(format, [answer]);
  }
  const lines = linesOf(output);
  return Buffer.from(lines.slice(Math.max(0, lines.length - linesOf(alone).length)).join('\n'));
}

export class Consistency {
  readonly #runner: TestRunner;
  readonly #standards: Evidence;
  readonly #outputOf: OutputOf;
  #applies: Promise<boolean> | undefined;
  #rightFile: AnsweredFile | undefined;

  constructor(runner: TestRunner, standards: Evidence, outputOf: OutputOf) {
    this.#runner = runner;
    this.#standards = standards;
    this.#outputOf = outputOf;
  }

  /** Takes note of an output that is known to be right. */
  learn({ shape, ...target }: Target, cases: readonly Case[], output: Buffer): void {
    if (shape && cases.length > 1) this.#rightFile ??= { set: { ...target, shape }, cases, output };
  }

  /** AC or WA. Undefined where a case may rightly get different answers. */
  async check(
    target: Target,
    cases: readonly Case[],
    output: Buffer,
    signal?: AbortSignal,
  ): Promise<TestOutcome | undefined> {
    const { shape, check } = target;
    const hasOneAnswer = 'comparison' in check && !allowsSeveralAnswers(target);
    // Answers are cut out of an output without the white space around them, which a strict comparison would
    // miss.
    if (!shape || cases.length < 2 || !hasOneAnswer || check.comparison.strict) return undefined;
    this.#applies ??= this.#areCasesIndependent();
    return (await this.#applies)
      ? this.#hold({ set: { ...target, shape }, cases, output }, signal)
      : undefined;
  }

  async #hold({ set, cases, output }: AnsweredFile, signal?: AbortSignal): Promise<TestOutcome | undefined> {
    const { shape } = set;
    for (const count of new Set([await this.#lastToChange(set, cases, output, signal), cases.length])) {
      const upToIt =
        count === cases.length ? output : await this.#outputOf(set, cases.slice(0, count), signal);
      const last = cases.slice(count - 1, count);
      const alone = await this.#outputOf(set, last, signal);
      const among = upToIt && alone && lastAnswer(shape.format, upToIt, count, alone);
      if (!alone || !among) return undefined;
      const outcome = await this.#compare(set, writeInput(shape, last), alone, among);
      if (outcome.verdict !== 'WA') continue;
      return {
        ...outcome,
        message:
          "a case's answer depends on the cases before it; the expected one is what the case gets alone",
        mismatches: outcome.mismatches
          .slice(0, 1)
          .map(({ line, ...mismatch }) => ({ ...mismatch, case: count })),
      };
    }
    return { verdict: 'AC', ...NO_CASES };
  }

  /** The number of the last case whose answer changes when the file is run backwards, or else of the last. */
  async #lastToChange(
    set: Shaped,
    cases: readonly Case[],
    output: Buffer,
    signal?: AbortSignal,
  ): Promise<number> {
    const answers = new Set(cases).size > 2 && splitOutput(set.shape.format, output, cases.length);
    const backwards = answers && (await this.#outputOf(set, cases.toReversed(), signal));
    const others = backwards && splitOutput(set.shape.format, backwards, cases.length)?.reverse();
    const at = answers && others ? answers.findLastIndex((answer, place) => answer !== others[place]) : -1;
    return at > 0 ? at + 1 : cases.length;
  }

  /**
   * What looks like T may be a number of queries that build on one another, and an answer may hold its case's
   * number in a way that is not known as a label. So the program must first get samples right case by case.
   * A declared shape leaves only the second doubt, which any one right output settles.
   */
  async #areCasesIndependent(): Promise<boolean> {
    const { areCasesIndependent, isShapeDeclared, samples = [] } = this.#standards;
    if (areCasesIndependent) return true;
    if (isShapeDeclared && this.#rightFile) return (await this.#hold(this.#rightFile))?.verdict === 'AC';
    const fitting = samples.filter(({ cases }) => cases.length > 1 && cases.length <= MOST_SAMPLE_CASES);
    const results = await Promise.all(fitting.slice(0, MOST_SAMPLES).map((each) => this.#isRightAlone(each)));
    return results.length > 0 && results.every(Boolean);
  }

  async #isRightAlone({ set, cases, input, answer }: SampleTest): Promise<boolean> {
    const { format } = set.shape;
    const outputs = await Promise.all(cases.map((testCase) => this.#outputOf(set, [testCase])));
    const answers = outputs.flatMap((output) => (output && splitOutput(format, output, 1)) ?? []);
    return (await this.#compare(set, input, answer, writeOutput(format, answers))).verdict === 'AC';
  }

  #compare(
    { limits, check, shape }: Shaped,
    input: Buffer,
    answer: Buffer,
    output: Buffer,
  ): Promise<TestOutcome> {
    return this.#runner.run({ input, answer, limits, check, shape, submission: { output } });
  }
}
