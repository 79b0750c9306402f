// Passes over cases whose number of lines varies, where that follows from plainly written integers. Like the
// reader, it stops before anything else, and leaves that case to read/case-skipper.ts.
import { type Bound, fixedLineCount, type Layout, type Line, type Scope } from '../../shape/types.ts';
import type { Kernel } from '../kernel.ts';
import { Code, quote } from './code.ts';

/** Whole lines of input in the kernel's memory. Skipping moves `at` on. */
export interface Stretch {
  readonly kernel: Kernel;
  readonly bytes: Buffer;
  readonly end: number;
  at: number;
}

/** Gives the number of cases that it passed. It begins none once it has passed `maxBytes`. */
export type CompiledSkipper = (stretch: Stretch, scope: Scope, maxCases: number, maxBytes: number) => number;

/** Moves `line` past the `lines` that have been counted since it last moved. */
const PASS_LINES = `
  if (lines > end - line) break;
  line = kernel.skipLines(base + line, base + end, lines) - base;
  if (results[0] !== lines) break;
  lines = 0;`;

/** Leaves the integer at `at` in `value`, and the byte that follows it in `byte`. */
const READ_INTEGER = `
  isNegative = bytes[at] === 45; first = at += isNegative | 0; value = 0;
  while ((byte = bytes[at++]) >= 48 && byte <= 57) value = value * 10 + (byte - 48);
  if (at > end || at === first + 1 || at > first + 16) break;
  if (isNegative) value = 0 - value;
  if ((value | 0) === value) value |= 0;`;

function lengthSource(code: Code, length: Bound<number>): string {
  return `length = ${code.bound(length)}; if ((length | 0) !== length || length < 0) break;`;
}

function lineSource(code: Code, { fields }: Line): string | undefined {
  const parsed = fields.slice(0, fields.findLastIndex(({ type }) => type.kind !== 'list') + 1);
  if (parsed.length === 0) {
    const lengths = fields.flatMap(({ type }) =>
      type.kind === 'list' ? `${lengthSource(code, type.length)} value |= length;` : [],
    );
    // A line of empty lists is blank, and blank lines are not counted.
    return `value = 0; ${lengths.join(' ')} if (value !== 0) lines++;`;
  }
  const reads = parsed.map(({ name, type, when }, place) => {
    if (type.kind !== 'int' || when) return undefined;
    const mayEndLine = place === parsed.length - 1 ? '&& byte !== 10 && byte !== 13' : '';
    return `${READ_INTEGER}
      if (byte !== 32 ${mayEndLine}) break;
      if (!(value >= ${code.bound(type.min)} && value <= ${code.bound(type.max)})) break;
      scope[${quote(name)}] = value;`;
  });
  return reads.includes(undefined) ? undefined : `at = line; ${reads.join(' ')} lines++;`;
}

/** `varying` is the start of the layout, which `lastLines` follow. Undefined if it has anything else. */
export function compileSkipper(varying: Layout, lastLines: number): CompiledSkipper | undefined {
  const code = new Code({});
  const steps = varying.map((block, place) => {
    if (block.kind === 'repeat') {
      const each = fixedLineCount(block.layout);
      return each === undefined ? undefined : `${lengthSource(code, block.count)} lines += ${each} * length;`;
    }
    const source = lineSource(code, block);
    const isRead = block.fields.some(({ type }) => type.kind !== 'list');
    return source && `${isRead && place > 0 ? PASS_LINES : ''} ${source}`;
  });
  if (steps.includes(undefined)) return undefined;
  return code.compile(`function skipCases(stretch, scope, maxCases, maxBytes) {
    const { kernel, bytes, end, at: start } = stretch, { results } = kernel, base = bytes.byteOffset;
    let cases = 0;
    for (let line = start; cases < maxCases && line < end && line - start < maxBytes; cases++) {
      let lines = 0, at, first, byte, value, length, isNegative;
      ${steps.join('\n')}
      lines += ${lastLines};
      ${PASS_LINES}
      stretch.at = line;
    }
    return cases;
  }`);
}
