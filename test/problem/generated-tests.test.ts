// Packages whose tests are calls of generators. Every problem here is to double a number.
import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { digest } from '../../src/files/digest.ts';
import { describeProblem } from '../../src/inspect/describe.ts';
import { maxScoreOf } from '../../src/judge/scoring.ts';
import { loadTests } from '../../src/problem/load-tests.ts';
import { resolveProblem, withTests } from '../../src/problem/resolve.ts';
import { contestSets, testsOf } from '../../src/problem/resolved-problem.ts';
import { readTestData } from '../../src/problem/test-data.ts';
import { checkerJs, pair, under } from '../judge/support.ts';
import { inProcess, inProcessJson } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { fuzz } from '../support/fuzz.ts';
import { needsLanguage } from '../support/needs.ts';

const solution = (body) => `const n = +require('fs').readFileSync(0, 'utf8'); console.log(${body});`;
const DOUBLE = solution('2 * n');
const SMALL_ONLY = solution('n < 10 ? 2 * n : 0');
const ECHO = 'console.log(process.argv[2])';
const SAME = 'exit(read(args[1]) === read(args[2]) ? 0 : 1)';

const resolved = (files) => resolveProblem(folderWith(files));
const scoresOf = ({ results }) =>
  results.map(({ verdict, score, maxScore }) => `${verdict} ${score}/${maxScore}`);
const worthOf = ({ root }) => contestSets(root).map((set) => `${set.name} ${maxScoreOf(set)}`);

const bapctools = (yaml, files = {}) => ({
  'problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 9}',
  'generators/generators.yaml': yaml,
  'generators/echo.js': ECHO,
  'submissions/accepted/double.js': DOUBLE,
  ...files,
});

describe('a test that is made', () => {
  const ONE_CALL = 'data: {secret: {data: {a: echo.js 4}}}';
  const contents = async (folder, onProgress) => {
    const [{ input, answer }] = testsOf((await withTests(await resolveProblem(folder), { onProgress })).root);
    return `${readTestData(input)}${readTestData(answer)}`;
  };

  test('is kept outside the package, and made again when one of its programs changes', async () => {
    const folder = folderWith(bapctools(ONE_CALL, { 'generators/echo.js': `${ECHO} // ${Math.random()}` }));
    const before = readdirSync(folder, { recursive: true });
    const tasks = [];
    expect(await contents(folder, ({ task }) => tasks.push(task))).toBe('4\n8\n');
    expect(tasks.at(-1)).toBe('making secret/a');
    expect(await contents(folder, () => expect.unreachable())).toBe('4\n8\n');
    writeFileSync(`${folder}/submissions/accepted/double.js`, solution('3 * n'));
    expect(await contents(folder)).toBe('4\n12\n');
    writeFileSync(`${folder}/generators/echo.js`, 'console.log(process.argv[2] - 1)');
    expect(await contents(folder)).toBe('3\n9\n');
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  });

  test('has the answer to its own input, though the generator prints another each time', async () => {
    const random = {
      'generators/echo.js': `console.log(Math.floor(Math.random() * 1e9)) // ${Math.random()}`,
    };
    const folder = folderWith(bapctools('data: {secret: {data: {a: echo.js, b: echo.js}}}', random));
    const made = async () => testsOf((await withTests(await resolveProblem(folder))).root);
    const isPair = ({ input, answer }) => 2 * Number(readTestData(input)) === Number(readTestData(answer));
    const tests = (await Promise.all([made(), made()])).flat();
    expect(tests.map(isPair)).toEqual([true, true, true, true]);
    for (const damaged of [tests[0].input, tests[0].answer]) {
      truncateSync(damaged.paths[0], 1);
      expect((await made()).map(isPair)).toEqual([true, true]);
    }
  });

  test('is not tried once its generator has run out of time on another', async () => {
    const runs = [];
    const sandbox = {
      slots: 1,
      build: async () => ({ ok: true, program: sandbox }),
      async run(_, { args }) {
        runs.push(...args);
        return { ending: { kind: 'limit', limit: 'cpu' }, stderr: '' };
      },
    };
    const problem = await resolved(bapctools('data: {secret: {data: {a: echo.js slow, b: echo.js slower}}}'));
    const [, last] = testsOf((await withTests(problem, { sandbox })).root);
    expect([runs, last.missing]).toEqual([
      ['slow'],
      expect.stringContaining('after the generator `echo.js slow`'),
    ]);
  });

  test.for([
    ['generators/echo.js', 'the generator `echo.js 4` ended with exit code 7'],
    ['submissions/accepted/double.js', 'double.js`, given the input of `echo.js 4`, ended with exit code 7'],
  ])('is JE, with the command, when %s fails', async ([name, message]) => {
    const cwd = folderWith({
      ...under('p', bapctools(ONE_CALL, { [name]: 'process.exit(7)' })),
      'a.js': DOUBLE,
    });
    const { code, result } = await inProcessJson(['judge', 'p', 'a.js'], { cwd });
    expect([code, result.verdict, result.message]).toEqual([3, 'JE', expect.stringContaining(message)]);
    const drawn = await inProcess(['gen', 'p', '--out', 'drawn'], { cwd });
    expect([drawn.code, drawn.stderr]).toEqual([3, expect.stringContaining(message)]);
  });
});

