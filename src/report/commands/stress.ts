// The report of `stress`, whose counterexample `judge --shrink` shows too.
import { excerpt, printableLine } from '../../base/printable.ts';
import { formatDuration, formatMegabytes } from '../../base/units.ts';
import type {
  CheckName,
  CheckTally,
  Counterexample,
  StressResult,
  WorstUsage,
} from '../../results/stress.ts';
import { type Blocks, GAP, indented, line, type Report, styled, texts, verbatim } from '../blocks.ts';
import { showCases, showCount, showRule, showShare, showVerdict } from '../wording.ts';

const LINES_SHOWN = 40;
const WARNING_LINES = 4;
export const INPUT_BYTES = 2000;
const SIZES_SHOWN = 3;
const CHECK_WORDS: Readonly<Record<CheckName, string>> = {
  reference: 'against the reference',
  majority: 'against a majority of the programs',
  checker: 'by the checker alone',
  consistency: 'alone and among others',
  remainder: 'for a negative remainder',
  sanitizer: 'for undefined behaviour',
  run: 'for crashes and limits',
};

const FINDERS: Readonly<Record<CheckName, string>> = {
  reference: 'the reference',
  majority: 'a majority',
  checker: 'the checker',
  consistency: 'its own answers',
  remainder: 'its negative remainder',
  sanitizer: 'the sanitizers',
  run: 'running it',
};

export function howFound({ foundBy, votes }: Counterexample): string {
  return FINDERS[foundBy] + (foundBy === 'majority' && votes ? `, ${votes.agreed} of ${votes.of}` : '');
}

/** Texts beside their labels, each cut to a length that can be read. */
export function facts(labelled: Readonly<Record<string, string | undefined>>): Blocks {
  const shortened = (text: string): string => {
    const lines = text.trimEnd().split('\n');
    const rest = lines.length > LINES_SHOWN ? [`... (${lines.length} lines)`] : [];
    return [...lines.slice(0, LINES_SHOWN), ...rest].join('\n');
  };
  return texts(Object.entries(labelled).map(([label, text]) => [label, text && shortened(text)]));
}

function inferenceCaution(unread: readonly string[]): string {
  const caution = 'The shape was inferred, so check that this input is allowed.';
  const missed = unread.map((constraint) => `\n- ${printableLine(constraint)}`).join('');
  return missed ? `${caution} These constraints were not understood:${missed}` : caution;
}

/** The counterexample, and beside it what an inferred shape may have missed. */
export function counterexampleBlocks(
  result: Pick<StressResult, 'counterexample' | 'verdict' | 'shape' | 'unread'>,
  { showsPaths = true } = {},
): Blocks {
  const { counterexample: found, verdict, shape, unread = [] } = result;
  if (!found) return undefined;
  const place = [found.case !== undefined && `Case #${found.case}`, found.reason].filter(Boolean).join(': ');
  return [
    facts({
      input: excerpt(Buffer.from(found.input), INPUT_BYTES),
      'wrong at': place || undefined,
      expected: found.expected || undefined,
      majority: found.votes && `${found.votes.agreed} of ${found.votes.of} programs gave that answer`,
      actual: verdict === 'WA' && !found.transcript ? found.actual : undefined,
      exchange:
        found.transcript
          ?.map(({ from, text }) => `${from}: ${text}`)
          .slice(-LINES_SHOWN)
          .join('\n') || undefined,
      stderr: found.stderr,
      'found in': found.form && `"${found.form}"${found.exposes ? `, which exposes ${found.exposes}` : ''}`,
      why: found.explanation,
      caution: shape === 'inferred' ? inferenceCaution(unread) : undefined,
      ...(showsPaths && {
        'saved as': printableLine(found.path) + (found.lacksAnswer ? ', with no answer file' : ''),
        replay: printableLine(found.replay),
      }),
    }),
    found.stoppedEarly &&
      line('Shrinking stopped early, so a smaller input may exist; --shrink-budget gives it longer.'),
  ];
}

