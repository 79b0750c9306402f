import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { jsonLines, RIGHT, recordOf, snapperSolver } from '../measure/support.ts';
import { inProcess, inProcessJson } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { needsCommand, onlyIfThorough } from '../support/needs.ts';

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

let browser: Browser | undefined;
afterAll(() => browser?.close());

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
  const executablePath = needsCommand(context, 'chromium');
  const cwd = folderWith(FILES);
  const { code, stderr } = await inProcess([...args, '--html', 'report.html'], { cwd });
  expect(code, stderr).toBeLessThan(2);
  browser ??= await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

  const url = pathToFileURL(join(cwd, 'report.html')).href;
  for (const [colorScheme, width] of [
    ['light', 1200],
    ['dark', 360],
  ]) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 800 }, offline: true });
    const events = [];
    page.on('request', (request) => events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    await page.goto(url);
    const found = await page.evaluate(survey);
    await page.close();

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
