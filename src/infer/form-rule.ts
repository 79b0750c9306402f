// A property of whole words or lists, such as that brackets are balanced, as the source of the functions that
// `where` takes. Chance meets few of these, so most come with a way to mend a drawn case.
import { GCD_SOURCE } from './formula.ts';
import type { FormRule, ParentNotation } from './inferred-shape.ts';

/** Statements that read the names in `takes`. Those of `mend` leave the new value in the first of them, or change lists in place. */
interface FormSource {
  readonly takes: readonly string[];
  readonly check: readonly string[];
  readonly mend?: readonly string[];
}

/** It walks up from each node, and does `ifStray` at one whose parent is no node or closes a cycle. */
function parentWalk(
  { rootMark, isRootFirst, hasSeveralRoots }: ParentNotation,
  ifRootless: string,
  ifStray: string,
): string[] {
  const first = rootMark === undefined ? 2 : 1;
  const isRoot = `${isRootFirst ? 'at === 0 && ' : ''}parent === ${rootMark === 'itself' ? 'at + 1' : rootMark}`;
  return [
    `const last = parents.length + ${first - 1}, reachedFrom = new Int32Array(last + 1);`,
    `let root = ${first === 2 ? 1 : `parents.findIndex((parent, at) => ${isRoot}) + 1`};`,
    ...(first === 2 ? [] : [`if (root === 0) { ${ifRootless} }`]),
    'reachedFrom[root] = -1;',
    ...(hasSeveralRoots
      ? [`parents.forEach((parent, at) => { if (${isRoot}) reachedFrom[at + 1] = -1; });`]
      : []),
    'for (let start = 1; start <= last; start++)',
    `for (let node = start; reachedFrom[node] === 0; node = parents[node - ${first}]) {`,
    `const at = node - ${first}, parent = parents[at]; reachedFrom[node] = start;`,
    `if (parent < 1 || parent > last || reachedFrom[parent] === start) ${ifStray} }`,
  ];
}

function inOrder(sign: string, difference: string): FormSource {
  return {
    takes: ['list'],
    check: [`return list.every((value, at) => at === 0 || list[at - 1] ${sign} value);`],
    mend: [`list = list.toSorted((left, right) => ${difference});`],
  };
}

/** For the items of a list or the letters of a word. */
function variety({ different = 'notAll' }: FormRule): FormSource {
  const [takes, count] = [['items'], 'const count = new Set(items).size;'];
  if (different === 'notAll') return { takes, check: [count, 'return count < items.length;'] };
  const { least, most } = different;
  if (most === undefined) return { takes, check: [count, `return count >= ${least};`] };
  return {
    takes,
    check: [count, `return count >= ${least} && count <= ${most};`],
    // Each value past the first few becomes one of those, and equal items stay equal.
    mend: [
      'const values = [...new Set(items)];',
      `const kept = new Map(values.map((value, at) => [value, values[at % ${most}]]));`,
      'const fewer = Array.from(items, (value) => kept.get(value));',
      "items = typeof items === 'string' ? fewer.join('') : fewer;",
    ],
  };
}

