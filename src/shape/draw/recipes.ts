// The extreme forms of a shape, each as a way to draw its fields.
import { Extents, type Positions } from '../extents.ts';
import { isInteger, isPlace, takesSpecialNumbers } from '../patterns/pattern-drawer.ts';
import { LINK_PATTERNS, PATTERNS, type Pattern } from '../patterns/patterns.ts';
import { wholeLayout } from '../sizes.ts';
import type { CaseShape, DrawPlan, FieldSummary, Layout, Random, Scalar, Style } from '../types.ts';

export interface Recipe {
  /** The style of each field by its name. A field that it leaves out is drawn as usual. */
  readonly style: (name: string) => Style | undefined;
  readonly letterStyle?: Style;
  /** A form of a structure, for every one that has it. */
  readonly form?: string;
  readonly caps?: DrawPlan['caps'];
  /** Single values whose style is `max` stop here, short of their maximum. */
  readonly positions?: Positions;
  readonly pattern?: Pattern;
}

type Recipes = Iterable<readonly [string, Recipe]>;

/** The one form in which the cases share a file's totals. In the others, each takes all that it can. */
export const MANY_CASES = 'as many cases as allowed';

const MAX_COMBINED_FIELDS = 4;
/** A short budget may not reach every form, so the most telling patterns go before the plainer contents. */
const EARLY_PATTERNS = 5;
const CONTENTS: readonly [Style, string][] = [
  ['even', 'random'],
  ['distinct', 'all different'],
  ['rising', 'rising'],
  ['falling', 'falling'],
  ['ends', 'at either bound'],
  ['low', 'small'],
  ['min', 'at their minimum'],
];

const SIZE_STYLES: readonly Style[] = ['max', 'max', 'even', 'even', 'min'];
const VALUE_STYLES: readonly Style[] = ['min', 'low', 'even', 'even', 'high', 'max'];

/** Every size at its maximum, and all else random. */
export function fullSize(fields: CaseShape['fields']): Recipe {
  const sizes = new Set(fields.filter(({ setsLength }) => setsLength).map(({ name }) => name));
  return { style: (name) => (sizes.has(name) ? 'max' : 'even'), letterStyle: 'even' };
}

/** A style for each field, by chance. */
export function styledByField(fields: CaseShape['fields'], random: Random): Recipe {
  const styles = new Map(
    fields.map(({ name, setsLength }) => [name, random.pick(setsLength ? SIZE_STYLES : VALUE_STYLES)]),
  );
  return { style: (name) => styles.get(name), letterStyle: random.pick(VALUE_STYLES) };
}

function* constructedRecipes({ fields, format }: CaseShape): Recipes {
  for (const [style, words] of [
    ['even', 'random'],
    ['max', 'high'],
    ['min', 'low'],
  ] as const)
    yield [`the largest size, ${words} choices`, { style: () => 'max', letterStyle: style }];
  if (format.totals) yield [MANY_CASES, fullSize(fields)];
}

/** The types of the values that number nodes. Their structure chooses them, so no pattern can. */
function nodeNumbersIn(layout: Layout): Scalar[] {
  return layout.flatMap((block) => {
    if (block.kind === 'repeat') return [...(block.structure?.labels ?? []), ...nodeNumbersIn(block.layout)];
    return block.fields.flatMap(({ type }) =>
      type.kind === 'list' && !type.structure?.settle ? (type.structure?.labels ?? []) : [],
    );
  });
}

/** Rows that each hold only a list or a word. */
function isGrid(block: Layout[number]): boolean {
  const [line, another] = block.kind === 'repeat' ? block.layout : [];
  const [only, other] = line?.kind === 'line' && !another ? line.fields : [];
  return !other && (only?.type.kind === 'list' || only?.type.kind === 'word');
}

