// A second build of a submission that checks itself as it runs, and so needs no reference to find a bug.
import { JudgeError } from '../base/errors.ts';
import { describeEnding, type Limits, limitsWith, MEGABYTE } from '../base/limits.ts';
import { printableLine } from '../base/printable.ts';
import {
  chooseLanguage,
  type Language,
  type Sandbox,
  type Source,
  sampleOf,
  type UndefinedBehaviour,
} from '../program/index.ts';
import type { JudgeContext } from './context.ts';
import type { ProgramSubmission, TestJob, TestOutcome } from './test-runner.ts';

export type SanitizerResult =
  /** `unfinished`: it reached a limit or crashed with no finding, so the input was not checked. */
  | { readonly status: 'clean' | 'unfinished' }
  /** `outcome` is an RE whose message shows the error and its line. */
  | (UndefinedBehaviour & { readonly status: 'found'; readonly outcome: TestOutcome });

export interface Sanitizer {
  /** Takes the limits of the usual build, and widens them. */
  check(job: Omit<TestJob, 'submission'>, signal?: AbortSignal): Promise<SanitizerResult>;
}

/** The checks take time, and the guard zones around every array and stack frame take memory. */
function widened(given: Partial<Limits>): Partial<Limits> {
  const { cpuMs, memoryBytes } = limitsWith(given);
  const room = 3 * memoryBytes + 256 * MEGABYTE;
  return { ...given, cpuMs: 4 * cpuMs + 500, wallMs: undefined, memoryBytes: room, stackBytes: room };
}

function firstError(text: string): string {
  const lines = text.trim().split('\n');
  return printableLine((lines.find((line) => /error|cannot/i.test(line)) ?? lines[0] ?? '').slice(0, 200));
}

/**
 * Why there can be no sanitized build of `source` here. The language's sample shows whether one can start.
 */
async function obstacleTo(
  source: Source,
  language: Language,
  sandbox: Sandbox,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  if (!language.compile?.includes('{flags}'))
    return `the config file's command for ${language.name} has no {flags} for the sanitizers`;
  const build = await sandbox.build(source, { signal });
  if (!build.ok) return `the program does not compile with sanitizers: ${firstError(build.message)}`;
  const sample = sampleOf(language);
  const trial = sample && (await sandbox.build({ ...sample, sanitize: true }, { signal }));
  if (!trial?.ok) return undefined;
  const { ending, stderr } = await sandbox.run(trial.program, { limits: limitsWith(), signal });
  if (ending.kind === 'exit' && ending.code === 0) return undefined;
  return `a program with sanitizers cannot start here: ${firstError(stderr) || describeEnding(ending)}`;
}

/**
 * Takes one slot while it compiles, so other runs can go on beside it. Gives undefined if the language has
 * no such checks, or if the submission is a debug build and has them already. `gap` says why they do not
 * work here.
 */
export async function buildSanitizer(
  { sandbox, local }: Pick<JudgeContext, 'sandbox' | 'local'>,
  usual: ProgramSubmission,
  signal?: AbortSignal,
): Promise<Sanitizer | { readonly gap: string } | undefined> {
  const language = chooseLanguage(usual.source, sandbox.languages);
  if (!language.sanitize || usual.source.debug) return undefined;
  const submission = { ...usual, source: { ...usual.source, sanitize: true } };
  const gap = await obstacleTo(submission.source, language, sandbox, signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    if (!(error instanceof JudgeError)) throw error;
    return `sanitizers do not work here: ${printableLine(error.message)}`;
  });
  if (gap) return { gap };
  return {
    async check(job, checkSignal) {
      const result = await local.run({ ...job, submission, limits: widened(job.limits) }, checkSignal);
      const { undefinedBehaviour, cpuMs, wallMs, peakBytes, ...outcome } = result;
      if (undefinedBehaviour)
        return { status: 'found', ...undefinedBehaviour, outcome: { ...outcome, verdict: 'RE' } };
      return { status: outcome.verdict === 'AC' || outcome.verdict === 'WA' ? 'clean' : 'unfinished' };
    },
  };
}
