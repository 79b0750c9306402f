import { readFileSync } from 'node:fs';
import { packageFile } from '../base/locations.ts';

/** The functions of src/dataset/simd. Positions are addresses in the kernel's memory. */
export interface KernelFunctions {
  /**
   * Returns the start of the first token after `wanted` non-blank lines, or `end`. Result 0: the lines
   * passed.
   */
  skipLines(start: number, end: number, wanted: number): number;
  /**
   * Fills the `marks` of `Tokens`, and `ends` with where each token ends, both counted from `origin`. Returns
   * their number.
   */
  findTokens(origin: number, start: number, end: number, marks: number, ends: number): number;
  /** Fills the `integers` of a `TokenSpace`, and if asked its `values`, which it may otherwise spoil. */
  parseIntegers(
    origin: number,
    count: number,
    marks: number,
    ends: number,
    values: number,
    integers: number,
    hasMinus: number,
    withValues: number,
  ): void;
  /**
   * Reads up to `maxCases` whole cases of `width` plain numbers into `values`, and returns how many: none
   * unless all fit a table from `columnTable`. `ends` is room for a word a number. Result 0: where they end.
   */
  readColumns(
    start: number,
    end: number,
    maxCases: number,
    table: number,
    width: number,
    ends: number,
    values: number,
  ): number;
  /**
   * For `count` tokens that are `width` apart: lays their texts end to end from `words`, stores their lengths in
   * `values`, and returns the end. A text of over 32 bytes is left incomplete.
   */
  gatherWords(
    origin: number,
    count: number,
    width: number,
    marks: number,
    ends: number,
    values: number,
    words: number,
  ): number;
  /** 1 if all such tokens have a value from `min` to `max`, and `startsLine` is true of each or, as 0, of none. */
  checkColumn(
    count: number,
    width: number,
    marks: number,
    values: number,
    startsLine: number,
    min: number,
    max: number,
  ): number;
  /**
   * For each of `rows` lines from the token `first`, lists its first token in `starts`, and that token's text
   * in eight bytes of `keywords`. Returns the token after those lines, or 0 if there are fewer.
   */
  findKeywords(
    origin: number,
    marks: number,
    ends: number,
    first: number,
    tokens: number,
    rows: number,
    starts: number,
    keywords: number,
  ): number;
  /**
   * Lists as words the rows that have one keyword, and returns how many. It is given as two words, with at
   * least one space after it.
   */
  listKeyword(rows: number, keywords: number, low: number, high: number, list: number): number;
  /** The first byte that is neither whitespace nor in an alphabet from `alphabetBits`; else at least `end`. */
  skipLetters(start: number, end: number, alphabetLow: bigint, alphabetHigh: bigint): number;
  /** Stores a token's value at `to` and returns 1, if it is a plain integer that fits 64 bits with a sign. */
  storeBigint(start: number, end: number, to: number): number;
  /** The value of a token such as -12.5, of up to 15 digits; NaN for any other. */
  decimalValue(start: number, end: number): number;
  /**
   * 1 if `nodes - 1` edges form a tree on nodes numbered `from` on. Each edge is two words, and they are
   * `stride` bytes apart. `table` is room for `TREE_BYTES_A_NODE`.
   */
  isTree(nodes: number, edges: number, stride: number, from: number, table: number): number;
  /**
   * Does what `SeededRandom.fill` does in the state `counter` and `key`, with `count` letters, at most 128.
   */
  spellRandomly(
    counter: number,
    key: number,
    length: number,
    letters: number,
    count: number,
    to: number,
  ): void;
  /** Does `SeededRandom.startStream` for `count` cases. The first one's number is given as two words. */
  startStreams(
    count: number,
    counters: number,
    keys: number,
    firstLow: number,
    firstHigh: number,
    seedLow: number,
    seedHigh: number,
  ): void;
  /**
   * Draws an integer in the mixed style from each of `count` streams, and moves their counters on. The values
   * are doubles, `stride` bytes apart. It may do up to three streams too many. `list` is room for a word a stream.
   */
  drawMixed(
    count: number,
    counters: number,
    keys: number,
    min: number,
    max: number,
    values: number,
    stride: number,
    list: number,
  ): void;
  /** The same for a 64-bit field, whose values are stored as such. */
  drawBigints(
    count: number,
    counters: number,
    keys: number,
    min: bigint,
    max: bigint,
    values: number,
    stride: number,
  ): void;
  /** The same for an even draw below a narrow `span`. The values are words. */
  drawBelow(count: number, counters: number, keys: number, span: number, values: number): void;
  /** Lists as words the places that have 1 among the `picks` and `aim` among the `aims`, and returns how many. */
  listAimed(count: number, picks: number, aims: number, aim: number, places: number): number;
  /**
   * Draws `count` doubles from one stream, at the counters `counter`, `counter + step` and so on. Each is
   * `first` and a number of `spacing`s that is drawn evenly below `span`.
   */
  drawEvenly(
    count: number,
    counter: number,
    step: number,
    key: number,
    first: number,
    spacing: number,
    span: number,
    values: number,
    stride: number,
  ): void;
  /**
   * Draws `count` rows of `width` doubles from one stream, in the mixed style, and returns its counter. Each
   * column has two words in `bounds`.
   */
  drawInTurn(
    count: number,
    width: number,
    counter: number,
    key: number,
    bounds: number,
    values: number,
  ): number;
  /**
   * Spells a word from each of `count` streams, end to end from `words`, and returns the end. The lengths are
   * doubles, `stride` bytes apart. Each of the `choices` is the place of a table of letters.
   */
  spellEach(
    count: number,
    counters: number,
    keys: number,
    lengths: number,
    stride: number,
    choices: number,
    tables: number,
    words: number,
  ): number;
  /**
   * Writes `count` rows of `width` doubles by a table of their columns, and returns the end. It spoils 12
   * bytes a value after that table.
   */
  writeRows(count: number, width: number, values: number, columns: number, output: number): number;
  /**
   * Writes the answers of an `AnswerWriter` and returns the end. With a `firstCase` of 0 they get no labels.
   */
  formatAnswers(
    firstCase: number,
    count: number,
    kinds: number,
    slots: number,
    phrases: number,
    texts: number,
    bytes: number,
    shorts: number,
    output: number,
  ): number;
  /**
   * Walks two outputs for as long as both have the next case on a line of its own, and returns how many
   * cases it passed. Those that are not plainly the same are listed at `unequal`, six words each: the index;
   * 2 if it is plainly different, else 1; the start and end on each side. Results: entries listed, left,
   * right.
   */
  pairCases(
    left: number,
    leftEnd: number,
    right: number,
    rightEnd: number,
    firstCase: number,
    strict: number,
    tolerance: number,
    unequal: number,
    capacity: number,
  ): number;
}