function worstUsage({ cpuMs, cpuShare, peakBytes, memoryShare = 0, shape, path }: WorstUsage): Blocks {
  const ofLimit = (share: number): string => `${showShare(share)} of the limit`;
  return facts({
    'worst time': `${formatDuration(cpuMs)}, ${ofLimit(cpuShare)}`,
    'peak memory':
      peakBytes === undefined
        ? 'not measured here'
        : `${formatMegabytes(peakBytes)}, ${ofLimit(memoryShare)}`,
    slowest: shape,
    'saved as': printableLine(path),
  });
}

function showCheck({ by, cases, largest }: CheckTally): string {
  const sizes = Object.entries(largest)
    .slice(0, SIZES_SHOWN)
    .map(([field, size]) => `${printableLine(field)} up to ${showCount(size)}`);
  return `${CHECK_WORDS[by]}: ${[showCases(cases), ...sizes].join(', ')}`;
}

export function coverageFacts(result: StressResult): Blocks {
  const { checks, coverage, distinctAnswers, layout, unread = [], counterexample } = result;
  const { ranges = [], rules = [], guesses = [] } = result;
  const listed = (all: readonly string[]): string | undefined =>
    all.map((text) => showRule(text, guesses)).join('\n') || undefined;
  const range = (low?: number, high?: number): string =>
    [...new Set([low, high])]
      .map((end) => end?.toLocaleString('en', { maximumFractionDigits: 15 }))
      .join(' to ');
  const rows = coverage.map(({ field, min, max, reachedMin, reachedMax }) => {
    const [allowed, reached] = [range(min, max), range(reachedMin, reachedMax)];
    const against = reached === allowed && guesses.length === 0 ? 'both bounds' : `of ${allowed}`;
    return `${printableLine(field)} ${reached || 'in no case'}, ${against}`;
  });
  return facts({
    inferred: layout && printableLine(layout),
    bounds: listed(ranges),
    rules: listed(rules),
    unread: counterexample ? undefined : unread.map(printableLine).join('\n') || undefined,
    checked: counterexample ? undefined : checks.map(showCheck).join('\n'),
    reached: rows.join('\n') || undefined,
    answers:
      distinctAnswers === undefined
        ? undefined
        : `${distinctAnswers >= 1000 ? '1,000 or more' : distinctAnswers} different`,
  });
}

function outcomeLine(result: StressResult): Blocks {
  const { name, verdict, cases, wallMs, seed, sandbox, counterexample, warnings, doubt } = result;
  const effort = `${showCases(cases)} in ${formatDuration(wallMs)}, seed ${seed}, sandbox ${sandbox}`;
  const pass = [warnings.length > 0 && [' ', styled('warn', 'with gaps')], `, no failure in ${effort}`];
  const caution = doubt && [
    ' ',
    styled('warn', 'on an input that may not be allowed'),
    `: ${printableLine(doubt)};`,
  ];
  const failure = counterexample && [caution, ` after ${effort}`];
  return line(`${name}: `, showVerdict(verdict), verdict === 'AC' ? pass : failure);
}

export function warningLines(warning: string): Blocks {
  const [first, ...rest] = warning.split('\n').slice(0, WARNING_LINES);
  return indented([styled('warn', 'warning:'), ` ${first}`], verbatim(rest.join('\n')));
}

export function stressBlocks(result: StressResult): Report {
  const { verdict, counterexample, worst, message, warnings } = result;
  return {
    title: `Stressing ${result.name}`,
    blocks: [
      outcomeLine(result),
      verbatim(message?.trimEnd()),
      warnings.map(warningLines),
      GAP,
      counterexampleBlocks(result),
      GAP,
      worst && worstUsage(worst),
      GAP,
      (verdict === 'AC' || counterexample) && coverageFacts(result),
    ],
  };
}
