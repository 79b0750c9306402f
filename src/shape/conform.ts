import type { Case, CaseShape, List, Repeat, Scalar, ScalarValue } from '../model/layout.ts';
import { cut, EmptyRange, isEmptyRange } from './bounds.ts';
import { checkNotEmpty } from './draw.ts';
import { Walk } from './walk.ts';

/** One value of a case, with its bounds in steps. Slots are numbered in the order of the input. */
export interface Slot {
  readonly name: string;
  readonly type: Scalar;
  readonly value: ScalarValue;
  readonly min: bigint;
  readonly max: bigint;
}

export interface Edit {
  /** Gives the value for a slot, which is then brought within its bounds. */
  readonly value?: (index: number, value: ScalarValue, name: string) => ScalarValue;
  /** Where the surplus is cut from whatever has become too long. By default at the end. */
  readonly cutAt?: number;
}

/** Builds a valid copy of a case. */
class Rebuild extends Walk {
  readonly #edit: Edit;
  readonly #slots: Slot[] | undefined;
  #index = 0;

  constructor(edit: Edit, slots?: Slot[]) {
    super();
    this.#edit = edit;
    this.#slots = slots;
  }

  protected items(name: string, block: List | Repeat, length: number, old: unknown[] = []): unknown[] {
    const { structure } = block;
    const kept = cut(structure?.resize?.(old, length, this.scope) ?? old, length, this.#edit.cutAt);
    const items = Array.from({ length }, (_, at) => this.item(name, block, kept[at % kept.length]));
    structure?.settle?.(items, this.scope);
    const fault = structure?.fault(items, this.scope);
    if (fault) throw new EmptyRange(fault);
    return items;
  }

  protected value(name: string, type: Scalar, old?: ScalarValue): ScalarValue {
    const index = this.#index++;
    let value = old === undefined ? undefined : (this.#edit.value?.(index, old, name) ?? old);
    if (value === undefined || type.fault(value, this.scope)) {
      const [min, max] = type.range(this.scope);
      checkNotEmpty(min, max);
      value = type.valueAt(
        value !== undefined && type.stepsOf(value) > max ? max : min,
        value,
        this.#edit.cutAt,
      );
    }
    if (this.#slots) {
      const [min, max] = type.range(this.scope);
      this.#slots.push({ name, type, value, min, max });
    }
    return value;
  }
}

/** The case with an edit made, and whatever depends on it cut, repeated or clamped to fit; undefined if nothing valid results. */
export function conform({ layout, rules }: CaseShape, testCase: Case, edit: Edit): Case | undefined {
  try {
    const rebuilt = new Rebuild(edit).layout(layout, testCase);
    return rules.every((rule) => rule.holds(rebuilt)) ? rebuilt : undefined;
  } catch (error) {
    if (isEmptyRange(error)) return undefined;
    throw error;
  }
}

export function slotsOf({ layout }: CaseShape, testCase: Case): Slot[] {
  const slots: Slot[] = [];
  new Rebuild({}, slots).layout(layout, testCase);
  return slots;
}