describe('BAPCtools', () => {
  test('names, numbers and seeds tests as it does', async () => {
    const yaml = `random_salt: s
data:
  secret:
    include: [sample]
    data:
      - few: {generate: 'echo.js {seed} "a b" {count}', count: 2}
      - '': {copy: kept}
  sample:
    data:
      - tiny: {in: 1, ans: 2}`;
    const { root, generatorCalls } = await resolved(bapctools(yaml, { 'generators/kept.in': '5\n' }));
    const names = ['sample/1-tiny', 'secret/1-tiny', 'secret/2-few-1', 'secret/3-few-2', 'secret/4'];
    expect(testsOf(root).map(({ name }) => name)).toEqual(names);
    // The seeds are what BAPCtools' rule gives in Python.
    expect(generatorCalls).toMatchObject([
      { args: ['1886562358', 'a b', '1'], seededArgs: ['{seed}', 'a b', '1'] },
      { args: ['2127188899', 'a b', '2'] },
    ]);
  });

  test('takes the files that a generator writes, and tries the next seed after a failure', async () => {
    const writer = `const fs = require('fs'); if (process.argv[2] % 2 === 0) process.exit(1);
fs.writeFileSync('testcase.in', '1'); fs.writeFileSync('testcase.ans', 'its own');`;
    const yaml = 'retries: 2\ndata: {secret: {data: [{a: {generate: "w.js {seed}", count: 3}}]}}';
    const { root } = await withTests(await resolved(bapctools(yaml, { 'generators/w.js': writer })));
    expect(testsOf(root).map(({ answer }) => `${readTestData(answer)}`)).toEqual(Array(3).fill('its own\n'));
  });

  test('makes only the tests that data/ lacks, however another version numbered those that it has', async () => {
    const yaml =
      'data: {secret: {data: [{few: {generate: echo.js 4, count: 2}}, {new: echo.js 5}, {kept: }]}}';
    const stems = ['01-few', '02-few', 'by-hand', 'also-by-hand'];
    const held = Object.assign({}, ...stems.map((stem) => pair(`data/secret/${stem}`, '1\n', '2\n')));
    const tests = testsOf((await resolved(bapctools(yaml, held))).root);
    const stateOf = ({ name, recipe, missing }) =>
      `${name.slice(7)} ${missing ?? (recipe ? 'made' : 'held')}`;
    expect(tests.map(stateOf)).toEqual([
      '01-few held',
      '02-few held',
      '3-new made',
      '4-kept missing data: data/secret/4-kept.in',
      'also-by-hand held',
      'by-hand held',
    ]);
  });

  test("keeps the answer that an interactive test's generator writes, and else gives it an empty one", async () => {
    const files = bapctools('data: {secret: {data: {a: w.js, b: echo.js 4}}}', {
      'problem.yaml': 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 9}',
      'output_validator/talk.js': '',
      'generators/w.js': `console.log(1); require('fs').writeFileSync('testcase.ans', 'hidden');`,
    });
    const { root } = await withTests(await resolved(files));
    expect(testsOf(root).map(({ answer }) => `${readTestData(answer)}`)).toEqual(['hidden\n', '']);
  });

  test('takes its answers from the model solution, where it names no other', async () => {
    const files = bapctools('data: {secret: {data: {a: echo.js 4}}}', {
      'submissions/accepted/model.js': DOUBLE,
      'submissions/submissions.yaml': 'accepted/model.js: {model_solution: true}',
    });
    expect(testsOf((await resolved(files)).root)[0].recipe.solution.name).toBe(
      'submissions/accepted/model.js',
    );
  });
});

