// Source that draws one value just as its kind's `draw` does. The common draws are spelt out, since a call
// costs as much as the draw. The stream of `random` is kept in the variables `counter` and `key`.
import { COUNTER_STEP, NARROW_SPAN } from '../../shape/draw/random.ts';
import { drawLetters } from '../../shape/kinds/word.ts';
import type { Scalar } from '../../shape/types.ts';
import type { Code } from './code.ts';
import { IntegerPlan } from './integer-plan.ts';
import { MAX_DECODED_LENGTH, MAX_SPELT_LENGTH, spellingOf } from './spelling.ts';
import { withWriter, writeScalar } from './writer.ts';

/** Begins a function that draws. `state` is that of `random`. */
export const LOAD_RANDOM = 'let counter = state[0], key = state[1], bits = 0;';

/** For statements that use `random` itself. If they throw, `state` holds the stream's place. */
export function withRandom(statements: string): string {
  return `state[0] = counter; ${statements} counter = state[0];`;
}

const FOLD_BITS = 'bits ^= bits >>> 16;';
const STIR_BITS = `bits = imul(bits, ${0x85ebca6b | 0});
  bits = imul(bits ^ (bits >>> 13), ${0xc2b2ae35 | 0});`;

/** `bitsAt`, spelt out: V8 inlines only so much into one function, and a drawer would use it all up. */
function bitsAt(counter: string): string {
  return `bits = ${counter}; ${FOLD_BITS} ${STIR_BITS} bits ^= key; ${STIR_BITS} ${FOLD_BITS}`;
}

/** Puts the next random number into `bits`. */
export const NEXT_BITS = `counter = (counter + ${COUNTER_STEP}) | 0; ${bitsAt('counter')}`;

/** Not `>>> 0`, for which V8 compiles again if the first numbers happened to be below 2^31. */
function unsigned(bits: string): string {
  return `((${bits} ^ ${-(2 ** 31)}) + ${2 ** 31})`;
}

/** An expression that makes of `bits` a whole number below a narrow span. */
export function below(span: string | number): string {
  return `(${unsigned('bits')} * ${2 ** -32} * ${span} | 0)`;
}

/**
 * `isWide` says that the range is expected to need two random numbers. Every style runs the same statements,
 * since V8 throws its compiled code away when it meets one that had not yet run.
 */
function drawInteger(
  code: Code,
  [min, max]: readonly (number | string)[],
  isWide: boolean,
  style: string,
  into: string,
  given = new IntegerPlan(isWide),
): string {
  const [low, high, isEven, earlier, next] = code.variables();
  const [left, least, goesOn] = code.variables();
  const plan = code.constant(given);
  const hasSameBounds = [
    typeof min === 'number' ? '' : `&& ${low} === ${plan}.min`,
    typeof max === 'number' ? '' : `&& ${high} === ${plan}.max`,
  ];
  const upper = unsigned(`bits ^ ((${earlier} ^ bits) & ${plan}.wideMask)`);
  const fraction = `(${upper} + ((bits >>> 12) & ${plan}.wideMask) * ${2 ** -20}) * ${2 ** -32}`;
  const steps = isWide ? `${fraction} * ${plan}.count | 0` : below(`${plan}.count`);
  return `
    const ${low} = ${min}, ${high} = ${max};
    ${code.onceFor(style, `${plan}.expect(${style});`)}
    let ${isEven} = ${plan}.draws > 0 ${hasSameBounds.join(' ')};
    if (${isEven}) {
      let ${next} = counter, ${left} = ${plan}.draws, ${least} = ${plan}.specialRolls, ${earlier}, ${goesOn};
      do {
        ${earlier} = bits; ${next} = (${next} + ${plan}.step) | 0; ${bitsAt(next)}
        ${isEven} = (bits & 31) >= ${least}; ${least} = 0;
        ${left} = (${left} - 1) | 0; ${goesOn} = ${left} > 0;
      } while (${goesOn} && ${isEven});
      if (${isEven}) { counter = ${next}; ${into} = (${plan}.first + imul(${plan}.spacing, ${steps})) | 0; }
    }
    if (!${isEven}) { ${withRandom(`${into} = ${plan}.drawPlainly(random, ${low}, ${high});`)} }`;
}

/** A bound of -0 would be drawn as such, and a reader never gives it. */
function integerBound(code: Code, bound: Scalar['min'], round: 'ceil' | 'floor'): number | string {
  return typeof bound === 'function' ? `Math.${round}(${code.bound(bound)}) + 0` : Number(bound) + 0;
}

function isWideInteger(code: Code, type: Scalar): boolean {
  const { min, max } = code.extentOf(type);
  return max - min >= NARROW_SPAN;
}

export function planFor(code: Code, type: Scalar): IntegerPlan {
  return new IntegerPlan(isWideInteger(code, type));
}

