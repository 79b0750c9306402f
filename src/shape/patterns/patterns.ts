// The contents that contestants build to break one another's programs. Each pattern fills the integers, the
// lists or the words of any shape, within their bounds, and becomes one of that shape's extreme forms.

import type { Random } from '../types.ts';
import { bucketMultiples, dictProbes, setProbes } from './hash-keys.ts';
import {
  anyPowerOfTwo,
  besideModulus,
  besidePowerOfTwo,
  besideSquare,
  fibonacci,
  largestPrime,
  MODULI,
  mostDivisors,
  primeSquare,
  primorial,
  startOfPrimeGap,
} from './numbers.ts';
import {
  chain,
  corridor,
  doubling,
  equalButOne,
  fibonacciItems,
  fibonacciWord,
  medianOfThreeKiller,
  middlePivotKiller,
  palindromeBut,
  periodic,
  slope,
  sortedButOne,
  star,
  thueMorse,
  thueMorseBlocks,
} from './sequences.ts';

export interface SequenceRequest {
  readonly length: number;
  /** The bounds of an item. Letters are numbered from 0. */
  readonly min: number;
  readonly max: number;
  /** How many sequences or numbers the case already has, so that two of them can be made to differ. */
  readonly turn: number;
  readonly random: Random;
  /** For a column of rows that an earlier field bounds, as n does a node's number: how many such came first. */
  readonly place?: number;
}

/** Gives `length` items, or nothing where the bounds leave no room for the pattern. */
export type Sequence = (request: SequenceRequest) => readonly number[] | undefined;

/** Gives a number that is at most `max`. */
export type SpecialNumber = (max: bigint, turn: number, random: Random) => bigint;

export interface Pattern {
  readonly name: string;
  /** What kind of program it breaks, worded to follow "which exposes". */
  readonly exposes: string;
  /** The items of a list of integers, or one column of rows. */
  readonly list?: Sequence;
  readonly word?: Sequence;
  /** Every integer that is not a size. */
  readonly number?: SpecialNumber;
  /** In a shorter sequence, or a narrower range of values, it breaks nothing that plainer forms do not. */
  readonly leastLength?: number;
  readonly leastRange?: number;
  /** It needs values on both sides of zero. */
  readonly isSigned?: boolean;
  /** Its rows make sense only together. */
  readonly needsGrid?: boolean;
  /** It makes programs slow, and not wrong. */
  readonly isForTime?: boolean;
}

const STOPS_EARLY = 'a check that stops early or skips a place';
const WRAPPING_HASH = 'a polynomial hash modulo 2^64, which collides whatever its base';
const SLOW_MATCHING = 'string matching that starts again after each mismatch';
const LONG_WALK = { exposes: 'deep recursion, or too little room or time for a long path', needsGrid: true };
const FLOOD = { leastLength: 2000, leastRange: 10_000, isForTime: true };
const SLOW_SORT = { leastLength: 2000, leastRange: 1000, isForTime: true };

function listOrWord(name: string, exposes: string, sequence: Sequence): Pattern {
  return { name, exposes, list: sequence, word: sequence, leastLength: 8 };
}

function special(name: string, exposes: string, number: SpecialNumber): Pattern {
  return { name, exposes, number, leastRange: 100 };
}

/** For rows that hold two places, such as the ends of an edge. */
export const LINK_PATTERNS: readonly Pattern[] = [
  {
    name: 'each row leading on to the next',
    exposes: 'deep recursion, a long chain of links, or too small a value for infinity',
    list: chain,
  },
  {
    name: 'every row starting at the same place',
    exposes: 'work that grows with the degree of a node',
    list: star,
  },
];

