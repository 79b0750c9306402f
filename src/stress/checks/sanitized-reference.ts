// A reference in C or C++ seldom crashes on an input that breaks a promise of the statement. It reads past
// the end of an array, and prints what it finds. Its sanitized build tells that from an answer.
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import type { JudgeContext } from '../../runner/context.ts';
import { buildSanitizer, type Sanitizer } from '../../runner/sanitizer.ts';
import type { ProgramSubmission } from '../../runner/test-runner.ts';
import { timeLimitOf } from '../attempt.ts';
import { jobFor } from '../tester.ts';
import type { SampleTest } from './referee.ts';

async function findingOf(
  sanitizer: Sanitizer,
  set: ResolvedSet,
  input: Buffer,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const result = await sanitizer.check({ ...jobFor(set, input, timeLimitOf(set)), check: undefined }, signal);
  // An integer that wraps round may be meant to.
  return result.status === 'found' && !result.wrap ? result.kind : undefined;
}

/**
 * Gives a function that says why an input is in doubt. The second build waits for the first call, and is not
 * used if it finds fault on a sample too.
 */
export function undefinedBehaviourFinder(
  context: JudgeContext,
  readReference: () => Promise<ProgramSubmission>,
  samples: readonly SampleTest[],
): (set: ResolvedSet, input: Buffer, signal?: AbortSignal) => Promise<string | undefined> {
  const build = async (): Promise<Sanitizer | undefined> => {
    const sanitizer = await buildSanitizer(context, await readReference(), context.signal);
    if (!sanitizer || 'gap' in sanitizer) return undefined;
    for (const { set, input } of samples)
      if (await findingOf(sanitizer, set, input, context.signal)) return undefined;
    return sanitizer;
  };
  let built: Promise<Sanitizer | undefined> | undefined;
  return async (set, input, signal) => {
    built ??= build();
    const sanitizer = await built;
    const kind = sanitizer && (await findingOf(sanitizer, set, input, signal));
    return kind && `the reference has undefined behaviour on it (${kind}), so the input may not be allowed`;
  };
}
