// An inferred shape is a guess, so it is searched with care: what is most surely valid comes first, and a
// failure on an input that is not sure says that the input may not be allowed.

import { InputError, JudgeError } from '../../base/errors.ts';
import { writeInput } from '../../dataset/file-format.ts';
import { withShape } from '../../problem/resolve.ts';
import type { ResolvedSet, ShapedProblem } from '../../problem/resolved-problem.ts';
import { generating } from '../../reference/generated-input.ts';
import { CaseGenerator } from '../../shape/draw/generate.ts';
import type { Referee, Standards } from '../checks/referee.ts';
import { casesOf } from '../samples.ts';

const NEAR_SHARE = 0.2;
const CAREFUL_SHARE = 0.4;
const LOOSE_SHARE = 0.15;
const MOST_LAYOUTS = 3;
/** A layout stands once the reference has answered so many small inputs. */
const ANSWERS_WANTED = 4;
/**
 * The likeliest layout falls only if the reference fails on most of its inputs. Another must do far better.
 */
const FAILURES_ALLOWED = { first: 5, other: 1 };
const MOST_QUOTED = 3;
const PROBE_SIZE = 5;
const PROBE_MS = 1000;

/** Sets to search, and for what share of the budget. */
export interface ShapeReading {
  readonly sets: readonly ResolvedSet[];
  readonly share: number;
  /**
   * `near` is for small changes to the samples alone. `small` is for a shape that breaks a guess on purpose,
   * where only inputs that the reference answers can count.
   */
  readonly inputs: 'near' | 'small' | 'all';
}

export function asRead(set: ResolvedSet, reading: 'careful' | 'loose'): ResolvedSet {
  return set[reading] ? { ...set, shape: set[reading].shape } : set;
}

/** In the order in which to search them. A declared shape has one. */
export function readingsOf(sets: readonly ResolvedSet[], standards: Standards<ResolvedSet>): ShapeReading[] {
  const near = standards.mayBreakPromises ? NEAR_SHARE : 0;
  const careful = sets.some((set) => set.careful) ? CAREFUL_SHARE : 0;
  const loose = standards.reference && sets.some((set) => set.loose) ? LOOSE_SHARE : 0;
  const carefulSets = sets.map((set) => asRead(set, 'careful'));
  const readings: ShapeReading[] = [
    { sets: carefulSets, share: near, inputs: 'near' },
    { sets: carefulSets, share: careful, inputs: 'all' },
    { sets, share: 1 - near - careful - loose, inputs: 'all' },
    { sets: sets.map((set) => asRead(set, 'loose')), share: loose, inputs: 'small' },
  ];
  return readings.filter(({ share }) => share > 0);
}

/**
 * Why a failing input may not be allowed. To keep all that the samples have in common makes it likelier to
 * keep a constraint that was not understood, but only a validator can show that it does.
 */
export async function doubtAbout(
  input: Buffer,
  { definition }: ShapedProblem,
  sets: readonly ResolvedSet[],
  isValidated: boolean,
): Promise<string | undefined> {
  const unread = definition.inferred?.unread ?? [];
  const quotes = unread.slice(0, MOST_QUOTED).map((text) => `"${text}"`);
  if (unread.length > 0 && !isValidated)
    return `${quotes.join(' and ')} ${unread.length > 1 ? 'were' : 'was'} not understood`;
  const habit = await habitBrokenBy(input, sets);
  return habit && `it ${habit}`;
}

/** How an input is unlike all the samples, if it is. */
export async function habitBrokenBy(
  input: Buffer,
  sets: readonly ResolvedSet[],
): Promise<string | undefined> {
  if (!sets.some(({ careful, loose }) => careful ?? loose)) return undefined;
  const fault = await casesOf(
    sets.map((set) => asRead(set, 'careful')),
    'input',
    input,
  );
  if (typeof fault !== 'string') return undefined;
  const rule = fault.replace(/^input:[\d:]* ?(?:case \d+: )?| in the set \S+$/g, '');
  return `breaks a rule that every sample keeps (${rule})`;
}

async function isReadByReference(
  problem: ShapedProblem,
  referee: Referee<ResolvedSet>,
  seed: number,
  failuresAllowed: number,
): Promise<boolean> {
  const set = asRead(problem.sets.at(-1) as ResolvedSet, 'careful');
  const generator = new CaseGenerator(set, seed, { size: PROBE_SIZE });
  let [answers, failures] = [0, 0];
  for (
    let number = generator.firstFreeCase;
    answers < ANSWERS_WANTED && failures <= failuresAllowed;
    number++
  ) {
    const cases = generating(set, () => [generator.generate(number)], PROBE_MS);
    const { answer, doubt } = await referee.rule(set, writeInput(set.shape, cases), { hurryMs: PROBE_MS });
    if (answer || doubt === undefined) answers++;
    else failures++;
  }
  return answers >= ANSWERS_WANTED;
}

/**
 * Where a few samples fit several layouts, the first on whose inputs the reference does not mostly crash. If
 * it does so on all, the first stands, and the search will say what the reference printed.
 */
export async function likeliestLayout(
  first: ShapedProblem,
  refereeOf: (problem: ShapedProblem) => Promise<Referee<ResolvedSet>>,
  seed: number,
): Promise<{ problem: ShapedProblem; referee: Referee<ResolvedSet> }> {
  const referee = await refereeOf(first);
  const mayBeWrong =
    first.definition.inferred?.guesses.length && (referee.standards.reference ?? referee.standards.vote);
  try {
    if (!mayBeWrong || (await isReadByReference(first, referee, seed, FAILURES_ALLOWED.first)))
      return { problem: first, referee };
    for (let skipped = 1; skipped < MOST_LAYOUTS; skipped++) {
      const problem = await withShape({ ...first, definition: undefined, skippedLayouts: skipped });
      const next = await refereeOf(problem);
      if (await isReadByReference(problem, next, seed, FAILURES_ALLOWED.other))
        return { problem, referee: next };
    }
  } catch (error) {
    // There is no other layout, or no small case of one can be drawn.
    if (!(error instanceof InputError || error instanceof JudgeError)) throw error;
  }
  return { problem: first, referee };
}
