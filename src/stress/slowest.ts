import { splitOutput, writeInput, writeOutput } from '../dataset/file-format.ts';
import { generating } from '../judge/generated-input.ts';
import type { Case } from '../model/layout.ts';
import type { Control } from '../model/result.ts';
import type { ResolvedSet } from '../problem/resolved-problem.ts';
import { extremesOf, repeated } from '../shape/forms.ts';
import { mutate } from '../shape/mutate.ts';
import { SeededRandom } from '../shape/random.ts';
import type { CaseTester, Failing } from './case-tester.ts';
import { Deadline } from './deadline.ts';

/** A file of T of the largest cases can be far larger than any contest's. */
const MAX_FILE_BYTES = 256 * 2 ** 20;
/** A mutant must be this much slower, twice, so that noise does not steer the search. */
const CLEAR_GAIN = 1.03;

/** A full-size file made by repeating a few cases, and how the submission did on it. */
export interface Measured extends Failing {
  readonly shape: string;
  readonly pattern: readonly Case[];
  readonly input: Buffer;
  readonly answers: () => Promise<Buffer>;
}

export interface SlowestSearch {
  readonly slowest: Measured;
  /** The first run that was not accepted. It ends the search. */
  readonly failed?: Measured;
  readonly peakBytes?: number;
  readonly cases: number;
}

async function measure(
  caseTester: CaseTester,
  set: ResolvedSet,
  shape: string,
  pattern: readonly Case[],
  control: Control,
): Promise<Measured> {
  const patternInput = writeInput(set.shape, pattern);
  const fitting = Math.max(1, Math.floor((MAX_FILE_BYTES / patternInput.length) * pattern.length));
  if (fitting < set.cases)
    control.onWarning?.(
      `${shape}: only ${fitting} of ${set.cases} cases fit the limit of 256 MiB for one input`,
    );
  const cases = repeated(pattern, Math.min(set.cases, fitting));
  const input = writeInput(set.shape, cases);
  // The reference may be slow, and need see each different case only once.
  const answers = async (): Promise<Buffer> => {
    const own =
      splitOutput(set.shape.format, await caseTester.answers(set, patternInput), pattern.length) ?? [];
    return writeOutput(
      set.shape.format,
      cases.map((_, index) => own[index % own.length] as string),
    );
  };
  return {
    set,
    cases,
    shape,
    pattern,
    input,
    answers,
    attempt: await caseTester.tryInput(set, input, { answers }),
  };
}

/** Runs a full-size file of every extreme kind, one at a time, then mutates the slowest until the budget ends. */
export async function findSlowest(
  caseTester: CaseTester,
  set: ResolvedSet,
  seed: number,
  budget: Deadline,
  control: Control,
): Promise<SlowestSearch> {
  let slowest: Measured | undefined;
  let failed: Measured | undefined;
  let peakBytes: number | undefined;
  let cases = 0;
  const run = async (shape: string, pattern: readonly Case[]): Promise<Measured> => {
    control.onProgress?.({
      task: shape,
      done: Math.min(budget.usedMs, budget.totalMs),
      total: budget.totalMs,
    });
    const measured = await measure(caseTester, set, shape, pattern, control);
    const { attempt } = measured;
    cases += attempt.cases;
    if (attempt.peakBytes !== undefined) peakBytes = Math.max(peakBytes ?? 0, attempt.peakBytes);
    if (attempt.verdict !== 'AC') failed = measured;
    return measured;
  };
  const beats = ({ attempt }: Measured, margin: number): boolean =>
    !slowest || attempt.verdict === 'TLE' || attempt.spentMs > slowest.attempt.spentMs * margin;

  for (const extreme of extremesOf(set, seed)) {
    const measured = await run(
      extreme.name,
      generating(set, () => extreme.draw(set.cases)),
    );
    if (beats(measured, 1)) slowest = measured;
    if (failed) break;
  }

  const random = new SeededRandom(seed);
  const origin = `${slowest?.shape}, then mutated`;
  for (
    const time = new Deadline(Math.max(budget.totalMs - budget.usedMs, budget.totalMs / 2));
    !failed && !time.hasPassed;
  ) {
    const { pattern } = slowest as Measured;
    const parent = random.pick(pattern);
    // A file of one of its own cases is slower than a mixed file if that case is the slow one.
    const child = pattern.length > 1 && random.chance(0.5) ? parent : mutate(set.shape, parent, random);
    if (!child) continue;
    const measured = await run(origin, [child]);
    if (beats(measured, CLEAR_GAIN) && (failed || beats(await run(origin, [child]), CLEAR_GAIN)))
      slowest = measured;
  }
  return { slowest: slowest as Measured, failed, peakBytes, cases };
}
