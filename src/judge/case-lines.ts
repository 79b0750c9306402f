// Infers where cases begin in input files that have no declared shape.
import { trimmed } from '../dataset/ascii.ts';
import { LineCursor } from '../dataset/line-cursor.ts';
import { inMemory } from '../files/text-source.ts';

/** A case takes `fixed` lines, and as many more as these numbers of its first line add up to. Blank lines do not count. */
export interface LineRule {
  readonly fixed: number;
  readonly counts: readonly number[];
}

const PLACES = [0, 1, 2, 3];
/** One number, one number twice, or two numbers; `fixed` is 0 for a tree's N - 1 edges. Simplest first. */
const COUNTED_RULES: readonly LineRule[] = [
  ...PLACES.map((place) => [place]),
  ...PLACES.flatMap((first) => PLACES.slice(first).map((second) => [first, second])),
].flatMap((counts) => [1, 2, 0, 3].map((fixed) => ({ fixed, counts })));
/** Among so many rules, one could fit fewer cases than this by chance. */
const CASES_FOR_COUNTED_RULE = 5;

function wholeNumber(token = ''): number {
  return /^\d{1,15}$/.test(token) ? Number(token) : Number.NaN;
}

/** Walks the cases of an input that starts with T. */
export class CaseWalker {
  /** NaN if the first line is not a T. */
  readonly total: number;
  readonly #cursor: LineCursor;

  constructor(input: Buffer) {
    this.#cursor = new LineCursor(inMemory('the input', input));
    this.total = wholeNumber(trimmed(this.#cursor.readLine()).toString('latin1', 0, 20));
  }

  get offset(): number {
    return this.#cursor.offset;
  }

  /** False if the input does not hold that many more cases by this rule. */
  skip({ fixed, counts }: LineRule, cases: number): boolean {
    if (counts.length === 0) return this.#cursor.skipLines(fixed * cases);
    for (let left = cases; left > 0; left--) {
      const tokens = this.#cursor.readLine().toString('latin1', 0, 100).split(/\s+/);
      const lines = counts.reduce((sum, place) => sum + wholeNumber(tokens[place]), fixed);
      if (!(lines >= 1 && this.#cursor.skipLines(lines - 1))) return false;
    }
    return true;
  }

  fits(rule: LineRule): boolean {
    return this.skip(rule, this.total) && this.#cursor.atEnd();
  }

  fixedRules(): LineRule[] {
    let lines = 0;
    while (this.#cursor.skipLines(1)) lines++;
    return lines > 0 && lines % this.total === 0 ? [{ fixed: lines / this.total, counts: [] }] : [];
  }
}

/** The simplest rule by which every input holds exactly its T cases, if there is one. */
export function inferLineRule(inputs: Iterable<Buffer>): LineRule | undefined {
  let rules: readonly LineRule[] | undefined;
  let cases = 0;
  for (const input of inputs) {
    const walker = new CaseWalker(input);
    if (Number.isNaN(walker.total)) return undefined;
    cases += walker.total;
    rules ??= [...walker.fixedRules(), ...COUNTED_RULES];
    rules = rules.filter((rule) => new CaseWalker(input).fits(rule));
    if (rules.length === 0) return undefined;
  }
  return rules?.find(({ counts }) => counts.length === 0 || cases >= CASES_FOR_COUNTED_RULE);
}
