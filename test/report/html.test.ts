import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { ADD, pair, SUBTRACT } from '../judge/support.ts';
import { jsonLines, RIGHT, recordOf, snapperSolver } from '../measure/support.ts';
import { inProcess, inProcessJson, loadsCode } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { onlyIfThorough } from '../support/needs.ts';
import { newTab, PHONE } from './browser.ts';

const NAME = '<script>';
/** It would load a picture, and close an attribute or an SVG text, if it were let through. */
const ANSWER = `"'></text></svg><img/src=x><script>alert(1)</script>&amp;`;
const PROGRAM = `const [, ...lines] = require('fs').readFileSync(0, 'utf8').trim().split('\\n');
  console.log(lines.map((line, index) => {
    const [n, k] = line.split(' ').map(Number);
    return 'Case #' + (index + 1) + ': ' + (n > 20 ? ${JSON.stringify(ANSWER)} : ${RIGHT});
  }).join('\\n'));`;
const FILES = {
  [`${NAME}.ts`]: snapperSolver(`return ${RIGHT};`),
  'wrong.ts': snapperSolver(`return ${JSON.stringify(ANSWER)};`),
  [`${NAME}.js`]: PROGRAM,
  'roster.csv': `contestant,problem,submission,time\n${NAME},snapper,${NAME}.js,0:10:00\n`,
  h: jsonLines(
    Array.from({ length: 30 }, (_, index) =>
      recordOf(index, index < 17 ? 10 : 12, { name: NAME, node: ANSWER }),
    ),
  ),
};
const SOLVERS = ['--solver', `${NAME}.ts`, '--solver', 'wrong.ts', '--cases', '500'];

/** Runs in the page. */
function survey() {
  const charts = [...document.querySelectorAll('svg')].filter((svg) => svg.checkVisibility());
  return {
    text: document.body.textContent,
    chartText: charts.map((svg) => svg.textContent).join(' '),
    charts: charts.length,
    smallestScale: Math.min(
      1,
      ...charts.map((svg) => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width),
    ),
    strangers: document.querySelectorAll('script, img, link, iframe').length,
    overflow: document.documentElement.scrollWidth - innerWidth,
    brightness: Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]),
  };
}

