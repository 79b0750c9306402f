// Cases close to the samples, and to those whose answers were rare. Chance seldom gives a case whose answer
// is "yes", but a small change to such a case often gives another.

import { splitOutput } from '../../dataset/file-format.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import { SeededRandom } from '../../shape/draw/random.ts';
import { mutateSlightly } from '../../shape/shrink/mutate.ts';
import type { Case } from '../../shape/types.ts';
import type { Trial } from '../trial.ts';
import type { CaseSource } from './case-streams.ts';

const SMALL_CASE_BYTES = 300;
const MOST_ANSWERS = 500;
const PARENTS_AN_ANSWER = 4;
/** Rare answers are known well enough by then, and reading answers takes time. */
const MOST_CASES_OBSERVED = 100_000;
const MOST_CHANGES = 3;
/** Of those that stay near the samples, so many have one change, as many more at most two, and so on. */
export const MUTANTS_A_CHANGE = 300;
/** After so many changes in a row that break a rule, the file ends. */
const MOST_FAILURES = 200;
/** Where this share of the cases have one answer, blind draws say little, and mutants get half the time. */
const LOPSIDED_SHARE = 0.8;
const [USUAL_WEIGHT, HALF_WEIGHT] = [6, 36];

interface Family {
  /** How often its answer has been seen. */
  count: number;
  /** How often in a case that is no mutant. */
  drawn: number;
  readonly members: Case[];
}

export class Mutants implements CaseSource {
  readonly set: ResolvedSet;
  readonly #random: SeededRandom;
  readonly #samples: Case[];
  readonly #quotedWords: readonly string[];
  readonly #staysNear: boolean;
  readonly #byAnswer = new Map<string, Family>();
  readonly #parents = new WeakMap<Case, Case>();
  readonly #tooSlow = new WeakSet<Case>();
  #made = 0;
  #observed = 0;
  /** How many of the observed cases were no mutants, and the most of those that had one answer. */
  #drawn = 0;
  #drawnAlike = 0;

  /**
   * `staysNear` is for where each change may break a constraint that was not understood. Every parent is then
   * a sample, and the fewest changes come first.
   */
  constructor(
    set: ResolvedSet,
    samples: readonly Case[],
    quotedWords: readonly string[],
    seed: number,
    staysNear = false,
  ) {
    this.#staysNear = staysNear;
    this.set = set;
    this.#quotedWords = quotedWords;
    this.#samples = [...samples];
    this.#random = new SeededRandom(seed);
  }

  get weight(): number {
    const isLopsided = this.#drawnAlike > LOPSIDED_SHARE * this.#drawn;
    return isLopsided ? HALF_WEIGHT : USUAL_WEIGHT;
  }

  observe({ set, cases, input, attempt: { answer, isCutShort } }: Trial): void {
    const parent = cases.length === 1 && this.#parents.get(cases[0] as Case);
    // A sample can be far beyond a brute force, and then so is everything near it.
    if (parent && isCutShort) this.#tooSlow.add(parent);
    const isSmall = input.length <= SMALL_CASE_BYTES * cases.length;
    if (!answer || set !== this.set || !isSmall || this.#observed > MOST_CASES_OBSERVED) return;
    this.#observed += cases.length;
    for (const [at, text] of splitOutput(set.shape.format, answer, cases.length)?.entries() ?? []) {
      if (!this.#byAnswer.has(text) && this.#byAnswer.size < MOST_ANSWERS)
        this.#byAnswer.set(text, { count: 0, drawn: 0, members: [] });
      const family = this.#byAnswer.get(text);
      const testCase = cases[at] as Case;
      // The latest members replace the earliest, so that changes can build on one another.
      if (family) family.members[family.count++ % PARENTS_AN_ANSWER] = testCase;
      if (this.#parents.has(testCase)) continue;
      this.#drawn++;
      if (family) this.#drawnAlike = Math.max(this.#drawnAlike, ++family.drawn);
    }
  }

  *cases(): Generator<Case> {
    const random = this.#random;
    const families = this.#staysNear ? [] : [...this.#byAnswer.values()];
    for (let failures = 0; failures < MOST_FAILURES; failures++) {
      const parent = this.#pickParent(families);
      if (!parent || this.#tooSlow.has(parent)) continue;
      let child: Case | undefined = parent;
      const mostChanges = this.#staysNear ? Math.ceil(++this.#made / MUTANTS_A_CHANGE) : MOST_CHANGES;
      for (let changes = random.int(1, Math.min(MOST_CHANGES, mostChanges)); child && changes > 0; changes--)
        child = mutateSlightly(this.set.shape, child, random, this.#quotedWords);
      if (!child) continue;
      this.#parents.set(child, parent);
      failures = 0;
      yield child;
    }
  }

  /** A sample, or a case with the rarer of two answers. */
  #pickParent(families: readonly Family[]): Case | undefined {
    const random = this.#random;
    if (this.#samples.length > 0 && (families.length === 0 || random.chance(0.5)))
      return random.pick(this.#samples);
    if (families.length === 0) return undefined;
    const [one, other] = [random.pick(families), random.pick(families)];
    return random.pick((one.count < other.count ? one : other).members);
  }
}
