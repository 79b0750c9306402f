// A rule about the items of lists, such as `A_{i,j} = A_{j,i}`, as the source of the functions that `where`
// takes. The same source is compiled for a command and written to a problem.ts, so the two cannot differ.
import { commandHoldsSource, commandMendSource } from './command-rule.ts';
import { type Expression, fieldOf, fieldsOf, isOperation } from './expression.ts';
import { formSource } from './form-rule.ts';
import { accessSource, conditionSource } from './formula.ts';
import { type FieldAccess, ITEM_TOTAL, type ItemFunction, type ItemRule } from './inferred-shape.ts';
import { occurrenceHoldsSource, occurrenceMendSource } from './occurrence-rule.ts';

type Term = Expression<FieldAccess>;

/** A rule about all pairs of items turns down a case that has more pairs than this, to end in good time. */
const MAX_PAIRS = 4_000_000;
/** Changing one letter copies its word. */
const MAX_LETTERS_MENDED = 100_000;

function subscriptsOf({ path = [] }: FieldAccess): Term[] {
  return path.filter((step) => typeof step !== 'string');
}

/** The fields that a term reads, and those that their subscripts read. */
function accessesIn(term: Term): FieldAccess[] {
  return fieldsOf(term).flatMap((field) => [field, ...subscriptsOf(field).flatMap(accessesIn)]);
}

/**
 * A function that does `action` at each choice of the indexes that breaks the rule, or at every choice if the
 * rule is about a total.
 */
function loopSource(
  { indexes, condition, ofTotal }: ItemRule,
  action: string,
  end: string,
  maxSteps?: number,
): string {
  const accesses = accessesIn(condition);
  const own = [ITEM_TOTAL, ...indexes.map(({ name }) => name)];
  const names = [...accesses, ...accessesIn(ofTotal ?? 0)].flatMap(({ name }) =>
    own.includes(name) ? [] : name,
  );
  const loops = indexes.map(
    ({ name, first, list }) =>
      `for (let ${name} = ${first}; ${name} < ${first} + (${accessSource(list)}?.length ?? 0); ${name}++) `,
  );
  // The rule says nothing of an item that a list does not have, such as the one after its last.
  const present = accesses.flatMap((each) => (each.path ? `${accessSource(each)} !== undefined` : []));
  const test = [...new Set(present), ...(ofTotal ? [] : [`!(${conditionSource(condition)})`])].join(' && ');
  const [start, count] = maxSteps
    ? ['let steps = 0; ', `if (++steps > ${maxSteps}) return false; `]
    : ['', ''];
  const total = ofTotal ? `let ${ITEM_TOTAL} = 0; ` : '';
  const body = `${start}${total}${loops.join('')}{ ${count}if (${test}) ${action}; }`;
  return `({ ${[...new Set(names)].join(', ')} }) => { ${body}${end} }`;
}

function holdsSource(rule: ItemRule): string {
  const { condition, ofTotal } = rule;
  if (ofTotal) {
    const addition = `${ITEM_TOTAL} += Number(${conditionSource(condition)})`;
    return loopSource(rule, addition, ` return ${conditionSource(ofTotal)};`);
  }
  const depth = Math.max(...accessesIn(condition).map((each) => subscriptsOf(each).length));
  return loopSource(
    rule,
    'return false',
    ' return true;',
    rule.indexes.length > depth ? MAX_PAIRS : undefined,
  );
}

/**
 * Chance seldom meets an equation, so one that sets an item to a number or to another item is made to hold.
 */
function mendSource(rule: ItemRule): string | undefined {
  if (rule.ofTotal) return undefined;
  let result = rule.condition;
  while (isOperation(result) && result.op === 'or') result = result.of[1] as Term;
  const sides = isOperation(result) && result.op === '=' && !result.of.some(isOperation) ? result.of : [];
  const place = sides.findIndex((side) => fieldOf(side)?.path);
  const item = fieldOf(sides[place]);
  if (!item?.path || accessesIn(result).some(({ type }) => type === 'bigint')) return undefined;
  const value = conditionSource(sides[1 - place] as Term);
  const target = (path: FieldAccess['path']): string =>
    accessSource({ name: item.name, type: 'int', path }).replaceAll('?.[', '[').replaceAll('?.', '.');
  if (item.type !== 'letter') return loopSource(rule, `${target(item.path)} = ${value}`, '');
  // A word that is no item of a list cannot be replaced from within the function.
  if (item.path.length === 1) return undefined;
  const [word, at] = [target(item.path.slice(0, -1)), conditionSource(item.path.at(-1) as Term)];
  const respelt = `${word}.slice(0, ${at}) + String.fromCharCode(${value}) + ${word}.slice(${at} + 1)`;
  return loopSource(rule, `${word} = ${respelt}`, '', MAX_LETTERS_MENDED);
}

/** Undefined for a rule that cannot be mended. */
export function itemFunctionSource({ rule, does }: ItemFunction): string | undefined {
  if ('form' in rule) return formSource(rule, does);
  if ('command' in rule) return does === 'check' ? commandHoldsSource(rule) : commandMendSource(rule);
  if ('least' in rule) return does === 'check' ? occurrenceHoldsSource(rule) : occurrenceMendSource(rule);
  return does === 'check' ? holdsSource(rule) : mendSource(rule);
}

/**
 * The source holds only numbers, operators, quoted keywords and signs, and the names that inference gave to fields: no
 * other text of a statement.
 */
export function itemFunctionOf(wanted: ItemFunction): (testCase: object) => boolean {
  return new Function(`return ${itemFunctionSource(wanted)}`)();
}