test.for([
  ['run', ['run', 'snapper', '--set', 'large', ...SOLVERS], 3, `${NAME}.ts, worker 1`],
  ['judge', ['judge', 'snapper', `${NAME}.js`], 0, '10 of 33 points'],
  ['contest', ['contest', 'roster.csv', '--no-sandbox'], 0, 'Scoreboard'],
  ['bench', ['bench', 'snapper', '--samples', '6', ...SOLVERS], 2, '95% interval'],
  [
    'growth',
    ['bench', 'snapper', '--growth', '--field', 'n', '--set', 'small', ...SOLVERS],
    1,
    'likely to fit',
  ],
  ['history', ['history', '--history', 'h'], 1, 'slower: +20% at 0000017'],
])("the report of %s opens, and users' text stays text", async ([kind, args, charts, phrase], context) => {
  // These two take their time in measuring, and their pages are made of the same pieces as the others.
  if (args[0] === 'bench') onlyIfThorough(context);
  const cwd = folderWith(FILES);
  const { code, stderr } = await inProcess([...args, '--html', 'report.html'], { cwd });
  expect(code, stderr).toBeLessThan(2);

  const url = pathToFileURL(join(cwd, 'report.html')).href;
  for (const [colorScheme, width] of [
    ['light', 1200],
    ['dark', 360],
  ]) {
    const page = await newTab(context, { colorScheme, viewport: { width, height: 800 }, offline: true });
    const events = [];
    page.on('request', (request) => events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    await page.goto(url);
    const found = await page.evaluate(survey);

    expect(events).toEqual([url]);
    expect(found).toMatchObject({ charts, strangers: 0, overflow: 0 });
    for (const text of [NAME, ANSWER, phrase]) expect(found.text).toContain(text);
    if (kind === 'run' || kind === 'bench') expect(found.chartText).toContain(NAME);
    expect(found.text).not.toMatch(/NaN|undefined|\[object/);
    expect(found.smallestScale).toBeGreaterThan(0.85);
    expect(found.brightness > 128).toBe(colorScheme === 'light');
  }
});

test("the timeline stays out of run's JSON", async () => {
  const { result } = await inProcessJson(['run', 'snapper', '--cases', '10', '--html', 'r.html'], {
    cwd: folderWith(),
  });
  expect(result).not.toHaveProperty('timeline');
});

/** Runs a command with --html among these files, and gives the page's address. */
async function pageOf(commandLine, files) {
  const cwd = folderWith(files);
  const { code, stderr } = await inProcess([...commandLine.split(' '), '--html', 'page.html'], { cwd });
  expect(code, stderr).toBeLessThan(2);
  return pathToFileURL(join(cwd, 'page.html'));
}

const documentAt = (url) => parseHTML(readFileSync(url, 'utf8')).document;

test("on a phone, a long path leaves the verdicts of judge's summary on the screen", async (context) => {
  const page = await newTab(context, { viewport: PHONE });
  const path = `${'a_long_folder_name/'.repeat(5)}mine.js`;
  const url = await pageOf(`judge p ${path} b.js`, { ...pair('p/1'), [path]: ADD, 'b.js': SUBTRACT });
  await page.goto(url.href);
  const summary = await page
    .locator('.scroll')
    .first()
    .evaluate((box) => ({
      verdicts: [...box.querySelectorAll('.badge')].map((badge) => badge.textContent),
      hiddenWidth: box.scrollWidth - box.clientWidth + document.documentElement.scrollWidth - innerWidth,
    }));
  expect(summary).toEqual({ verdicts: ['AC', 'WA'], hiddenWidth: 0 });
});

test("a cell of the organiser's board opens its try, by a link that outlives a new rank", async (context) => {
  const page = await newTab(context, { viewport: PHONE });
  const name = `Zoë "O'Neil" #1 100%`;
  const cell = `"${name.replaceAll('"', '""')}"`;
  const tries = [`${cell},p,wrong.js,1`, `${cell},p,right.js,2`, `${cell},p,wrong.js,3`, 'bob,p,wrong.js,4'];
  const contest = (rows) =>
    pageOf('contest roster.csv --no-sandbox', {
      ...pair('p/1'),
      'right.js': ADD,
      'wrong.js': SUBTRACT,
      'roster.csv': ['contestant,problem,submission,time', ...rows].join('\n'),
    });
  const opened = page.locator('details[open] > summary');
  await page.goto((await contest(tries)).href);
  await page.click('.board td.bad');
  await opened.waitFor();
  expect(await opened.textContent()).toMatch(/^At 0:04:00, wrong.js/);
  await page.click('.board td.good');
  await opened.nth(1).waitFor();
  expect(await opened.first().textContent()).toMatch(/^At 0:02:00, right.js/);

  const { hash } = new URL(page.url());
  await page.goto((await contest([...tries, 'bob,p,right.js,0'])).href + hash);
  expect(await opened.textContent()).toMatch(/^At 0:02:00, right.js/);
  expect(await page.textContent('section:has(:target) h2')).toContain(`${name}: rank 2`);
});

test("compare's page names the baseline, the cases and the threshold", async () => {
  const url = await pageOf('compare locker naive bitwise --cases 3 --budget 1ms --threshold 7%');
  const { textContent } = documentAt(url).querySelector('main');
  for (const fact of ['baselinenaive', 'locker large, 3 cases', 'the threshold is 7%'])
    expect(textContent).toContain(fact);
});

test.for([
  ['days', (index) => ({ time: `2026-01-0${index + 1}T09:00:00Z` }), '2026-01-01 2026-01-02 2026-01-03'],
  ['commits', () => ({}), '0000000 0000001 0000002'],
  ['times', () => ({ commit: 'a'.repeat(40) }), '01-01 00:00 01-01 01:00 01-01 02:00'],
  [
    'seconds',
    (index) => ({ commit: undefined, time: `2026-01-01T09:00:0${index}Z` }),
    '01-01 09:00:00 01-01 09:00:01 01-01 09:00:02',
  ],
])("history's axis tells its records apart, by their %s", async ([, changes, labels]) => {
  const records = [0, 1, 2].map((index) => recordOf(index, 10, changes(index)));
  const url = await pageOf('history --history h', { h: jsonLines(records) });
  const ticks = documentAt(url).querySelectorAll('.chart.wide [aria-label="x-axis tick label"] text');
  expect([...ticks].map((tick) => tick.textContent).join(' ')).toBe(labels);
});

test('only a page with a chart loads the libraries that draw it', async () => {
  const cwd = folderWith({ h: FILES.h });
  const loadsCharts = (...args) => loadsCode(/@observablehq\/plot/, args, cwd);
  expect(await loadsCharts('history', '--history', 'h')).toBe(false);
  expect(await loadsCharts('history', '--history', 'h', '--html', 'page.html')).toBe(true);
});
