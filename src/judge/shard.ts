import { findLabel } from '../dataset/label.ts';
import { asBuffer } from '../files/clean-text.ts';
import type { CaseShape } from '../model/layout.ts';
import { limitsWith, type Usage } from '../model/limits.ts';
import { readTestData } from '../problem/test-data.ts';
import { fileOf, splitPiece, wholeInput } from './split-input.ts';
import { NO_CASES, type TestJob, type TestOutcome, type TestRunner } from './test-runner.ts';
import { runFailure } from './verdict.ts';

/** A malformed label is copied as it is, so that it stays wrong. */
function renumbered(output: Buffer, casesBefore: number): Buffer {
  let text = '';
  let copied = 0;
  for (let label = findLabel(output, 0); label; label = findLabel(output, label.end)) {
    if (!label.wellFormed) continue;
    text += output.toString('latin1', copied, label.end - `${label.number}:`.length);
    text += `${label.number + casesBefore}:`;
    copied = label.end;
  }
  text += output.toString('latin1', copied);
  return Buffer.from(text.endsWith('\n') ? text : `${text}\n`, 'latin1');
}

function totalUsage(outcomes: readonly TestOutcome[]): Usage {
  const all = (key: keyof Usage): number[] => outcomes.flatMap((outcome) => outcome[key] ?? []);
  const wallMs = Math.max(0, ...all('wallMs'));
  if (all('cpuMs').length === 0) return { wallMs };
  return { cpuMs: all('cpuMs').reduce((a, b) => a + b), wallMs, peakBytes: Math.max(...all('peakBytes')) };
}

/**
 * Runs a program on valid smaller files side by side, and hands back their outputs as one. The CPU times
 * are added up and held to the limit, so that more cores do not pass a program that is too slow.
 */
export async function runSharded(
  runner: TestRunner,
  job: TestJob,
  { name, shape }: { readonly name: string; readonly shape: CaseShape },
  signal: AbortSignal,
): Promise<TestOutcome> {
  const input = readTestData(job.input);
  const pieces = splitPiece(input, shape, wholeInput(name, input, shape), Math.max(2, runner.slots));
  const outcomes = await Promise.all(
    pieces.map((piece) => runner.run({ ...job, input: fileOf(input, piece), check: undefined }, signal)),
  );
  const usage = totalUsage(outcomes);
  const overall = runFailure({ ...usage, ending: { kind: 'exit', code: 0 } }, limitsWith(job.limits));
  const failure = outcomes.find(({ verdict }) => verdict !== 'AC') ?? overall;
  const worker =
    [...new Set(outcomes.flatMap((outcome) => outcome.worker ?? []))].sort().join(', ') || undefined;
  const common = { ...NO_CASES, language: outcomes[0]?.language, worker };
  if (failure) return { ...common, ...failure, ...usage, worker };
  const outputs = pieces.map(({ firstCase }, index) =>
    renumbered(asBuffer(outcomes[index]?.output as Uint8Array), firstCase - 1),
  );
  return { verdict: 'AC', ...common, ...usage, output: Buffer.concat(outputs) };
}
