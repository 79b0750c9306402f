import { trimmed } from '../dataset/ascii.ts';
import { findLabel } from '../dataset/label.ts';

/** Each case of an output, as its number and its answer. */
export function* splitAnswers(output: Buffer): Generator<[number, string]> {
  for (let label = findLabel(output, 0); label; ) {
    const next = findLabel(output, label.end);
    yield [label.number, trimmed(output, label.end, next?.start).toString()];
    label = next;
  }
}
