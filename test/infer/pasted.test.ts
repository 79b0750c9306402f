// One statement, in each of the forms in which people have it.
import { expect, test } from 'vitest';
import { NotInferred } from '../../src/infer/budget.ts';
import { inferShape } from '../../src/infer/infer.ts';
import { problemOf } from '../../src/infer/to-problem.ts';
import { fuzz } from '../support/fuzz.ts';
import { material } from './support.ts';

/** A subscript and a superscript, as KaTeX's boxes are copied. */
const below = (text) => ` \n${text}\n\u200b\n `;
const above = (text) => ` \n${text}\n `;

function prose(most, item, first, last, sum = most) {
  return `The first line contains the number of test cases t (1≤t≤500).
The first line of each test case contains an integer n (1≤n≤${most}).
The second line contains n integers ${first},…,${last} (1≤${item}).
The sum of n over all test cases does not exceed ${sum}.`;
}

const FORMS = {
  'flat.txt': `Input\n${prose('3⋅105', 'wi≤109', 'w1', 'wn')}\nOutput\nPrint one number.`,
  'flat, beside code.txt': `Call dfs_order(v).\nInput\n${prose('3⋅105', 'wi≤109', 'w1', 'wn')}\nOutput`,
  'unicode.txt': `Input\n${prose('3·10⁵', 'wᵢ≤10⁹', 'w₁', 'wₙ')}`,
  'typed.txt': `Input\n${prose('3*10**5', 'w[i]≤1e9', 'w[1]', 'w[n]').replaceAll('≤', ' <= ')}`,
  'boxes.txt': `Constraints\n1≤T≤500\n1≤n≤3×10${above(5)}\n1≤w${below('i')}≤10${above(9)}
The sum of n in a single input file is at most 3×10${above(5)}.
Input\nThe input is given in the following format:\n\nT\ncase${below(1)}\n⋮\ncase${below('T')}
Each test case is given in the following format:\n\nn\nw${below(1)} … w${below('n')}\nOutput`,
  'html within.md': `## Input\n\n<p>${prose('3×10<sup>5</sup>', 'w<sub>i</sub>&le;10<sup>9</sup>', 'w<sub>1</sub>', 'w<sub>n</sub>').replaceAll('\n', '</p><p>')}</p>`,
  'macros.tex': `\\newcommand{\\maxn}{300\\,000}\\def\\power#1{10^{#1}}\n\\begin{Input}
The first line contains the number of test cases $t$ ($1 \\le t \\le 500$).
The first line of each test case contains an integer $n$ ($1 \\le n \\le \\maxn$).
The second line contains $n$ integers $w_1, \\dots, w_n$ ($1 \\le w_i \\le \\power{9}$).
The sum of $n$ over all test cases does not exceed $\\maxn$.\\end{Input}`,
};

function shapeOf(text, name, inputs = ['2|3|5 1 8|2|40 7']) {
  const statement = { text, extension: name.slice(name.lastIndexOf('.')) };
  return inferShape(material(inputs, { statement, answerLines: Number.parseInt }));
}

test('i and j are fields where the input says so, and what is only allowed is no constraint', () => {
  const text = `## Input\n\nThe first line contains n and q. Each of the next q lines contains three integers i, j and k.
\n## Constraints\n\n- 1 ≤ n, q ≤ 1000\n- 1 ≤ i, j ≤ n\n- 1 ≤ k ≤ n - max(i, j) + 1\n- Several queries may be the same.`;
  const shape = shapeOf(text, 'a.md', ['7 3|1 5 3|2 2 6|7 1 1']);
  expect(shape).toMatchObject({ layout: 'n q; q x (I J k)', guesses: [], unread: [] });
  expect(shape.rules.join()).toMatch(/k <= .*max\(I, J\)/);
});