export const TREE_BYTES_A_NODE = 12;

const PAGE_BYTES = 65_536;
/** The kernel's own tables lie below this. */
const RESERVED_BYTES = 4096;
/** The kernel reads and writes whole vectors, up to this far past the end of a region. */
const PADDING_BYTES = 384;

let compiled: WebAssembly.Module | undefined;

export interface Kernel extends KernelFunctions {
  readonly results: Uint32Array;
  /** Whether the kernel can reach these bytes, at the address `byteOffset`. */
  holds(bytes: Uint8Array): boolean;
}

export interface Regions<Name extends string> {
  /** Absent where WebAssembly cannot start, as under `ulimit -v`; the plain paths then do the work. */
  readonly kernel?: Kernel;
  readonly regions: Readonly<Record<Name, Buffer>>;
}

function instantiate(bytes: number): { kernel: Kernel; buffer: ArrayBuffer } | undefined {
  if (typeof WebAssembly === 'undefined') return undefined;
  try {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    compiled ??= new WebAssembly.Module(readFileSync(packageFile('dist/kernel.wasm')));
    const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
    const { buffer } = memory;
    const kernel: Kernel = {
      ...(exports as unknown as KernelFunctions),
      results: new Uint32Array(buffer, 0, 4),
      holds: (view) => view.buffer === buffer,
    };
    return { kernel, buffer };
  } catch (error) {
    // No address space for the memory, or no SIMD on this processor.
    if (error instanceof RangeError || error instanceof WebAssembly.CompileError) return undefined;
    throw error;
  }
}

/**
 * Buffers of the given sizes, with a kernel that can reach them. Pages cost nothing until they are touched.
 */
export function allocate<Name extends string>(
  sizes: Record<Name, number>,
  path: 'tuned' | 'plain' = 'tuned',
): Regions<Name> {
  let end = RESERVED_BYTES;
  const places = Object.entries<number>(sizes).map(([name, size]) => {
    const start = end;
    end += Math.ceil(size / 64) * 64 + PADDING_BYTES;
    return { name, start, size };
  });
  const instance = path === 'tuned' ? instantiate(end) : undefined;
  const buffer = instance?.buffer ?? new ArrayBuffer(end);
  const regions = Object.fromEntries(
    places.map(({ name, start, size }) => [name, Buffer.from(buffer, start, size)]),
  );
  return { kernel: instance?.kernel, regions: regions as Record<Name, Buffer> };
}
