// Makes smaller versions of a test set from its shape, by pinning the fields that set a case's size.
import { InputError } from '../model/errors.ts';
import { type Bound, type Field, type Layout, resolve, type Scope } from '../model/layout.ts';
import { findByName, listNames, type TestSet } from '../model/problem.ts';

const MAX_SIZES = 14;
/** Up to here sizes rise in even steps, since so low a bound hints at exponential work. */
const NARROW_BOUND = 64;

export interface SizeField {
  readonly name: string;
  readonly min: number;
  readonly max: number;
}

/** Whole numbers and word lengths outside any rows, whose upper bound is fixed. */
function growable(layout: Layout): (SizeField & { readonly isLength: boolean })[] {
  return layout
    .flatMap((block) => (block.kind === 'line' ? block.fields : []))
    .flatMap(({ name, type }) => {
      if (type.kind !== 'int' && type.kind !== 'bigint' && type.kind !== 'word') return [];
      const [min, max] = [
        typeof type.min === 'function' ? 1 : Math.max(1, Number(type.min)),
        Number(type.max),
      ];
      return max > min ? [{ name, min, max, isLength: type.kind === 'word' }] : [];
    });
}

/** The fields that some length is worked out from, found by watching what each length reads. */
function readByLengths(layout: Layout, names = new Set<string | symbol>()): Set<string | symbol> {
  const spy = new Proxy({}, { get: (_, name) => names.add(name) && 1 });
  const watch = (length: Bound<number>): void => {
    try {
      resolve(length, spy);
    } catch {
      // It expected a word or a bigint, and by now has said which.
    }
  };
  for (const block of layout) {
    if (block.kind === 'repeat') {
      watch(block.count);
      readByLengths(block.layout, names);
      continue;
    }
    for (const { type } of block.fields) {
      if (type.kind === 'list') watch(type.length);
      if (type.kind === 'word') watch(type.max);
    }
  }
  return names;
}

/** The named field; else all that set a length; else the one with the widest bound. The widest comes first. */
export function sizeFields({ name: setName, shape }: TestSet, name: string | undefined): SizeField[] {
  const fields = growable(shape.layout).sort((left, right) => right.max - left.max);
  if (fields.length === 0)
    throw new InputError(
      `--growth needs a whole number or a word with a fixed upper bound, and the set ${setName} has none`,
    );
  if (name !== undefined) {
    const field = findByName(fields, name);
    if (field) return [field];
    throw new InputError(`"${name}" is not a field that can be grown; those are ${listNames(fields)}`);
  }
  const read = readByLengths(shape.layout);
  const lengths = fields.filter((field) => field.isLength || read.has(field.name));
  return lengths.length > 0 ? lengths : fields.slice(0, 1);
}

/** Rising to the field's bound. */
export function sizesOf({ min, max }: SizeField): number[] {
  const factor = Math.max(2, (max / min) ** (1 / (MAX_SIZES - 1)));
  const step = Math.ceil((max - min) / (2 * MAX_SIZES));
  const sizes = [];
  for (let size = max; size >= min; size = max <= NARROW_BOUND ? size - step : Math.floor(size / factor))
    sizes.push(size);
  return sizes.reverse();
}

function pinned({ name, type }: Field, value: number): Field {
  if (type.kind === 'list' || type.kind === 'choice') return { name, type };
  const at = (scope: Scope): number | bigint => {
    const [min, max] = [resolve<number | bigint>(type.min, scope), resolve<number | bigint>(type.max, scope)];
    if (value < min) return min;
    // Math.min would throw on a bigint.
    if (value >= max) return max;
    return value;
  };
  return { name, type: { ...type, min: at, max: at } } as Field;
}

/** The set with its first size field at `size` in every case, and the others in proportion. Its cases are valid for `set`. */
export function setOfSize(set: TestSet, fields: readonly SizeField[], size: number): TestSet {
  const share = size / (fields[0] as SizeField).max;
  const pin = (field: Field): Field => {
    const grown = fields.find(({ name }) => name === field.name);
    return grown ? pinned(field, Math.max(grown.min, Math.round(grown.max * share))) : field;
  };
  const layout = set.shape.layout.map((block) =>
    block.kind === 'line' ? { ...block, fields: block.fields.map(pin) } : block,
  );
  // Aims know only the set's own bounds, and would undo the pinning.
  return { ...set, aims: [], shape: { ...set.shape, layout } };
}