test.for([
  ['The line contains two integers n and mod (1 ≤ n ≤ 50, 2 ≤ mod ≤ 999).', '7 7', '2 <= mod <= 999'],
  ['The line contains two integers a and b (1 ≤ a, b, ≤ 5000).', '3 4', '1 <= b <= 5000'],
  ['The line contains two integers n and m (n = 2, 1 ≤ m ≤ 70).', '2 9', '2 <= n <= 2'],
  [
    'The line contains four integers n, m, i and j (1 ≤ n, m ≤ 70, 1 ≤ i ≤ n, 1 ≤ j ≤ m).',
    '5 6 1 2',
    '1 <= J <= m',
  ],
  ['The line contains the integer x. It has between 1 and 10^5 digits.', '4711', '1 <= length(x) <= 100000'],
  ['The line contains the integer x (1 ≤ x < 10^{50000}).', '4711', '1 <= length(x) <= 50000'],
  [
    'The first line contains x (1 ≤ x ≤ 9). The second one contains y (1 ≤ y ≤ 800). ' +
      '\n\n## Note\n\nIn the example, we can assume that x is a weight.',
    '4|5',
    '1 <= y <= 800',
  ],
  [
    'The first line contains the number of test cases t (1 ≤ t ≤ 99). The first line of each test case ' +
      'contains n (1 ≤ n ≤ 7000). The second line contains n integers a_i (1 ≤ a_i ≤ 9). ' +
      'It is guaranteed that the total length of all arrays in one test does not exceed 7000.',
    '2|3|5 1 8|2|4 7',
    'the sum of n over a file <= 7000',
  ],
  [
    'The first line contains n and m (2 ≤ n, m ≤ 99). Each of the next m lines contains two integers u and v ' +
      '(1 ≤ u, v ≤ n). It is guaranteed that there is a route between any two towns.',
    '4 4|1 2|2 3|4 2|1 3',
    'connected graph',
  ],
])('%s', ([text, input, expected]) => {
  const { ranges, rules, guesses, unread } = shapeOf(`## Input\n\n${text}`, 'a.md', [input]);
  expect([...ranges, ...rules].join('\n')).toContain(expected);
  expect([guesses, unread]).toEqual([[], []]);
});

test.for(Object.keys(FORMS))('%s', (name) => {
  for (const text of [FORMS[name], FORMS[name].replaceAll('\n', '\r\n')]) {
    const shape = shapeOf(text, name);
    expect(shape).toMatchObject({
      layout: 'T; T x (n; w[n])',
      ranges: ['1 <= T <= 500', '1 <= n <= 300000', '1 <= w <= 1000000000'],
      guesses: [],
      unread: [],
    });
    expect(shape.rules).toContain('the sum of n over a file <= 300000');
    expect(shape.rules.includes('105 in the statement is read as 10^5')).toBe(name.startsWith('flat'));
  }
});

test.for([
  ['0≤x≤105. It is 2^3 at first.', '7', '0 <= x <= 105'],
  ['0≤x<218.', '7', '0 <= x <= 262143'],
  ['0≤x<28.', '7', '0 <= x <= 27'],
  ['0≤x<28. Find its bitwise XOR with 5.', '7', '0 <= x <= 255'],
  ['0≤x≤240.', '7', '0 <= x <= 240'],
  ['0≤x≤240.', '5000', '0 <= x <= 1099511627776'],
])('the samples and the rest of the statement decide what %s means', ([limit, input, range]) => {
  const text = `Input\nThe only line contains an integer x, where ${limit}`;
  expect(shapeOf(text, '.txt', [input]).ranges).toEqual([range]);
});

test.for(['x ≤ 2 million', 'x ≤ 2 × 10^{?}', 'x ≤ 20!'])('no part of %s is used', (limit) => {
  const { guesses, unread } = shapeOf(`Constraints\n1 ≤ ${limit}\nInput\nx`, '.txt', ['1']);
  expect([guesses, unread.length]).toEqual([['1 <= x <= 10'], 1]);
});

test('fuzz: a damaged paste gives a shape or a reason', { timeout: 0 }, () => {
  const items = `## Constraints\n- $w_i \\ne w_{i+1}$\n- $w_1 \\le w_n + 40$\n- $w_i \\ne w_j$ if $i < j$\n${FORMS['html within.md']}`;
  const input = '2\n3\n5 1 8\n2\n40 7\n';
  return fuzz({ ...FORMS, 'items.md': items, input }, (bytes, name) => {
    try {
      const shape =
        name === 'input' ? shapeOf(items, '.md', [bytes.toString()]) : shapeOf(bytes.toString(), name);
      return problemOf('fuzz', shape);
    } catch (error) {
      if (error instanceof NotInferred) return false;
      throw error;
    }
  });
});
