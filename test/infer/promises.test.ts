// Promises that prose makes, each with what it means for the lines of an input.
import { expect, test } from 'vitest';
import { inferShape } from '../../src/infer/infer.ts';
import { problemOf } from '../../src/infer/to-problem.ts';
import { fileOf, material } from './support.ts';

function shapeOf(text, inputs) {
  return inferShape(material(inputs, { statement: { text: `## Input\n\n${text}`, extension: '.md' } }));
}

const areDistinct = (items) => new Set(items).size === items.length;
const areSimpleEdges = ([, ...rows]) =>
  rows.every(([u, v]) => u !== v) && areDistinct(rows.map((row) => String(row.slice(0, 2).sort())));
const FEW_EDGES = `The first line contains $m$ ($0 \\le m \\le 6$). Each of the next $m$ lines contains two integers
$u_i$ and $v_i$ ($1 \\le u_i, v_i \\le 6$).`;
const GRID = `The first line contains $n$ and $m$ ($2 \\le n, m \\le 9$). Each of the next $n$ lines contains a string
of length $m$, consisting of the characters \`.\`, \`K\` and \`L\`.`;
const WORDS = `The first line contains $n$ ($1 \\le n \\le 5$). Each of the next $n$ lines contains a string $s_i$
($1 \\le |s_i| \\le 4$), consisting of digits.`;

