import type { CaseShape, FieldSummary, Layout } from '../model/layout.ts';

/** The single integers and words that can be larger or smaller, the widest first. */
export function sizeFields({ fields }: CaseShape): FieldSummary[] {
  return fields
    .filter(
      ({ type, isSingle, min, max }) =>
        isSingle && type.kind !== 'decimal' && type.kind !== 'choice' && max > min,
    )
    .sort((left, right) => right.max - left.max);
}

/** The `size` of a plan from which on it holds nothing back; 0 if the shape has no lengths. */
export function largestSize({ fields }: CaseShape): number {
  return Math.max(0, ...fields.filter(({ setsLength }) => setsLength).map(({ max }) => max));
}

/** All that a case object holds: the preamble's fields, then its own. */
export function wholeLayout({ format: { preamble }, layout }: CaseShape): Layout {
  return preamble ? [...preamble, ...layout] : layout;
}
