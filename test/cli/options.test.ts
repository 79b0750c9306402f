import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { declareCommand } from '../../src/cli/declare.ts';
import { JUDGE_TABLE } from '../../src/options/judge.ts';
import { shellCommand } from '../../src/options/replay.ts';
import { root } from '../support/cli.ts';

async function parsed(table, args) {
  const program = new Command().exitOverride();
  const action = vi.fn();
  declareCommand(table, action).addTo(program);
  await program.parseAsync(args, { from: 'user' });
  return action.mock.calls[0][0];
}

test('a replay command, read by a shell and then parsed, gives the request back', async () => {
  const request = {
    problem: 'snapper',
    submissions: ["it's $HOME.py"],
    set: 'two words',
    timeLimitMs: 1500,
    memoryLimitBytes: 1.5 * 2 ** 20,
    tolerance: 1e-7,
    strict: true,
    ioFiles: { input: undefined, output: 'out.txt' },
    checker: '-check.py',
    checkerProtocol: 'testlib',
    sandbox: false,
    flags: '-DA -I "b c"',
  };
  const ignored = { debug: false, workers: 3, queue: 'redis://:secret@localhost', json: true, budgetMs: 5 };
  const command = shellCommand(JUDGE_TABLE, [request.problem, ...request.submissions], {
    ...request,
    ...ignored,
  });
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');
  expect(await parsed(JUDGE_TABLE, words.slice(1))).toEqual(request);
});

test('a request has a field only for what was given', async () => {
  expect(await parsed(JUDGE_TABLE, ['judge', 'snapper'])).toStrictEqual({
    problem: 'snapper',
    submissions: [],
  });
});

test('starting the command loads none of the code that does the work', () => {
  const files = new Set([`${root}dist/commands.js`]);
  const folders = new Set();
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    for (const [, path] of code.matchAll(/(?:^|[=;] )require\("(\.[^"]+)"\);/gm))
      files.add(join(dirname(file), path));
    // The one file of pool/ that starts threads early is there on purpose.
    const modules = /^\/\/ (?:src|node_modules)\/(?!pool\/head-start)([\w@-]+)\//gm;
    for (const [, folder] of code.matchAll(modules)) folders.add(folder);
  }
  expect([...folders].sort()).toEqual(
    'base cli commander files options picocolors report results shape'.split(' '),
  );
});
