import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess, jamjudge, jamjudgeJson, root, start } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { isThorough } from '../support/needs.ts';

const FAULTY = `${root}test/fixtures/problems/faulty.mjs`;
const counting = (count) =>
  `${count}\n${Array.from({ length: count }, (_, index) => index + 1).join('\n')}\n`;

test('a bare run takes every solver through every row of the suite', async () => {
  const { code, format, command, ok, results, skipped } = await jamjudgeJson(['run', '--cases', '60']);
  expect({ code, format, command, ok }).toEqual({ code: 0, format: 1, command: 'run', ok: true });
  expect(results).toHaveLength(13);
  for (const result of results) {
    expect(result).toMatchObject({ verdict: 'AC', cases: 60, wrongCases: 0, mismatches: [] });
    for (const rate of ['casesPerSecond', 'solveCasesPerSecond', 'bytesPerSecond'])
      expect(result[rate]).toBeGreaterThan(0);
    expect(result.speedup > 0).toBe(!result.withinNoise);
  }
  expect(skipped).toEqual([
    { problem: 'snapper', set: 'large', name: 'simulate', reason: 'declared for small only' },
  ]);
});

test('the table, the CSV and the kept outputs', async () => {
  const cwd = folderWith();
  const { stdout, stderr } = await jamjudge(
    'run snapper --set large --cases 1k --seed 4 --out kept --csv t.csv'.split(' '),
    { cwd },
  );
  expect(stderr).toBe('');
  expect(stdout).toMatch(
    /^snapper +large +simulate +skipped: declared for small only\nsnapper +large +naive +AC +1,000 .* 1\.0x$/m,
  );
  expect(readFileSync(`${cwd}/t.csv`, 'utf8')).toMatch(
    /^problem,set,name,verdict,cases,.*\nsnapper,large,naive,AC,1000,/,
  );
  await jamjudge('gen snapper --cases 1k --seed 4 --out same'.split(' '), { cwd });
  expect(readdirSync(`${cwd}/kept`)).toEqual(['snapper-large-bitwise.out', 'snapper-large-naive.out']);
  expect(readFileSync(`${cwd}/kept/snapper-large-naive.out`, 'utf8')).toBe(
    readFileSync(`${cwd}/same.ans`, 'utf8'),
  );
});

test('a suite as a spreadsheet saves it', async () => {
  const cwd = folderWith({
    's.csv': '\ufeffNightly;;;\r\nSeed;Problem;SET;Cases\r\n;;;\r\n7;Hats;Small;1E+02\r\n',
  });
  const { results } = await jamjudgeJson(['run', '--suite', 's.csv', '--solver', 'bitwise'], { cwd });
  expect(results).toMatchObject([{ problem: 'hats', set: 'small', name: 'bitwise', cases: 100, seed: 7 }]);
});

test.each(['snapper', 'hats'])('gen %s gives the same bytes for any number of workers', async (problem) => {
  const cwd = folderWith();
  for (const workers of ['1', '3'])
    await jamjudge(['gen', problem, '--cases', '1500', '--workers', workers, '--out', workers], { cwd });
  for (const ending of ['in', 'ans'])
    expect(readFileSync(`${cwd}/1.${ending}`).equals(readFileSync(`${cwd}/3.${ending}`))).toBe(true);
  expect(
    (
      await jamjudgeJson(['run', problem, '--solver', 'bitwise', '--input', '1.in', '--answers', '3.ans'], {
        cwd,
      })
    ).result,
  ).toMatchObject({ verdict: 'AC', cases: 1500 });
});

