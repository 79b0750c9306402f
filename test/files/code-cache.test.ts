// The bytecode that the command keeps of itself must never change what it does.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jamjudge, root } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

async function primed() {
  const cwd = folderWith({ 'in.txt': '2\n1 1\n2 1\n' });
  const env = { JAMJUDGE_CACHE: join(cwd, 'cache') };
  const solve = () => jamjudge(['solve', 'snapper', 'in.txt', '--workers', '1'], { cwd, env });
  const first = await solve();
  expect(first).toMatchObject({ code: 0, stdout: 'Case #1: ON\nCase #2: OFF\n' });
  const folder = join(cwd, 'cache/code');
  return { solve, first, files: readdirSync(folder).map((name) => join(folder, name)) };
}

test('a second run takes the bytecode of the first, and writes none', async () => {
  const { solve, first, files } = await primed();
  const inodes = () => files.map((file) => statSync(file).ino);
  const before = inodes();
  expect(files).toHaveLength(2);
  expect(await solve()).toEqual(first);
  expect(inodes()).toEqual(before);
});

test.for([
  ['is cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['has a stretch of zeros', (bytes) => bytes.fill(0, bytes.length >> 1, (bytes.length >> 1) + 4096)],
  ['is of another build', (bytes) => bytes.fill('x', 10, 11)],
  ['is empty', () => ''],
])('a cache that %s is not used, and is written again', async ([, spoil]) => {
  const { solve, first, files } = await primed();
  const spoilt = files.map((file) => Buffer.from(spoil(readFileSync(file))));
  for (const [at, file] of files.entries()) writeFileSync(file, spoilt[at]);
  expect(await solve()).toEqual(first);
  expect(files.filter((file, at) => readFileSync(file).equals(spoilt[at]))).toEqual([]);
});

test('a library that has changed is compiled again, though its length is the same', () => {
  const cwd = folderWith({ 'entry.cjs': '', 'library.js': '' });
  const script = `const cache = require(${JSON.stringify(`${root}dist/code-cache.cjs`)});
    cache.loadCached(require.resolve('./entry.cjs'), 'build');
    process.stdout.write(cache.requireCached(require.resolve('./library.js')));
    cache.saveCompiledCode();`;
  const printed = ['old', 'old', 'new'].map((version) => {
    writeFileSync(join(cwd, 'library.js'), `module.exports = '${version}';`);
    const env = { ...process.env, JAMJUDGE_CACHE: join(cwd, 'cache') };
    return execFileSync(process.execPath, ['-e', script], { cwd, env, encoding: 'utf8' });
  });
  expect(printed).toEqual(['old', 'old', 'new']);
  expect(readdirSync(join(cwd, 'cache/code'))).toHaveLength(1);
});

test("neither a mistyped command nor a script's own argument names a file of bytecode", async () => {
  const library = JSON.stringify(`${root}dist/index.js`);
  const cwd = folderWith({
    'script.mjs': `await (await import(${library})).run({ problems: ['snapper'], cases: 5, workers: 1 });`,
  });
  const env = { JAMJUDGE_CACHE: join(cwd, 'cache') };
  expect((await jamjudge(['rnu'], { cwd, env })).code).toBe(2);
  execFileSync(process.execPath, ['script.mjs', 'monday'], { cwd, env: { ...process.env, ...env } });
  expect(readdirSync(join(cwd, 'cache/code'))).toEqual([expect.stringMatching(/^shard-v\d/)]);
});

test('the command runs where no cache can be written', async () => {
  const cwd = folderWith({ file: '' });
  const { code, stderr } = await jamjudge(['--version'], {
    cwd,
    env: { JAMJUDGE_CACHE: join(cwd, 'file/cache') },
  });
  expect([code, stderr]).toEqual([0, '']);
});