/** The patterns that some field of the shape has room for. */
function patternsFor(shape: CaseShape, fields: readonly FieldSummary[]): Pattern[] {
  const nodeNumbers = nodeNumbersIn(wholeLayout(shape));
  const integers = fields.filter(
    ({ type, setsLength }) => isInteger(type) && !setsLength && !nodeNumbers.includes(type),
  );
  const sizes = fields.filter(({ setsLength }) => setsLength);
  // A list whose length is fixed has no field to say how long it is.
  const longest = Math.max(...(sizes.length > 0 ? sizes.map(({ max }) => max) : [Number.POSITIVE_INFINITY]));
  const hasGrid = shape.layout.some(isGrid);
  return PATTERNS.filter(({ list, word, number, leastLength = 0, leastRange = 1, needsGrid, isSigned }) => {
    if (needsGrid && !hasGrid) return false;
    const wide = integers.filter(
      ({ min, max }) => max - min >= leastRange && (!isSigned || (min < 0 && max > 0)),
    );
    return (
      (number && wide.some(({ type, isSingle }) => takesSpecialNumbers(type, isSingle))) ||
      (list && longest >= leastLength && wide.some(({ isSingle }) => !isSingle)) ||
      (word && fields.some(({ type, max }) => type.spelling && max >= leastLength))
    );
  });
}

/** Each single value at its minimum or anywhere, or halfway, with the others at their maximum. */
function* cornerRecipes(fields: readonly FieldSummary[]): Recipes {
  const singles = fields.filter(({ isSingle }) => isSingle);
  const combined = singles.slice(0, MAX_COMBINED_FIELDS);
  for (const { name, type } of combined.filter(({ type }) => isPlace(type)))
    if (type.min !== type.max)
      yield [
        `${name} halfway, items random`,
        {
          style: (other) => (singles.some((each) => each.name === other) ? 'max' : 'even'),
          letterStyle: 'even',
          positions: { [name]: 0.5 },
        },
      ];
  const names = combined.map(({ name }) => name);
  const random = fullSize(fields);
  for (const low of singles.length < fields.length ? names : [])
    yield [
      `${low} at the minimum, sizes at their maximum, all else random`,
      { ...random, style: (name) => (name === low ? 'min' : random.style(name)) },
    ];
  for (let bits = 1; bits < 2 ** names.length; bits++) {
    const low = names.filter((_, place) => (bits >> place) & 1);
    yield [
      `${low.join(' and ')} at the minimum, the rest at the maximum`,
      { style: (name) => (low.includes(name) ? 'min' : 'max'), letterStyle: 'max' },
    ];
  }
  for (const free of names)
    yield [`${free} random, the rest at the maximum`, { style: (name) => (name === free ? 'even' : 'max') }];
}

/** Two neighbours in a row that earlier fields bound are often the ends of a range, such as a query's. */
function rangeEndsIn(shape: CaseShape): [from: string, to: string][] {
  const nodeNumbers = nodeNumbersIn(wholeLayout(shape));
  const isEnd = (field: FieldSummary | undefined): field is FieldSummary =>
    field !== undefined && !field.isSingle && isInteger(field.type) && !nodeNumbers.includes(field.type);
  return shape.fields.flatMap((to, at) => {
    const from = shape.fields[at - 1];
    if (!isEnd(from) || !isEnd(to)) return [];
    const areBoundAlike = [from, to].every(({ type }) => isPlace(type));
    return areBoundAlike || typeof to.type.min === 'function' ? [[from.name, to.name]] : [];
  });
}

function* patternRecipes(shape: CaseShape, random: Recipe): Recipes {
  const { fields, largest } = Extents.of(shape);
  const singles = fields.filter(({ isSingle }) => isSingle);
  const firstSize = singles.find(({ setsLength }) => setsLength);
  // A word that is sought in another, or a window that slides over one, costs most at half its length.
  const halved = singles.filter(
    (field) => field !== firstSize && (field.type.spelling || isPlace(field.type)),
  );
  const halves = { ...Object.fromEntries(halved.map(({ name }) => [name, 0.5])), ...largest };
  for (const pattern of patternsFor(shape, fields))
    yield [pattern.name, { ...random, positions: pattern.word ? halves : largest, pattern }];
}

function* rangeRecipes(shape: CaseShape, random: Recipe): Recipes {
  const ends = rangeEndsIn(shape);
  const style = (name: string): Style | undefined => {
    if (ends.some(([from]) => from === name)) return 'min';
    return ends.some(([, to]) => to === name) ? 'max' : random.style(name);
  };
  if (ends.length === 0) return;
  yield ['the widest ranges', { ...random, style }];
  for (const pattern of LINK_PATTERNS) yield [pattern.name, { ...random, style: () => 'max', pattern }];
}

