import type { Case, CaseShape, List, Repeat, Scalar, ScalarValue, Style } from '../model/layout.ts';
import { compareValues } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { isEmptyRange } from './bounds.ts';
import { LIST_STYLES } from './draw.ts';
import { SeededRandom } from './random.ts';
import { Walk } from './walk.ts';

/** The first cases put every field at one of its bounds, in up to this many combinations. */
const MAX_CORNERS = 32;
const MAX_DRAWS = 10_000;
const SWEEP_CASES = 4096;

/** The style of each field by its name. A field that it leaves out is drawn as usual. */
export type Recipe = (name: string) => Style | undefined;

class CaseDrawer extends Walk {
  readonly random: SeededRandom;
  recipe: Recipe | undefined;
  /** The style of the items or rows being drawn. */
  #shared: Style | undefined;

  constructor(random: SeededRandom) {
    super();
    this.random = random;
  }

  draw({ layout }: CaseShape): Case {
    this.#shared = undefined;
    return this.layout(layout);
  }

  protected value(name: string, type: Scalar): ScalarValue {
    return type.draw(this, this.recipe?.(name) ?? this.#shared ?? 'mixed');
  }

  protected items(name: string, block: List | Repeat, length: number): unknown[] {
    const { random, scope } = this;
    const outer = this.#shared;
    const isList = block.kind === 'list';
    const style = (isList ? this.recipe?.(name) : undefined) ?? outer ?? random.pick(LIST_STYLES);
    const item = (itemStyle: Style): unknown => {
      this.#shared = itemStyle;
      return isList ? block.item.draw(this, itemStyle) : this.item(name, block);
    };
    const items = block.structure?.draw({ random, scope, length, style, item }) ?? [];
    while (items.length < length) items.push(item(style));
    this.#shared = outer;
    if (!isList || (block.structure && !block.structure.anyOrder)) return items;
    if (style === 'rising' || style === 'falling') (items as ScalarValue[]).sort(compareValues);
    return style === 'falling' ? items.reverse() : items;
  }
}

/** Draws the cases of one set. Case i depends on the seed and i alone, and cases are numbered from 1. */
export class CaseGenerator {
  readonly #set: TestSet;
  readonly #random: SeededRandom;
  readonly #names: readonly string[];
  readonly #singles: readonly string[];
  readonly #corners: number;
  /** How many values of each single field the sweep tries. */
  readonly #radix: number;
  readonly #drawPlain: ((random: SeededRandom) => Case) | undefined;
  readonly #drawer: CaseDrawer;

  /** `drawPlain` is a faster way to draw a case with no recipe. It must use the random numbers just as the slow way does. */
  constructor(set: TestSet, seed: number, drawPlain?: (random: SeededRandom) => Case) {
    this.#drawPlain = drawPlain;
    this.#set = set;
    this.#random = new SeededRandom(seed);
    this.#drawer = new CaseDrawer(this.#random);
    this.#names = set.shape.fields.map(({ name }) => name);
    this.#singles = set.shape.fields.filter(({ isSingle }) => isSingle).map(({ name }) => name);
    this.#corners = Math.min(2 ** this.#names.length, MAX_CORNERS);
    this.#radix = Math.max(2, Math.round(SWEEP_CASES ** (1 / Math.max(1, this.#singles.length))));
  }

  get sweepLength(): number {
    return Math.min(this.#radix ** this.#singles.length, SWEEP_CASES);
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
    return this.cook(caseNumber, (name) => {
      const place = this.#singles.indexOf(name);
      return place < 0 ? undefined : Math.floor((caseNumber - 1) / this.#radix ** place) % this.#radix;
    });
  }

  cook(caseNumber: number, recipe: Recipe): Case {
    this.#random.startStream(caseNumber);
    return this.#drawValid(recipe);
  }

  #corner(index: number): Recipe {
    const all = this.#names;
    const isEnumerated = 2 ** all.length <= MAX_CORNERS || index === 0;
    const bits = isEnumerated ? index : index === 1 ? -1 : this.#random.bits();
    return (name) => ((bits >> all.indexOf(name)) & 1 ? 'max' : 'min');
  }

  #drawValid(recipe: Recipe | undefined): Case {
    const { shape } = this.#set;
    const { rules } = shape;
    let obstacle = '';
    this.#drawer.recipe = recipe;
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      try {
        const drawn =
          this.#drawPlain && !this.#drawer.recipe ? this.#drawPlain(this.#random) : this.#drawer.draw(shape);
        const broken = rules.length === 0 ? undefined : rules.find((rule) => !rule.holds(drawn));
        if (!broken) return drawn;
        obstacle = `it broke the rule "${broken.description}"`;
      } catch (error) {
        if (!isEmptyRange(error)) throw error;
        obstacle = error.message;
      }
      // Keep the sizes that were asked for a little longer than the contents.
      this.#drawer.recipe =
        recipe && draws < 3 ? (name) => (this.#singles.includes(name) ? recipe(name) : 'even') : undefined;
    }
    throw new Error(`no valid case in ${MAX_DRAWS} draws; in the last, ${obstacle}`);
  }
}
