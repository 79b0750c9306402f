// A brute force can be wrong too, and the samples are the only answers that are known to be right.
import { JudgeError } from '../../base/errors.ts';
import { excerpt } from '../../base/printable.ts';
import { TrustedFailure } from '../../reference/trusted-program.ts';
import { checkGenerated } from '../../runner/check-generated.ts';
import type { JudgeContext } from '../../runner/context.ts';
import { allowsSeveralAnswers, type Referee, type Ruling, type SmallTest, type Target } from './referee.ts';
import { contradict } from './several-answers.ts';

/** A brute force may not end on a sample with large values, which says nothing against it. */
const SAMPLE_MS = 500;
/** A site's own checker often allows a small error, and any letter case, though its statement does not say so. */
const SMALL_ERROR = { absoluteTolerance: 1e-4, relativeTolerance: 1e-4, exactIntegers: true };

async function isWrong(
  context: JudgeContext,
  sample: SmallTest<Target>,
  output: Buffer,
  startsWithOptimum: boolean | undefined,
): Promise<boolean> {
  const { set } = sample;
  if (allowsSeveralAnswers(set))
    return contradict(sample.answer, output, { samples: [sample], startsWithOptimum });
  const check =
    'comparison' in set.check
      ? { comparison: { ...SMALL_ERROR, ...set.check.comparison, caseSensitive: false } }
      : set.check;
  return (await checkGenerated(context, { ...set, check }, sample, output)).verdict === 'WA';
}

/** It does not matter where a checker judges, or where the problem allows any letter case. */
function failsOnlyByCase({ set: { check }, answer }: SmallTest<Target>, output: Buffer): boolean {
  if (!('comparison' in check) || check.comparison.caseSensitive === false) return false;
  const [one = '', other = ''] = [answer, output].map((text) => text.toString('latin1').replace(/\s+/g, ''));
  return one !== other && one.toLowerCase() === other.toLowerCase();
}

/** A crash says nothing either, since a brute force need only be made for the inputs that a generator prints. */
function withoutAnswer(error: unknown): Ruling {
  if (error instanceof TrustedFailure) return {};
  throw error;
}

/** Throws JudgeError if the reference gives a wrong answer to one of these tests. */
export async function refuseWrongReference<Inputs extends Target>(
  context: JudgeContext,
  referee: Referee<Inputs>,
  samples: readonly SmallTest<Inputs>[],
): Promise<void> {
  const { reference, startsWithOptimum } = referee.standards;
  if (!reference) return;
  for (const sample of samples.toSorted((left, right) => left.input.length - right.input.length)) {
    const asked = referee.rule(sample.set, sample.input, { hurryMs: SAMPLE_MS });
    const { answer, isCutShort } = await asked.catch(withoutAnswer);
    if (isCutShort) return;
    if (answer && failsOnlyByCase(sample, answer)) referee.hasOtherLetterCase = true;
    if (!answer || !(await isWrong(context, sample, answer, startsWithOptimum))) continue;
    const shown = (text: Buffer): string => excerpt(text).trimEnd();
    throw new JudgeError(
      [
        "the reference fails one of the problem's own tests; correct it, or name a checker if several answers are right. The input is:",
        shown(sample.input),
        'The answer is:',
        shown(sample.answer),
        'The reference printed:',
        shown(answer),
      ].join('\n'),
    );
  }
}
