// A program can crash and still exit with 0, as when an exception ends the thread that it started for a larger
// stack. Its output is then empty, which is wrong without any need of the reference's answer.

import { printable } from '../../base/printable.ts';
import { isBlank } from '../../check/diff-outputs.ts';
import { asBuffer } from '../../files/clean-text.ts';
import { inMemory } from '../../files/text-source.ts';
import { crashSite } from '../../program/index.ts';
import type { ProgramSubmission, TestOutcome } from '../../runner/test-runner.ts';

export function isEmptyText(text: Uint8Array): boolean {
  return isBlank(inMemory('an output', asBuffer(text)));
}

/** The run as WA, if it printed nothing but the trace of an error. */
export function withSilentCrash(run: TestOutcome, { source }: ProgramSubmission): TestOutcome {
  const site = run.output && run.stderr && isEmptyText(run.output) && crashSite(source, run.stderr);
  if (!site) return run;
  return {
    ...run,
    output: undefined,
    verdict: 'WA',
    message: `it printed nothing, after ${printable(site)}`,
  };
}
