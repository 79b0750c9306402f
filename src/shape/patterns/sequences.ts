// Orders and repetitions of items or letters. A place is given as a share: 0 is the first, and 1 the last.

import { counting } from '../bounds.ts';
import type { Sequence, SequenceRequest } from './patterns.ts';

/**
 * From this length on, a Thue-Morse block and its complement have the same hash modulo 2^64 for any odd base.
 */
const COLLIDING_BLOCK = 1024;

function placeOf(share: number, length: number): number {
  return Math.round(share * (length - 1));
}

/** Turns ranks from 0 into values in the same order. They are all different if the range has room. */
function ranked(ranks: readonly number[], { length, min, max }: SequenceRequest): number[] {
  const step = Math.min(1, (max - min + 1) / length);
  return ranks.map((rank) => min + Math.floor(rank * step));
}

export function equalButOne(share: number): Sequence {
  return ({ length, min, max }) => new Array<number>(length).fill(min).with(placeOf(share, length), max);
}

/** The place counts from the outermost pair inwards. With none, it is a true palindrome. */
export function palindromeBut(share: number | undefined): Sequence {
  return ({ length, min, max, random }) => {
    const half = Array.from({ length: Math.ceil(length / 2) }, () => random.int(min, max));
    const items = half.concat(half.slice(0, length >> 1).reverse());
    if (share === undefined || length < 2) return items;
    const at = placeOf(share, length >> 1);
    return items.with(at, items[at] === min ? max : min);
  };
}

export const sortedButOne: Sequence = (request) => ranked([...counting(request.length - 1, 1), 0], request);

/** The first place of a row counts up, and the second is one ahead of it. */
export const chain: Sequence = ({ length, min, max, place }) =>
  place === undefined || min === max
    ? undefined
    : Array.from({ length }, (_, at) => min + (at % (max - min)) + (place % 2));

/** The first place of every row is the same, and the second counts up. */
export const star: Sequence = ({ length, min, max, place }) =>
  place === undefined || min === max
    ? undefined
    : Array.from({ length }, (_, at) => (place % 2 === 0 ? min : min + 1 + (at % (max - min))));

export const periodic: Sequence = ({ length, min, max }) => {
  const period = [min, min, max];
  return Array.from({ length }, (_, at) => period[at % period.length] as number);
};

/** Each new largest value is put in the middle, so that every split takes off one item only. */
export const middlePivotKiller: Sequence = (request) => {
  const ranks = counting(request.length);
  for (let last = 2; last < ranks.length; last++) {
    ranks[last] = ranks[last >> 1] as number;
    ranks[last >> 1] = last;
  }
  return ranked(ranks, request);
};

/** The order from Musser's "Introspective Sorting and Selection Algorithms", which needs a multiple of 4. */
export const medianOfThreeKiller: Sequence = (request) => {
  const ranks = counting(request.length);
  const half = 2 * Math.floor(request.length / 4);
  for (let at = 0; at < half; at++) {
    ranks[at] = at % 2 === 0 ? at : half + at - 1;
    ranks[half + at] = 2 * at + 1;
  }
  return ranked(ranks, request);
};

function thueMorseBits(length: number, first: number): number[] {
  const bits = [first];
  for (let at = 1; at < length; at++) bits.push((bits[at >> 1] as number) ^ (at & 1));
  return bits;
}

/** Every other word of a case is the complement. */
export const thueMorse: Sequence = ({ length, turn }) => thueMorseBits(length, turn % 2);

/** A block and its complement in the same surroundings, so that longer stretches around them collide too. */
export const thueMorseBlocks: Sequence = ({ length }) => {
  const gap = Math.floor((length - 2 * COLLIDING_BLOCK) / 2);
  if (gap < 0) return undefined;
  const letters = new Array<number>(length).fill(0);
  letters.splice(0, COLLIDING_BLOCK, ...thueMorseBits(COLLIDING_BLOCK, 0));
  letters.splice(COLLIDING_BLOCK + gap, COLLIDING_BLOCK, ...thueMorseBits(COLLIDING_BLOCK, 1));
  return letters;
};

export const fibonacciWord: Sequence = ({ length }) => {
  let [shorter, longer] = [[0], [0, 1]];
  while (longer.length < length) [shorter, longer] = [longer, longer.concat(shorter)];
  return longer.slice(0, length);
};

/**
 * One row of a grid in which every other row is a wall, with a gap at one end and then at the other. A cell is
 * how many steps it lies along the corridor between them, or undefined in a wall.
 */
function corridorSteps({ length, turn }: SequenceRequest): (number | undefined)[] {
  const [before, goesBack] = [(turn >> 1) * (length + 1), turn % 4 > 1];
  return Array.from({ length }, (_, at) => {
    const along = goesBack ? length - 1 - at : at;
    if (turn % 2 === 0) return before + along;
    return along === length - 1 ? before + length : undefined;
  });
}

export function corridor(isLastLetterOpen: boolean): Sequence {
  return (request) =>
    corridorSteps(request).map((steps) =>
      (steps !== undefined) === isLastLetterOpen ? request.max : request.min,
    );
}

/** The values fall or rise at each step, and so a walk that follows them cannot cross a wall. */
export function slope(falls: boolean): Sequence {
  return (request) =>
    corridorSteps(request).map((steps = -1) => (falls ? request.max - 1 - steps : request.min + 1 + steps));
}

/** The largest items grow by a rule for as long as the bounds allow, and the others repeat the smallest. */
function growing(next: (last: number, before: number) => number): Sequence {
  return ({ length, min, max }) => {
    const least = Math.max(min, 1);
    const items = [least];
    for (let item = next(least, least); item <= max && items.length < length; ) {
      items.push(item);
      item = next(item, items.at(-2) as number);
    }
    return new Array<number>(length - items.length).fill(least).concat(items);
  };
}

export const fibonacciItems = growing((last, before) => last + before);
export const doubling = growing((last) => 2 * last);
