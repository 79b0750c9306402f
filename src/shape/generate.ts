import type { Case, Layout, List, ScalarValue, Scope } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { lengthOf } from './bounds.ts';
import { drawScalar, EmptyRange, type Style } from './draw.ts';
import { SeededRandom } from './random.ts';

/** The first cases put every field at one of its bounds, in up to this many combinations. */
const MAX_CORNERS = 32;
const MAX_DRAWS = 10_000;

/** The items of one list share a style, since a list of mixed values is never all large or all equal. */
const LIST_STYLES: readonly Style[] = [
  'even',
  'even',
  'even',
  'mixed',
  'mixed',
  'ends',
  'low',
  'low',
  'high',
  'min',
  'max',
];

function fieldNames(layout: Layout): string[] {
  return layout.flatMap((block) =>
    block.kind === 'line' ? block.fields.map((field) => field.name) : fieldNames(block.layout),
  );
}

/** Draws the cases of one set. Case i depends on the seed and i alone. */
export class CaseGenerator {
  readonly #set: TestSet;
  readonly #random: SeededRandom;
  readonly #names: readonly string[];
  readonly #corners: number;
  readonly #scope: Scope = {};
  /** For a corner case, a bit a field: set for its upper bound. */
  #corner: number | undefined;

  constructor(set: TestSet, seed: number) {
    this.#set = set;
    this.#random = new SeededRandom(seed);
    this.#names = fieldNames(set.shape.layout);
    this.#corners = Math.min(2 ** this.#names.length, MAX_CORNERS);
  }

  /** Cases are numbered from 1. */
  generate(caseNumber: number): Case {
    const random = this.#random;
    random.startStream(caseNumber);
    this.#corner = caseNumber <= this.#corners ? this.#cornerBits(caseNumber - 1) : undefined;
    const isCorner = this.#corner !== undefined;
    const drawn = this.#drawValid();
    const { aims } = this.#set;
    if (isCorner || aims.length === 0 || random.chance(0.5)) return drawn;
    return random.pick(aims)(drawn, random) ?? drawn;
  }

  #cornerBits(index: number): number {
    if (2 ** this.#names.length <= MAX_CORNERS || index === 0) return index;
    return index === 1 ? -1 : this.#random.bits();
  }

  #drawValid(): Case {
    const { layout, rules } = this.#set.shape;
    let obstacle = '';
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      try {
        const drawn = this.#drawLayout(layout, undefined);
        const broken = rules.length === 0 ? undefined : rules.find((rule) => !rule.holds(drawn));
        if (!broken) return drawn;
        obstacle = `it broke the rule "${broken.description}"`;
      } catch (error) {
        if (!(error instanceof EmptyRange)) throw error;
        obstacle = error.message;
      }
      this.#corner = undefined;
    }
    throw new Error(`no valid case in ${MAX_DRAWS} draws; in the last, ${obstacle}`);
  }

  #styleOf(name: string, otherwise: Style): Style {
    if (this.#corner === undefined) return otherwise;
    return (this.#corner >> this.#names.indexOf(name)) & 1 ? 'max' : 'min';
  }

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
        if (type.kind === 'list') {
          drawn[name] = this.#drawList(name, type, shared);
        } else {
          drawn[name] = scope[name] = drawScalar(
            this.#random,
            type,
            scope,
            this.#styleOf(name, shared ?? 'mixed'),
          );
        }
      }
    }
    return drawn;
  }

  #drawList(name: string, list: List, shared: Style | undefined): ScalarValue[] {
    const style = this.#styleOf(name, shared ?? this.#random.pick(LIST_STYLES));
    const items: ScalarValue[] = [];
    for (let left = lengthOf(list.length, this.#scope, name); left > 0; left--) {
      items.push(drawScalar(this.#random, list.item, this.#scope, style));
    }
    return items;
  }
}
