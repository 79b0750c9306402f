// The one policy for a slow reference: it is not asked about inputs as large as those on which it timed out.

/** How large an input is meant to be. It is as large as another if it is so in every one of these. */
export interface Scale {
  /** The place of its set, from the narrowest. */
  readonly set: number;
  /** The limits of the plan that drew it, on lengths and on other values. */
  readonly size: number;
  readonly spread: number;
  readonly cases: number;
  /** This one field is not held to the spread. */
  readonly wideField?: string;
}

interface Outcomes {
  readonly scale: Scale;
  answers: number;
  timeOuts: number;
}

const MEASURES = ['set', 'size', 'spread', 'cases'] as const;
/** A brute force may be slow on a few odd cases of a size that it can otherwise answer. */
const ANSWERS_FOR_A_TIME_OUT = 8;
/** Giving up on the very smallest cases would leave nothing checked, so that takes several time-outs. */
const TINY = { size: 3, spread: 2, spareTimeOuts: 2 };

export function isAtLeast(scale: Scale, other: Scale): boolean {
  const isAlike = other.wideField === undefined || other.wideField === scale.wideField;
  return isAlike && MEASURES.every((measure) => scale[measure] >= other[measure]);
}

export class ReferenceReach {
  readonly #outcomes = new Map<string, Outcomes>();
  readonly #timedOut = new Set<Outcomes>();

  record(scale: Scale, hasAnswered: boolean): void {
    // An answer to a file of many cases is an answer to each. A time-out says nothing of them one by one.
    const own = hasAnswered ? { ...scale, cases: 1 } : scale;
    const key = [own.wideField, ...MEASURES.map((measure) => own[measure])].join();
    const outcomes = this.#outcomes.get(key) ?? { scale: own, answers: 0, timeOuts: 0 };
    this.#outcomes.set(key, outcomes);
    outcomes[hasAnswered ? 'answers' : 'timeOuts']++;
    if (!hasAnswered) this.#timedOut.add(outcomes);
  }

  isBeyond(asked: Scale): boolean {
    return [...this.#timedOut].some(({ scale, answers, timeOuts }) => {
      const isTiny = scale.size <= TINY.size && scale.spread <= TINY.spread && scale.cases === 1;
      const excused = answers / ANSWERS_FOR_A_TIME_OUT + (isTiny ? TINY.spareTimeOuts : 0);
      return timeOuts > excused && isAtLeast(asked, scale);
    });
  }
}
