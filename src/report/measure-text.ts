import type {
  BenchReport,
  Checked,
  CompareResult,
  GrowthReport,
  HistoryPoint,
  HistoryReport,
  HistorySeries,
} from '../model/measurement.ts';
import { printableLine } from '../model/printable.ts';
import type { Verdict } from '../model/verdict.ts';
import {
  showChange,
  showCommit,
  showDataset,
  showFinding,
  showGrowthBasis,
  showInterval,
  showMachine,
  showStep,
  showTime,
} from './figures.ts';
import {
  benchLegend,
  benchTable,
  byDataset,
  compareTable,
  growthTable,
  sizesTable,
  type TextTable,
} from './measure-tables.ts';
import {
  type Palette,
  showCases,
  showCount,
  showMismatches,
  showTally,
  showVerdict,
  table,
} from './terminal.ts';

const BARS = '▁▂▃▄▅▆▇█';
const SPARK_WIDTH = 60;
/** The bars span at least this share of the time, so that noise looks flat. */
const LEAST_SPAN = 0.25;
const STEPS_SHOWN = 10;

function grid({ columns, rows }: TextTable, palette: Palette): string {
  const verdictAt = columns.findIndex(({ title }) => title === 'verdict');
  return table(
    columns.map((column) => ({ ...column, title: printableLine(column.title) })),
    rows.map((row) =>
      row.map((cell, place) =>
        place === verdictAt ? showVerdict(cell as Verdict, palette) : printableLine(cell),
      ),
    ),
    palette,
  );
}

function rejections(results: readonly (Checked & { readonly cases: number })[], palette: Palette): string {
  return results
    .filter(({ verdict }) => verdict !== 'AC')
    .map((result) => {
      // A compiler's message has lines of its own.
      const summary =
        result.verdict === 'CE' ? `it does not compile\n${result.message?.trimEnd()}` : showTally(result);
      return `\n${printableLine(result.name)}: ${showVerdict(result.verdict, palette)}, ${summary}\n${showMismatches(result, palette)}`;
    })
    .join('');
}

export function benchText({ results, skipped }: BenchReport, palette: Palette): string {
  const notes = [
    benchLegend(results),
    ...skipped.map(({ problem, set, name, reason }) => `Skipped on ${problem} ${set}: ${name}, ${reason}.`),
  ];
  return `${grid(benchTable(results), palette)}\n${palette.dim(notes.join('\n'))}\n${rejections(results, palette)}`;
}

export function growthText({ results }: GrowthReport, palette: Palette): string {
  return byDataset(results)
    .map((group) => {
      const [first] = group;
      const title = palette.bold(`${first.problem} ${first.set}: time for ${showCases(first.cases)}`);
      const legend = palette.dim(`An estimate, not a verdict. It is for ${showGrowthBasis(first)}.`);
      return `${title}\n${grid(sizesTable(group), palette)}\n${grid(growthTable(group), palette)}\n${legend}\n${rejections(group, palette)}`;
    })
    .join('\n');
}

export function compareText(result: CompareResult, palette: Palette): string {
  const { decision, cases } = result;
  const colour = {
    regressed: palette.red,
    improved: palette.green,
    unchanged: palette.green,
    inconclusive: palette.yellow,
  }[decision];
  const sides = [result.baseline, result.candidate].map((side) => ({ ...side, cases }));
  const finding = `${result.pairs > 0 ? `${colour(decision)}: ` : ''}${printableLine(showFinding(result))}`;
  return `${showDataset(result)}\n\n${grid(compareTable(result), palette)}${rejections(sides, palette)}\n${finding}\n`;
}

function sparkline(points: readonly HistoryPoint[]): string {
  const times = points.slice(-SPARK_WIDTH).map((point) => point.medianMs);
  const least = Math.min(...times);
  const span = Math.max(Math.max(...times) - least, least * LEAST_SPAN);
  return times.map((ms) => BARS[Math.round(((ms - least) / span) * (BARS.length - 1))]).join('');
}

function seriesText(series: HistorySeries, palette: Palette): string {
  const { records, points, steps } = series;
  const latest = points.at(-1) as HistoryPoint;
  const lines = [
    `on ${showMachine(series)}, dataset ${series.dataset.slice(0, 8)}`,
    `${sparkline(points)}  ${records > 1 ? `${showChange(series.trend)} over ${showCount(records)} records` : '1 record'}`,
    `latest: ${showTime(latest.medianMs)} (${showInterval(latest)}) at ${showCommit(latest.commit)}${latest.dirty ? ' with changes' : ''}`,
    ...(steps.length > STEPS_SHOWN
      ? [`${showCount(steps.length - STEPS_SHOWN)} earlier steps are in --json`]
      : []),
  ].map(printableLine);
  for (const step of steps.slice(-STEPS_SHOWN))
    lines.push((step.ratio > 1 ? palette.red : palette.green)(printableLine(showStep(step))));
  return `${palette.bold(printableLine(`${series.name}: ${showDataset(series)}`))}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export function historyText({ results }: HistoryReport, palette: Palette): string {
  return results.map((series) => seriesText(series, palette)).join('\n');
}
