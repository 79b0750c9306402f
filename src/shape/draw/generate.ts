// This folder makes cases. This file decides what each case of a dataset is to be, and case-drawer.ts draws
// it with the seeded numbers of random.ts. forms.ts lists the extreme forms, and coverage.ts records what was
// reached.
import { EmptyRange, isEmptyRange } from '../bounds.ts';
import { countField } from '../declare/draft.ts';
import { Allowance } from '../declare/totals.ts';
import type { TestSet } from '../problem.ts';
import { conform } from '../shrink/conform.ts';
import { CASE_COUNT, type Case, type DrawPlan, type Rule, type ScalarValue, type Style } from '../types.ts';
import { CaseDrawer } from './case-drawer.ts';
import { construct } from './constructed.ts';
import { SeededRandom } from './random.ts';
import { fullSize, type Recipe, recipesOf, styledByField } from './recipes.ts';
import { magnitudeOf } from './samples.ts';
import { nearby } from './values.ts';

/** The first cases put every field at one of its bounds, in up to this many combinations. */
const MAX_CORNERS = 32;
/** Until which draw a form that breaks a rule keeps all its single values but one, and then its sizes. */
const FORM_DRAWS = { allButOne: 12, sizesOnly: 14 };
export const MAX_DRAWS = 10_000;
const DRAWS_WITHIN_PLAN = 60;
const NEARBY_DRAWS = 2;
const SWEEP_CASES = 4096;

/**
 * Draws the cases of one set. Case i depends on the seed, the plan and i alone, and cases are numbered from
 * 1.
 */
export class CaseGenerator {
  readonly #set: TestSet;
  readonly #plan: DrawPlan | undefined;
  readonly #random: SeededRandom;
  readonly #drawer: CaseDrawer;
  readonly #names: readonly string[];
  readonly #singles: readonly string[];
  readonly #mends: readonly ((testCase: Case) => void)[];
  readonly #corners: number;
  /** How many values of each single field the sweep tries. */
  readonly #radix: number;
  readonly #form: Recipe | undefined;
  /** The fields of the preamble, which every case holds too. */
  readonly shared: Case | undefined;

  constructor(set: TestSet, seed: number, plan?: DrawPlan) {
    const { shape } = set;
    const { fields, format } = shape;
    this.#set = set;
    this.#plan = Object.values(plan ?? {}).some((value) => value !== undefined && value !== false)
      ? plan
      : undefined;
    this.#random = new SeededRandom(seed);
    this.#drawer = new CaseDrawer(shape, this.#random, this.#plan);
    this.#names = fields.map(({ name }) => name);
    this.#singles = fields.filter(({ isSingle }) => isSingle).map(({ name }) => name);
    this.#mends = shape.rules.flatMap(({ mend }) => mend ?? []);
    this.#corners = Math.min(2 ** fields.length, MAX_CORNERS);
    this.#radix = Math.max(2, Math.round(SWEEP_CASES ** (1 / Math.max(1, this.#singles.length))));
    this.#form = plan?.form === undefined ? undefined : recipesOf(shape).get(plan.form);
    if (plan?.form !== undefined && !this.#form)
      throw new RangeError(`the set ${set.name} has no form "${plan.form}"`);
    this.shared = format.preamble && this.#drawPreamble();
  }

  /**
   * The number of the first case after the corners. dataset/codegen/drawer.ts can draw those from here on.
   */
  get firstFreeCase(): number {
    return this.#corners + (this.#set.shape.format.count ? 1 : 2);
  }

  get sweepLength(): number {
    return Math.min(this.#radix ** this.#singles.length, SWEEP_CASES);
  }

  generate(caseNumber: number): Case {
    const random = this.#random;
    if (this.#plan?.sweep) return this.sweep(caseNumber);
    this.#start(caseNumber);
    if (this.#form) return this.#drawCase(this.#form);
    if (this.#plan?.byField) return this.#drawCase(styledByField(this.#set.shape.fields, random));
    const { format, fields } = this.#set.shape;
    // With no T the first case is a whole file, and whoever asks for one wants it large.
    const corner = caseNumber - (format.count ? 1 : 2);
    if (corner < this.#corners) return this.#drawCase(corner < 0 ? fullSize(fields) : this.#corner(corner));
    const drawn = this.#drawCase(undefined);
    const { aims } = this.#set;
    if (aims.length === 0 || random.chance(0.5)) return drawn;
    const aimed = random.pick(aims)(drawn, random);
    if (!aimed || ((this.#plan || this.#drawer.allowance) && !this.#isWithinLimits(aimed))) return drawn;
    return this.shared ? { ...aimed, ...this.shared } : aimed;
  }

  /** Goes through every combination of the single fields' landmarks: bounds, small values and powers. */
  sweep(caseNumber: number): Case {
    this.#start(caseNumber);
    return this.#drawCase({
      style: (name) => {
        const place = this.#singles.indexOf(name);
        return place < 0 ? undefined : Math.floor((caseNumber - 1) / this.#radix ** place) % this.#radix;
      },
    });
  }

  #start(caseNumber: number): void {
    this.#random.startStream(caseNumber);
    const { shape, cases } = this.#set;
    const { totals } = shape.format;
    if (totals)
      this.#drawer.allowance = new Allowance(
        totals,
        this.#plan?.alone ? 1 : cases,
        caseNumber,
        this.#plan !== undefined,
      );
  }

  #corner(index: number): Recipe {
    const all = this.#names;
    const isEnumerated = 2 ** all.length <= MAX_CORNERS || index === 0;
    const bits = isEnumerated ? index : index === 1 ? -1 : this.#random.bits();
    return { style: (name) => ((bits >> all.indexOf(name)) & 1 ? 'max' : 'min') };
  }

  /** An aim knows only the set's own bounds. */
  #isWithinLimits(aimed: Case): boolean {
    const { allowance } = this.#drawer;
    const {
      size = Number.POSITIVE_INFINITY,
      spread = Number.POSITIVE_INFINITY,
      caps = {},
    } = this.#plan ?? {};
    const fits = this.#set.shape.fields.every(({ name, type, isSingle, setsLength, min }) => {
      const most = caps[name] ?? (setsLength ? size : Math.max(min, 0) + spread);
      return (
        !isSingle || type.kind === 'choice' || magnitudeOf(aimed[name] as ScalarValue) <= Math.max(most, min)
      );
    });
    return fits && !allowance?.exceededBy(aimed);
  }

  /** A dataset has only the one preamble, so unless a plan says otherwise it is as large as can be. */
  #drawPreamble(): Case {
    const { format, fields, rules } = this.#set.shape;
    const recipe = this.#plan ? this.#form : fullSize(fields);
    const own = rules.filter(({ ofPreamble }) => ofPreamble);
    const drawn = this.#drawValid(recipe, own, () => this.#drawer.draw(format.preamble ?? [], undefined));
    return countField(format) ? { ...drawn, [CASE_COUNT]: 1 } : drawn;
  }

  #drawCase(asked: Recipe | undefined): Case {
    const { allowance } = this.#drawer;
    const recipe: Recipe | undefined = allowance?.isHeavy
      ? { style: (name) => (allowance.reads(name) ? 'max' : asked?.style(name)), letterStyle: 'even' }
      : asked;
    return this.#drawValid(recipe, this.#set.shape.rules, this.#drawOnce);
  }

