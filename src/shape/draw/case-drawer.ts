import { EmptyRange, isEmptyRange } from '../bounds.ts';
import type { Allowance } from '../declare/totals.ts';
import { stepsAt } from '../extents.ts';
import { PatternDrawer, type PatternPlace } from '../patterns/pattern-drawer.ts';
import {
  type Case,
  type CaseShape,
  compareValues,
  type Drawing,
  type DrawPlan,
  type Layout,
  type List,
  type Repeat,
  type Rule,
  resolve,
  type Scalar,
  type ScalarValue,
  type Scope,
  type Style,
} from '../types.ts';
import { Walk } from '../walk.ts';
import type { SeededRandom } from './random.ts';
import type { Recipe } from './recipes.ts';
import { distinctIntegers, LIST_STYLES, narrowed, nearby } from './values.ts';

export const MAX_ROW_DRAWS = 1000;
const SCATTERED: readonly Style[] = ['min', 'max', 'even'];

const NEARBY_DRAWS = 6;
const LONG_LIST = 1000;

/** False for a rule that reads a field which is yet to be drawn. */
function isBrokenAlready({ holds }: Rule, drawn: Case): boolean {
  let readsMore = false;
  const watched = new Proxy(drawn, {
    get(fields, name: string) {
      readsMore ||= !(name in fields);
      return fields[name];
    },
  });
  try {
    return !holds(watched) && !readsMore;
  } catch {
    // It is asked again of the whole case, where its own faults show.
    return false;
  }
}

/** The type of the items, if each is one value. */
function scalarIn(block: List | Repeat): Scalar | undefined {
  const [line] = block.kind === 'repeat' && block.only !== undefined ? block.layout : [];
  const type = block.kind === 'list' ? block.item : line?.kind === 'line' ? line.fields[0]?.type : undefined;
  return type?.kind === 'list' || type?.kind === 'line' ? undefined : type;
}

/** Draws one case, in the styles of a recipe and within the limits of a plan and an allowance. */
export class CaseDrawer extends Walk {
  readonly random: SeededRandom;
  readonly #plan: DrawPlan | undefined;
  readonly #sizes: ReadonlySet<string>;
  readonly #rules: readonly Rule[];
  recipe: Recipe | undefined;
  allowance: Allowance | undefined;
  /** How many times as wide as they say the plan's limits are to be. */
  slack = 1;
  // Kinds read these four as they draw a value.
  most: number | undefined;
  spread: number | undefined;
  letterStyle: Style | undefined;
  spell: Drawing['spell'];
  #pattern: PatternDrawer | undefined;
  #place: PatternPlace | undefined;
  #drawn: Case = {};
  /** The style of the items or rows being drawn. */
  #shared: Style | undefined;
  /** A row is being drawn again, so it has to be free of the recipe. */
  #isRetry = false;
  #isNearby = false;
  #spread: number | undefined;

  constructor({ fields, rules }: CaseShape, random: SeededRandom, plan: DrawPlan | undefined) {
    super();
    this.random = random;
    this.#plan = plan;
    this.#rules = rules;
    this.#sizes = new Set(fields.filter(({ setsLength }) => setsLength).map(({ name }) => name));
  }

