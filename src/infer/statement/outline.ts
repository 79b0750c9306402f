// The layout as a statement gives it. layout/fit-outline.ts checks it against the tests.
import type { Expression } from '../expression.ts';

/** A value that the statement does not name has an empty variable. */
export interface OutlineValue {
  readonly kind: 'value';
  readonly variable: string;
  readonly isString?: boolean;
}

/** Values side by side, or the letters of one word if the tests have no spaces between them. */
export interface OutlineList {
  readonly kind: 'list';
  /** More than one if the items are tuples. */
  readonly variables: readonly string[];
  /** Undefined if it takes the rest of its line, and only the tests can tell how many that is. */
  readonly count: Expression | undefined;
  /** The subscript of the first item. */
  readonly first: number;
}

export interface OutlineLine {
  readonly kind: 'line';
  readonly parts: readonly (OutlineValue | OutlineList)[];
}

export interface OutlineRows {
  readonly kind: 'rows';
  readonly count: Expression;
  readonly first: number;
  readonly body: Outline;
}

/** A line that starts with one of several keys. */
export interface OutlineVariants {
  readonly kind: 'variants';
  readonly lines: readonly { readonly key: string; readonly line: OutlineLine }[];
}

/** A line that the statement counts, and of which only the tests can tell what it holds. */
export interface OutlineAnyLine {
  readonly kind: 'any';
}

export type Outline = readonly (OutlineLine | OutlineRows | OutlineVariants | OutlineAnyLine)[];

export function isNamed(part: OutlineValue | OutlineList): boolean {
  return (part.kind === 'list' ? part.variables.join('') : part.variable) !== '';
}

/** How many lines, and values on them, it shows. */
export function sizeOf(outline: Outline): number {
  return outline
    .map((item) => (item.kind === 'rows' ? sizeOf(item.body) : item.kind === 'line' ? item.parts.length : 1))
    .reduce((sum, size) => sum + size, 0);
}

/**
 * The outline with any line in place of those of its last rows. Queries come last, and prose describes their
 * kinds in too many ways to be read. Undefined if it does not end with rows.
 */
export function withAnyLastRows(outline: Outline): Outline | undefined {
  const last = outline.at(-1);
  if (last?.kind !== 'rows' || typeof last.count === 'number') return undefined;
  const body =
    last.body.length === 1 && last.body[0]?.kind !== 'rows'
      ? [{ kind: 'any' } as const]
      : withAnyLastRows(last.body);
  return body && outline.with(-1, { ...last, body });
}