const polygon = (change = (text) => text) => ({
  'problem.xml': change(`<problem><names><name language="english" value="Twice"/></names>
<judging input-file="" output-file="" run-count="1"><testset name="tests">
<time-limit>9000</time-limit><memory-limit>536870912</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true" group="0"/>
<test cmd="gen 3" group="a" points="10"/><test cmd="gen 30" group="a" points="20"/>
<test cmd="gen 4" group="b" points="70"/></tests>
<groups><group name="a" points-policy="each-test"/>
<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
</groups></testset></judging>
<files><executables><executable><source path="files/gen.js"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.js"/></checker>
<validators><validator><source path="files/val.js"/></validator></validators><solutions>
<solution tag="wrong-answer"><source path="solutions/small.js"/></solution>
<solution tag="main"><source path="solutions/main.js"/></solution></solutions></assets></problem>`),
  'tests/01': '1\r\n',
  'files/gen.js': ECHO,
  'files/check.js': checkerJs(SAME),
  'files/val.js': checkerJs(`exit(args.join(' ') === '--testset tests --group a' && read(0) > 9 ? 3 : 0)`),
  'solutions/main.js': DOUBLE,
  'solutions/small.js': SMALL_ONLY,
});

const replacing = (old, text) => polygon((xml) => xml.replace(old, text));

describe('Polygon', () => {
  test('scores groups with their dependencies, and holds solutions to their tags', async () => {
    const cwd = folderWith(under('p', polygon()));
    const report = await inProcessJson(['judge', 'p'], { cwd });
    expect([report.code, scoresOf(report)]).toEqual([0, ['AC 100/100', 'WA 10/100']]);
    const { result } = await inProcessJson(['inspect', 'p', '--verify'], { cwd });
    expect(result.faults).toEqual([expect.stringContaining('secret/a/03: its input is rejected')]);
  });

  test('is sound though an answer is only a line end', async () => {
    const files = { ...replacing(/<validators>.*<\/validators>/, ''), 'solutions/main.js': 'console.log()' };
    const { result } = await inProcessJson(['inspect', 'p', '--verify'], {
      cwd: folderWith(under('p', files)),
    });
    expect(result.faults).toEqual([]);
  });

  test("lets an extra tag take the place of a solution's own in one group", async () => {
    const tagged = (tag, extra) =>
      `<solution tag="${tag}"><source path="solutions/small.js"/><extra-tags><extra-tag ${extra}/></extra-tags></solution>`;
    const solutions = [
      tagged('accepted', 'group="a" tag="wrong-answer"'),
      tagged('accepted', 'group="b" tag="wrong-answer"'),
      tagged('lucky', 'group="a" tag="accepted"'),
    ];
    const files = replacing(/<solution tag="wrong-answer">.*/, solutions.join(''));
    const { results, skipped, warnings } = await inProcessJson(['judge', folderWith(files)]);
    expect(results.map(({ asExpected }) => asExpected)).toEqual([true, true, false]);
    expect(skipped).toHaveLength(1);
    expect(warnings).toContainEqual(
      expect.stringContaining('problem.xml:14: the tag lucky is not supported'),
    );
  });

  test('builds C++ as its Windows compiler would', async () => {
    const files = {
      ...replacing('solutions/main.js"', 'solutions/main.cpp" type="cpp.g++11"'),
      'solutions/main.cpp': 'printf("%I64d %5I64u I64d");',
    };
    const source = (await resolved(files)).jury[0].read();
    expect(`${Object.values(source.files)}`).toBe('printf("%lld %5llu I64d");');
    expect(source.flags).toContain('-std=gnu++11');
  });

  test('tells a checker the group only if it asks', async () => {
    const argsOf = async (files) => testsOf((await resolved(files)).root)[1].check.checker.args;
    expect(await argsOf(polygon())).toBeUndefined();
    const asking = { ...polygon(), 'files/check.js': 'checker.group()' };
    expect(await argsOf(asking)).toEqual(['--testset', 'tests', '--group', 'a']);
  });

  test('gets the answer of an interactive test from the interactor', async () => {
    const interactor = '<interactor><source path="files/talk.js"/></interactor>';
    const files = {
      ...polygon((text) => text.replace('<assets>', `<assets>${interactor}`)),
      'files/talk.js': checkerJs(`say(read(args[0]).trim()); write(args[1], hear())`),
      'solutions/main.js': checkerJs('say(2 * hear())'),
    };
    const { root } = await withTests(await resolved(files));
    expect(testsOf(root).map(({ answer }) => Number(readTestData(answer)))).toEqual([2, 6, 60, 8]);
  });
});

