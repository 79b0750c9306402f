// Makes smaller versions of a test set from its shape, by pinning the fields that set a case's size.
import { InputError } from '../model/errors.ts';
import { type CaseShape, type Field, resolve, type Scope } from '../model/layout.ts';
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
function growable({ fields }: CaseShape): (SizeField & { readonly setsLength: boolean })[] {
  return fields.flatMap(({ name, type, isSingle, setsLength }) => {
    if (!isSingle || type.kind === 'decimal' || type.kind === 'choice') return [];
    const [min, max] = [typeof type.min === 'function' ? 1 : Math.max(1, Number(type.min)), Number(type.max)];
    return max > min ? [{ name, min, max, setsLength }] : [];
  });
}

/** The named field; else all that set a length; else the one with the widest bound. The widest comes first. */
export function sizeFields({ name: setName, shape }: TestSet, name: string | undefined): SizeField[] {
  const fields = growable(shape).sort((left, right) => right.max - left.max);
  if (fields.length === 0)
    throw new InputError(
      `--growth needs a whole number or a word with a fixed upper bound, and the set ${setName} has none`,
    );
  if (name !== undefined) {
    const field = findByName(fields, name);
    if (field) return [field];
    throw new InputError(`"${name}" is not a field that can be grown; those are ${listNames(fields)}`);
  }
  const lengths = fields.filter((field) => field.setsLength);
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
