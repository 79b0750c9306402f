// A brute force can be wrong too, and the samples are the only answers that are known to be right.
import { JudgeError } from '../../base/errors.ts';
import { excerpt } from '../../base/printable.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import { checkGenerated } from '../../runner/check-generated.ts';
import type { JudgeContext } from '../../runner/context.ts';
import { allowsSeveralAnswers, type Referee, type SampleTest } from './referee.ts';
import { contradict } from './several-answers.ts';

/** A brute force may not end on a sample with large values, which says nothing against it. */
const SAMPLE_MS = 500;
/** A site's own checker often allows a small error, and any letter case, though its statement does not say so. */
const SMALL_ERROR = { absoluteTolerance: 1e-4, relativeTolerance: 1e-4, exactIntegers: true };

async function isWrong(
  context: JudgeContext,
  sample: SampleTest,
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

/** Throws JudgeError if the reference gives a wrong answer to a sample of these sets. */
export async function refuseWrongReference(
  context: JudgeContext,
  referee: Referee<ResolvedSet>,
  sets: readonly ResolvedSet[],
): Promise<void> {
  const { reference, samples = [], startsWithOptimum } = referee.standards;
  if (!reference) return;
  const shortestFirst = samples
    .filter((sample) => sets.some(({ name }) => name === sample.set.name))
    .sort((left, right) => left.input.length - right.input.length);
  for (const sample of shortestFirst) {
    const { answer, isCutShort } = await referee.rule(sample.set, sample.input, { hurryMs: SAMPLE_MS });
    if (isCutShort) return;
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
