import type { Case, Layout, List, Scalar, ScalarValue, Scope } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { lengthOf } from './bounds.ts';
import { drawList, drawScalar, EmptyRange, LIST_STYLES, type Style } from './draw.ts';
import { SeededRandom } from './random.ts';

/** The first cases put every field at one of its bounds, in up to this many combinations. */
const MAX_CORNERS = 32;
const MAX_DRAWS = 10_000;
const SWEEP_CASES = 4096;

/** The style of each field by its name. A field that it leaves out is drawn as usual. */
export type Recipe = (name: string) => Style | undefined;

export interface FieldNames {
  readonly all: readonly string[];
  /** Those that a case has exactly one value of, unlike lists and the fields of rows. */
  readonly single: readonly string[];
}

export function fieldNames(layout: Layout): FieldNames {
  const all = layout.flatMap((block) =>
    block.kind === 'line' ? block.fields.map((field) => field.name) : fieldNames(block.layout).all,
  );
  const fields = layout.flatMap((block) => (block.kind === 'line' ? block.fields : []));
  return { all, single: fields.filter((field) => field.type.kind !== 'list').map((field) => field.name) };
}

/** Draws the cases of one set. Case i depends on the seed and i alone, and cases are numbered from 1. */
export class CaseGenerator {
  readonly #set: TestSet;
  readonly #random: SeededRandom;
  readonly #names: FieldNames;
  readonly #corners: number;
  /** How many values of each single field the sweep tries. */
  readonly #radix: number;
  readonly #drawPlain: ((random: SeededRandom) => Case) | undefined;
  readonly #scope: Scope = {};
  #recipe: Recipe | undefined;

  /** `drawPlain` is a faster way to draw a case with no recipe. It must use the random numbers just as the slow way does. */
  constructor(set: TestSet, seed: number, drawPlain?: (random: SeededRandom) => Case) {
    this.#drawPlain = drawPlain;
    this.#set = set;
    this.#random = new SeededRandom(seed);
    this.#names = fieldNames(set.shape.layout);
    this.#corners = Math.min(2 ** this.#names.all.length, MAX_CORNERS);
    this.#radix = Math.max(2, Math.round(SWEEP_CASES ** (1 / Math.max(1, this.#names.single.length))));
  }

  get sweepLength(): number {
    return Math.min(this.#radix ** this.#names.single.length, SWEEP_CASES);
  }

  generate(caseNumber: number): Case {
    const random = this.#random;
    random.startStream(caseNumber);
    if (caseNumber <= this.#corners) return this.#drawValid(this.#corner(caseNumber - 1));
    const drawn = this.#drawValid(undefined);
    const { aims } = this.#set;
    if (aims.length === 0 || random.chance(0.5)) return drawn;
    return random.pick(aims)(drawn, random) ?? drawn;
  }

  /** Goes through every combination of the single fields' landmarks: bounds, small values and powers. */
  sweep(caseNumber: number): Case {
    const { single } = this.#names;
    return this.cook(caseNumber, (name) => {
      const place = single.indexOf(name);
      return place < 0 ? undefined : Math.floor((caseNumber - 1) / this.#radix ** place) % this.#radix;
    });
  }

  cook(caseNumber: number, recipe: Recipe): Case {
    this.#random.startStream(caseNumber);
    return this.#drawValid(recipe);
  }

  #corner(index: number): Recipe {
    const { all } = this.#names;
    const isEnumerated = 2 ** all.length <= MAX_CORNERS || index === 0;
    const bits = isEnumerated ? index : index === 1 ? -1 : this.#random.bits();
    return (name) => ((bits >> all.indexOf(name)) & 1 ? 'max' : 'min');
  }

  #drawValid(recipe: Recipe | undefined): Case {
    const { layout, rules } = this.#set.shape;
    let obstacle = '';
    this.#recipe = recipe;
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      try {
        const drawn =
          this.#drawPlain && !this.#recipe
            ? this.#drawPlain(this.#random)
            : this.#drawLayout(layout, undefined);
        const broken = rules.length === 0 ? undefined : rules.find((rule) => !rule.holds(drawn));
        if (!broken) return drawn;
        obstacle = `it broke the rule "${broken.description}"`;
      } catch (error) {
        if (!(error instanceof EmptyRange)) throw error;
        obstacle = error.message;
      }
      // Keep the sizes that were asked for a little longer than the contents.
      this.#recipe =
        recipe && draws < 3
          ? (name) => (this.#names.single.includes(name) ? recipe(name) : 'even')
          : undefined;
    }
    throw new Error(`no valid case in ${MAX_DRAWS} draws; in the last, ${obstacle}`);
  }

  /** The rows of a repeat share the style `shared`. */
  #drawLayout(layout: Layout, shared: Style | undefined): Case {
    const scope = this.#scope;
    const drawn: Case = {};
    for (const block of layout) {
      if (block.kind === 'repeat') {
        const style = shared ?? this.#random.pick(LIST_STYLES);
        drawn[block.name] = Array.from({ length: lengthOf(block.count, scope, block.name) }, () => {
          const row = this.#drawLayout(block.layout, style);
          return block.only === undefined ? row : row[block.only];
        });
        continue;
      }
      for (const { name, type } of block.fields) {
        drawn[name] = this.#drawField(name, type, this.#recipe?.(name) ?? shared);
      }
    }
    return drawn;
  }

  #drawField(name: string, type: Scalar | List, style: Style | undefined): ScalarValue | ScalarValue[] {
    const random = this.#random;
    const scope = this.#scope;
    if (type.kind === 'list')
      return drawList(
        random,
        type,
        lengthOf(type.length, scope, name),
        scope,
        style ?? random.pick(LIST_STYLES),
      );
    const value = drawScalar(random, type, scope, style ?? 'mixed');
    scope[name] = value;
    return value;
  }
}
