// What a compiled drawer needs to have the kernel spell its words.

import { LIST_STYLES } from '../../shape/draw/values.ts';
import { evenLetters, LETTER_STYLES } from '../../shape/kinds/word.ts';
import type { Style } from '../../shape/types.ts';
import { allocate, type Kernel } from '../kernel.ts';
import { Code } from './code.ts';

/** The letters of one style, in the kernel's memory. */
export interface LetterTable {
  readonly address: number;
  readonly count: number;
  /** 0 in a style that repeats one letter, and else 1. */
  readonly drawsPerLetter: number;
}

export interface SpellingSpace {
  readonly kernel: Kernel;
  /** Where the kernel is to put a word. */
  readonly word: Buffer;
  readonly wordView: DataView;
  /** By length, functions that turn a short word into a string several times as fast as `toString`. */
  readonly decoders: readonly (() => string)[];
  readonly tables: Buffer;
}

export const MAX_SPELT_LENGTH = 1 << 16;
export const MAX_DECODED_LENGTH = 20;
/** The kernel numbers letters by signed bytes. */
export const MAX_LETTERS = 128;
const TABLES_BYTES = 1 << 16;

let space: SpellingSpace | undefined;
const addresses = new Map<string, number>();
let tablesUsed = 0;

/** This thread's. Undefined where there is no kernel. */
function spellingSpace(): SpellingSpace | undefined {
  if (space) return space;
  const { kernel, regions } = allocate({ word: MAX_SPELT_LENGTH, tables: TABLES_BYTES });
  if (!kernel) return undefined;
  const { word, tables } = regions;
  const codes = Array.from({ length: MAX_DECODED_LENGTH }, (_, at) => `word[${at}]`);
  const sources = Array.from(
    { length: MAX_DECODED_LENGTH + 1 },
    (_, length) => `() => String.fromCharCode(${codes.slice(0, length).join(', ')})`,
  );
  const decoders = new Code({ word }).compile<(() => string)[]>(`[${sources.join(', ')}]`);
  // It reaches past the region, for whoever copies a word eight bytes at a time.
  space = { kernel, word, wordView: new DataView(word.buffer, word.byteOffset), decoders, tables };
  return space;
}

function tableOf({ tables }: SpellingSpace, all: string, style: Style): LetterTable {
  const even = evenLetters(all, style);
  const letters = even ?? (all.at(style === 'min' ? 0 : -1) as string);
  if (!addresses.has(letters)) {
    addresses.set(letters, tables.byteOffset + tablesUsed);
    tablesUsed += tables.write(letters, tablesUsed, 'latin1');
  }
  return { address: addresses.get(letters) as number, count: letters.length, drawsPerLetter: even ? 1 : 0 };
}

export interface Spelling {
  readonly space: SpellingSpace;
  /** The table for each style of a list, and those among which a word of mixed length picks one. */
  readonly byStyle: Readonly<Record<string, LetterTable>>;
  readonly mixed: readonly LetterTable[];
}

/** Undefined with no kernel, for more letters than it can number, and once its memory is full. */
export function spellingOf(letters: string): Spelling | undefined {
  const own = spellingSpace();
  const hasRoom = addresses.has(letters) || tablesUsed < TABLES_BYTES - 256;
  if (!own || letters.length > MAX_LETTERS || !hasRoom) return undefined;
  return {
    space: own,
    byStyle: Object.fromEntries(LIST_STYLES.map((style) => [style, tableOf(own, letters, style)])),
    mixed: LETTER_STYLES.map((style) => tableOf(own, letters, style)),
  };
}