const cms = (more, files = {}) => ({
  'task.yaml': `name: twice\ntime_limit: 9\nmemory_limit: 512\n${more}`,
  'gen/GEN': '# ST: 0\n#COPY: gen/first.txt\n#ST: 40\n3 # small\n\n#ST: 60\n4\n30\n',
  'gen/first.txt': '1\n',
  'gen/generator.js': ECHO,
  'sol/solution.js': DOUBLE,
  ...files,
});

describe('CMS', () => {
  test('wants tokens on the same lines where there is no checker', async () => {
    const held = { 'task.yml': 'time_limit: 9', 'input/input0.txt': '1\n', 'output/output0.txt': '1 2\n3\n' };
    const outputs = { spaced: ' 1\t 2 \r\n3\n\n\n', joined: '1 2 3\n', lowered: '\n1 2\n3\n' };
    const cwd = folderWith({ ...under('p', held), ...outputs });
    const reasons = [];
    for (const name of Object.keys(outputs)) {
      const { result } = await inProcessJson(['judge', 'p', '--output', name], { cwd });
      reasons.push(result.mismatches[0]?.reason.split(': ')[1] ?? result.verdict);
    }
    expect(reasons).toEqual([
      'AC',
      'the number of tokens in line 1 is 3, not 2',
      'the number of tokens in line 1 is 0, not 2',
    ]);
  });

  test('gives a generator the files of the task that its arguments name', async () => {
    const reader = `console.log(require('fs').readFileSync(process.argv[2], 'utf8'))`;
    const inputFrom = async (text) => {
      const files = { 'gen/GEN': './testo/a.txt', 'gen/generator.js': reader, 'testo/a.txt': text };
      return `${readTestData(testsOf((await withTests(await resolved(cms('', files)))).root)[0].input)}`;
    };
    expect([await inputFrom('5'), await inputFrom('6')]).toEqual(['5\n', '6\n']);
  });

  test('scores the subtasks of GEN, for a program on the streams or on input.txt and output.txt', async () => {
    const onFiles = checkerJs(`write('output.txt', String(2 * read('input.txt')))`);
    const cwd = folderWith({ ...under('p', cms('')), 'a.js': onFiles, 'b.js': SMALL_ONLY });
    const report = await inProcessJson(['judge', 'p', 'a.js', 'b.js'], { cwd });
    expect(scoresOf(report)).toEqual(['AC 100/100', 'WA 40/100']);
  });

  test.for([
    ['GroupMin', '[[30, 1], [70, 3]]', ['secret/subtask1 30', 'secret/subtask2 70']],
    ['GroupMin', '[[5, "00[01]"], [7, ".*"]]', ['secret/subtask1 5', 'secret/subtask2 7']],
    ['Sum', '2.5', ['secret 10']],
  ])('takes %s %s from task.yaml', async ([type, parameters, worth]) => {
    const problem = await resolved(cms(`score_type: ${type}\nscore_type_parameters: ${parameters}`));
    expect(worthOf(problem)).toEqual(worth);
    expect(testsOf(problem.root)[0].limits).toEqual({ cpuMs: 9000, memoryBytes: 2 ** 29 });
  });
});