  readonly #drawOnce = (): Case => {
    const drawer = this.#drawer;
    const { shape } = this.#set;
    if (shape.construct) return construct(shape, drawer);
    const drawn = drawer.draw(shape.layout, this.shared);
    if (this.#mends.length === 0) return drawn;
    for (const mend of this.#mends) mend(drawn);
    // Mending may have broken a bound or a structure.
    const mended = conform(shape, drawn, {});
    if (!mended) throw new EmptyRange('it broke a rule even after it was mended');
    return mended;
  };

  #drawValid(recipe: Recipe | undefined, rules: readonly Rule[], draw: () => Case): Case {
    const drawer = this.#drawer;
    let obstacle = '';
    drawer.recipe = recipe;
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      // A plan may leave no valid case, as one node leaves no room for an edge, so its limits give way ever
      // faster. Most draws still keep to them, since a rule may hold only in small cases.
      if (this.#plan) drawer.slack = draws % 4 === 3 ? 2 ** (Math.floor(draws / DRAWS_WITHIN_PLAN) ** 2) : 1;
      try {
        const drawn = draw();
        const broken = rules.length === 0 ? undefined : rules.find((rule) => !rule.holds(drawn));
        const exceeded = drawer.allowance?.exceededBy(drawn);
        if (!broken && !exceeded) return drawn;
        obstacle = broken
          ? `it broke the rule "${broken.description}"`
          : `it added too much to ${exceeded?.description}`;
      } catch (error) {
        if (!isEmptyRange(error)) throw error;
        obstacle = error.message;
      }
      drawer.recipe = recipe && this.#relaxed(recipe, draws);
    }
    const share = drawer.allowance ? " within its share of the file's totals" : '';
    throw new Error(`no valid case${share} in ${MAX_DRAWS} draws; in the last, ${obstacle}`);
  }

  /**
   * Keeps the sizes that were asked for a little longer than the contents, and an extreme form longer still.
   */
  #relaxed(recipe: Recipe, draws: number): Recipe | undefined {
    const { form, caps, positions } = recipe;
    const nearbyDraws = this.#plan ? NEARBY_DRAWS : 0;
    const ofItems = (name: string): Style => (draws < nearbyDraws && nearby(recipe.style(name))) || 'even';
    if (draws < nearbyDraws + 3)
      return {
        form,
        caps,
        positions,
        style: (name) => (this.#singles.includes(name) ? recipe.style(name) : ofItems(name)),
      };
    if (!this.#form || draws >= FORM_DRAWS.sizesOnly) return undefined;
    // Not every field can be at its limit at once, so each in turn is let go, and then all but the sizes.
    const free = this.#singles[draws % this.#singles.length];
    const isKept = (name: string): boolean =>
      draws < FORM_DRAWS.allButOne
        ? name !== free
        : this.#set.shape.fields.some((field) => field.name === name && field.setsLength);
    return {
      form,
      caps,
      positions,
      style: (name) => (this.#singles.includes(name) && isKept(name) ? recipe.style(name) : 'even'),
    };
  }
}
