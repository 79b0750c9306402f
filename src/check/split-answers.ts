import { trimmed } from '../dataset/ascii.ts';
import { findLabel, startsLine } from '../dataset/label.ts';

/** Each case of an output that jamjudge labelled, as its number and its answer. */
export function* splitAnswers(output: Buffer): Generator<[number, string]> {
  for (let label = findLabel(output, 0); label; ) {
    let next = findLabel(output, label.end);
    while (next && !(next.number === label.number + 1 && startsLine(output, next)))
      next = findLabel(output, next.end);
    yield [label.number, trimmed(output, label.end, next?.start).toString()];
    label = next;
  }
}
