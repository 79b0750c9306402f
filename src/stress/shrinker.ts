import { writeInput } from '../dataset/file-format.ts';
import { digest } from '../files/digest.ts';
import type { Case } from '../model/layout.ts';
import { slotsOf } from '../shape/conform.ts';
import { simplerCases } from '../shape/shrink.ts';
import type { CaseTester, Failing } from './case-tester.ts';
import type { Deadline } from './deadline.ts';
import { sameFailure } from './tester.ts';

type Cases = readonly Case[];

/** How many single cases share one launch, and how many values they may hold between them. */
const SCREEN_CASES = 256;
const SCREEN_VALUES = 100_000;

/** Every way to drop one run of cases, the longest runs first. */
function* withoutRuns(cases: Cases): Generator<Cases> {
  for (let width = cases.length >> 1; width >= 1; width >>= 1) {
    for (let end = cases.length; end > 0; end -= width)
      yield cases.toSpliced(Math.max(0, end - width), Math.min(width, end));
  }
}

function* chunks<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  const chunk: Item[] = [];
  for (const item of items) if (chunk.push(item) >= size) yield chunk.splice(0);
  if (chunk.length > 0) yield chunk;
}

/** Makes a failure smaller while it stays the same kind: first fewer cases, then simpler ones. */
export class Shrinker {
  readonly #caseTester: CaseTester;
  readonly #deadline: Deadline;
  readonly #probeMs: number;
  readonly #tried = new Set<string>();
  best: Failing;
  stoppedEarly = false;

  /** Candidates run for at most `probeMs`, so one that hangs costs little. */
  constructor(caseTester: CaseTester, failing: Failing, probeMs: number, deadline: Deadline) {
    this.#caseTester = caseTester;
    this.best = failing;
    this.#probeMs = probeMs;
    this.#deadline = deadline;
  }

  async shrink(): Promise<void> {
    for (let before: Failing | undefined; before !== this.best && !this.#isOutOfTime(); ) {
      before = this.best;
      await this.dropCases();
      for (let index = 0; index < this.best.cases.length; index++) await this.#simplify(index);
    }
  }

  async dropCases(): Promise<void> {
    const { cases, attempt } = this.best;
    const wrong = attempt.mismatch?.case ?? 0;
    // Usually the wrong case fails alone, or needs only the one before it.
    const guesses = [1, 2, wrong].map((length) => cases.slice(Math.max(0, wrong - length), wrong));
    await this.#takeFirst(guesses.filter(({ length }) => length > 0 && length < cases.length));
    while (await this.#takeFirst(withoutRuns(this.best.cases)));
  }

  async #simplify(index: number): Promise<void> {
    const { shape, cases: maxCases } = this.best.set;
    for (let step = 0, improved = true; improved && !this.#isOutOfTime(); ) {
      const { cases, attempt } = this.best;
      const steps = new Map<Case, number>();
      const simpler = (function* () {
        for (const each of simplerCases(shape, cases[index] as Case, step)) {
          steps.set(each.testCase, each.step);
          yield each.testCase;
        }
      })();
      const values = slotsOf(shape, cases[index] as Case).length;
      const room = Math.min(maxCases, SCREEN_CASES, Math.ceil(SCREEN_VALUES / values));
      improved =
        cases.length === 1 && attempt.verdict !== 'TLE'
          ? await this.#screen(chunks(simpler, room))
          : await this.#takeFirst(replacing(cases, index, simpler));
      step = steps.get(this.best.cases[index] as Case) ?? 0;
    }
  }

  /** Tries candidates side by side, and takes the first in order that still fails. */
  async #takeFirst(candidates: Iterable<Cases>): Promise<boolean> {
    for (const chunk of chunks(candidates, this.#caseTester.tester.slots)) {
      if (this.#isOutOfTime()) return false;
      const outcomes = await Promise.all(
        chunk.filter((cases) => this.#isNew(cases)).map((cases) => this.#try(cases)),
      );
      if (outcomes.some((outcome) => this.#take(outcome))) return true;
    }
    return false;
  }

  /** Cases are independent, so many candidates can share a launch. Only a file that fails is looked into. */
  async #screen(groups: Iterable<Cases>): Promise<boolean> {
    for (const group of groups) {
      if (this.#isOutOfTime()) return false;
      if (group.length === 0 || !this.#isNew(group)) continue;
      const outcome = await this.#try(group);
      if (outcome.attempt.verdict === 'AC') continue;
      const wrong = Math.min(outcome.attempt.mismatch?.case ?? 0, group.length);
      const half = group.length >> 1;
      const parts =
        wrong > 0
          ? [group.slice(wrong - 1, wrong), group.slice(wrong)]
          : [group.slice(0, half), group.slice(half)];
      if (group.length === 1 ? this.#take(outcome) : await this.#screen(parts)) return true;
    }
    return false;
  }

  #try(cases: Cases): Promise<Failing> {
    return this.#caseTester.tryCases(this.best.set, cases, this.#probeMs);
  }

  #take(outcome: Failing): boolean {
    if (!sameFailure(outcome.attempt, this.best.attempt)) return false;
    this.best = outcome;
    return true;
  }

  #isNew(cases: Cases): boolean {
    const { size } = this.#tried;
    return this.#tried.add(digest(writeInput(this.best.set.shape, cases))).size > size;
  }

  #isOutOfTime(): boolean {
    this.stoppedEarly ||= this.#deadline.hasPassed;
    return this.stoppedEarly;
  }
}

function* replacing(cases: Cases, index: number, candidates: Iterable<Case>): Generator<Cases> {
  for (const candidate of candidates) yield cases.with(index, candidate);
}
