const problem = (body) => `import { defineProblem } from 'jamjudge';
export default defineProblem({ name: 'formats', ${body} });`;

/** Problems in the formats that are not Code Jam's. */
export const FORMATS = {
  shared: problem(`format: { labels: false },
    sets: { all: { cases: 20, bounds: {} } },
    shape: (shape) => shape.int('base', 1, 100).int('T', 1, 20).eachCase().int('x', 1, 60, { total: 200 }),
    reference: ({ base, x }) => base + x,
    solvers: { right: ({ base, x }) => x + base, wrong: ({ base, x }) => (x === 7 ? 0 : base + x) }`),
  single: problem(`format: { count: false, labels: false },
    sets: { all: { bounds: {} } },
    shape: (shape) => shape.int('n', 2, 4),
    reference: ({ n }) => (n + '\\n').repeat(n),
    solvers: { wrong: ({ n }) => (n + '\\n').repeat(Math.min(n, 3)) + (n > 3 ? 0 : '') }`),
};

/** A program for the first of them. */
export const programFor = (
  answer,
) => `const [base, , ...xs] = String(require('fs').readFileSync(0)).trim().split(/\\s+/).map(Number);
for (const x of xs) console.log(${answer});`;