/** Where each item names an earlier one as its parent, the last that it may name makes a path. */
function* placeRecipes({ fields }: CaseShape, random: Recipe): Recipes {
  const items = fields.filter(({ isSingle, type }) => !isSingle && isInteger(type));
  const places = items.filter(({ type }) => isPlace(type)).map(({ name }) => name);
  const style = (name: string): Style | undefined => (places.includes(name) ? 'max' : random.style(name));
  if (places.length > 0 && places.length < items.length)
    yield [`${places.join(' and ')} at the maximum, other items random`, { ...random, style }];
}

/** The largest answer often needs one column of the rows to be low, and the others high. */
function* columnRecipes({ fields }: CaseShape, largest: Recipe): Recipes {
  const columns = fields.filter(
    ({ isSingle, setsLength, type }) => !isSingle && !setsLength && isInteger(type) && !isPlace(type),
  );
  for (const { name } of columns.length > 1 ? columns.slice(0, MAX_COMBINED_FIELDS) : [])
    yield [
      `every ${name} at its minimum, the rest at the maximum`,
      { ...largest, style: (other) => (other === name ? 'min' : 'max') },
    ];
}

function* fieldRecipes(shape: CaseShape): Recipes {
  const { forms, format } = shape;
  const extents = Extents.of(shape);
  const { fields, largest } = extents;
  const singles = fields.filter(({ isSingle }) => isSingle);
  const singleNames = new Set(singles.map(({ name }) => name));
  const sizes = singles.filter(({ setsLength }) => setsLength);

  const withContents = (contents: Style, positions = largest): Recipe => ({
    style: (name) => (singleNames.has(name) ? 'max' : contents),
    letterStyle: contents,
    positions,
  });
  // Where some field holds a size down, a random value of it would leave the case small.
  const isHeldDown = Object.keys(largest).length > 0;
  const atFullSize = isHeldDown ? withContents('even') : fullSize(fields);
  function* structureRecipes(from: number, to?: number): Recipes {
    for (const field of new Set(forms.map((each) => each.field)))
      for (const { form, caps } of forms.filter((each) => each.field === field).slice(from, to))
        yield [`${field}: ${form}`, { ...atFullSize, form, caps }];
  }

  const patterns = [...patternRecipes(shape, withContents('even'))];

  yield* structureRecipes(0, 2);
  yield ['every field at its maximum', { style: () => 'max' }];
  if (format.totals) yield [MANY_CASES, atFullSize];
  const hasContents = fields.some(({ isSingle, type }) => !isSingle || type.spelling);
  if (hasContents && isHeldDown) yield ['sizes and items at their maximum', withContents('max')];
  for (const [style, words] of hasContents ? CONTENTS : []) {
    yield [`sizes at their maximum, items ${words}`, withContents(style)];
    if (style === 'distinct') yield* patterns.splice(0, EARLY_PATTERNS);
    if (style !== 'even') continue;
    for (const field of singles.filter(({ type, setsLength }) => setsLength || isPlace(type))) {
      const positions = extents.apart(field);
      if (positions) yield [`${field.name} as large as it can be`, withContents(style, positions)];
    }
    yield* rangeRecipes(shape, withContents(style));
    yield* placeRecipes(shape, withContents(style));
    yield* structureRecipes(2);
  }

  yield* patterns;
  yield ['every field near its maximum', { style: () => 'high' }];
  yield* columnRecipes(shape, withContents('max'));
  yield* cornerRecipes(fields);
  // Where a product of sizes is limited, the first at its maximum leaves the second at its minimum.
  const [first, second] = sizes;
  if (first && second) {
    const product = format.totals?.find(({ reads }) => reads.length > 1)?.most ?? first.max;
    const caps = { [first.name]: Math.ceil(Math.sqrt(product)) };
    yield [`${first.name} at ${caps[first.name]}, the rest at the maximum`, { ...fullSize(fields), caps }];
  }
}

const knownRecipes = new WeakMap<CaseShape, ReadonlyMap<string, Recipe>>();

/** By name, the most telling first. */
export function recipesOf(shape: CaseShape): ReadonlyMap<string, Recipe> {
  const recipes =
    knownRecipes.get(shape) ?? new Map(shape.construct ? constructedRecipes(shape) : fieldRecipes(shape));
  knownRecipes.set(shape, recipes);
  return recipes;
}
