// Cases that are nothing but integers and short words, with fixed bounds. The kernel reads and validates
// those by itself.
import type { CaseShape } from '../../shape/types.ts';

/** A field whose values the kernel holds as integers, from `min` to `max`. */
export interface ValueColumn {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** For a decimal, whose values are counted in units of its last place. */
  readonly places?: number;
  /** For a word, whose values are its lengths. */
  readonly letters?: string;
  /** For a 64-bit field, whose values are not doubles. Its `min` and `max` are rounded. */
  readonly isBigint?: boolean;
}

export interface KernelColumn extends ValueColumn {
  readonly startsLine: boolean;
}

/** A slice of the decoded input is cheap to make, but a solver reads each of its characters more slowly. */
export const MAX_SLICED_LENGTH = 24;
const ENTRY_BYTES = 48;
export const MAX_COLUMNS = 256;
export const TABLE_BYTES = MAX_COLUMNS * ENTRY_BYTES;

/** Whether a case can be checked only as a whole, or together with others. */
export function needsObjects({ rules, format }: CaseShape): boolean {
  return rules.length > 0 || Boolean(format.preamble || format.totals?.length);
}

export function kernelColumns(shape: CaseShape): KernelColumn[] | undefined {
  const columns: KernelColumn[] = [];
  for (const block of shape.layout) {
    if (block.kind !== 'line' || block.fields.length === 0) return undefined;
    for (const [place, { name, type }] of block.fields.entries()) {
      if (type.kind !== 'int' && type.kind !== 'word') return undefined;
      const { min, max } = type;
      const letters = type.kind === 'word' ? type.letters : undefined;
      if (typeof min !== 'number' || typeof max !== 'number' || (letters && max > MAX_SLICED_LENGTH))
        return undefined;
      columns.push({ name, min, max, letters, startsLine: place === 0 });
    }
  }
  return needsObjects(shape) || columns.length > MAX_COLUMNS ? undefined : columns;
}

/** Their bounds and separators, laid out as simd/columns.ts reads them. */
export function columnTable(columns: readonly KernelColumn[]): Uint8Array {
  const table = Buffer.alloc(columns.length * ENTRY_BYTES);
  const columnAt = (place: number): KernelColumn => columns[place % columns.length] as KernelColumn;
  for (const entry of columns.keys()) {
    for (const lane of [0, 1]) {
      const at = entry * ENTRY_BYTES;
      const column = columnAt(entry + lane);
      table.writeDoubleLE(column.min, at + 8 * lane);
      table.writeDoubleLE(column.max, at + 16 + 8 * lane);
      table[at + 33 + lane] = columnAt(entry + lane + 1).startsLine ? 10 : 32;
    }
  }
  return table;
}