const libraryChecker = (more = '') => ({
  'common/twice.h': '#define TWICE(n) (2 * (n))\n',
  'info.toml': `timelimit = 9.0
[[tests]]\nname = "example.in"\nnumber = 1
[[tests]]\nname = "big.cpp"\nnumber = 2
[[solutions]]\nname = "small.js"\nexpect = "WA"\n${more}
[params]\nMOST = 9_007_199_254_740_993`,
  'gen/example_00.in': '1\n',
  'gen/big.cpp': `#include <stdio.h>\n#include "../params.h"
int main(int, char** argv) { printf("%lld\\n", MOST - (argv[1][0] - '0')); }`,
  'sol/correct.cpp': `#include <stdio.h>\n#include "twice.h"
int main() { long long n; scanf("%lld", &n); printf("%lld\\n", TWICE(n)); }`,
  'sol/small.js': SMALL_ONLY,
  'checker.cpp': `#include <stdio.h>
long long read(char* path) { long long n = 0; fscanf(fopen(path, "r"), "%lld", &n); return n; }
int main(int, char** argv) { return read(argv[2]) != read(argv[3]); }`,
  'verifier.cpp': 'int main() {}',
  'hash.json': JSON.stringify({ 'big_00.in': digest('9007199254740993\n'), 'big_01.out': digest('stale') }),
});

test("Library Checker's programs get their parameters and common headers, and hashes are verified", async (context) => {
  await needsLanguage(context, 'cpp');
  const cwd = folderWith(under('p', libraryChecker()));
  const report = await inProcessJson(['judge', 'p'], { cwd });
  expect([report.code, scoresOf(report)]).toEqual([0, ['AC 1/1', 'WA 0/1']]);
  const { result } = await inProcessJson(['inspect', 'p', '--verify'], { cwd });
  expect(result.faults).toEqual(['secret/big_01: its answer does not have the hash that the package states']);
  const args = ['judge', 'p', 'p/sol/correct.cpp', '--set', 'sample'];
  expect((await inProcessJson(args, { cwd })).result.verdict).toBe('AC');
});

test('two problems of Library Checker share the programs that take no parameters', async () => {
  const { 'common/twice.h': header, ...own } = libraryChecker();
  const other = { ...own, 'info.toml': `${own['info.toml']}\nLEAST = 1` };
  const top = folderWith({ 'common/twice.h': header, ...under('sums/a', own), ...under('trees/b', other) });
  const [a, b] = await Promise.all(
    ['sums/a', 'trees/b'].map(async (name) => testsOf((await loadTests(`${top}/${name}`)).root)[1]),
  );
  expect({ ...a.check.checker.source, label: '' }).toEqual({ ...b.check.checker.source, label: '' });
  expect(a.input).not.toEqual(b.input);
});

test("Library Checker's statement is shown in English, with its parameters", async () => {
  const task =
    '## @{keyword.constraints}\n@{lang.en}\nN is at most @{param.MOST}.\n@{lang.ja}\n以下\n@{lang.end}\n';
  const { statement } = await describeProblem(folderWith({ ...libraryChecker(), 'task.md': task }));
  expect(statement).toMatch(/^Constraints\s+N is at most 9007199254740993\.$/);
});

test('a table where one value belongs is refused by name', async () => {
  const files = libraryChecker();
  const info = `${files['info.toml']}\n[[solutions]]\nname = "small.js"\nexpect = {}\n`;
  await expect(describeProblem(folderWith({ ...files, 'info.toml': info }))).rejects.toThrow(
    /info\.toml.*expect.* is no single value/,
  );
});

