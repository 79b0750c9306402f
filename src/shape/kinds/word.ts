import { type Bound, resolve, type Scalar, type Style } from '../../model/layout.ts';
import { checkRange, cut, cutsOf, demand } from '../bounds.ts';
import { drawInt } from '../draw.ts';

export const TOKEN = /^[!-~]+$/;
const LETTER_STYLES: readonly Style[] = ['even', 'even', 'ends', 'low'];

function* simplerSpellings(text: string, letters: string): Generator<string> {
  for (const { at, width } of [{ at: 0, width: text.length }, ...cutsOf(text.length)]) {
    const before = text.slice(at, at + width);
    for (const letter of letters.slice(0, width === 1 ? Math.min(3, letters.indexOf(before)) : 1))
      if (before !== letter.repeat(width))
        yield text.slice(0, at) + letter.repeat(width) + text.slice(at + width);
  }
}

export function word(min: Bound<number>, max: Bound<number>, letters = 'abcdefghijklmnopqrstuvwxyz'): Scalar {
  checkRange(
    min,
    max,
    (bound) => Number.isSafeInteger(bound) && (bound as number) > 0,
    'a length of 1 or more',
  );
  demand(
    typeof letters === 'string' && TOKEN.test(letters),
    'letters must be printable ASCII with no spaces',
  );
  const stranger = new RegExp(`[^${letters.replace(/\W/g, '\\$&')}]`);
  return {
    kind: 'word',
    min,
    max,
    letters,
    noun: 'a word',
    parse: (token) => token,
    print: String,
    fault(value: string, scope) {
      const [least, most] = [resolve(this.min, scope), resolve(this.max, scope)];
      if (!(value.length >= least && value.length <= most))
        return `must be ${least === most ? least : `from ${least} to ${most}`} characters long`;
      return stranger.test(value) ? `may hold only the characters ${letters}` : undefined;
    },
    draw({ random, scope }, style) {
      const length = drawInt(random, Math.max(1, resolve(this.min, scope)), resolve(this.max, scope), style);
      const letterStyle = style === 'mixed' || typeof style === 'number' ? random.pick(LETTER_STYLES) : style;
      let text = '';
      while (text.length < length) text += letters[drawInt(random, 0, letters.length - 1, letterStyle)];
      return text;
    },
    range: (scope) => [
      BigInt(Math.ceil(Math.max(1, resolve(min, scope)))),
      BigInt(Math.floor(resolve(max, scope))),
    ],
    stepsOf: (value: string) => BigInt(value.length),
    valueAt: (steps, like = '', cutAt = undefined) =>
      cut([...(like as string)], Number(steps), cutAt)
        .join('')
        .padEnd(Number(steps), letters[0]),
    spelling: {
      simpler: (text) => simplerSpellings(text, letters),
      varied: (text, random) =>
        ''.padEnd(
          text.length,
          Array.from({ length: random.int(1, 8) }, () => random.pick([...letters])).join(''),
        ),
    },
  };
}