/** An expression that tells whether an integer's bounds are still those that its plan was made for. */
export function hasPlannedBounds(code: Code, { min, max }: Scalar, plan: IntegerPlan): string {
  const name = code.constant(plan);
  return [
    typeof min === 'function' ? `${integerBound(code, min, 'ceil')} === ${name}.min` : 'true',
    typeof max === 'function' ? `${integerBound(code, max, 'floor')} === ${name}.max` : 'true',
  ].join(' && ');
}

/** The kernel spells it, and it is written from there. Undefined where that cannot be done. */
function drawWord(
  code: Code,
  type: Scalar & { readonly kind: 'word' },
  style: string,
  into: string,
  writes: boolean,
): string | undefined {
  const spelling = spellingOf(type.letters);
  if (!spelling) return undefined;
  const { space } = spelling;
  const [length, table, copied] = code.variables();
  const [word, wordView] = [code.constant(space.word), code.constant(space.wordView)];
  const letters = code.constant(type.letters);
  const plainly = `${into} = ${code.constant(drawLetters)}(drawing, ${letters}, ${length}, ${style});`;
  // No eight letters make a NaN, so a double carries them unchanged.
  const copies = [0, 8, 16].map(
    (at) => `view.setFloat64(at + ${copied} + ${at}, ${wordView}.getFloat64(${copied} + ${at}, true), true);`,
  );
  const write = `
    if (at + ${length} > limit) { ${withWriter(`writer.reserve(${length});`)} }
    for (let ${copied} = 0; ${copied} < ${length}; ${copied} += 24) {
      ${copies.join(' ')}
    }
    at = (at + ${length} + 1) | 0; view.setUint8(at - 1, 32);`;
  const lengths = hasFixedBounds(type)
    ? [type.min as number, type.max as number]
    : [`Math.max(1, ${code.bound(type.min)})`, code.bound(type.max)];
  const spell = code.constant(space.kernel.spellRandomly);
  const [mixed, decoders] = [code.constant(spelling.mixed), code.constant(space.decoders)];
  return `
    let ${length}; ${drawInteger(code, lengths, false, style, length)}
    if (${length} <= ${MAX_SPELT_LENGTH}) {
      let ${table};
      if (${style} === 'mixed') { ${NEXT_BITS} ${table} = ${mixed}[${below(spelling.mixed.length)}]; }
      else ${table} = ${code.constant(spelling.byStyle)}[${style}];
      ${spell}(counter, key, ${length}, ${table}.address, ${table}.count, ${space.word.byteOffset});
      counter = (counter + imul(${length} * ${table}.drawsPerLetter, ${COUNTER_STEP})) | 0;
      ${into} = ${length} <= ${MAX_DECODED_LENGTH} ? ${decoders}[${length}]()
        : ${word}.latin1Slice(0, ${length});
      ${writes ? write : ''}
    } else { ${withRandom(plainly)} ${writes ? writeScalar(code, type, into) : ''} }`;
}

export function hasFixedBounds({ min, max }: Scalar): boolean {
  return typeof min !== 'function' && typeof max !== 'function';
}

/** Whether a value that is drawn here is valid whatever its bounds come to, or else throws `OddDraw`. */
export function isSurelyValid(type: Scalar): boolean {
  if (type.kind === 'word') return hasFixedBounds(type) || spellingOf(type.letters) !== undefined;
  return type.kind === 'decimal' ? hasFixedBounds(type) : type.kind !== 'other';
}

function drawUnwritten(code: Code, type: Scalar, style: string, into: string, plan?: IntegerPlan): string {
  const [own, steps] = code.variables();
  if (type.kind === 'int') {
    const bounds = [integerBound(code, type.min, 'ceil'), integerBound(code, type.max, 'floor')];
    return drawInteger(code, bounds, isWideInteger(code, type), style, into, plan);
  }
  if (type.kind === 'choice')
    return `const ${own} = ${style} === 'mixed' ? 'even' : ${style};
      let ${steps}; ${drawInteger(code, [0, type.max as number], false, own, steps)}
      ${into} = ${code.constant(type.options)}[${steps}];`;
  if (type.kind === 'decimal' && hasFixedBounds(type)) {
    const [min, max] = type.range({});
    return `let ${steps}; ${drawInteger(code, [Number(min), Number(max)], max - min >= NARROW_SPAN, style, steps)}
      ${into} = ${steps} / ${10 ** type.places};`;
  }
  const drawn = `${code.constant(type)}.draw(drawing, ${style})`;
  return withRandom(`${into} = ${drawn}${type.kind === 'decimal' ? ' + 0' : ''};`);
}

/**
 * Statements that draw a value into the variable `into`, and with `writes` write it. An integer keeps `plan`
 * up to date.
 */
export function drawScalar(
  code: Code,
  type: Scalar,
  style: string,
  into: string,
  writes: boolean,
  plan?: IntegerPlan,
): string {
  const spelt = type.kind === 'word' ? drawWord(code, type, style, into, writes) : undefined;
  return (
    spelt ?? `${drawUnwritten(code, type, style, into, plan)} ${writes ? writeScalar(code, type, into) : ''}`
  );
}
