// Problems that between them use every kind of field and every file format. Each has a right program in C, and
// bugs as changes to it: a name, the text before and after, the verdict, and the number of tokens in the
// smallest failing input that is known.

const C = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define EACH(i, from, to) for (int i = from; i <= to; i++)
typedef long long wide;
wide next(void) { wide value; scanf("%lld", &value); return value; }
/* Stands for a step of work. It goes by the clock, so that a slow program is as slow on any machine. */
void work(double steps) { for (clock_t until = clock() + steps * 1e-9 * CLOCKS_PER_SEC; clock() < until;); }
`;

const problem = (definition, source, bugs) => ({
  definition: `import { defineProblem } from 'jamjudge';
export default defineProblem({ name: 'own', timeLimitMs: 1000, sets: { all: { cases: 100, bounds: {} } }, ${definition} });`,
  source: C + source,
  bugs,
});

export const PROBLEMS = {
  'the diameter of a weighted tree, with no T and no labels': problem(
    `format: { count: false, labels: false },
    shape: (s) => s.int('n', 1, 50_000).tree('edges', ({ n }) => n, { edge: (edge) => edge.int('w', 1, 1e9) }),
    reference: ({ n, edges }) => {
      const next = Array.from({ length: n + 1 }, () => []);
      for (const { u, v, w } of edges) next[u].push([v, w]), next[v].push([u, w]);
      const farthest = (from) => {
        const reached = [[from, 0, 0]];
        for (const [at, far, parent] of reached) for (const [to, w] of next[at]) if (to !== parent) reached.push([to, far + w, at]);
        return reached.reduce((best, each) => (each[1] > best[1] ? each : best));
      };
      return farthest(farthest(1)[0])[1];
    }`,
    `int head[50001], link[100002], to[100002], degree[50001], edges, deepest; wide weight[100002], best;
    void add(int u, int v, wide w) { to[++edges] = v; weight[edges] = w; link[edges] = head[u]; head[u] = edges; degree[u]++; }
    wide down(int at, int parent, int depth) {
      wide first = 0, second = 0;
      if (depth > deepest) deepest = depth;
      for (int e = head[at]; e; e = link[e]) if (to[e] != parent) {
        wide far = down(to[e], at, depth + 1) + weight[e];
        if (far > first) { second = first; first = far; } else if (far > second) second = far;
      }
      if (first + second > best) best = first + second;
      return first;
    }
    int main(void) {
      int n = next(), widest = 0;
      EACH(i, 2, n) { int u = next(), v = next(); wide w = next(); add(u, v, w); add(v, u, w); }
      down(1, 0, 0);
      EACH(i, 1, n) if (degree[i] > widest) widest = degree[i];
      printf("%lld\\n", best);
    }`,
    [
      ['only paths through the root', 'if (first + second > best)', 'if (at == 1)', 'WA', 10],
      ['the second branch is forgotten', 'second = first; ', '', 'WA', 7],
      ['a length of 32 bits', 'wide far', 'int far', 'WA', 10],
      ['too slow only on a path', 'printf', 'work(4.0 * deepest * deepest); printf', 'TLE', 47_000],
      ['too slow only on a star', 'printf', 'work(4.0 * widest * widest); printf', 'TLE', 47_000],
    ],
  ),
  'the height of a parent array, with a limit on the sum of n': problem(
    `format: { labels: false },
    shape: (s) => s.int('n', 2, 100_000, { total: 100_000 }).line().parents('parents', ({ n }) => n),
    reference: ({ parents }) => {
      const depth = [0, 0];
      for (const parent of parents) depth.push(depth[parent] + 1);
      return depth.reduce((a, b) => Math.max(a, b));
    }`,
    `int depth[100001], height;
    int main(void) {
      for (int cases = next(); cases--;) {
        int n = next(); height = 0;
        EACH(i, 2, n) { depth[i] = depth[next()] + 1; if (depth[i] > height) height = depth[i]; }
        printf("%d\\n", height);
      }
    }`,
    [
      ['the height is carried over', ' height = 0;', '', 'WA', 6],
      ['the last node is taken for the deepest', '"%d\\n", height', '"%d\\n", depth[n]', 'WA', 5],
      [
        'too slow only when one case takes the whole sum',
        'printf',
        'work(n > 90000 ? 9e9 : 0); printf',
        'TLE',
        90_002,
      ],
    ],
  ),
  'the components of a simple graph': problem(
    `shape: (s) => s.int('n', 1, 300).int('m', 0, 1000).graph('edges', ({ n }) => n, ({ m }) => m),
    reference: ({ n, edges }) => {
      let colours = Array.from({ length: n }, (_, node) => node);
      for (const { u, v } of edges) colours = colours.map((colour) => (colour === colours[u - 1] ? colours[v - 1] : colour));
      return new Set(colours).size;
    }`,
    `int boss[301];
    int root(int at) { return boss[at] == at ? at : root(boss[at]); }
    int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        int n = next(), m = next(), parts = n;
        EACH(i, 1, n) boss[i] = i;
        while (m--) { int u = next(), v = next(); if (root(u) != root(v)) { boss[root(u)] = root(v); parts--; } }
        printf("Case #%d: %d\\n", number, parts);
      }
    }`,
    [
      ['a cycle joins two parts', 'if (root(u) != root(v))', '', 'WA', 9],
      ['a node is linked in place of its root', 'boss[root(u)] =', 'boss[u] =', 'WA', 9],
      [
        'a count of 8 bits',
        '"Case #%d: %d\\n", number, parts',
        '"Case #%d: %d\\n", number, parts & 255',
        'WA',
        3,
      ],
    ],
  ),
  'the longest path of a connected acyclic graph': problem(
    `shape: (s) => s.int('n', 2, 60).int('m', 1, 300)
      .graph('edges', ({ n }) => n, ({ m }) => m, { directed: true, acyclic: true, connected: true }),
    reference: ({ n, edges }) => {
      const known = [];
      const from = (at) => (known[at] ??= Math.max(0, ...edges.filter(({ u }) => u === at).map(({ v }) => from(v) + 1)));
      return Math.max(...edges.map(({ u }) => from(u)));
    }`,
    `int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        int n = next(), m = next(), u[301], v[301], far[61] = {0}, best = 0;
        EACH(i, 1, m) { u[i] = next(); v[i] = next(); }
        EACH(round, 1, n) EACH(i, 1, m) if (far[u[i]] + 1 > far[v[i]]) far[v[i]] = far[u[i]] + 1;
        EACH(i, 1, n) if (far[i] > best) best = far[i];
        printf("Case #%d: %d\\n", number, best);
      }
    }`,
    [
      ['the edges are taken to be in order', 'EACH(round, 1, n)', '', 'WA', 7],
      ['the last node is taken for the end', 'number, best', 'number, far[n]', 'WA', 5],
    ],
  ),
  'the cycles of a permutation, of which two may be large': problem(
    `shape: (s) => s.int('n', 1, 5000, { large: { above: 50, cases: 2 } }).line().permutation('p', ({ n }) => n),
    reference: ({ p }) => p.filter((_, first) => { for (let at = p[first] - 1; ; at = p[at] - 1) if (at <= first) return at === first; }).length`,
    `int p[5001]; char seen[5001];
    int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        int n = next(), cycles = 0;
        EACH(i, 1, n) { p[i] = next(); seen[i] = 0; }
        EACH(i, 1, n) if (!seen[i]) { cycles++; for (int at = i; !seen[at]; at = p[at]) seen[at] = 1; }
        printf("Case #%d: %d\\n", number, cycles);
      }
    }`,
    [
      [
        'only swaps are followed',
        'for (int at = i; !seen[at]; at = p[at]) seen[at] = 1;',
        'seen[p[i]] = 1;',
        'WA',
        5,
      ],
      ['a crash on a large case', 'cycles = 0;', 'cycles = 0; if (n > 100) abort();', 'RE', 103],
    ],
  ),
  'sums over ranges of an array that all cases share': problem(
    `shape: (s) => s.int('n', 1, 200).line().list('a', ({ n }) => n, (item) => item.int(-1e9, 1e9))
      .eachCase().int('l', 1, ({ n }) => n).int('r', ({ l }) => l, ({ n }) => n),
    reference: ({ a, l, r }) => a.slice(l - 1, r).reduce((x, y) => x + y)`,
    `wide sums[201];
    int main(void) {
      int cases = next(), n = next();
      EACH(i, 1, n) sums[i] = sums[i - 1] + next();
      EACH(number, 1, cases) { int l = next(), r = next(); printf("Case #%d: %lld\\n", number, sums[r] - sums[l - 1]); }
    }`,
    [
      ['the left end is left out', 'sums[l - 1]', 'sums[l]', 'WA', 5],
      ['sums of 32 bits', 'sums[i - 1] + next()', '(int)(sums[i - 1] + next())', 'WA', 7],
    ],
  ),
  'a counter with orders of several kinds': problem(
    `shape: (s) => s.int('q', 1, 100).variants('orders', ({ q }) => q, {
      ADD: (row) => row.int('x', 1, 1000), HALVE: (row) => row, SET: (row) => row.int('x', 0, 1000) }),
    reference: ({ orders }) => orders.reduce((sum, { kind, x }) => (kind === 'ADD' ? sum + x : kind === 'SET' ? x : sum >> 1), 0)`,
    `int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        int sum = 0; char kind[9];
        for (int q = next(); q--;) {
          scanf("%s", kind);
          if (kind[0] == 'H') sum /= 2; else { int x = next(); sum = kind[0] == 'A' ? sum + x : x; }
        }
        printf("Case #%d: %d\\n", number, sum);
      }
    }`,
    [
      ['halving rounds up', 'sum /= 2', 'sum = (sum + 1) / 2', 'WA', 5],
      ['setting to zero is passed over', "kind[0] == 'A' ?", "kind[0] == 'A' || !x ?", 'WA', 6],
    ],
  ),
  'the cells that can be reached from the one start of a grid': problem(
    `shape: (s) => s.int('r', 1, 30).int('c', 1, 30).grid('map', ({ r }) => r, ({ c }) => c, '.#S', { counts: { S: 1 } }),
    reference: ({ c, map }) => {
      const cells = [...map.join('#')];
      const fill = (at) => ('.S'.includes(cells[at]) ? ((cells[at] = '#'), [1, -1, c + 1, -c - 1].reduce((sum, step) => sum + fill(at + step), 1)) : 0);
      return fill(cells.indexOf('S'));
    }`,
    `char map[33][33];
    int fill(int y, int x) {
      if (map[y][x] != '.' && map[y][x] != 'S') return 0;
      map[y][x] = '#';
      return 1 + fill(y + 1, x) + fill(y - 1, x) + fill(y, x + 1) + fill(y, x - 1);
    }
    int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        int r = next(), c = next(), count = 0;
        memset(map, 0, sizeof map);
        EACH(y, 1, r) scanf("%s", map[y] + 1);
        EACH(y, 1, r) EACH(x, 1, c) if (map[y][x] == 'S') count = fill(y, x);
        printf("Case #%d: %d\\n", number, count);
      }
    }`,
    [
      ['it never goes up', ' + fill(y - 1, x)', '', 'WA', 5],
      ['rows and columns are swapped', 'EACH(x, 1, c)', 'EACH(x, 1, r)', 'WA', 4],
    ],
  ),
  'a line of text, then shares that add up to 100, after their count': problem(
    `shape: (s) => s.text('title', 1, 40).line().countedList('shares', 1, 10, (item) => item.int(0, 100), { sum: 100 }),
    reference: ({ title, shares }) => [title.split(' ').filter(Boolean).length, shares.indexOf(Math.max(...shares))]`,
    `int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        char title[50]; int words = 0, most = -1, place = 0;
        scanf(" %[^\\n]", title);
        for (char *word = strtok(title, " "); word; word = strtok(0, " ")) words++;
        int n = next();
        EACH(i, 0, n - 1) { int share = next(); if (share > most) { most = share; place = i; } }
        printf("Case #%d: %d %d\\n", number, words, place);
      }
    }`,
    [
      ['a tie goes to the last', 'share > most', 'share >= most', 'WA', 5],
      ['at most two words', 'number, words,', 'number, words > 2 ? 2 : words,', 'WA', 6],
    ],
  ),
  'a triangle of numbers, then distinct points': problem(
    `shape: (s) => s.int('n', 1, 20).rows('triangle', ({ n }) => n, (row) => row.list('values', ({ i }) => i, (item) => item.int(-9, 9)), { index: 'i' })
      .rows('points', 2, (row) => row.int('x', 0, 1000).int('y', 0, 1000), { distinct: true }),
    reference: ({ triangle, points: [a, b] }) => [
      triangle.map(({ values }) => values).reduceRight((below, row) => row.map((value, at) => value + Math.max(below[at], below[at + 1])))[0],
      Math.floor(1000 / (Math.abs(a.x - b.x) + Math.abs(a.y - b.y))),
    ]`,
    `int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        int n = next(), t[22][22];
        EACH(i, 1, n) EACH(j, 1, i) t[i][j] = next();
        for (int i = n - 1; i; i--) EACH(j, 1, i) t[i][j] += t[i + 1][j + (t[i + 1][j + 1] > t[i + 1][j])];
        int x = next(), y = next(); x -= next(); y -= next();
        printf("Case #%d: %d %d\\n", number, t[1][1], 1000 / (abs(x) + abs(y)));
      }
    }`,
    [
      ['it always goes left', '(t[i + 1][j + 1] > t[i + 1][j])', '0', 'WA', 9],
      [
        'a division by zero on a diagonal',
        '1000 / (abs(x) + abs(y))',
        '1000 / (x + y ? abs(x) + abs(y) : x + y)',
        'WA|RE',
        7,
      ],
    ],
  ),
  'the depth of balanced brackets, which a function makes': problem(
    `shape: (s) => s.word('brackets', 2, 200, '()'),
    generate: (random, size) => {
      let [brackets, open] = ['', 0];
      for (let left = random.int(1, Math.max(1, Math.min(100, size >> 1))); left + open > 0; ) {
        const opens = left > 0 && (open === 0 || random.chance(0.5));
        [brackets, open, left] = opens ? [brackets + '(', open + 1, left - 1] : [brackets + ')', open - 1, left];
      }
      return { brackets };
    },
    reference: ({ brackets }) => {
      let depth = 0;
      for (; brackets; depth++) brackets = brackets.replaceAll('()', '');
      return depth;
    }`,
    `int main(void) {
      int cases = next();
      EACH(number, 1, cases) {
        char text[201]; int open = 0, depth = 0;
        scanf("%s", text);
        for (char *at = text; *at; at++) { open += *at == '(' ? 1 : -1; if (open > depth) depth = open; }
        printf("Case #%d: %d\\n", number, depth);
      }
    }`,
    [
      [
        'only the first group is read',
        'depth = open; }',
        'depth = open; if (!open) break; }',
        'WA',
        /^1\n\(\)\(\(\)\)\n$/,
      ],
      [
        'a stack of five',
        'depth = open; }',
        'depth = open; if (open > 5) abort(); }',
        'RE',
        /^1\n\({6}\){6}\n$/,
      ],
    ],
  ),
};
