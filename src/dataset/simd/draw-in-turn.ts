// In the mixed style, how many random numbers a value takes depends on the first of them. So the values of
// one stream have to be drawn one after another. This is the twin of `drawMixed` in shape/draw/values.ts.
import { COUNTER_STEP, NARROW_SPAN } from './random';

let streamCounter: i32 = 0;
let streamKey: u32 = 0;

function stirOne(value: u32): u32 {
  const bits = value * 0x85ebca6b;
  return (bits ^ (bits >>> 13)) * 0xc2b2ae35;
}

function nextBits(): u32 {
  streamCounter += COUNTER_STEP;
  const stirred = inline.always(stirOne(streamCounter ^ (streamCounter >>> 16)));
  const bits = inline.always(stirOne(stirred ^ streamKey));
  return bits ^ (bits >>> 16);
}

function below(span: i64): i64 {
  const bits = <i64>inline.always(nextBits());
  if (span <= NARROW_SPAN) return (bits * span) >> 32;
  const fraction = <f64>((bits << 20) | (inline.always(nextBits()) >>> 12)) / 4503599627370496;
  return <i64>(fraction * <f64>span);
}

function magnitude(least: i64, most: i64, isBesidePower: bool): i64 {
  const isNegative = most <= 0 || (least < 0 && <i32>nextBits() >= 0);
  const power = (<i64>1) << below(64 - clz((isNegative ? -least : most) | 1));
  const size = isBesidePower ? power - 1 + below(3) : power + below(power);
  return isNegative ? -size : size;
}

function special(least: i64, most: i64, roll: u32): i64 {
  if (roll >= 4) return magnitude(least, most, roll >= 6);
  const inward = <i64>(nextBits() >>> 30 === 0);
  return roll >= 2 ? most - inward : least + inward;
}

export function drawInTurn(
  count: usize,
  width: usize,
  counter: i32,
  key: u32,
  bounds: usize,
  values: usize,
): i32 {
  streamCounter = counter;
  streamKey = key;
  let to = values;
  for (let row: usize = 0; row < count; row++) {
    for (let at = bounds; at < bounds + (width << 3); at += 8, to += 8) {
      const least = <i64>load<i32>(at);
      const most = <i64>load<i32>(at, 4);
      const roll = inline.always(nextBits()) & 31;
      const value =
        roll >= 8
          ? least + inline.always(below(most - least + 1))
          : min(max(special(least, most, roll), least), most);
      store<f64>(to, <f64>value);
    }
  }
  return streamCounter;
}
