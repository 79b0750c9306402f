// Every command must give a solution the same verdict, whether it is a module or a program.
import { describe, expect, test } from 'vitest';
import { inProcess, inProcessJson } from './support/cli.ts';
import { folderWith } from './support/folder.ts';
import { onlyIfThorough } from './support/needs.ts';

const definition = (more) => `import { defineProblem } from 'jamjudge';
export default defineProblem({
  name: 'sums',
  sets: { all: { cases: 3, bounds: {} } },
  shape: (shape) => shape.int('a', 1, 9).int('b', 1, 9),
  reference: ({ a, b }) => a + b,
  ${more}
});`;

const inPackage = (settings, files = {}) => ({
  'sums/problem.ts': definition("package: './package',"),
  'sums/package/problem.yaml': settings,
  'sums/package/.timelimit': '10',
  'sums/package/data/secret/1.in': '2\n1 2\n3 4\n',
  'sums/package/data/secret/1.ans': 'Case #1: 3\nCase #2: 7\n',
  ...files,
});

const EITHER_SIGN = `const { readFileSync } = require('fs');
const words = (file) => readFileSync(file, 'utf8').replaceAll('-', '').trim().split(/\\s+/).join(' ');
process.exit(words(0) === words(process.argv[3]) ? 42 : 43);`;

// The files, an answer that only this way of checking accepts, and one that it rejects.
const PROBLEMS = {
  plain: [{ 'sums/problem.ts': definition('') }, 'a + b', 'a + b + 1e-7'],
  "a package's tolerance": [
    inPackage('validator_flags: float_tolerance 1e-6'),
    'a + b + 1e-7',
    'a + b + 1e-3',
  ],
  "a package's checker": [
    inPackage('validation: custom', { 'sums/package/output_validators/check.js': EITHER_SIGN }),
    '-a - b',
    'a + b + 1',
  ],
  'its own tolerance': [
    { 'sums/problem.ts': definition('tolerance: 1e-6,') },
    'a + b + 1e-7',
    'a + b + 1e-3',
  ],
  'its own checker': [
    {
      'sums/problem.ts': definition('check: (_, actual, expected) => Math.abs(actual) === Number(expected),'),
    },
    '-a - b',
    'a + b + 1',
  ],
};

// The program has a default export too, which must not make it a module.
const solutions = (name, answer) => ({
  [`${name}-module.ts`]: `export default ({ a, b }) => ${answer};`,
  [`${name}-program.cjs`]: `module.exports = (a, b) => ${answer};
const [count, ...values] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
for (let i = 0; i < count; i++) console.log(\`Case #\${i + 1}: \${module.exports(values[2 * i], values[2 * i + 1])}\`);`,
});

const FILES = ['right-module.ts', 'right-program.cjs', 'wrong-module.ts', 'wrong-program.cjs'];
const each = (flag) => FILES.map((file) => `${flag} ${file}`).join(' ');

const COMMANDS = {
  run: async (call) => (await call(`run sums --cases 7 ${each('--solver')}`)).results,
  judge: async (call) => (await call(`judge sums ${FILES.join(' ')}`)).results,
  bench: async (call) => (await call(`bench sums --samples 6 ${each('--solver')}`)).results,
  async diff(call) {
    await call('gen sums --out data');
    const results = [];
    for (const { output } of (await call(`run sums --out outputs ${each('--solver')}`)).results)
      results.push((await call(`diff data.ans ${output} --problem sums --input data.in`)).result);
    return results;
  },
  async stress(call) {
    const results = [];
    for (const file of FILES)
      results.push((await call(`stress sums ${file} --budget 1ms --shrink-budget 1ms`)).result);
    return results;
  },
  async compare(call) {
    const first = (await call(`compare sums ${FILES[0]} ${FILES[3]}`)).result;
    const second = (await call(`compare sums ${FILES[1]} ${FILES[2]}`)).result;
    return [first.baseline, second.baseline, second.candidate, first.candidate];
  },
};

describe.each(Object.entries(PROBLEMS))('%s', (name, [files, right, wrong]) => {
  test.for(Object.entries(COMMANDS))(
    '%s accepts the right ones and rejects the wrong',
    async ([, run], context) => {
      if (name.startsWith('its own')) onlyIfThorough(context);
      const cwd = folderWith({ ...files, ...solutions('right', right), ...solutions('wrong', wrong) });
      const results = await run((line) => inProcessJson(line.split(' '), { cwd }));
      expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'WA', 'WA']);
    },
  );
});

const SNAPPER = "({ n, k }) => ((k + 1) % 2 ** n === 0 ? 'ON' : 'OFF')";

test('a CommonJS module is a solver too', async () => {
  const cwd = folderWith({ 'mine.cjs': `module.exports = ${SNAPPER};` });
  expect((await inProcessJson('judge snapper mine.cjs'.split(' '), { cwd })).result.verdict).toBe('AC');
});

test("a judged module cannot borrow the problem's reference or read its answers", async () => {
  const cwd = folderWith({
    ...inPackage(''),
    'borrows.ts': "import problem from './sums/problem.ts';\nexport default problem.reference;",
    'reads.ts':
      "import text from './sums/package/data/secret/1.ans' with { type: 'text' };\nexport default () => text;",
  });
  const { results } = await inProcessJson('judge sums borrows.ts reads.ts'.split(' '), { cwd });
  expect(results.map(({ verdict, message }) => [verdict, message])).toEqual([
    ['CE', 'borrows.ts: a submission may not import sums/problem.ts'],
    ['CE', 'reads.ts: a submission may not import sums/package/data/secret/1.ans'],
  ]);
});

test('run gives a program files of at most T cases, and names the case at which it fails', async () => {
  const program = (more) =>
    solutions('mine', 'a + b')['mine-program.cjs'].replace(
      'for (let',
      `if (count > 3) process.exit(9); ${more} for (let`,
    );
  const cwd = folderWith({
    'sums/problem.ts': definition(''),
    'data.in': `8\n${'1 1\n'.repeat(6)}1 1\n5 5\n`,
    'right.cjs': program(''),
    'wrong.cjs': program('values[values.indexOf(5)] = 0;'),
    'crash.cjs': program('if (values.includes(5)) process.exit(4);'),
    'broken.cjs': 'console.log(process.stdin',
  });
  const line =
    'run sums --input data.in --solver right.cjs --solver wrong.cjs --solver crash.cjs --solver broken.cjs';
  expect((await inProcessJson(line.split(' '), { cwd })).results).toMatchObject([
    { verdict: 'AC', cases: 8 },
    { verdict: 'WA', wrongCases: 1, mismatches: [{ case: 8, input: '5 5', expected: '10', actual: '5' }] },
    { verdict: 'RE', failedCase: 8, message: 'case 8: exit code 4' },
    { verdict: expect.stringMatching(/CE|RE/), failedCase: 1 },
  ]);
});

test('on a folder of tests a module is judged by the inferred shape, and with no shape it is refused', async () => {
  const cwd = folderWith({
    'tests/1.in': '3\n1 2\n30 4\n5 61\n',
    'tests/1.ans': 'Case #1: 3\nCase #2: 34\nCase #3: 66\n',
    'sum.mjs': 'export default (values) => Object.values(values).reduce((a, b) => a + b);',
    'gen.mjs': 'console.log(1);',
  });
  expect((await inProcessJson('judge tests sum.mjs'.split(' '), { cwd })).result.verdict).toBe('AC');
  expect(
    await inProcess('stress gen.mjs --generator gen.mjs --reference sum.mjs'.split(' '), { cwd }),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('sum.mjs: a solver module needs the shape of a case'),
  });
});
