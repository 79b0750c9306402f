import { skipSpace, tokenEnd } from '../dataset/ascii.ts';
import { Window } from '../dataset/window.ts';
import { lineAt, type TextSource } from '../files/text-source.ts';
import type { Mismatch } from '../model/result.ts';
import type { DiffSpace } from './case-diff.ts';
import { type Span, showSpan, type TokenComparer } from './same-answer.ts';

const TOKENS_BETWEEN_PAUSES = 1 << 18;

/** The current token of a source, as a span that is empty at the end. */
class TokenStream implements Span {
  readonly window: Window;
  bytes: Buffer;
  start = 0;
  end = 0;
  /** Where the whitespace before the token begins. */
  #gapStart = 0;
  readonly #keepsGaps: boolean;

  constructor(source: TextSource, home: Buffer, keepsGaps: boolean) {
    this.window = new Window(source, home, 'the token');
    this.bytes = this.window.bytes;
    this.#keepsGaps = keepsGaps;
  }

  get withGap(): Span {
    return { bytes: this.bytes, start: this.#gapStart, end: this.end };
  }

  /** The line of the token, or of the last token if there is none. */
  get line(): number {
    return lineAt(
      this.window.source,
      this.window.offset + (this.start < this.end ? this.start : this.#gapStart),
    );
  }

  advance(): void {
    for (this.#gapStart = this.end; ; this.#gapStart = 0) {
      this.start = skipSpace(this.bytes, this.#gapStart, this.bytes.length);
      this.end = tokenEnd(this.bytes, this.start, this.bytes.length);
      if (this.end < this.bytes.length || this.window.reachesEnd) return;
      this.window.extendFrom(this.#keepsGaps ? this.#gapStart : this.start);
      this.bytes = this.window.bytes;
    }
  }
}

function describe(expected: TokenStream, actual: TokenStream, comparer: TokenComparer): Mismatch {
  const place = { case: 1, line: actual.line };
  const [wanted, given] = [showSpan(expected), showSpan(actual)];
  const reason = comparer.fineDifference(expected.withGap, actual.withGap);
  if (reason) return { ...place, expected: wanted, actual: given, reason };
  if (given === '') return { ...place, expected: wanted, reason: 'the output ends early' };
  if (wanted === '') return { ...place, actual: given, reason: 'the output goes on past the expected end' };
  return { ...place, expected: wanted, actual: given };
}

/** Compares outputs that have no case labels, as one case. Yields now and then, so the caller can pause. */
export function* diffTokens(
  expectedSource: TextSource,
  actualSource: TextSource,
  comparer: TokenComparer,
  { regions }: DiffSpace,
): Generator<void, Mismatch | undefined> {
  const expected = new TokenStream(expectedSource, regions.expected, comparer.heedsSpace);
  const actual = new TokenStream(actualSource, regions.actual, comparer.heedsSpace);
  for (let tokens = 1; ; tokens++) {
    expected.advance();
    actual.advance();
    if (!comparer.same(expected.withGap, actual.withGap)) return describe(expected, actual, comparer);
    if (expected.start === expected.end) return undefined;
    if (tokens % TOKENS_BETWEEN_PAUSES === 0) yield;
  }
}
