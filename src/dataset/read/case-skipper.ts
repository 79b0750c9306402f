import { lengthOf } from '../../shape/bounds.ts';
import { fixedLineCount, type Layout, type Line, type Repeat, type Scope } from '../../shape/types.ts';
import { skipSpace, tokenEnd } from '../ascii.ts';
import { type CompiledSkipper, compileSkipper } from '../codegen/skipper.ts';
import type { LineCursor } from './line-cursor.ts';
import { parseScalar } from './parse-scalar.ts';

/** Moves the cursor past one case, or a part of one. False if that is cut short or faulty. */
export type Skip = (cursor: LineCursor, scope: Scope) => boolean;

function lineSkipper({ fields }: Line): Skip {
  const parsed = fields.slice(0, fields.findLastIndex(({ type }) => type.kind !== 'list') + 1);
  if (parsed.length === 0) {
    return (cursor, scope) =>
      fields.every(({ name, type }) => type.kind === 'list' && lengthOf(type.length, scope, name) === 0) ||
      cursor.skipLines(1);
  }
  return (cursor, scope) => {
    const line = cursor.readLine();
    let at = 0;
    for (const { name, type, when } of parsed) {
      if (when && scope[when.name] !== when.is) continue;
      let tokens = 1;
      if (type.kind === 'list')
        tokens =
          lengthOf(type.length, scope, name) * (type.item.kind === 'line' ? type.item.fields.length : 1);
      else {
        const value = at < line.length ? parseScalar(type, line, at) : undefined;
        if (value === undefined || type.fault(value, scope)) return false;
        scope[name] = value;
      }
      for (; tokens > 0; tokens--) {
        if (at === line.length) return false;
        at = skipSpace(line, tokenEnd(line, at, line.length), line.length);
      }
    }
    return true;
  };
}

function repeatSkipper({ name, count, layout, index }: Repeat): Skip {
  const lines = fixedLineCount(layout);
  if (lines !== undefined) return (cursor, scope) => cursor.skipLines(lines * lengthOf(count, scope, name));
  const skipRow = skipperOf(layout);
  return (cursor, scope) => {
    for (let row = 1, rows = lengthOf(count, scope, name); row <= rows; row++) {
      if (index !== undefined) scope[index] = row;
      if (!skipRow(cursor, scope)) return false;
    }
    return true;
  };
}

/** The blocks up to the last whose number of lines varies, and the number of lines after them. */
function splitAtFixedLines(layout: Layout): [varying: Layout, lastLines: number] {
  const varying = layout.slice(0, layout.findLastIndex((block) => fixedLineCount([block]) === undefined) + 1);
  return [varying, fixedLineCount(layout.slice(varying.length)) as number];
}

const compiled = new WeakMap<Layout, CompiledSkipper | undefined>();

export function compiledSkipperOf(layout: Layout): CompiledSkipper | undefined {
  if (!compiled.has(layout)) compiled.set(layout, compileSkipper(...splitAtFixedLines(layout)));
  return compiled.get(layout);
}

/** Parses only the lines on which a later number of lines may depend, and counts the rest. */
export function skipperOf(layout: Layout): Skip {
  const [varying, lastLines] = splitAtFixedLines(layout);
  const steps = varying.map((block) => (block.kind === 'line' ? lineSkipper(block) : repeatSkipper(block)));
  return (cursor, scope) => {
    for (const step of steps) if (!step(cursor, scope)) return false;
    return cursor.skipLines(lastLines);
  };
}
