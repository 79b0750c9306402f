// The pieces that every report for a terminal is made of.
import { createRequire } from 'node:module';
import type Table from 'cli-table3';
import type { Colors } from 'picocolors/types.js';
import { printableLine } from '../model/printable.ts';
import type { CaseTally, Mismatch } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';

export type Palette = Colors;

export interface Column {
  readonly title: string;
  readonly align?: 'right';
}

const EDGES = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
];

/** The last cell of a short row runs on across the remaining columns. Cells must be printable already. */
export function table(
  columns: readonly Column[],
  rows: readonly (readonly string[])[],
  palette: Palette,
): string {
  const Grid: typeof Table = createRequire(import.meta.url)('cli-table3');
  const grid = new Grid({
    head: columns.map(({ title }) => palette.bold(title)),
    colAligns: columns.map(({ align }) => align ?? 'left'),
    chars: { ...Object.fromEntries(EDGES.map((edge) => [edge, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
  });
  const tails = rows.map((row) => (row.length < columns.length ? (row.at(-1) ?? '') : undefined));
  grid.push(
    ...rows.map((row, index) =>
      columns.map((_, place) => (tails[index] !== undefined && place >= row.length - 1 ? '' : row[place])),
    ),
  );
  const [head, ...lines] = grid.toString().split('\n');
  const starts = (place: number): number =>
    (grid.options.colWidths.slice(0, place) as number[]).reduce((sum, width) => sum + width + 2, 0);
  const body = lines.map((line, index) => {
    const tail = tails[index];
    if (tail === undefined) return line.trimEnd();
    const blank = starts(columns.length) - 2 - starts((rows[index]?.length ?? 1) - 1);
    return line.slice(0, line.length - blank) + tail;
  });
  return `${[head?.trimEnd(), ...body].join('\n')}\n`;
}

export function showVerdict(verdict: Verdict, palette: Palette): string {
  return verdict === 'AC' ? palette.green(verdict) : palette.red(verdict);
}

/** With commas. `toLocaleString` would load locale data, which takes longer than a short run. */
export function showCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function showCases(count: number): string {
  return `${showCount(count)} ${count === 1 ? 'case' : 'cases'}`;
}

/** Three significant digits, with k, M or G. */
export function showRate(rate: number): string {
  const rounded = Number(rate.toPrecision(3));
  const step = Math.min(3, Math.max(0, Math.floor(Math.log10(rounded) / 3)));
  return `${Number((rounded / 1000 ** step).toPrecision(3))}${['', 'k', 'M', 'G'][step]}`;
}

export function showPlace(mismatch: Mismatch): string {
  return mismatch.line === undefined ? `Case #${mismatch.case}` : `Line ${mismatch.line}`;
}

function showMismatch(mismatch: Mismatch, palette: Palette): string {
  const place = showPlace(mismatch);
  const note = mismatch.inferred ? palette.dim(' (input inferred from line counts)') : '';
  const lines = [
    `  ${palette.bold(place)}${note}${mismatch.reason ? `: ${printableLine(mismatch.reason)}` : ''}`,
  ];
  for (const key of ['input', 'expected', 'actual'] as const) {
    const text = mismatch[key];
    if (text !== undefined)
      lines.push(
        `    ${palette.dim(key.padEnd(8))}  ${(text || '(nothing)').replaceAll('\n', `\n${' '.repeat(14)}`)}`,
      );
  }
  return lines.join('\n');
}

export function showMismatches(
  { wrongCases, mismatches }: Pick<CaseTally, 'wrongCases' | 'mismatches'>,
  palette: Palette,
): string {
  const lines = mismatches.map((mismatch) => showMismatch(mismatch, palette));
  if (wrongCases > mismatches.length) lines.push(`  and ${showCount(wrongCases - mismatches.length)} more`);
  return lines.map((line) => `${line}\n`).join('');
}

export function showTally({ cases, wrongCases, message }: CaseTally): string {
  if (message) return printableLine(message);
  return wrongCases > 0
    ? `${showCount(wrongCases)} of ${showCases(cases)} wrong`
    : `${showCases(cases)} right`;
}