const FORMS: Readonly<Record<FormRule['form'], (rule: FormRule) => FormSource>> = {
  balanced: ({ isFlat }) => ({
    takes: ['word'],
    check: [
      'let depth = 0;',
      "for (const sign of word) { depth += sign === '(' ? 1 : sign === ')' ? -1 : 0;",
      `if (depth < 0${isFlat ? ' || depth > 1' : ''}) return false; }`,
      'return depth === 0;',
    ],
    // A bracket is turned round only where it must be.
    mend: [
      "let depth = 0, left = word.replace(/[^()]/g, '').length;",
      'word = word.replace(/[()]/g, (sign) => { left--;',
      `const opens = depth === 0${isFlat ? '' : " || (sign === '(' && depth < left)"};`,
      "depth += opens ? 1 : -1; return opens ? '(' : ')'; });",
    ],
  }),
  palindrome: () => ({
    takes: ['word'],
    check: ["return word === [...word].reverse().join('');"],
    mend: ["word = [...word].map((_, at) => word[Math.min(at, word.length - 1 - at)]).join('');"],
  }),
  powersOfTwo: () => ({
    takes: ['list'],
    check: ['return list.every((value) => value >= 1 && 2 ** Math.round(Math.log2(value)) === value);'],
    mend: ['list = list.map((value) => 2 ** Math.floor(Math.log2(Math.max(1, value))));'],
  }),
  ascending: () => inOrder('<=', 'left - right'),
  descending: () => inOrder('>=', 'right - left'),
  noCommonDivisor: () => ({
    takes: ['list'],
    check: [`return list.reduce(${GCD_SOURCE}, 0) === 1;`],
  }),
  laterWord: () => ({ takes: ['word', 'earlier'], check: ['return word > earlier;'] }),
  noEarlierWord: () => ({ takes: ['word', 'earlier'], check: ['return word >= earlier;'] }),
  rearranged: () => ({
    takes: ['list', 'original'],
    check: [
      'const spare = new Map(); for (const value of original) spare.set(value, (spare.get(value) ?? 0) + 1);',
      'return list.every((value) => spare.set(value, (spare.get(value) ?? 0) - 1).get(value) >= 0);',
    ],
    // The items of the original take the order of those that were drawn. A shorter list lacks its last ones.
    mend: [
      'const places = [...list.keys()].sort((left, right) => list[left] - list[right]);',
      'const sorted = original.slice(0, list.length).sort((left, right) => left - right);',
      'places.forEach((place, rank) => { list[place] = sorted[rank] ?? list[place]; });',
    ],
  }),
  dealtOut: ({ fields, hasGaps }) => {
    const takes = fields.map((_, at) => `list${at}`);
    const gather = [
      `const places = [${takes.join(', ')}].flatMap((list) => list.map((value, at) => ({ list, at, value })));`,
      'places.sort((left, right) => right.value - left.value);',
      `const most = ${hasGaps ? 'list0' : 'places'}.length;`,
    ];
    return {
      takes,
      check: [...gather, 'return places.every(({ value }, rank) => value === Math.max(0, most - rank));'],
      mend: [...gather, 'places.forEach(({ list, at }, rank) => { list[at] = Math.max(0, most - rank); });'],
    };
  },
  subsequence: () => ({
    takes: ['word', 'whole'],
    check: [
      'let found = 0; for (const letter of whole) if (letter === word[found]) found++;',
      'return found === word.length;',
    ],
    mend: [
      "let taken = ''; for (let at = 0; at < whole.length && taken.length < word.length; at++)",
      'if (whole[at] === word[taken.length] || whole.length - at <= word.length - taken.length)',
      'taken += whole[at]; word = taken;',
    ],
  }),
  notBelow: () => ({
    takes: ['digits', 'other'],
    check: ['return digits.length === other.length ? digits >= other : digits.length > other.length;'],
    // The other's first digits take the place of its own, up to one that is greater.
    mend: [
      'if (digits.length === other.length && digits < other) {',
      'const at = [...digits].findIndex((digit, place) => digit > other[place]);',
      'digits = at < 0 ? other : other.slice(0, at) + digits.slice(at); }',
    ],
  }),
  withinSum: () => {
    const addUp = 'const sum = parts.reduce((total, part) => total + part, 0);';
    return {
      takes: ['list', 'parts'],
      check: [addUp, 'return list.every((value) => value <= sum);'],
      // All shrink by one factor, which keeps their order.
      mend: [
        addUp,
        'const most = list.reduce((one, other) => Math.max(one, other), sum);',
        'list = list.map((value) => (most > sum ? Math.ceil((value / most) * sum) : value));',
      ],
    };
  },
  parents: (notation) => {
    const makeRoot = `root = 1; parents[0] = ${notation.rootMark === 'itself' ? 1 : notation.rootMark};`;
    return {
      takes: ['parents'],
      check: [...parentWalk(notation, 'return false;', 'return false;'), 'return true;'],
      mend: parentWalk(notation, makeRoot, 'parents[at] = root;'),
    };
  },
  variety,
  connected: ({ signs = '' }) => {
    const [own, other] = [...signs].map((sign) => JSON.stringify(sign));
    // Each cell of the part that has the first is taken off a copy of the grid, with a gap after each row.
    const flood = [
      `const step = (rows[0]?.length ?? 0) + 1, left = [...rows.join(' ')], part = [left.indexOf(${own})];`,
      `for (const at of part) if (left[at] === ${own}) { left[at] = ''; part.push(at - 1, at + 1, at - step, at + step); }`,
    ];
    return {
      takes: ['rows'],
      check: [...flood, `return !left.includes(${own});`],
      mend: [
        ...flood,
        `rows = left.map((sign) => (sign === ${own} ? ${other} : sign || ${own})).join('').split(' ');`,
      ],
    };
  },
  border: ({ signs = '' }) => {
    const edge = JSON.stringify(signs.charAt(0));
    const isOuter = 'y % (rows.length - 1 || 1) === 0';
    const bordered = `(${isOuter} || row.length < 2 ? ${edge}.repeat(row.length) : ${edge} + row.slice(1, -1) + ${edge})`;
    return {
      takes: ['rows'],
      check: [`return rows.every((row, y) => row === ${bordered});`],
      mend: [`rows = rows.map((row, y) => ${bordered});`],
    };
  },
  // From node 1 to the last, along edges in the direction in which they are written.
  path: () => ({
    takes: ['starts', 'ends', 'last'],
    check: [
      'const next = Array.from({ length: last + 1 }, () => [1]), reached = new Set([1]);',
      'starts.forEach((start, at) => next[start]?.push(ends[at]));',
      'for (const node of reached) for (const other of next[node] ?? []) reached.add(other);',
      'return reached.has(last);',
    ],
  }),
};

/** Undefined for a rule that cannot be mended. */
export function formSource(rule: FormRule, does: 'check' | 'mend'): string | undefined {
  const { takes, [does]: statements } = FORMS[rule.form](rule);
  const [changed] = rule.fields;
  // To reorder one field of some rows would part its values from the others of their rows.
  const mayPartRows = does === 'mend' && changed?.member && rule.form !== 'variety';
  if (!statements || !changed || mayPartRows) return undefined;
  const values = rule.fields.map(
    ({ name, member }, at) =>
      `${takes[at]} = testCase.${name}${member ? `.map((row) => row.${member})` : ''}`,
  );
  const store = changed.member
    ? `testCase.${changed.name}.forEach((row, at) => { row.${changed.member} = ${takes[0]}[at]; });`
    : `testCase.${changed.name} = ${takes[0]};`;
  const body = does === 'mend' ? [...statements, store] : statements;
  return `(testCase) => { let ${values.join(', ')}; ${body.join(' ')} }`;
}