const POINTS = `The first line contains $n$ ($3 \\le n \\le 6$). Each of the next $n$ lines contains two integers
$x_i$ and $y_i$ ($0 \\le x_i, y_i \\le 9$).`;
const turn = ([ax, ay], [bx, by], [cx, cy]) => (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
/** The turn from each side of a polygon to each other corner. */
const turnsOf = (points) =>
  points.flatMap((from, at) => {
    const to = points[(at + 1) % points.length];
    return points.filter((each) => each !== from && each !== to).map((each) => turn(from, to, each));
  });

const LIST = `The first line contains $n$ ($1 \\le n \\le 3$). The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$).`;
const WORD =
  'The line contains a string $s$ ($1 \\le |s| \\le 4$), consisting of the letters `a`, `b` and `C`.';
const ROOM = `The first line contains $n$ and $m$ ($1 \\le n, m \\le 2$). Each of the next $n$ lines contains a string
of length $m$, consisting of \`.\` and \`#\`. A cell is a wall if it is \`#\`, and grass if it is \`.\`.`;

const LONG_LIST = `The first line contains $n$ ($2 \\le n \\le 9$). The second line contains $n$ integers $a_1, \\dots, a_n$ ($0 \\le a_i \\le n$).`;
const BRACKETS = `The first line contains $n$ ($1 \\le n \\le 9$). The second line contains a string $s$ of length $2n$`;
const isBalanced = (word) => word === '' || (word.includes('()') && isBalanced(word.replace('()', '')));
/** Whether every node gets to a root within as many steps as there are nodes. */
const reachRoot = (parents, isRoot) =>
  parents.every((_, at) =>
    isRoot(parents.reduce((node) => (isRoot(node) ? node : Number(parents[node - 1])), at + 1)),
  );

const PAIR = 'The line contains two integers $a$ and $b$ ($1 \\le a, b \\le 999$).';
const TWO_WORDS = `The first line contains a string $s$ ($1 \\le |s| \\le 3$) of lowercase letters. The second line contains
a string $t$ ($1 \\le |t| \\le 3$) of lowercase letters.`;
const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const isInOrder = (list, sign) => list.every((each, at) => at === 0 || sign * (each - list[at - 1]) >= 0);

const QUERIES = `The first line contains $q$ ($1 \\le q \\le 9$). Each of the next $q$ lines contains a query of one of two types:

- \`1 x\` ($1 \\le x \\le 9$): a guest comes.
- \`2 y\` ($1 \\le y \\le 9$): a guest leaves.

`;
const valuesOf = (rows, kind) => rows.flatMap(([key, value]) => (key === kind ? value : []));

const TABLE = `The first line contains $n$ and $m$ ($1 \\le n, m \\le 3$). Each of the next $n$ lines contains $m$ integers
$a_{i,1}, \\dots, a_{i,m}$ ($1 \\le a_{i,j} \\le 12$).`;

const PROMISES = {
  'a list has few different values': [
    `${LONG_LIST} It is guaranteed that there are no more than 2 distinct numbers among $a_i$.`,
    ['4|1 3 3 1'],
    ([, list]) => new Set(list).size <= 2,
  ],
  'a field of some rows has few different values': [
    `${WORDS} It is guaranteed that the list contains no more than two different strings.`,
    ['3|12|7|12'],
    ([, ...rows]) => new Set(rows.flat()).size <= 2,
  ],
  'a word has at least two different letters': [
    `${WORD} It is guaranteed that there are at least two different characters in $s$.`,
    ['abba'],
    ([[word]]) => new Set(word).size >= 2,
  ],
  'a list has some value twice': [
    `${LONG_LIST} It is guaranteed that $a$ has at least two equal elements.`,
    ['4|1 3 2 1'],
    ([, list]) => !areDistinct(list),
  ],
  'parents form a forest': [
    `${LONG_LIST} It is guaranteed that $a$ defines a forest.`,
    ['4|0 1 0 2'],
    ([, parents]) => reachRoot(parents, (node) => parents[node - 1] === '0'),
  ],
  'one kind of command is rare': [
    `${QUERIES}It is guaranteed that there are at most 3 queries of the first type.`,
    ['3|1 3|2 5|2 3'],
    ([, ...rows]) => valuesOf(rows, '1').length <= 3,
  ],
  'a sum is given with no word of promise': [
    `${LIST} The sum of all $a_i$ is $7$.`,
    ['3|2 4 1'],
    ([, list]) => list.reduce((sum, each) => sum + Number(each), 0) === 7,
  ],
  'each number up to n appears once, whatever the bound of an item is': [
    `${LIST} Each integer from $1$ to $n$ appears exactly once.`,
    ['3|2 3 1'],
    ([[n], list]) => areDistinct(list) && list.every((each) => each <= Number(n)),
  ],
  'an operand of three digits follows one that ends in a digit': [
    'The line contains two integers $n$ and $k$ ($2 \\le n \\le 900$, $1 \\le k \\le \\min(n - 1, 100)$).',
    ['5 2'],
    ([[n, k]]) => k <= Math.min(n - 1, 100),
  ],
  'words are called distinct after a dash': [
    'The first line contains $n$ ($1 \\le n \\le 4$). The next $n$ lines contain $a_1, \\dots, a_n$ — distinct binary strings of length $2$.',
    ['2|01|11'],
    ([, ...rows]) => areDistinct(rows.flat()),
  ],
  'any two places of a table differ, with the condition last': [
    `${TABLE} It is guaranteed that $a_{i_1,j_1} \\neq a_{i_2,j_2} ((i_1,j_1) \\neq (i_2,j_2))$.`,
    ['2 2|1 9|4 7'],
    ([, ...rows]) => areDistinct(rows.flat()),
  ],
  'the items of a table are distinct': [
    `${TABLE} $a_{i,j}$ are distinct.`,
    ['2 2|1 9|4 7'],
    ([, ...rows]) => areDistinct(rows.flat()),
  ],
  'a length is at most that of another word': [
    `${TWO_WORDS} It is guaranteed that the length of $t$ is at most that of $s$.`,
    ['abc|b', 'xy|zz'],
    ([[s], [t]]) => t.length <= s.length,
  ],
  'the items of a row differ, whatever their places are called': [
    'The first line contains $n$ ($1 \\le n \\le 3$). Each of the next $n$ lines contains $k$ ($1 \\le k \\le 3$), followed by $k$ integers $x_{i,1}, \\dots, x_{i,k}$ ($1 \\le x_{i,j} \\le 3$). ' +
      'It is guaranteed that $x_{ij_1} \\ne x_{ij_2} (j_1 \\ne j_2)$.',
    ['2|2 2 1|3 1 3 2'],
    ([, ...rows]) => rows.every(([, ...list]) => areDistinct(list)),
  ],
  'a bound is a sum that has a name': [
    'The first line contains $n$ and $k$ ($1 \\le n \\le 3$, $n \\le k \\le s$), where $s = a_1 + \\dots + a_n$. The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$).',
    ['2 8|4 4'],
    ([[, k], list]) => k <= list.reduce((sum, each) => sum + Number(each), 0),
  ],
  'a list is distinct, though not sorted': [
    `${LIST} The heights are distinct and not necessarily sorted.`,
    ['3|1 2 9'],
    ([, list]) => areDistinct(list),
  ],
  'no two commands of a kind have one value': [
    `${QUERIES}It is guaranteed that no two queries of the first type have the same $x$.`,
    ['4|1 3|2 3|1 5|2 3'],
    ([, ...rows]) => areDistinct(valuesOf(rows, '1')),
  ],
  'a list has all the items of another but one': [
    `${LONG_LIST} The third line contains $n - 1$ integers $b_1, \\dots, b_{n-1}$ ($0 \\le b_i \\le n$). It is guaranteed that $b$ contains all numbers of $a$ except for exactly one.`,
    ['4|1 3 3 0|3 0 1'],
    ([, a, b]) => a.some((_, at) => String(a.toSpliced(at, 1).sort()) === String(b.toSorted())),
  ],
  'two lists with gaps share out the numbers up to n': [
    'The first line contains $n$ ($1 \\le n \\le 50$). The second line contains $n$ integers $a_1, \\dots, a_n$ ($0 \\le a_i \\le n$). ' +
      'The third line contains $n$ integers $b_1, \\dots, b_n$ ($0 \\le b_i \\le n$). It is guaranteed that each number from 1 to $n$ appears exactly once.',
    ['3|0 2 0|3 0 1'],
    ([[n], a, b]) => {
      const cards = [...a, ...b].filter((each) => each !== '0');
      return cards.length === Number(n) && areDistinct(cards);
    },
  ],
  'items differ unless they are 0': [
    `${LONG_LIST} It is guaranteed that $a_i \\ne a_j$ if $i \\ne j$ and $a_i, a_j \\ne 0$.`,
    ['4|0 2 0 3'],
    ([, list]) => areDistinct(list.filter((each) => each !== '0')),
  ],
  'a number lacks a digit': [
    `${PAIR} It is guaranteed that none of the digits of $b$ is $0$.`,
    ['10 25'],
    ([[, b]]) => !b.includes('0'),
  ],
  'a long number lacks a digit': [
    'The line contains the integer $n$ ($1 \\le n \\le 10^{1000}$). It is guaranteed that $n$ does not contain the digit $0$.',
    ['991'],
    ([[n]]) => /^[1-9]+$/.test(n),
  ],
  'neither of two numbers starts with a digit': [
    `${PAIR} It is guaranteed that neither $a$ nor $b$ starts with $1$.`,
    ['20 35'],
    ([numbers]) => numbers.every((each) => each[0] !== '1'),
  ],
  'a word starts with one letter and ends with another': [
    `${WORD} It is guaranteed that the first and last characters of $s$ are \`a\` and \`b\`, respectively.`,
    ['aCb'],
    ([[s]]) => /^a.*b$/.test(s),
  ],
  'two numbers are coprime': [
    `${PAIR} It is guaranteed that $a$ and $b$ are coprime.`,
    ['10 21'],
    ([[a, b]]) => gcd(+a, +b) === 1,
  ],
  'a formula has a greatest common divisor': [
    `${PAIR} It is guaranteed that $\\gcd(a, b) > 1$.`,
    ['10 25'],
    ([[a, b]]) => gcd(+a, +b) > 1,
  ],
  'a list has no common divisor': [
    `${LIST} It is guaranteed that the greatest common divisor of all $a_i$ is $1$.`,
    ['2|4 9'],
    ([, list]) => list.map(Number).reduce(gcd) === 1,
  ],
  'one word comes before another': [
    `${TWO_WORDS} It is guaranteed that $s$ is lexicographically less than $t$.`,
    ['ab|b', 'k|kit'],
    ([[s], [t]]) => s < t,
  ],
  'one word does not come after another': [
    `${TWO_WORDS} It is guaranteed that $s$ is lexicographically not greater than $t$.`,
    ['ab|ab', 'k|kit'],
    ([[s], [t]]) => s <= t,
  ],
  'a list is in order, and each item is bounded by its place': [
    'The first line contains $n$ ($1 \\le n \\le 50$). The second line contains $n$ integers $a_1, \\dots, a_n$ ($0 \\le a_i \\le i$). It is guaranteed that $a_i$ are not decreasing.',
    ['3|0 2 3'],
    ([, list]) => isInOrder(list, 1) && list.every((each, at) => each <= at + 1),
  ],
  'a promise is said again after "i. e."': [
    `${PAIR} It is guaranteed that you have enough money, i. e. $a \\le b$.`,
    ['10 25'],
    ([[a, b]]) => +a <= +b,
  ],
  'the values of an index are listed before a formula': [
    `${LIST} For each $i = 2, 3, \\dots, n$, $a_1 \\le a_i \\le a_1 + 3$.`,
    ['3|2 5 2'],
    ([, list]) => list.every((each) => each - list[0] >= 0 && each - list[0] <= 3),
  ],
  'two lists, described together, differ somewhere': [
    'The first line contains $n$ ($1 \\le n \\le 3$). Then two lines follow, each containing $n$ integers, the arrays $a$ and $b$ ($1 \\le a_i, b_i \\le 2$). ' +
      'It is guaranteed that there is an $i$ such that $a_i \\ne b_i$.',
    ['2|1 2|1 1'],
    ([, a, b]) => String(a) !== String(b),
  ],
  'the list of each row has a sum': [
    'The first line contains $n$ ($1 \\le n \\le 3$). Each of the next $n$ lines contains $k$ ($1 \\le k \\le 3$), followed by $k$ integers $a_1, \\dots, a_k$ ($0 \\le a_j \\le 1$). ' +
      'It is guaranteed that $a_1 + \\dots + a_k > 0$.',
    ['2|2 0 1|3 1 0 0'],
    ([, ...rows]) => rows.every(([, ...list]) => list.includes('1')),
  ],
  'two cells of a grid are free': [
    `${ROOM} It is guaranteed that cells $(1, 1)$ and $(n, m)$ are free.`,
    ['2 2|.#|#.', '1 2|..'],
    ([, ...rows]) => rows[0][0].startsWith('.') && rows.at(-1)[0].endsWith('.'),
  ],
  'no two things occupy one cell, and none a corner': [
    `${POINTS} No two rocks occupy the same cell. There is no rock in cell $(0; 0)$.`,
    ['3|1 2|0 4|5 5'],
    ([, ...rows]) => areDistinct(['0,0', ...rows.map(String)]),
  ],
  'the things that a value counts are all different': [
    'The first line contains $m$ ($1 \\le m \\le 4$) — the number of moves. Each of the next $m$ lines contains two integers $a_i$ and $b_i$ ($1 \\le a_i, b_i \\le 2$). All moves are different.',
    ['3|1 2|2 2|1 1'],
    ([, ...rows]) => areDistinct(rows.map(String)),
  ],
  'each of some letters occurs as often': [
    'The first line contains $n$ ($1 \\le n \\le 5$). The second line contains a string $s$ of length $3n$. It is guaranteed that $s$ consists of `R`, `G` and `B`, and each of these letters occurs $n$ times.',
    ['2|RGBBGR'],
    ([[n], [s]]) => [...'RGB'].every((letter) => s.split(letter).length - 1 === Number(n)),
  ],
  'the lists of all cases share a total': [
    'The first line contains $t$ ($1 \\le t \\le 1000$), the number of test cases. The first line of each test case contains $n$ ($1 \\le n \\le 9$). ' +
      'The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 100$). The sum of $a_i$ over all test cases does not exceed $100$.',
    ['2|2|3 4|1|7'],
    ([, ...lines]) =>
      lines.flatMap((line, at) => (at % 2 ? line : [])).reduce((sum, each) => sum + Number(each), 0) <= 100,
  ],
  'values are listed after "the following numbers"': [
    'The first line contains $n$ ($1 \\le n \\le 5$). The second line contains $n$ integers $a_1, \\dots, a_n$ (each $a_i$ is one of the following numbers: $4, 8, 15$).',
    ['3|4 8 15'],
    ([, list]) => list.every((each) => ['4', '8', '15'].includes(each)),
  ],
  'hours and minutes have two digits': [
    'The line contains two two-digit integers, $hh$ and $mm$ ($00 \\le hh \\le 23$, $00 \\le mm \\le 59$).',
    ['11 23', '01 07'],
    ([[hours, minutes]]) => /^\d{4}$/.test(hours + minutes) && hours < 24 && minutes < 60,
  ],
  'a long number may be 0': [
    'The line contains the integer $n$ ($0 \\le n \\le 10^{1000}$).',
    ['0', '991'],
    ([[digits]]) => /^(?:0|[1-9]\d*)$/.test(digits),
  ],
  'a promise follows what a variable means': [
    'The line contains $n$ and $k$ ($1 \\le k \\le n \\le 20$), where $n$ is the length of the fence and $n$ is divisible by $k$.',
    ['6 2', '9 3'],
    ([[n, k]]) => n % k === 0,
  ],
  'the values of a formula are listed': [
    'The line contains $a$ and $b$ ($1 \\le a, b \\le 9$). It is guaranteed that $a - b$ is either $0$ or $1$.',
    ['6 5', '3 3'],
    ([[a, b]]) => a - b === 0 || a - b === 1,
  ],
  'a remark in brackets makes an order strict': [
    `${LIST} The numbers are in increasing order (i.e. the condition $a_1 < a_2 < \\dots < a_n$ holds).`,
    ['3|1 4 8'],
    ([, list]) => list.every((each, at) => at === 0 || list[at - 1] < each),
  ],
  'a permutation is called valid': [
    `${LONG_LIST.replace('0 \\le a_i', '1 \\le a_i')} It is guaranteed that they are a valid permutation.`,
    ['3|2 3 1'],
    ([, list]) => areDistinct(list),
  ],
  'no word of a list has a letter twice': [
    `${WORDS} It is guaranteed that each character occurs no more than once in each string $s_i$.`,
    ['3|12|345|12'],
    ([, ...rows]) => rows.every(([word]) => areDistinct([...word])),
  ],
  'a number is composite': [
    'The line contains the integer $x$ ($4 \\le x \\le 20$). It is guaranteed that $x$ is composite.',
    ['14', '9'],
    ([[x]]) => x % 2 === 0 || x % 3 === 0,
  ],
  'a name of three letters is taken from a bound': [
    `The first line contains $n$ ($1 \\le n \\le 9$). The second line contains two integers $len$ and $p$
($1 \\le len \\le n$; $0 \\le p \\le n - len$).`,
    ['5|2 3', '4|4 0'],
    ([[n], [length, place]]) => Number(length) + Number(place) <= n,
  ],
  'a length counts letters of both cases': [
    'The line contains a non-empty string $s$ consisting of no more than $7$ uppercase and lowercase Latin letters.',
    ['Abo', 'xY'],
    ([[word]]) => /^[A-Za-z]{1,7}$/.test(word),
  ],
  'a command has a field i and a list': [
    `The first line contains $n$ and $k$ ($1 \\le n \\le 3$, $1 \\le k \\le 2$). The second line contains $q$ ($1 \\le q \\le 5$).
Then $q$ lines follow, each with a query:

- $1$ $i$ $b_1$ $b_2$ ... $b_k$ ($1 \\le i \\le n$, $0 \\le b_j \\le 9$) — set a point;
- $2$ $l$ ($1 \\le l \\le n$) — print a point.`,
    ['3 2|2|1 3 7 8|2 1', '2 1|2|2 2|1 1 5'],
    ([[n], , ...commands]) => commands.every(([, place]) => Number(place) <= n),
  ],
  'the items of one list are at most the sum of another': [
    `${LIST} The third line contains $n$ integers $b_1, \\dots, b_n$ ($1 \\le b_j \\le a_1 + a_2 + \\dots + a_n$).`,
    ['2|3 4|7 1', '3|5 5 5|2 9 14'],
    ([, first, second]) => second.every((each) => each <= first.reduce((sum, item) => sum + Number(item), 0)),
  ],
  'a polygon is called convex in passing, and goes round either way': [
    `The first line contains $n$ ($3 \\le n \\le 5$) — the number of vertices of Ann's convex polygon. Each of the next $n$
lines contains two integers $x_i$ and $y_i$ ($0 \\le x_i, y_i \\le 9$).`,
    ['3|0 0|5 0|0 5', '3|0 0|0 5|5 0'],
    ([, ...points]) => [1, -1].some((sign) => turnsOf(points).every((each) => sign * each > 0)),
  ],
  'boxes have a name of their own': [
    `The first line contains $n$ ($1 \\le n \\le 3$). Each of the next $n$ lines contains four integers $a_i$, $b_i$, $c_i$,
$d_i$ ($0 \\le a_i < c_i \\le 9$, $0 \\le b_i < d_i \\le 9$). It is guaranteed that no two farms intersect.`,
    ['2|0 0 1 2|1 0 3 1'],
    ([, ...boxes]) =>
      boxes.every(([a, b, c, d], at) =>
        boxes.slice(at + 1).every(([e, f, g, h]) => c <= e || g <= a || d <= f || h <= b),
      ),
  ],
  'all the items of a grid differ': [
    `The first line contains $n$ ($2 \\le n \\le 3$). Each of the next $n$ lines contains $n$ integers $A_{i1}, \\dots, A_{in}$
($1 \\le A_{ij} \\le n^2$). It is guaranteed that all $A_{ij}$ are pairwise distinct.`,
    ['2|1 4|3 2', '3|1 9 3|8 6 7|4 2 5'],
    ([, ...rows]) => areDistinct(rows.flat()),
  ],
  'a length is given with no name': [
    `The first line contains $n$ and $k$ ($1 \\le n, k \\le 5$). The second line contains one string of lowercase letters.
The length of the string is $n \\cdot k$.`,
    ['2 3|abcabd', '4 1|abcd'],
    ([[n, k], [word]]) => word.length === n * k,
  ],
  'the characters of a range are fewer than those of their class': [
    'The line contains a string $s$ ($1 \\le |s| \\le 9$) consisting of lowercase characters from `a` to `t`.',
    ['abc', 'st'],
    ([[word]]) => /^[a-t]+$/.test(word),
  ],
  'a total length is of things with a name of two words': [
    `${WORDS} It is guaranteed that the total length of all phone numbers does not exceed $6$.`,
    ['2|01|345', '1|0077'],
    ([, ...words]) => words.join('').length <= 6,
  ],
  'two long numbers have equally many digits, and are in order': [
    `The first line contains the positive integer $a$. The second line contains the positive integer $b$. It is
guaranteed that $a \\le b$, the number of digits in $a$ and $b$ are the same and don't exceed $400$.`,
    ['10|99', '357|412'],
    ([[a], [b]]) => a.length === b.length && a.length <= 400 && BigInt(a) <= BigInt(b) && a[0] !== '0',
  ],
  'two lines are described together': [
    `The first line contains $k$ ($1 \\le k \\le 5$). The second and third lines contain two positive integers $x$, $y$
of the same length $d$ ($x \\le y$, $2 \\le d \\le 30$).`,
    ['3|10|19', '1|123|200'],
    ([[k], [x], [y]]) => k <= 5 && x.length === y.length && x.length >= 2 && x <= y,
  ],
  'a field counts the digits of a number': [
    `The first line contains $n$ ($1 \\le n \\le 50$). The second line contains the integer $S$. It is guaranteed that $S$
has exactly $n$ digits.`,
    ['3|512', '1|7'],
    ([[n], [digits]]) => digits.length === Number(n) && digits[0] !== '0',
  ],
  'a size is a power of two': [
    `${LONG_LIST} It is guaranteed that $n = 2^k$ for some integer $k \\ge 1$.`,
    ['4|1 0 4 4', '2|1 2'],
    ([[n]]) => ['2', '4', '8'].includes(n),
  ],
  'the list of each row is told in the next sentence, and has distinct values': [
    `The first line contains $n$ ($1 \\le n \\le 4$). Each of the next $n$ lines starts with the integers $k$ and $r$
($1 \\le k, r \\le 3$). They are followed by $k$ distinct integers $a_1, \\dots, a_k$ ($1 \\le a_i \\le 4$).`,
    ['2|2 2 3 1|1 3 4'],
    ([, ...rows]) => rows.every(([k, , ...list]) => list.length === Number(k) && areDistinct(list)),
  ],
  'three single points differ': [
    `The first line contains $x_1$ and $y_1$. The second line contains $x_2$ and $y_2$. The third line contains $x_3$ and
$y_3$ ($1 \\le x_i, y_i \\le 2$). All the points are distinct.`,
    ['1 1|1 2|2 2'],
    (rows) => areDistinct(rows.map(String)),
  ],
  'a number is bounded by the length of a word that comes later': [
    `The first line contains $m$ ($1 \\le m \\le 9$). The second line contains a string $s$ ($1 \\le |s| \\le 9$) of
lowercase letters. It is guaranteed that $m$ does not exceed the length of the string $s$.`,
    ['3|cbabc', '1|a'],
    ([[m], [word]]) => m <= word.length,
  ],
  'a run shows two items at its end': [
    `The first line contains $n$ ($2 \\le n \\le 5$). The second line contains $n$ integers
($0 = x_1 < x_2 < \\dots < x_{n-1} < x_n = 9$).`,
    ['3|0 4 9'],
    ([, list]) => list[0] === '0' && list.at(-1) === '9' && areDistinct(list),
  ],
  'values with no bounds have both signs and are never 0': [
    'The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ integers $v_1, \\dots, v_n$.',
    ['4|-3 2 3 -1', '5|-2 1 2 -1 1'],
    ([, list]) => !list.includes('0'),
  ],
  'an item is unknown or within its bounds': [
    `The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ integers $b_1, \\dots, b_n$.
It is guaranteed that each $b_i$ is $-1$ or an integer between $1$ and $n$.`,
    ['3|2 -1 3'],
    ([[n], list]) => list.every((value) => value === '-1' || (value >= 1 && value <= Number(n))),
  ],
  'a run has no comma after its dots': [
    `The first line contains $n$ ($1 \\le n \\le 4$). Each of the next $n$ lines contains two integers $a_i$ and $b_i$
($1 \\le a_i, b_i \\le 9$). $a_1, a_2, ... a_n, b_1, b_2, ... b_n$ are all distinct.`,
    ['2|1 4|2 3'],
    ([, ...rows]) => areDistinct(rows.flat()),
  ],
  'neither of two equations of pairs holds': [
    `${FEW_EDGES} It is guaranteed that there are no two indices $i$ and $j$, where $1 \\le i < j \\le m$, such that
$(u_i, v_i) = (u_j, v_j)$ or $(u_i, v_i) = (v_j, u_j)$.`,
    ['3|1 2|3 2|6 1'],
    ([, ...rows]) => areDistinct(rows.filter(([u]) => u).map((row) => String(row.toSorted()))),
  ],
  'the items that are known are distinct': [
    `The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ integers $p_1, \\dots, p_n$
($-1 \\le p_i \\le n$, $p_i \\ne 0$). It is guaranteed that all items other than $-1$ are distinct.`,
    ['4|2 -1 -1 3', '2|1 2'],
    ([, list]) => areDistinct(list.filter((value) => value !== '-1')) && !list.includes('0'),
  ],
  'two lists are distinct together in each case': [
    `The first line contains the number of test cases $t$ ($1 \\le t \\le 2$). The first line of each test case contains $n$
($1 \\le n \\le 4$). Each of the next $n$ lines contains two integers $a_i$ and $b_i$ ($1 \\le a_i, b_i \\le 9$).
For each test case, the numbers $a_1, \\dots, a_n, b_1, \\dots, b_n$ are distinct.`,
    ['2|2|1 4|2 3|1|4 1'],
    ([, [n], ...rows]) => areDistinct(rows.slice(0, n).flat()),
  ],
  'the letters end before the alphabet does': [
    `The first line contains $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines contains a letter $c_i$
($c_i$ is a lowercase English letter, between \`a\` and \`f\`).`,
    ['2|a|c'],
    ([, ...rows]) => rows.every(([letter]) => /^[a-f]$/.test(letter)),
  ],
  'parents let every node be reached': [
    `The first line contains $n$ ($2 \\le n \\le 9$). The second line contains $n - 1$ integers $p_2, \\dots, p_n$
($1 \\le p_i \\le n$). It is guaranteed that one can reach every stop from any other.`,
    ['4|3 1 1'],
    ([, parents]) => reachRoot([0, ...parents], (node) => node === 1),
  ],
  'the diagonal has one letter': [
    `The first line contains $n$ ($2 \\le n \\le 5$). Each of the next $n$ lines contains a string $s_i$ of length $n$,
consisting of \`0\` and \`1\`. It is guaranteed that $s_{i,i}$ is always \`0\` and $s_{i,j} = s_{j,i}$.`,
    ['3|011|100|100'],
    ([, ...rows]) => rows.every(([row], at) => row[at] === '0'),
  ],
  'brackets are balanced': [
    `${BRACKETS} — a balanced bracket sequence, consisting of \`(\` and \`)\`.`,
    ['2|(())', '3|()(())'],
    ([[half], [word]]) => word.length === 2 * half && isBalanced(word),
  ],
  'half of the brackets open': [
    `${BRACKETS}, consisting of $n$ opening and $n$ closing brackets.`,
    ['2|)()(', '3|()(())'],
    ([[half], [word]]) => word.replaceAll(')', '') === '('.repeat(half) && word.length === 2 * half,
  ],
  'a word is a palindrome': [
    `${WORD} It is guaranteed that $s$ is a palindrome.`,
    ['abba', 'C'],
    ([[word]]) => word === [...word].reverse().join(''),
  ],
  'one word is a subsequence of another': [
    `The first line contains a string $s$ ($1 \\le |s| \\le 9$). The second line contains a string $t$ ($1 \\le |t| \\le 9$).
Both consist of lowercase Latin letters. It is guaranteed that $t$ is a subsequence of $s$.`,
    ['banana|bnn', 'xy|y'],
    ([[whole], [part]]) => new RegExp([...part].join('.*')).test(whole),
  ],
  'the items are powers of two': [
    `${LIST} It is guaranteed that each $a_i$ is a power of two.`,
    ['3|1 4 8'],
    ([, list]) => list.every((value) => /^[1248]$/.test(value)),
  ],
  'one list is a rearrangement of another': [
    `${LONG_LIST} The third line contains $n$ integers $b_1, \\dots, b_n$ ($0 \\le b_i \\le n$).
It is guaranteed that $b$ is a permutation of $a$.`,
    ['4|1 1 3 0|3 1 0 1'],
    ([, one, other]) => String(one.sort()) === String(other.sort()),
  ],
  'a list of parents marks its root with 0': [
    `${LONG_LIST} It is guaranteed that the values $a_i$ describe a rooted tree.`,
    ['4|2 0 2 1'],
    ([, list]) =>
      list.filter((each) => each === '0').length === 1 && reachRoot(list, (node) => list[node - 1] === '0'),
  ],
  'a list of parents starts at the second node': [
    `The first line contains $n$ ($2 \\le n \\le 9$). The second line contains $n - 1$ integers $p_2, \\dots, p_n$ ($1 \\le p_i \\le n$).
It is guaranteed that the values $p$ define a correct tree.`,
    ['4|3 1 3'],
    ([, list]) => reachRoot(['1', ...list], (node) => node === 1),
  ],
  'a path leads from the first node to the last': [
    `The first line contains $n$ and $m$ ($2 \\le n, m \\le 9$). Each of the next $m$ lines contains $u_i$ and $v_i$
($1 \\le u_i < v_i \\le n$). It is guaranteed that there is a path from vertex 1 to vertex $n$.`,
    ['3 2|1 2|2 3'],
    ([[last], ...edges]) => {
      const leads = (from) => from === last || edges.some(([u, v]) => u === from && leads(v));
      return leads('1');
    },
  ],
  'the cells of one sign are connected': [
    `${ROOM.replace('le 2$', 'le 3$')} It is guaranteed that any grass cell can be reached from any grass cell.`,
    ['2 3|..#|#..', '1 3|#.#'],
    ([, ...rows]) => {
      const cells = rows.flatMap(([row], y) => [...row].flatMap((sign, x) => (sign === '.' ? { x, y } : [])));
      const reached = new Set(cells.slice(0, 1));
      for (const { x, y } of reached)
        for (const cell of cells) if (Math.abs(cell.x - x) + Math.abs(cell.y - y) === 1) reached.add(cell);
      return reached.size === cells.length;
    },
  ],
  'a sign occurs at least twice': [
    `${GRID} It is guaranteed that the grid contains at least two occurrences of \`K\`.`,
    ['2 3|K.K|.LK'],
    ([, ...rows]) => rows.join('').split('K').length > 2,
  ],
  'a second line is like the first': [
    'The first line contains three integers (0 or 1) — a corner, the second line analogously contains another corner.',
    ['0 0 0|0 1 0', '1 1 0|0 1 0'],
    (lines) => /^(?:[01],){5}[01]$/.test(String(lines)),
  ],
  'a digit is named in a word': [
    'The line contains a string $s$ ($1 \\le |s| \\le 9$) of the characters ".", "X" or "0" (a period, a capital letter X, or a digit zero).',
    ['X.0'],
    ([[word]]) => /^[.X0]+$/.test(word),
  ],
  'a grid has a border': [
    `${GRID} It is guaranteed that all cells on the perimeter are rock.`,
    ['3 4|KKKK|K.LK|KKKK'],
    ([, ...rows]) => rows.every(([row], at) => (at % (rows.length - 1) === 0 ? /^K+$/ : /^K.*K$/).test(row)),
  ],
  'the letters of one word are not those of another': [
    `The first line contains $m$ ($1 \\le m \\le 9$). The second line contains a string $s$ of length $m$. Letter keys are marked
with lowercase letters. Shift keys are marked with \`S\`. The third line contains a string $t$ ($1 \\le |t| \\le 9$) of up to 9 symbols, which are
uppercase and lowercase Latin letters.`,
    ['3|abS|aB', '2|xy|Zq'],
    ([, [keys]]) => /^[a-zS]+$/.test(keys),
  ],
  'a value is 1 or -1': [
    'The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ integers $a_1, \\dots, a_n$ ($a_i = \\pm 1$).',
    ['3|1 -1 1'],
    ([, list]) => list.every((value) => /^-?1$/.test(value)),
  ],
  'a word has only the first three letters': [
    'The line contains a string $s$ ($1 \\le |s| \\le 9$), each character one of the first 3 Latin letters.',
    ['baab'],
    ([[word]]) => /^[abc]+$/.test(word),
  ],
  'a word has each letter once': [
    'The line contains a string of length 4, consisting of the letters from `a` to `d`. Each of the letters appears exactly once.',
    ['badc'],
    ([[word]]) => [...word].sort().join('') === 'abcd',
  ],
  'two lists are distinct together': [
    `The first line contains $n$ ($1 \\le n \\le 3$). The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$).
The third line contains $n$ integers $b_1, \\dots, b_n$ ($1 \\le b_i \\le 9$).
It is guaranteed that $\\{a_1, \\dots, a_n, b_1, \\dots, b_n\\}$ are all distinct.`,
    ['2|1 5|7 2'],
    ([, one, other]) => areDistinct([...one, ...other]),
  ],
  'a bound depends on the kind of a query': [
    `The first line contains $n$, $m$ and $q$ ($1 \\le n, m, q \\le 9$). Each of the next $q$ lines contains two integers $t$ and $k$
($1 \\le t \\le 2$, if $t = 1$, then $1 \\le k \\le n$, otherwise $1 \\le k \\le m$).`,
    ['2 5 2|1 2|2 5'],
    ([sizes, ...queries]) => queries.every(([kind, place]) => place >= 1 && Number(place) <= sizes[kind - 1]),
  ],
  'a command has a field named i': [
    `${LONG_LIST} The third line contains $q$ ($1 \\le q \\le 5$). Each of the next $q$ lines contains a query:

- $1$ $i$ $x$ ($1 \\le i \\le n$, $1 \\le x \\le 9$) - set $a_i$ to $x$;
- $2$ $k$ ($1 \\le k \\le n$) - print a sum.`,
    ['3|1 2 3|2|1 3 9|2 1'],
    ([[size], , , ...queries]) => queries.every(([, place]) => place >= 1 && Number(place) <= size),
  ],
  'prose describes each kind of command': [
    `The first line contains $q$ ($1 \\le q \\le 5$). The next $q$ lines describe the events. Each starts with an integer $t$ ($1 \\le t \\le 2$).
If $t = 1$, then two integers $a$ and $b$ ($1 \\le b < a \\le 9$) follow. If $t = 2$, it is followed by an integer $c$ ($20 \\le c \\le 29$).`,
    ['3|1 3 2|2 21|1 9 1'],
    ([, ...events]) =>
      events.every(([kind, one, other]) => (kind === '1' ? other < one : /^2\d$/.test(one) && !other)),
  ],
  'the kind of a query is no node of the tree before it': [
    `The first line contains $n$ ($4 \\le n \\le 9$). Each of the next $n - 1$ lines contains two integers $a_i$ and $b_i$ ($1 \\le a_i, b_i \\le n$).
The next line contains $q$ ($1 \\le q \\le 9$). Each of the next $q$ lines contains two integers $c_i$ and $v_i$ ($1 \\le c_i \\le 2$, $1 \\le v_i \\le n$).
It is guaranteed that the graph is a tree.`,
    ['4|1 2|2 3|2 4|4|1 2|1 3|2 4|1 1'],
    (lines) => lines.slice(Number(lines[0][0]) + 1).every(([kind]) => kind <= 2),
  ],
  'a formula counts the nodes of a tree': [
    `The first line contains $n$ ($1 \\le n \\le 4$). Each of the next $2n - 1$ lines contains two integers $u_i$ and $v_i$
($1 \\le u_i, v_i \\le 2n$). It is guaranteed that the graph is a tree.`,
    ['2|1 2|3 2|4 1'],
    (lines) => areSimpleEdges(lines) && new Set(lines.slice(1).flat()).size === 2 * lines[0][0],
  ],
  'two words are equally long': [
    `The first line contains a string $p$. The second line contains a string $q$. Both consist of \`+\` and \`-\`.
The lengths of the two strings are equal and do not exceed 10.`,
    ['++-|+-+', '+-+-+|-----'],
    ([[one], [other]]) => one.length === other.length && one.length <= 10,
  ],
  'some number is even': [
    `${LIST} It is guaranteed that the list has at least one even number.`,
    ['3|1 4 7'],
    ([, list]) => list.some((value) => value % 2 === 0),
  ],
  'one letter is a capital': [
    `${WORD} It is guaranteed that $s$ has exactly one uppercase letter.`,
    ['abCa'],
    ([[word]]) => /^[ab]*C[ab]*$/.test(word),
  ],
  'a letter comes in pairs': [
    `${WORD} It is guaranteed that $s$ has an even number of \`a\`.`,
    ['abCa'],
    ([[word]]) => word.split('a').length % 2 === 1,
  ],
  'a sign is named by its meaning': [
    `${ROOM} It is guaranteed that at least one cell is grass.`,
    ['2 2|#.|..'],
    ([, ...rows]) => rows.join('').includes('.'),
  ],
  'a sign is named by what it does not mean': [
    `${ROOM} It is guaranteed that there is at least one cell without grass.`,
    ['2 2|#.|..'],
    ([, ...rows]) => rows.join('').includes('#'),
  ],
  'the sum of a grid is odd': [
    `The first line contains $n$ ($1 \\le n \\le 3$). Each of the next $n$ lines contains $n$ integers $a_{i,j}$
($0 \\le a_{i,j} \\le 9$). It is guaranteed that $\\sum_{i=1}^n \\sum_{j=1}^n a_{i,j}$ is odd.`,
    ['2|1 1|2 3'],
    ([, ...rows]) => rows.flat().reduce((sum, value) => sum + +value, 0) % 2 === 1,
  ],
  'a place is kept free': [
    `${POINTS.replace('\\le 9', '\\le 2')} It is guaranteed that no post is at point $(0, 0)$.`,
    ['3|1 0|2 1|0 2'],
    ([, ...points]) => points.every((point) => String(point) !== '0,0'),
  ],
  'segments are apart': [
    `The first line contains $n$ ($1 \\le n \\le 3$). Each of the next $n$ lines contains two integers $l_i$ and $r_i$
($1 \\le l_i \\le r_i \\le 20$). It is guaranteed that no two segments intersect.`,
    ['3|5 9|1 3|12 12'],
    ([, ...rows]) => rows.every(([l, r], i) => rows.slice(0, i).every(([a, b]) => +r < +a || +b < +l)),
  ],
  'an equation is denied': [
    `${LIST} There is no pair $i \\ne j$ such that $a_i = a_j$.`,
    ['3|1 4 7'],
    ([, list]) => areDistinct(list),
  ],
  'a word has a given end': [
    `${WORD} It is guaranteed that $s$ ends with \`ab\`.`,
    ['bCab'],
    ([[word]]) => word.endsWith('ab'),
  ],
  'a promise is said again in other words': [
    `${LIST} All $a_i$ are distinct. In other words, a guest never brings a number that another has brought.`,
    ['3|1 4 7'],
    ([, list]) => areDistinct(list),
  ],
  'a formula is explained': [
    `The line contains $a$ and $b$ ($0 \\le a, b \\le 1$). It is guaranteed that $a + b > 0$, which means that at least one guest comes.`,
    ['0 1'],
    ([[a, b]]) => +a + +b > 0,
  ],
  'a polygon is convex': [
    `${POINTS} It is guaranteed that the posts form a convex polygon.`,
    ['4|0 0|5 1|6 6|1 4'],
    ([, ...points]) => turnsOf(points).every((each) => each > 0),
  ],
  'a convex polygon goes round as in the samples': [
    `${POINTS} It is guaranteed that the pen is a strictly convex polygon.`,
    ['4|1 4|6 6|5 1|0 0'],
    ([, ...points]) => turnsOf(points).every((each) => each < 0),
  ],
  'no three points are on a line': [
    `${POINTS} No three trees stand on one straight line.`,
    ['4|0 0|6 6|5 1|1 4'],
    ([, ...points]) =>
      points.every((a, i) =>
        points.slice(0, i).every((b, j) => points.slice(0, j).every((c) => turn(a, b, c) !== 0)),
      ),
  ],
  'a place has one thing at most': [
    `The first line contains $n$ ($1 \\le n \\le 6$). Each of the next $n$ lines contains two integers $x_i$ and $h_i$
($1 \\le x_i, h_i \\le 9$). It is guaranteed that there is at most one mast at each coordinate.`,
    ['3|1 5|4 5|2 7'],
    ([, ...rows]) => areDistinct(rows.map(([x]) => x)),
  ],
  'a number is no multiple': [
    `The line contains $a$ and $b$ ($1 \\le a, b \\le 99$). It is guaranteed that $a$ is neither a multiple of 3 nor a multiple of 4.
It is guaranteed that $b$ is not divisible by 2.`,
    ['7 5', '10 99'],
    ([[a, b]]) => a % 3 > 0 && a % 4 > 0 && b % 2 > 0,
  ],
  'each of so many things is picked': [
    `The first line contains $n$ and $k$ ($1 \\le k \\le n \\le 9$). The second line contains $n$ integers
$t_1, \\dots, t_n$ ($1 \\le t_i \\le k$). It is guaranteed that each team has at least one runner.`,
    ['5 3|2 1 3 3 1'],
    ([[, k], teams]) => new Set(teams).size === Number(k),
  ],
  'a pair is given once': [
    `${FEW_EDGES} $u_i \\ne v_i$. It is guaranteed that each pair of towns is listed exactly once.`,
    ['3|1 2|3 2|6 1'],
    areSimpleEdges,
  ],
  'a graph of a fixed size is simple': [
    `${FEW_EDGES} It is guaranteed that the graph has no loops or multiple edges.`,
    ['3|1 2|3 2|6 1'],
    areSimpleEdges,
  ],
  'one-way roads join two towns once': [
    `The first line contains $n$ and $m$ ($2 \\le n \\le 6$, $1 \\le m \\le 9$). Each of the next $m$ lines contains
two integers $u_i$ and $v_i$ ($1 \\le u_i, v_i \\le n$, $u_i \\ne v_i$), a one-way road. Between any two towns there is at most one road.`,
    ['4 3|1 2|3 2|4 1'],
    areSimpleEdges,
  ],
  'letters are counted in each row': [
    `${GRID} It is guaranteed that each row contains exactly one \`K\` and one \`L\`.`,
    ['2 4|K..L|.LK.', '3 3|KL.|L.K|.KL'],
    ([, ...rows]) => rows.every(([row]) => /^(?:KL|LK)$/.test(row.replaceAll('.', ''))),
  ],
  'words are equally long': [
    `${WORDS} It is guaranteed that all the strings have the same length.`,
    ['2|01|73', '3|0012|4096|1111'],
    ([, ...rows]) => new Set(rows.map(([word]) => word.length)).size === 1,
  ],
  'no word starts with a letter': [
    `${WORDS} No string starts from the digit 7.`,
    ['2|01|37', '1|407'],
    ([, ...rows]) => rows.every(([word]) => word[0] !== '7'),
  ],
  'a matrix is named only by its rule': [
    `The first line contains $n$ ($2 \\le n \\le 9$). The next $n$ lines contain the table. It is guaranteed that $d_{i,j} = d_{j,i}$.`,
    ['2|1 4|4 2', '3|0 1 2|1 5 7|2 7 3'],
    ([, ...rows]) => rows.every((row, i) => row.every((value, j) => value === rows[j][i])),
  ],
  'a number is written in binary': [
    'The line contains a positive integer $x$, written in binary notation. The length of the notation is at most 500.',
    ['1101', '10'],
    ([[word]]) => /^1[01]*$/.test(word),
  ],
  'a rising list has both its ends given': [
    `The first line contains $n$ and $w$ ($2 \\le n \\le 9$, $20 \\le w \\le 999$). The second line contains $n$ integers
$x_1, \\dots, x_n$ ($0 = x_1 < x_2 < \\dots < x_n = w$).`,
    ['3 250|0 70 250'],
    ([[, w], xs]) => xs[0] === '0' && xs.at(-1) === w && xs.every((x, at) => !at || +x > +xs[at - 1]),
  ],
  'times have hours and minutes': [
    `The first line contains $n$ ($1 \\le n \\le 5$). Each of the next $n$ lines contains $h_i$ and $m_i$
($0 \\le h_i \\le 2$, $0 \\le m_i \\le 59$). The times are given in chronological order.`,
    ['3|1 5|1 40|2 0'],
    ([, ...rows]) => rows.map(([h, m]) => 60 * h + +m).every((time, at, all) => !at || time >= all[at - 1]),
  ],
  'the alphabet is cut short': [
    `The first line contains $k$ ($1 \\le k \\le 26$). The second line contains a string $s$ ($1 \\le |s| \\le 3$), consisting of
the first $k$ lowercase letters.`,
    ['3|cab', '9|hi'],
    ([[k], [word]]) => [...word].every((letter) => letter.charCodeAt(0) - 97 < k),
  ],
  'a value is called 2n': [
    'The first line contains two integers $2n$ and $x$ ($2 \\le 2n \\le 30$, $1 \\le x \\le 2n$).',
    ['4 3'],
    ([[size, x]]) => size % 2 === 0 && +x <= +size,
  ],
  'a long number is odd': [
    'The first line contains an odd integer $a$. Its length $n$ is at most 500.',
    ['527', '4573'],
    ([[word]]) => /^\d*[13579]$/.test(word),
  ],
  'two points differ': [
    'The line contains four integers $a$, $b$, $c$, $d$ ($1 \\le a, b, c, d \\le 2$). The first cell does not coincide with the last.',
    ['1 2 2 2'],
    ([[a, b, c, d]]) => a !== c || b !== d,
  ],
  'digits stand apart': [
    'The first line contains $n$ ($1 \\le n \\le 99$). The second line contains $n$ digits, separated by spaces.',
    ['3|7 0 4'],
    ([[n], digits]) => digits.length === Number(n) && digits.every((digit) => /^\d$/.test(digit)),
  ],
};

test.for(Object.keys(PROMISES))('%s', (name) => {
  const [text, inputs, holds] = PROMISES[name];
  const shape = shapeOf(text, inputs);
  expect(shape.unread).toEqual([]);
  const [set] = problemOf('p', shape).sets;
  for (let seed = 1; seed <= 40; seed++) {
    const input = fileOf(set, seed, { size: 3 + (seed % 12) }, 100).toString();
    const lines = input.trim().split('\n');
    expect(holds(lines.map((line) => line.split(' '))), input).toBe(true);
  }
});

test.for([
  ['It is guaranteed that no guard stands at the same point as the king.', 'king'],
  [
    'It is guaranteed that the second line contains all numbers of the first except for exactly one.',
    'except',
  ],
  ['It is guaranteed that the first digit is 1.', 'first digit'],
  ['By the moment of a query, its road has been built.', 'has been built'],
  ['No two guards sleep in the same tent.', 'tent'],
  ['The values are chosen in such a way that an answer exists.', 'answer exists'],
  ['A list cannot contain a closed walk.', 'closed walk'],
  ['It is guaranteed that the roads open in the order of their numbers and never close.', 'never close'],
  ['It is guaranteed that the symbol `x` is in the input.', 'symbol'],
])('it is listed as not understood: %s', ([sentence, part]) => {
  expect(shapeOf(`${FEW_EDGES} ${sentence}`, ['3|1 2|3 2|6 1']).unread).toEqual([
    expect.stringContaining(part),
  ]);
});

test.for([
  'It can be shown that an answer always exists.',
  'It is guaranteed that the answer fits in the 64-bit integer data type.',
  'It is guaranteed that the goal can be reached for any valid input.',
  'The roads can have different lengths.',
  'It is guaranteed that under given constraints a solution exists.',
  'Note that there is no bound on the sum of the answers.',
  'It is guaranteed that the answer is unique under the given constraints.',
])('it demands nothing of an input: %s', (sentence) => {
  expect(shapeOf(`${FEW_EDGES} ${sentence}`, ['3|1 2|3 2|6 1']).unread).toEqual([]);
});

test.for([
  [
    'The first line contains $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines contains an address.',
    ['2|10.0.7.1|192.168.0.12', '1|8.8.44.4'],
    'any form that it must have is unknown',
  ],
  [
    'The first line contains $n$ ($1 \\le n \\le 9$). Each tile takes two lines, and a line of stars parts it from the next.',
    ['2|31|23|**|13|32'],
    'describes the layout in words that could not be read',
  ],
])('what rests on the samples alone is a doubt: %s', ([text, inputs, doubt]) => {
  expect(shapeOf(text, inputs).unread).toEqual([expect.stringContaining(doubt)]);
});

test('a polygon is not held to be convex where that is denied, or where there are two', () => {
  const second =
    'The next line contains $m$ ($3 \\le m \\le 6$), and each of the next $m$ lines two integers $u_i$ and $v_i$.';
  const denied = shapeOf(`${POINTS} It is guaranteed that the pen is not always convex.`, ['3|0 0|5 1|1 4']);
  const two = shapeOf(`${POINTS} ${second} It is guaranteed that both pens are convex.`, [
    '3|0 0|5 1|1 4|4|0 0|5 1|6 6|1 4',
  ]);
  for (const { rules, unread } of [denied, two]) {
    expect(rules.join()).not.toContain('convex');
    expect(unread).toContainEqual(expect.stringContaining('convex'));
  }
});

test('keywords are taken from a table in the story', () => {
  const text =
    'Prices:\n```\napple 3\nfig 12\nquince 7\n```\n## Input\nThe line contains the name of a fruit.';
  const { ranges } = inferShape(material(['fig', 'apple'], { statement: { text, extension: '.md' } }));
  expect(ranges).toEqual([expect.stringMatching(/is one of apple fig quince$/)]);
});

test('a graph may have more edges than nodes, though no sample has', () => {
  const text = `The first line contains $n$ and $m$ ($2 \\le n \\le 99$). Each of the next $m$ lines contains two integers
$u_i$ and $v_i$ ($1 \\le u_i, v_i \\le n$), an edge. The graph has no loops or multiple edges.`;
  const [set] = problemOf('p', shapeOf(text, ['4 4|1 2|2 3|3 4|1 3', '6 3|1 2|5 3|6 4', '5 2|1 5|2 5'])).sets;
  const headers = Array.from({ length: 40 }, (_, seed) =>
    fileOf(set, seed, { size: 9 }, 100).toString().split(/\s/),
  );
  expect(headers.some(([n, m]) => Number(m) > Number(n))).toBe(true);
});

test('a list in descending order is drawn at any length', () => {
  const text = `The first line contains $n$ ($1 \\le n \\le 500$). The second line contains $n$ integers $a_1, \\dots, a_n$
($1 \\le a_i \\le 1000$), in non-increasing order.`;
  const [set] = problemOf('p', shapeOf(text, ['3|9 4 4'])).sets;
  const lists = [1, 2, 3, 4, 5].map((seed) =>
    fileOf(set, seed, undefined, 100).toString().split('\n')[1].split(' '),
  );
  expect(lists.every((list) => isInOrder(list, -1))).toBe(true);
  expect(Math.max(...lists.map(({ length }) => length))).toBeGreaterThan(50);
});

test('a total that two lists share is not taken for one of each', () => {
  const text = `The first line contains $n$ and $m$ ($1 \\le n, m \\le 999$). Each of the next $n$ lines contains a string $s_i$.
Each of the next $m$ lines contains a string $t_i$. The total length of all strings does not exceed 5000.`;
  const { rules, unread } = shapeOf(text, ['2 1|abc|de|xyzw']);
  expect(rules).toEqual(expect.arrayContaining(['sum(length(s)) <= 2500', 'sum(length(t)) <= 2500']));
  expect(unread).toEqual([]);
});

test.for([
  [
    'The line contains two integers $n$ and $k$ ($2 \\le n \\le 99$, $0 \\le k \\le \\frac{(n-1) n}{2}$).',
    '5 9',
    'k <= (n - 1) * n / 2',
  ],
  ['The line contains $n$, $max$ and $k$ ($1 \\le n, max, k \\le 700$).', '5 9 2', '1 <= max <= 700'],
  ['The line contains two integers $row$, $col$ ($0 \\le row, col \\le 63$).', '5 9', '0 <= row <= 63'],
  ['The line contains a positive integer $v$ ($0 \\le v \\le 700$).', '0', '0 <= v <= 700'],
  ['The line contains an integer $v$. Each number belongs to the segment $[2, 700]$.', '5', '2 <= v <= 700'],
  ['The line contains an integer $x$, its absolute value does not exceed 700.', '5', '-700 <= x <= 700'],
  [
    'The line contains a string $s$. It consists of the following characters: `?, 0-9, A-C`.',
    'A1',
    's is made of 0-9?ABC',
  ],
  [
    'The first line contains an integer $|s|$ ($1 \\le |s| \\le 700$). The second line contains a string $s$.',
    '4|abca',
    '1 <= n <= 700',
  ],
  [
    'The first line contains the number of test cases $t$ ($1 \\le t \\le 9$). The first line of each test case contains $m$ ' +
      '($1 \\le m \\le 700$). The second line contains the string $t$ of length $m$.',
    '2|2|ab|3|abc',
    '1 <= m <= 700',
  ],
  ['The line contains $n$ и $k$ ($1 \\le n, k \\le 700$).', '5 9', '1 <= k <= 700'],
  ['The line contains a name. It contains at most 7000 large English letters.', 'ABBA', 'length(s) <= 7000'],
  [
    'The line contains an integer $n$. The notation of $n$ is not longer than 300 digits.',
    '4711',
    'length(n) <= 300',
  ],
  [
    'The first line contains the number of test cases $t$ ($1 \\le t \\le 99$). The first line of each test case contains $n$ and $m$ ' +
      "($1 \\le n, m \\le 500$). It is guaranteed that the sum of $n + m$ over all test cases won't exceed 800.",
    '2|3 4|5 1',
    'the sum of n + m over a file <= 800',
  ],
  [
    'The line contains $n$ and $m$ ($1 \\le n \\le 9000$, $0 \\le m \\le \\min(n / 2, 3 000)$).',
    '8 3',
    'm <= min(3000, n / 2)',
  ],
  [
    'The line contains a word $s_1 s_2 \\dots s_n$ ($1 \\le n \\le 700$), consisting of `M` and `F`.',
    'MFFM',
    'length(s) <= 700',
  ],
  [
    'The first line contains $h$, $w$ and $k$ ($1 \\le h, w, k \\le 500$). Each of the next $k$ lines contains $x_i$ and $y_i$ ' +
      '($1 \\le x_i \\le h$, $1 \\le y_i \\le w$). All cells are distinct. It is guaranteed that no rock is in cell $(1, 1)$.',
    '3 4 2|1 2|3 4',
    'k <= min(500, h * w - 1)',
  ],
])('%s', ([text, input, rule]) => {
  const { ranges, rules, unread } = shapeOf(text, [input]);
  expect([[...ranges, ...rules].join('; '), unread]).toEqual([expect.stringContaining(rule), []]);
});

test.for([
  [
    'The first line contains $n$. The second line contains the weights $w_i$ ($1 \\le i \\le 2n$).',
    '2|5 1 8 3',
    'n; w[2 * n]',
  ],
  [
    'The first line contains an integer $p$, and then $p$ integers $a_1, \\dots, a_p$. ' +
      'The second line contains the books of Y in the same format.',
    '3 1 2 3|2 2 4',
    'p a[p]; p2 a2[p2]',
  ],
  [
    'The first line contains $h$ and $w$, and the second line contains $k$. $h$ lines follow, each with two integers $u$ and $v$.',
    '2 2|2|1 2|2 1',
    'h w; k; h x (u v)',
  ],
  [
    'The line of a test contains three integers $n$, $a$ and $b$ ($1 \\le a \\le n \\le 9$, $1 \\le b \\le a$).',
    '7 5 3',
    'n a b',
  ],
  [
    'The first line contains $n$. The second line contains the sequence $a$: integers $a_1, \\dots, a_n$.',
    '3|4 5 6',
    'n; a[n]',
  ],
  [
    'The first line contains $q$. The next $q$ lines contain events of the format `C x y` or `A z`.',
    '3|A 2|C 1 2|A 4',
    'q; q x ("C" x y | "A" z)',
  ],
  [
    'The first line contains $t$, the number of games. Each description contains two lines. The first line contains $n$. ' +
      'The second line contains $n$ integers $a_1, \\dots, a_n$.',
    '2|1|2|2|1 1',
    't; t x (n; a[n])',
  ],
  [
    'The first line contains $q$. Then $q$ lines follow. A change is given as 1 $l$ $r$ $c$. A check is given as 2 $l$ $r$.',
    '3|1 1 2 3|2 1 2|2 2 2',
    'q; q x ("1" l r c | "2" l2 r2)',
  ],
  [
    'The first line contains $q$. The next $q$ lines describe the moves. A line of the first type contains 3 integers: 0, $x$ and $y$. ' +
      'A line of the second type contains 2 integers: 1, $z$.',
    '3|0 1 2|1 2|0 2 2',
    'q; q x ("0" x y | "1" z)',
  ],
  [
    'The first line contains $n$. Each of the next $n$ lines contains a handle $s_i$ and two integers $a_i$ and $b_i$.',
    '3|ab 1 2|c 5 4|de 7 7',
    'n; n x (s:word a b)',
  ],
  [
    'The first line contains $n$. The description of the $i$-th polygon starts with one integer $k_i$. The next $k_i$ lines ' +
      'contain two integers $x$ and $y$. The next line contains $q$. The next $q$ lines contain two integers $l$ and $r$.',
    '2|1|5 5|2|6 7|8 9|1|1 2',
    'n; n x (k; k x (x y)); q; q x (l r)',
  ],
  [
    'The first line contains $q$. Then $q$ lines follow. If the $i$-th operation is of type 1, then next follow two integers $l$ and $r$. ' +
      'If the $i$-th operation is of type 2, then next follows one integer $x$.',
    '3|1 1 2|2 7|1 2 2',
    'q; q x ("1" l r | "2" x)',
  ],
  // The rest are read wrongly in one place, which the samples put right.
  ['The first line holds a code. The second line contains $k$.', '521|3', 'a; k'],
  ['The next two lines contain the strings $p$ and $q$.', 'abcd|xyz', 'p:word; q:word'],
  [
    'The first line contains $g$. The first line of each bag contains $k$. The second line contains $k$ integers $c_i$.',
    '2|2|5 6|3|1 2 3',
    'g; g x (k; c[k])',
  ],
])('%s', ([text, input, layout]) => {
  expect(shapeOf(text, [input]).layout).toBe(layout);
});

test('words of different lengths are not taken for words that merely differ', () => {
  const text = `${WORDS} If $i \\ne j$, the length of $s_i$ is different from the length of $s_j$.`;
  expect(shapeOf(text, ['2|12|345']).unread).toEqual([expect.stringContaining('length')]);
});

test('a promise about pairs, where each row has a list of them, leaves a shape', () => {
  const text = `The first line contains $n$. Each of the $n$ polygons takes two lines. The first line contains $m$. The second
line contains $m$ pairs of integers $x_j$ and $y_j$ ($0 \\le x_j, y_j \\le 9$). It is guaranteed that the polygons are simple.`;
  expect(shapeOf(text, ['2|3|1 2 1 4 3 4|4|2 5 2 3 5 3 5 5', '1|3|0 0 0 7 7 1']).layout).toMatch(
    /\(x y\)\[m\]/,
  );
});

test('while a promise about commands is not understood, the careful inputs keep the habits of the samples', () => {
  const shape = shapeOf(`${QUERIES}It is guaranteed that the log is sensible.`, ['5|1 3|1 5|2 3|1 7|2 7']);
  const [set] = problemOf('p', shape).sets;
  const isSensible = (each, seed) => {
    const rows = fileOf(each, seed, { size: 6 }, 100).toString().trim().split('\n').slice(1);
    const hasCome = (row, at) => rows.slice(0, at).includes(`1${row.slice(1)}`);
    return areDistinct(rows) && rows.every((row, at) => row.startsWith('1') || hasCome(row, at));
  };
  const seeds = Array.from({ length: 20 }, (_, at) => at + 1);
  expect(seeds.filter((seed) => !isSensible(set.careful, seed))).toEqual([]);
  expect(seeds.some((seed) => !isSensible(set, seed))).toBe(true);
});

test.for([
  ['All prices $a_i$ are distinct.', true],
  ['No two shirts have the same price $a_i$.', true],
  ['Coordinates of all the stalls are different.', true],
  ['All prices $a_i$ are distinct if the shop is honest.', false],
])('the story says that items differ: %s', ([story, isKept]) => {
  const statement = { text: `${story}\n\n## Input\n\n${LIST}`, extension: '.md' };
  expect(inferShape(material(['3|4 2 9'], { statement })).rules).toEqual(isKept ? ['no a occurs twice'] : []);
});

test('while a promise about sums is not understood, the careful inputs keep two sums equal', () => {
  const shape = shapeOf(`${POINTS} It is guaranteed that the two sums balance.`, ['3|1 2|5 1|0 3']);
  const [{ careful }] = problemOf('p', shape).sets;
  for (let seed = 1; seed <= 10; seed++) {
    const rows = fileOf(careful, seed, { size: 4 }, 100).toString().trim().split('\n').slice(1);
    expect(rows.reduce((gap, row) => gap + (row[0] - row[2]), 0)).toBe(0);
  }
});

test('a pasted heading is not taken for the end of a line that has no full stop', () => {
  const text =
    'The fence of the old farm was painted last spring, by a team from the village\n\nInput\nThe line contains one integer k (3≤k≤77).\n';
  const { ranges } = inferShape(material(['5'], { statement: { text, extension: '.txt' } }));
  expect(ranges).toEqual(['3 <= k <= 77']);
});

test('two things that are called different are kept so, or else the sentence is listed', () => {
  const cards = shapeOf('The line contains two different cards.', ['QH 9S', '7D KC']);
  const numbers = shapeOf(`${PAIR} They are the floors of two different flats.`, ['3 5', '7 2']);
  expect([cards.rules.join(), numbers.unread.length]).toEqual([expect.stringContaining('s != t'), 1]);
});

test('a bound on how many items have a property is none on the items', () => {
  const promise = 'It is guaranteed that the number of even elements $a_i$ does not exceed 3.';
  expect(shapeOf(`${LIST} ${promise}`, ['3|1 2 3']).ranges).toContain('1 <= a <= 9');
});

test('a promise that says more than that values differ is not understood', () => {
  const promise = 'It is guaranteed that $u$ and $v$ do not coincide and are not neighboring.';
  expect(shapeOf(`${FEW_EDGES} ${promise}`, ['2|1 3|2 5']).unread).toHaveLength(1);
});

test('a guessed maximum does not lower a stated one', () => {
  const text = `The first line contains a string $s$ ($1 \\le |s| \\le 90000$) of lowercase letters. The second line contains
a string $t$ of lowercase letters.`;
  const { ranges, rules } = shapeOf(text, ['ab|abc', 'hello|helloo', 'x|xy', 'abcdefg|abcdefgh']);
  expect([ranges[0], rules[0]]).toEqual(['1 <= length(s) <= 90000', 'length(s) + 1 <= length(t) <= 90001']);
});

test('the cases of a file share a total, however many the user asks for', () => {
  const [text, inputs, holds] = PROMISES['the lists of all cases share a total'];
  const statement = { text: `## Input\n\n${text}`, extension: '.md' };
  const [set] = problemOf('p', inferShape(material(inputs, { statement, bounds: { T: { max: 10 } } }))).sets;
  const lines = fileOf(set, 1, { size: 9 }, 100).toString().trim().split('\n');
  expect([lines[0], holds(lines.map((line) => line.split(' ')))]).toEqual(['10', true]);
});

test.for([
  'It is guaranteed that $s$ contains at least $k$ `a`-blocks.',
  'All the dates are correct.',
  'All segments have positive length.',
  'The marks are given in clockwise order.',
  'It is guaranteed that no other guest has this word at that moment.',
])('this is not understood: %s', (promise) => {
  const layout = `The first line contains $k$ ($1 \\le k \\le 4$). ${WORD.replace('The line', 'The second line')}`;
  expect(shapeOf(`${layout} ${promise}`, ['2|aba', '1|aaC']).unread).toHaveLength(1);
});

test('a value that is said to reach 10^8 is not taken for a number of lines', () => {
  const text = `The first line contains the following integers:

- $n$: the number of piers ($1 \\le n \\le 10^8$),
- $k$: the number of trips ($1 \\le k \\le 900$).

Next $k$ lines contain two integers $a$ and $b$ ($1 \\le a, b \\le n$).`;
  expect(shapeOf(text, ['3 3|1 2|3 1|2 2']).layout).toBe('n k; k x (a b)');
});

test.for([
  ['ascending', '3|2 4 9', ['no a occurs twice']],
  ['ascending', '3|2 4 4', []],
  ['non-decreasing', '3|2 4 9', []],
])('a list in %s order, such as %s, is guessed to have %j', ([order, sample, guesses]) => {
  const shape = shapeOf(`${LIST} They are given in ${order} order.`, [sample]);
  expect([shape.guesses, shape.sets[0].loose !== undefined]).toEqual([guesses, guesses.length > 0]);
});

test.for([
  ['The mayor guarantees that no shop is bankrupt.', 1],
  ['Each price is guaranteed to be fair.', 1],
  ['It is guaranteed, that a sale exists.', 1],
  ['Find a move which guarantees that she will win.', 0],
  ['Can the mayor guarantee that no shop is bankrupt?', 0],
])('a promise in the story is listed: %s', ([story, count]) => {
  const statement = { text: `${story}\n\n## Input\n\n${LIST}`, extension: '.md' };
  expect(inferShape(material(['3|4 2 9'], { statement })).unread).toHaveLength(count);
});

test('that nobody is his own friend is not met by a permutation', () => {
  const text = `The first line contains $n$ ($2 \\le n \\le 9$). The second line contains $n$ distinct integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le n$)`;
  expect(
    shapeOf(`${text}. It is guaranteed that no pupil is a friend of himself.`, ['3|2 3 1']).unread,
  ).toHaveLength(1);
  expect(shapeOf(`${text} — the permutation itself.`, ['3|2 3 1']).unread).toEqual([]);
});

test.for([
  [
    'The line contains a name $s$ of lowercase English letters, with some curly signs among them.',
    ['ab{c}', '}ca{{', 'b'],
    's is made of a-z{}',
  ],
  ['The line contains a name $s$ of large and small Latin letters.', ['Ivan', 'Anna'], 's is made of A-Za-z'],
])('a word has the whole of an alphabet that is named: %s', ([text, inputs, range]) => {
  expect(shapeOf(text, inputs).ranges).toContain(range);
});

test('a letter that each sample has once by chance is not taken for a mark', () => {
  const text = `The first line contains $n$ and $m$ ($1 \\le n, m \\le 9$). Each of the next $n$ lines contains a string
of length $m$, consisting of lowercase letters and \`S\`.`;
  expect(shapeOf(text, ['2 2|ab|cS', '2 2|SS|ba']).rules).toEqual([]);
});

test.for([
  [
    'brackets are not nested',
    'The line contains a string $s$ ($1 \\le |s| \\le 30$), consisting of `a`, `(` and `)`.',
    ['a(aa)a(a)', '(a)()a'],
    ([[word]]) => /^(?:a|\(a*\))*$/.test(word),
  ],
  [
    'the number that starts a row has only the values that it has in them',
    'The first line contains $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines contains three integers $k$, $x$ and $y$ ($1 \\le k, x, y \\le 900$).',
    ['5|1 1 5|1 5 11|2 1 2|1 2 9|2 1 2'],
    ([, ...rows]) => rows.every(([kind]) => kind === '1' || kind === '2'),
  ],
])(
  'while a promise is not understood, the careful inputs follow the samples: %s',
  ([, text, inputs, holds]) => {
    const [set] = problemOf(
      'p',
      shapeOf(`${text} It is guaranteed that the input is sensible.`, inputs),
    ).sets;
    const breaches = (each) =>
      Array.from({ length: 30 }, (_, seed) => fileOf(each, seed, { size: 9 }, 100).toString().trim()).filter(
        (input) => !holds(input.split('\n').map((line) => line.split(' '))),
      );
    expect(breaches(set.careful)).toEqual([]);
    expect(breaches(set)).not.toEqual([]);
  },
);