test('a solver that fails is named with its case, and the others still report', async () => {
  const cwd = folderWith();
  const { code, results } = await jamjudgeJson(['run', FAULTY, '--input', '-', '--out', 'kept'], {
    cwd,
    input: counting(5000),
  });
  expect(code).toBe(1);
  expect(
    results.map(({ name, verdict, mismatches }) => [
      name,
      verdict,
      mismatches[0]?.case,
      mismatches[0]?.input,
    ]),
  ).toEqual([
    ['throws', 'RE', 700, '700'],
    ['throws-null', 'RE', 701, '701'],
    ['hangs', 'TLE', 702, '702'],
    ['exits', 'RE', 703, '703'],
    ['forgets', 'RE', 704, '704'],
    ['wrong', 'WA', 705, '705'],
    ['right', 'AC', undefined, undefined],
  ]);
  expect(results[0].message).toMatch(/^case 700: RangeError: no \\x1b\[31mgood \(.*faulty.mjs:16\)$/);
  expect(readdirSync(`${cwd}/kept`)).toEqual(['double-all-right.out', 'double-all-wrong.out']);
});

test('--time-limit bounds a whole dataset', async () => {
  const input = `5000\n${'100000 100000\n'.repeat(5000)}`;
  const { code, result } = await jamjudgeJson(
    'run locker --solver naive --input - --time-limit 50ms'.split(' '),
    { input },
  );
  expect([code, result.verdict, result.mismatches[0].input]).toEqual([1, 'TLE', '100000 100000']);
});

test('solve prints the answers before a failure, and exits 1', async () => {
  const { code, stdout, stderr } = await jamjudge(['solve', FAULTY, '--solver', 'throws'], {
    input: '3\n1\n700\n2\n',
  });
  expect([code, stdout]).toEqual([1, 'Case #1: 2\n']);
  expect(stderr).toContain('RE at case 2');
});

test('solve writes JSON, and CSV that run and diff read back', async () => {
  const cwd = folderWith();
  const sample = `${root}datasets/samples/snapper`;
  const { result } = await jamjudgeJson(['solve', 'snapper', `${sample}.in`, '--csv', 'a.csv'], { cwd });
  expect(result.answers).toEqual(['OFF', 'ON', 'OFF', 'ON']);
  expect(readFileSync(`${cwd}/a.csv`, 'utf8')).toBe('case,answer\n1,OFF\n2,ON\n3,OFF\n4,ON\n');
  expect(
    (await jamjudge(['run', 'snapper', '--input', `${sample}.in`, '--answers', 'a.csv'], { cwd })).code,
  ).toBe(0);
  writeFileSync(`${cwd}/b.txt`, 'Answer;Case\nOFF;1\nON;2\nON;3\nON;4\n');
  const diff = await jamjudgeJson(
    ['diff', 'a.csv', 'b.txt', '--problem', 'snapper', '--input', `${sample}.in`],
    { cwd },
  );
  expect([diff.code, diff.result.mismatches]).toEqual([
    1,
    [{ case: 3, input: '4 0', expected: 'OFF', actual: 'ON' }],
  ]);
});

test('in millions of cases, one altered, one dropped and one repeated are each found', async () => {
  const cwd = folderWith();
  const total = isThorough ? 10_000_000 : 1_000_000;
  await jamjudge(`gen snapper --cases ${total} --out big`.split(' '), { cwd });
  const right = readFileSync(`${cwd}/big.ans`);
  const at = (number) => right.indexOf(`Case #${number}:`);
  const parts = [
    right.subarray(0, at(131_072)),
    Buffer.from('Case #131072: NO\n'),
    right.subarray(at(131_073), at(total / 2)),
    right.subarray(at(total / 2 + 1)),
    right.subarray(at(total)),
  ];
  writeFileSync(`${cwd}/bad.ans`, Buffer.concat(parts));
  for (const args of [
    'run snapper --solver bitwise --input big.in --answers bad.ans',
    'diff big.ans bad.ans',
  ]) {
    const { code, result } = await jamjudgeJson(args.split(' '), { cwd });
    expect([code, result.cases, result.wrongCases]).toEqual([1, total, 3]);
    expect(result.mismatches.map((mismatch) => mismatch.case)).toEqual([131_072, total / 2, total]);
  }
});

test('without WebAssembly the plain paths give the same verdicts', async () => {
  const { results } = await jamjudgeJson('run snapper hats --cases 3000 --set small'.split(' '), {
    env: { NODE_OPTIONS: '--jitless' },
  });
  expect(results.map((result) => result.verdict)).toEqual(['AC', 'AC', 'AC', 'AC', 'AC']);
});

test('several numbers of workers give a row each, a chart, and one sentence on the page', async () => {
  const cwd = folderWith();
  const args = 'run locker --set large --cases 20 --workers 2,1 --html r.html --csv r.csv';
  const { stdout } = await inProcess(args.split(' '), { cwd });
  expect(stdout).toMatch(
    /vs naive +workers +scaling\nlocker +large +naive .* 1\.0x +1 +1\.00x\n.* 1\.0x +2 +[\d.]+x\n/,
  );
  expect(readFileSync(`${cwd}/r.csv`, 'utf8')).toMatch(/^problem,.*,scaling\n(.+\n){4}$/);
  const page = readFileSync(`${cwd}/r.html`, 'utf8');
  expect(page.match(/On locker large, .*?\.</g)).toHaveLength(1);
  expect(page).toContain('Speed by number of workers');
  expect((await inProcess('run --workers 1,,2'.split(' '))).code).toBe(2);
});

const problemWith = (members) => `import { defineProblem } from 'jamjudge';
let calls = 0;
export default defineProblem({
  name: 'own', sets: { all: { bounds: {} } }, shape: (shape) => shape.int('n', 1, 1e6), ${members}
});`;

test.each([
  ['throws', 'throw new Error()'],
  ['ends the process', "process.kill(process.pid, 'SIGKILL')"],
])('a solver that %s only when it is timed again keeps its verdict', async (_, fault) => {
  const again = `({ n }) => { if (n === 2) console.log('two'); if (++calls > 9) ${fault}; return n; }`;
  const cwd = folderWith({ 'p.mjs': problemWith(`reference: ({ n }) => n, solvers: { again: ${again} }`) });
  const { result, stderr } = await jamjudgeJson('run p.mjs --input - --workers 1'.split(' '), {
    cwd,
    input: counting(3),
  });
  expect(result).toMatchObject({ verdict: 'AC', solveCasesPerSecond: expect.any(Number) });
  // It is not heard while it is timed. After a death the dataset is run once more.
  expect(stderr.match(/two/g).length).toBeLessThanOrEqual(fault.includes('kill') ? 2 : 1);
});

test.each([
  ['a thread ends', 'process.exit(0)', [], /has no reference answer for case \d+: it ended its thread/],
  ['the child is killed', "process.kill(process.pid, 'SIGKILL')", [], /ended \(SIGKILL\)/],
  [
    'a file can grow no more',
    '',
    ['sh', '-c', 'ulimit -f 2000; exec "$@"', 'sh'],
    /big\.(in|ans): cannot write/,
  ],
  ['Ctrl-C is pressed', "process.kill(process.ppid, 'SIGINT'); for (;;);", [], /interrupted/],
])('gen leaves the earlier files as they were when %s', async (_, fault, prefix, message) => {
  const reference = `({ n }) => { if (++calls === 100_000) { ${fault} } return n; }`;
  const earlier = { 'big.ans': 'Case #1: 5\n', 'big.in': '1\n5\n' };
  const cwd = folderWith({ ...earlier, 'p.mjs': problemWith(`reference: ${reference}`) });
  const { code, stderr } = await start('gen p.mjs --cases 5M --out big --workers 2'.split(' '), {
    cwd,
    prefix,
  }).done;
  expect([code, stderr]).toEqual([fault.includes('SIGINT') ? 130 : 3, expect.stringMatching(message)]);
  expect(readdirSync(cwd)).toEqual(['big.ans', 'big.in', 'p.mjs']);
  for (const [name, text] of Object.entries(earlier))
    expect(readFileSync(`${cwd}/${name}`, 'utf8')).toBe(text);
});
