import { appendFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { start } from '../support/cli.ts';
import { zipOf } from '../support/zip.ts';
import { CRASH, contestIn, FILES, HALF, HEADER, problemFiles, RIGHT } from './support.ts';

function watching(files, line) {
  const place = contestIn(files);
  return {
    ...place,
    start() {
      const run = start(['contest', ...line.split(' '), '--watch'], place);
      onTestFinished(() => run.child.kill('SIGKILL'));
      return run;
    },
    write(name, content) {
      mkdirSync(dirname(`${place.cwd}/${name}`), { recursive: true });
      writeFileSync(`${place.cwd}/${name}`, content);
    },
    until: (name, pattern) =>
      vi.waitFor(() => expect(place.read(name)).toMatch(pattern), { timeout: 100_000 }),
  };
}

test('a contest that is killed while files arrive, some by halves, ends as a single run does', async () => {
  const files = { ...problemFiles('p/a'), ...problemFiles('p/b'), 's/ann/a.sh': HALF };
  const place = watching(files, 's --problems p --out s/out --public s/board.html');
  const zip = zipOf({ 'b.sh': RIGHT });
  const first = place.start();
  await place.until('s/out/scoreboard.csv', /1,ann,1,/);
  place.write('s/bob/a.sh', RIGHT.slice(0, 40));
  place.write('s/cy.zip', zip.subarray(0, 60));
  await place.until('s/out/grades.csv', /bob,,0,0,.*\ncy,,0,0,.*cy.zip/);
  expect(place.read('s/board.html')).toContain('http-equiv="refresh"');

  const arrive = (team) =>
    place.write(`s/team ${team}/${'ab'[team % 2]}.sh`, `${[RIGHT, HALF, CRASH][team % 3]}# ${team}\n`);
  for (let team = 0; team < 12; team++) arrive(team);
  await place.until('s/out/journal.jsonl', /team/);
  first.child.kill('SIGKILL');
  await first.done;
  arrive(12);
  const second = place.start();
  arrive(13);
  await place.until('s/out/scoreboard.csv', /team 13/);
  appendFileSync(`${place.cwd}/s/bob/a.sh`, RIGHT.slice(40));
  appendFileSync(`${place.cwd}/s/cy.zip`, zip.subarray(60));
  await place.until('s/out/grades.csv', /bob,,2,0,.*\ncy,,0,2,/);
  await place.until('s/out/feedback/cy.txt', /AC/);
  second.child.kill('SIGINT');
  expect((await second.done).code).toBe(130);

  const watched = ['scoreboard.csv', 'grades.csv'].map((name) => place.read(`s/out/${name}`));
  rmSync(`${place.cwd}/s/out`, { recursive: true });
  expect((await place.json('s --problems p --out s/out --public s/board.html')).resumed).toBe(0);
  expect(watched).toEqual(['scoreboard.csv', 'grades.csv'].map((name) => place.read(`s/out/${name}`)));
});

test('a watched roster outlives a bad row, and sees a file that comes after its row and a mended test', async () => {
  const place = watching({ ...FILES, 'c/r.csv': HEADER }, 'c/r.csv --csv c/board.csv');
  const { child, done } = place.start();
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  await vi.waitUntil(() => stderr.includes('the roster has no rows'), { timeout: 100_000 });
  appendFileSync(`${place.cwd}/c/r.csv`, 'ann,p,s/half,1\n');
  await place.until('c/board.csv', /1,ann,1,/);
  appendFileSync(`${place.cwd}/c/r.csv`, 'bob,p');
  await vi.waitUntil(() => stderr.includes('r.csv:3: the row has no submission'), { timeout: 100_000 });
  appendFileSync(`${place.cwd}/c/r.csv`, ',new/late,2\n');
  await place.until('c/board.csv', /2,bob,0,/);
  place.write('c/new/late', RIGHT);
  await place.until('c/board.csv', /1,bob,2,/);
  place.write('c/p/2.ans', 'Case #1: 1\nCase #2: -1\n');
  await place.until('c/board.csv', /1,ann,2,/);
  child.kill('SIGINT');
  expect((await done).stdout).toMatch(/rank +contestant.*rank +contestant/s);
  expect(readdirSync(`${place.cwd}/c`).filter((name) => name.startsWith('.'))).toEqual([]);
});

test('a watched contest sees a change to a checker that lies outside its folders', async () => {
  const checker = (code) => `#!/bin/sh\nexit ${code}\n`;
  const files = {
    ...problemFiles('p/a'),
    'p/a/jamjudge.yaml': 'checker: ../../tools/check.sh\nchecker_protocol: testlib\n',
    'tools/check.sh': checker(0),
    's/ann/a.sh': RIGHT,
  };
  const place = watching(files, 's --problems p --out out');
  const { child } = place.start();
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  await vi.waitUntil(() => /watching/i.test(stderr), { timeout: 100_000 });
  expect(place.read('out/feedback/ann.txt')).not.toContain('WA');
  place.write('tools/check.sh', checker(1));
  await place.until('out/feedback/ann.txt', /WA/);
});