const FORMATS = {
  Polygon: [polygon(), ['problem.xml']],
  BAPCtools: [
    bapctools(`solution: /submissions/accepted/double.js
retries: 2
generators: {both: [echo.js]}
data:
  sample: {data: [{a: {in: 1, ans: 2, yaml: {args: x}}}]}
  secret:
    test_group.yaml: {output_validator_args: case_sensitive}
    data:
      - small: {include: [a], data: {b: {generate: 'both {seed} "{count}"', count: 2..=3}}}`),
    ['generators/generators.yaml'],
  ],
  CMS: [
    cms('score_type: GroupMin\nscore_type_parameters: [[5, "00[01]"], [7, ["003"]]]'),
    ['task.yaml', 'gen/GEN'],
  ],
  'Library Checker': [libraryChecker(), ['info.toml', 'hash.json']],
};

test.for(Object.keys(FORMATS))(
  'damage to a package of %s gives a result or a clear error',
  { timeout: 0 },
  (format) => {
    const [files, names] = FORMATS[format];
    const folder = folderWith(files);
    return fuzz(Object.fromEntries(names.map((name) => [name, files[name]])), async (bytes, name) => {
      writeFileSync(`${folder}/${name}`, bytes);
      try {
        await loadTests(folder);
      } finally {
        writeFileSync(`${folder}/${name}`, files[name]);
      }
    });
  },
);

test.for([
  ['problem.xml:2: a run-count above 1', replacing('run-count="1"', 'run-count="2"')],
  ['problem.xml:6: the generator gem is not', replacing('gen 3', 'gem 3')],
  ['problem.xml:3: test-count is 5, and 4', replacing('>4<', '>5<')],
  ['the path ../gen.js leads out', replacing('files/gen.js', '../gen.js')],
  ['problem.xml:1: <problem> is not closed', replacing('</problem>', '')],
  ['problem.xml:5: <tests> is not closed', replacing('</tests>', '')],
  ['problem.xml:11: elements are nested over 32 deep', replacing('<files>', '<a>'.repeat(1e6))],
  ["problem.xml:6: | in a generator's command", replacing('gen 3', 'gen 3 | gen')],
  ['problem.xml:3: time-limit must be above zero', replacing('9000', '0')],
  ['problem.xml:4: input-path-pattern must have a %d', replacing('tests/%02d<', 'tests/01<')],
  ['task.yaml:5: there is no test 009', cms('score_type: GroupMin\nscore_type_parameters: [[5, ["009"]]]')],
  ['task.yaml:4: more than 10000 tests', cms('n_input: 1e9')],
  ['info.toml: more than 10000 tests', libraryChecker('[[tests]]\nname = "a.cpp"\nnumber = 9999')],
  ['generators.yaml:1: the folder secrets is not supported', bapctools('data: {secrets: {}}')],
  ['generators.yaml:1: solutions is not supported', bapctools('solutions: /a.js')],
  ['generators.yaml:1: retries must be a whole number', bapctools('retries: many')],
  ['generators.yaml:1: folders are nested over 16', bapctools('data: {secret: &a {data: {b: *a}}}')],
  ['task.yaml:4: score_type is GroupThreshold, which is not supported', cms('score_type: GroupThreshold')],
  ['task.yaml:4: output_only is not supported', cms('output_only: True')],
  ['Communication is not supported', cms('', { 'check/manager.cpp': '' })],
  ['GEN: it lists 4 tests, and n_input is 5', cms('n_input: 5')],
  ['solutions.0.allow_mle is not a known setting', libraryChecker('allow_mle = true')],
  ['info.toml:11: ', libraryChecker('what')],
  ['generators.yaml:2: sandwich is not supported', bapctools('data:\n  secret: {sandwich: 1}')],
  ['generators.yaml:1: there is no generator gem', bapctools('data: {secret: {data: {a: gem 1}}}')],
])('a package is refused with "%s"', async ([message, files]) => {
  const { code, stderr } = await inProcess(['judge', folderWith(files)]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
