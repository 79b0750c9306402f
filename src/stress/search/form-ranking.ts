// A slow program affords only a few inputs of full size, so the runs at a middle size choose which go first:
// the forms on which it was slowest, and those with the largest answers, which break too small a type or too
// small a value for infinity.

import { asBuffer } from '../../files/clean-text.ts';
import type { Extreme } from '../../shape/draw/forms.ts';
import type { Attempt } from '../attempt.ts';
import type { Scale } from '../checks/reach.ts';

const PROMOTED = 2;
/** Only so much of an output is searched for its largest number, at each end. */
const BYTES_READ = 2000;
/** A time stands out from the noise if it is this many times the median, and this much more. */
const SLOW = { times: 3, moreMs: 5 };
/** A size can rank the forms once this share of them has been run at it. */
const ENOUGH_FORMS = 2 / 3;

interface FormRun {
  readonly name: string;
  readonly ms: number;
  readonly largestAnswer: number;
}

function largestNumberIn(output: Buffer): number {
  const text = [output.subarray(0, BYTES_READ), output.subarray(-BYTES_READ)].join(' ');
  return Math.max(0, ...(text.match(/\d+(?:\.\d+)?/g) ?? []).map(Number));
}

export class FormRanking {
  /** In the order in which the scales were first seen, which is from the smallest. */
  readonly #byScale = new Map<Scale, FormRun[]>();

  observe({ name }: Extreme, scale: Scale, { output, spentMs }: Attempt): void {
    if (!output) return;
    const run = { name, ms: spentMs, largestAnswer: largestNumberIn(asBuffer(output)) };
    this.#byScale.set(scale, [...(this.#byScale.get(scale) ?? []), run]);
  }

  /** The first form keeps its place, and so do all that nothing speaks for. */
  ordered(forms: readonly Extreme[]): Extreme[] {
    const all = [...this.#byScale.values()];
    const most = Math.max(0, ...all.map(({ length }) => length));
    const runs = all.findLast(({ length }) => length >= ENOUGH_FORMS * most) ?? [];
    const byTime = runs.toSorted((left, right) => right.ms - left.ms);
    const medianMs = byTime[runs.length >> 1]?.ms ?? 0;
    const slowest = byTime.filter(({ ms }) => ms > SLOW.times * medianMs + SLOW.moreMs);
    const names = forms.map(({ name }) => name);
    // Of the forms that have the same answer, the usual order picks one.
    const largest = runs
      .toSorted(
        (left, right) =>
          right.largestAnswer - left.largestAnswer || names.indexOf(left.name) - names.indexOf(right.name),
      )
      .filter(
        ({ largestAnswer }, at, sorted) =>
          largestAnswer > 0 && largestAnswer !== sorted[at - 1]?.largestAnswer,
      );
    const promoted = Array.from({ length: PROMOTED }, (_, rank) => [largest[rank], slowest[rank]]).flat();
    const first = promoted.flatMap((run) => forms.filter(({ name }) => name === run?.name));
    return [...new Set([...forms.slice(0, 1), ...first, ...forms])];
  }
}