/** The most telling first. */
export const PATTERNS: readonly Pattern[] = [
  { name: 'values that fall along a winding corridor', list: slope(true), leastRange: 100, ...LONG_WALK },
  { name: 'a winding corridor of the last letter', word: corridor(true), ...LONG_WALK },
  { name: 'a winding corridor of the first letter', word: corridor(false), ...LONG_WALK },
  {
    name: 'multiples of a bucket count',
    exposes: "GCC's unordered_map and unordered_set, which put them all in one bucket",
    list: bucketMultiples,
    ...FLOOD,
  },
  {
    name: "keys on one probe sequence of Python's dict",
    exposes: 'a dict or a Counter of integers, where each look-up passes every key',
    list: dictProbes,
    ...FLOOD,
  },
  {
    name: "keys on one probe sequence of Python's set",
    exposes: 'a set of integers, where each look-up passes every key',
    list: setProbes,
    ...FLOOD,
  },
  {
    name: 'the worst order for a middle pivot',
    exposes: 'a quicksort or a quickselect that splits at the middle item',
    list: middlePivotKiller,
    ...SLOW_SORT,
  },
  { name: 'a Thue-Morse word', exposes: WRAPPING_HASH, word: thueMorse, leastLength: 1024 },
  special('the largest prime', 'trial division that goes on too long', largestPrime),
  special('the number with the most divisors', 'too little room or time for divisors', mostDivisors),
  {
    name: 'every item zero',
    exposes: 'a case for zero that is missing, or that overflows',
    list: ({ length }) => new Array<number>(length).fill(0),
    isSigned: true,
  },
  listOrWord('all equal but the last', `${STOPS_EARLY}, and ${SLOW_MATCHING}`, equalButOne(1)),
  listOrWord('a palindrome but for its innermost pair', STOPS_EARLY, palindromeBut(1)),
  {
    name: 'the worst order for a median of three',
    exposes: 'a quicksort that splits at the median of the first, middle and last items',
    list: medianOfThreeKiller,
    ...SLOW_SORT,
  },
  {
    ...special(
      'a common modulus and its neighbours',
      'a value that is 0 or 1 only as a remainder',
      besideModulus,
    ),
    leastRange: MODULI[0] - 1,
  },
  { name: 'two Thue-Morse blocks', exposes: WRAPPING_HASH, word: thueMorseBlocks, leastLength: 2048 },
  listOrWord('a short period, repeated', `mistakes with overlaps, and ${SLOW_MATCHING}`, periodic),
  { name: 'a Fibonacci word', exposes: 'mistakes with nested repeats', word: fibonacciWord, leastLength: 8 },
  special('squares and their neighbours', 'a square root that is rounded wrongly', besideSquare),
  special('the square of a prime', 'trial division that stops just short of the root', primeSquare),
  special('the product of the first primes', 'too little room or time for prime factors', primorial),
  special('the start of a long gap between primes', 'a search for a prime that gives up', startOfPrimeGap),
  special('neighbouring Fibonacci numbers', "the longest run of Euclid's algorithm", fibonacci),
  special('powers of two and their neighbours', 'too few bits, or a rounded logarithm', besidePowerOfTwo),
  special('powers of two of every size', 'a product that wraps round to zero', anyPowerOfTwo),
  listOrWord('all equal but the middle one', STOPS_EARLY, equalButOne(0.5)),
  listOrWord('all equal but the first', STOPS_EARLY, equalButOne(0)),
  listOrWord('a palindrome', 'work that grows with the length of a match', palindromeBut(undefined)),
  listOrWord('a palindrome but for a pair halfway in', STOPS_EARLY, palindromeBut(0.5)),
  listOrWord('a palindrome but for its outermost pair', STOPS_EARLY, palindromeBut(0)),
  { name: 'values that rise along a winding corridor', list: slope(false), leastRange: 100, ...LONG_WALK },
  {
    name: 'items that grow like Fibonacci numbers',
    exposes: 'too low a limit on how many items can avoid a triangle, or on the depth of a merge',
    list: fibonacciItems,
    leastRange: 1000,
  },
  {
    name: 'items that double',
    exposes: 'too little room or time for the sums of subsets',
    list: doubling,
    leastRange: 1000,
  },
  { name: 'rising but for the last', exposes: STOPS_EARLY, list: sortedButOne, leastLength: 8 },
];
