// What a compiled drawer knows about one integer field, so that it can draw as `drawInt` does, but faster.
import { COUNTER_STEP, NARROW_SPAN, type SeededRandom } from '../../shape/draw/random.ts';
import { drawInt, styleRange } from '../../shape/draw/values.ts';
import type { Style } from '../../shape/types.ts';

/** Bounds that are not whole, or are too large, gave a value that the plain path has to judge. */
export class OddDraw extends Error {}

/**
 * How one field is drawn while its bounds and style stay the same. Nearly every style is an even draw among
 * evenly spaced values, and one formula for all spares V8 from compiling again as each new style turns up.
 */
export class IntegerPlan {
  readonly #widest: number;
  min = 0;
  max = -1;
  style: Style = 'even';
  first = 0;
  count = 0;
  spacing = 0;
  /**
   * How many random numbers a value takes, or 0 while there is no plan; and what each adds to the counter.
   */
  draws = 0;
  step = 0;
  /** If the first number's low five bits are below this, the value is a bound or a magnitude instead. */
  specialRolls = 0;
  /** All ones where the range is so wide that the value is made of the last two numbers. */
  wideMask = 0;

  /** `isWide` says that the range may need two random numbers. */
  constructor(isWide: boolean) {
    this.#widest = isWide ? 2 ** 31 - 1 : NARROW_SPAN;
  }

  /** Drops a plan that was made for another style. */
  expect(style: Style): void {
    this.draws &= 0 - Number(style === this.style);
    this.style = style;
  }

  /** Draws one value in the plain way, and makes the plan for the values that follow it. */
  drawPlainly(random: SeededRandom, min: number, max: number): number {
    const { style } = this;
    if (this.draws === 0 || min !== this.min || max !== this.max) this.#plan(min, max, style);
    const value = drawInt(random, min, max, style);
    if (Number.isSafeInteger(value) && value >= min && value <= max) return value;
    throw new OddDraw();
  }

  #plan(min: number, max: number, style: Style): void {
    // Any other number in these fields would slow every field of every shape down.
    const applies = (min | 0) === min && (max | 0) === max && min <= max && max - min < this.#widest;
    this.draws = 0;
    if (!applies) return;
    const [low, high] = styleRange(min, max, style);
    this.min = min | 0;
    this.max = max | 0;
    this.first = low | 0;
    this.count = style === 'ends' ? 2 : (high - low + 1) | 0;
    this.spacing = style === 'ends' ? (max - min) | 0 : 1;
    this.step = style === 'min' || style === 'max' ? 0 : COUNTER_STEP;
    this.specialRolls = style === 'mixed' ? 8 : 0;
    this.wideMask = this.count > NARROW_SPAN ? -1 : 0;
    this.draws = (style === 'mixed' ? 2 : 1) - this.wideMask;
  }
}
