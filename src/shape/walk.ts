import type { Case, Layout, Line, List, Repeat, Scalar, ScalarValue, Scope } from '../model/layout.ts';
import { lengthOf } from './bounds.ts';

/**
 * Builds a case in the order of its input, keeping the values on which bounds depend in `scope`. Reading,
 * drawing and editing differ only in where values come from. `old` is the same part of a case being edited.
 */
export abstract class Walk {
  readonly scope: Scope = {};

  protected abstract value(name: string, type: Scalar, old?: unknown): ScalarValue;
  protected abstract items(name: string, block: List | Repeat, length: number, old?: unknown): unknown[];

  layout(layout: Layout, old?: Case): Case {
    const fields: Case = {};
    for (const block of layout) {
      if (block.kind === 'line') this.line(block, fields, old);
      else {
        const { name, count } = block;
        fields[name] = this.items(name, block, lengthOf(count, this.scope, name), old?.[name]);
      }
    }
    return fields;
  }

  protected line(line: Line, fields: Case, old?: Case): void {
    const { scope } = this;
    for (const { name, type } of line.fields) {
      if (type.kind === 'list')
        fields[name] = this.items(name, type, lengthOf(type.length, scope, name), old?.[name]);
      else fields[name] = scope[name] = this.value(name, type, old?.[name]);
    }
  }

  /** One item of a list, or one row. */
  protected item(name: string, block: List | Repeat, old?: unknown): unknown {
    if (block.kind === 'list') return this.value(name, block.item, old);
    const { layout, only } = block;
    if (only === undefined) return this.layout(layout, old as Case | undefined);
    return this.layout(layout, old === undefined ? undefined : { [only]: old })[only];
  }
}
