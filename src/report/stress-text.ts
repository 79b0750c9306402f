import { excerpt, printable, printableLine } from '../model/printable.ts';
import type { Counterexample, StressResult, WorstUsage } from '../model/stress-result.ts';
import { formatDuration } from '../model/units.ts';
import { type Palette, showCases, showVerdict } from './terminal.ts';

const LINES_SHOWN = 40;

function block(title: string, text: string | undefined, palette: Palette): string {
  if (text === undefined) return '';
  const lines = (text.trimEnd() || '(nothing)').split('\n');
  const shown =
    lines.length > LINES_SHOWN ? [...lines.slice(0, LINES_SHOWN), `... (${lines.length} lines)`] : lines;
  return `${palette.bold(title.padEnd(11))} ${shown.join(`\n${' '.repeat(12)}`)}\n`;
}

function counterexampleText(found: Counterexample, hasAnswer: boolean, palette: Palette): string {
  const place = [found.case === undefined ? '' : `Case #${found.case}`, found.reason]
    .filter(Boolean)
    .join(': ');
  const blocks: [string, string | undefined][] = [
    ['input', excerpt(Buffer.from(found.input), 2000)],
    ['wrong at', place || undefined],
    ['expected', found.expected],
    ['actual', hasAnswer ? found.actual : undefined],
    ['stderr', found.stderr],
    ['why', found.explanation],
    ['saved as', printableLine(found.path)],
    ['replay', printableLine(found.replay)],
  ];
  const early = found.stoppedEarly
    ? 'Shrinking stopped early, so a smaller input may exist; --shrink-budget gives it longer.\n'
    : '';
  return `\n${blocks.map(([title, text]) => block(title, text, palette)).join('')}${early}`;
}

function worstText(
  { cpuMs, cpuShare, peakBytes, memoryShare = 0, shape, path }: WorstUsage,
  palette: Palette,
): string {
  const share = (part: number): string => `${(100 * part).toFixed(1)}% of the limit`;
  const memory =
    peakBytes === undefined
      ? 'not measured here'
      : `${(peakBytes / 2 ** 20).toFixed(1)} MB, ${share(memoryShare)}`;
  const blocks = [
    ['worst time', `${formatDuration(cpuMs)}, ${share(cpuShare)}`],
    ['peak memory', memory],
    ['slowest', shape],
    ['saved as', printableLine(path)],
  ] as const;
  return `\n${blocks.map(([title, text]) => block(title, text, palette)).join('')}`;
}

export function stressText(result: StressResult, palette: Palette): string {
  const { verdict, counterexample, worst, message } = result;
  const effort = `${showCases(result.cases)} in ${formatDuration(result.wallMs)}, seed ${result.seed}, sandbox ${result.sandbox}`;
  const summary = verdict === 'AC' ? ` no failure in ${effort}` : counterexample ? ` after ${effort}` : '';
  return [
    `${printableLine(result.name)}: ${showVerdict(verdict, palette)}${verdict === 'AC' ? ',' : ''}${summary}\n`,
    message ? `${printable(message).trimEnd()}\n` : '',
    counterexample ? counterexampleText(counterexample, verdict === 'WA', palette) : '',
    worst ? worstText(worst, palette) : '',
  ].join('');
}