  /** The case starts with the fields of `shared`. */
  draw(layout: Layout, shared: Case | undefined): Case {
    this.#shared = undefined;
    this.#isRetry = false;
    this.#isNearby = false;
    this.#spread = this.plannedSpread;
    this.letterStyle = this.recipe?.letterStyle;
    this.#pattern = this.recipe?.pattern && new PatternDrawer(this.recipe.pattern, this);
    this.#place = undefined;
    this.#drawn = shared ? { ...shared } : {};
    if (shared) Object.assign(this.scope, shared);
    return this.layout(layout, undefined, this.#drawn);
  }

  get plannedSize(): number {
    return this.#loosened(this.#plan?.size) ?? Number.POSITIVE_INFINITY;
  }

  get plannedSpread(): number | undefined {
    return this.#loosened(this.#plan?.spread);
  }

  /** The upper limit on a field that comes after `drawn`, apart from its own bound. */
  mostFor(name: string, type: Scalar, drawn: Scope): number {
    const none = Number.POSITIVE_INFINITY;
    const planned =
      this.#loosened(this.#plan?.caps?.[name]) ?? (this.#sizes.has(name) ? this.plannedSize : none);
    const allowed =
      this.#shared === undefined && this.allowance?.reads(name)
        ? this.allowance.mostFor(name, type, drawn)
        : none;
    return Math.min(
      planned,
      this.#plan?.ceilings?.[name] ?? none,
      this.recipe?.caps?.[name] ?? none,
      allowed,
    );
  }

  protected value(name: string, type: Scalar, given?: ScalarValue): ScalarValue {
    if (given !== undefined) return given;
    if (this.#plan || this.allowance) this.#narrowFor(name, type);
    const wanted = this.#isRetry && !this.#isNearby ? undefined : this.recipe?.style(name);
    const asked = this.#isNearby ? nearby(wanted) : wanted;
    const style = asked ?? this.#shared ?? 'mixed';
    return this.#plan ? this.#plannedValue(name, type, style) : type.draw(this, style);
  }

  #plannedValue(name: string, type: Scalar, style: Style): ScalarValue {
    const pattern = this.#isRetry ? undefined : this.#pattern;
    this.spell = pattern?.spell;
    const position = this.#place ? undefined : this.recipe?.positions?.[name];
    if (position !== undefined && position < 1 && style === 'max') {
      const steps = stepsAt(type, this.scope, position, this.most ?? Number.POSITIVE_INFINITY);
      this.most = steps === undefined ? this.most : Number(steps);
      return type.draw(this, style);
    }
    if (this.#sizes.has(name)) return type.draw(this, style);
    if (this.#plan?.scatter) return type.draw(this, this.random.pick(SCATTERED));
    return pattern?.integer(type, this.#place) ?? type.draw(this, style);
  }

  protected items(name: string, block: List | Repeat, length: number): unknown[] {
    const { random, scope, recipe } = this;
    const { structure } = block;
    if (this.#plan && length >= LONG_LIST && this.#shared === undefined) this.#checkRulesSoFar();
    const [outer, outerSpread, outerIsRetry] = [this.#shared, this.#spread, this.#isRetry];
    const type = scalarIn(block);
    const isList = block.kind === 'list';
    const asked = (isList || (type && this.#plan?.form)) && !outerIsRetry ? recipe?.style(name) : undefined;
    const style = asked ?? outer ?? random.pick(LIST_STYLES);
    const outerPlace = this.#place;
    const place: PatternPlace | undefined = this.#plan && { length, at: 0, columns: new Map() };
    let drawnAt = -1;
    const item = (at: number, itemStyle: Style, given?: Case): unknown => {
      if (place) place.at = at;
      this.#place = place;
      this.#shared = itemStyle;
      // A pattern would give the item that was turned down again.
      this.#isRetry = outerIsRetry || itemStyle !== style || (at === drawnAt && this.#pattern !== undefined);
      drawnAt = at;
      return this.#validItem(name, block, at, given);
    };
    const widen = (): void => {
      if (this.#spread !== undefined)
        this.#spread = Math.min(Math.ceil(1.125 * this.#spread) + 1, Number.MAX_SAFE_INTEGER);
      if (this.letterStyle) this.letterStyle = 'even';
    };

    this.#shared = style;
    if (type) this.#narrowFor(name, type);
    const { most, spread, letterStyle } = this;
    const isPlanned = this.#plan !== undefined;
    const form = structure?.forms?.find((each) => each === recipe?.form);
    const items: unknown[] =
      (isList && !outerIsRetry ? this.#pattern?.wholeList(block, length) : undefined) ??
      structure?.draw({
        random,
        scope,
        most,
        spread,
        letterStyle,
        length,
        style,
        form,
        isPlanned,
        item,
        widen,
      }) ??
      [];
    const isFree = type && block.index === undefined;
    if (isFree && type.kind === 'int' && style === 'distinct' && !structure && length > 0) {
      const [min, max] = narrowed(
        this,
        Math.ceil(resolve(type.min, scope)),
        Math.floor(resolve(type.max, scope)),
      );
      const values = distinctIntegers(random, Math.max(1, Math.min(length, max - min + 1)), min, max);
      while (items.length < length) items.push(values[items.length % values.length]);
    }
    while (items.length < length) items.push(item(items.length, style));
    this.#place = outerPlace;
    [this.#shared, this.#spread, this.#isRetry, this.letterStyle] = [
      outer,
      outerSpread,
      outerIsRetry,
      letterStyle,
    ];

    if (!isFree || !(isList || asked) || (structure && !structure.anyOrder)) return items;
    if (style === 'rising' || style === 'falling') (items as ScalarValue[]).sort(compareValues);
    return style === 'falling' ? items.reverse() : items;
  }

  /** Spares the drawing of a long list, where the values before it have already broken a rule. */
  #checkRulesSoFar(): void {
    const broken = this.#rules.find((rule) => !rule.mend && isBrokenAlready(rule, this.#drawn));
    if (broken) throw new EmptyRange(`it broke the rule "${broken.description}"`);
  }

  #loosened(limit: number | undefined): number | undefined {
    const wider = ((limit ?? Number.POSITIVE_INFINITY) + 1) * this.slack - 1;
    return Number.isFinite(wider) ? wider : undefined;
  }

  #narrowFor(name: string, type: Scalar): void {
    const isSize = this.#sizes.has(name) || this.#plan?.caps?.[name] !== undefined;
    // Nothing limits a plain item, and a large case has a great many of them.
    const most = isSize || this.#shared === undefined ? this.mostFor(name, type, this.#drawn) : undefined;
    this.most = Number.isFinite(most) ? most : undefined;
    this.spread = isSize && !type.spelling ? undefined : this.#spread;
  }

  #validItem(name: string, block: List | Repeat, at: number, given: Case | undefined): unknown {
    // When a plain row finds a range empty the whole case is drawn again, since seeds must keep their bytes.
    const isRow = block.kind === 'repeat' || block.item.kind === 'line';
    if (!isRow || !(block.rules || this.#plan || (block.structure && block.kind === 'repeat')))
      return this.item(name, block, at, given);
    const spread = this.#spread;
    let obstacle = '';
    for (let draws = 1; draws <= MAX_ROW_DRAWS; draws++) {
      try {
        const row = this.item(name, block, at, given);
        const broken = this.ruleBrokenBy(row, block);
        this.#spread = spread;
        this.#isNearby = false;
        if (!broken) return row;
        obstacle = `a row of ${name} broke the rule "${broken.description}"`;
      } catch (error) {
        if (!isEmptyRange(error)) throw error;
        obstacle = error.message;
      }
      this.#shared = draws % 2 === 1 ? 'even' : 'mixed';
      this.#isRetry = true;
      this.#isNearby = this.#plan !== undefined && draws <= NEARBY_DRAWS;
      if (draws >= 10) this.#spread = undefined;
    }
    throw new EmptyRange(obstacle);
  }
}
