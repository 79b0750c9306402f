// A package's limits and way of checking, for inputs that are generated from the shape of a problem.ts.

import { InputError, JudgeError } from '../model/errors.ts';
import type { Problem, TestSet } from '../model/problem.ts';
import type { CaseTally } from '../model/result.ts';
import { contestSets, type Test, testsOf } from '../problem/resolved-problem.ts';
import type { JudgeContext } from './context.ts';
import { openProblem } from './open-problem.ts';

/** Throws JudgeError if the checker fails. */
export type OutputCheck = (input: Buffer, answer: Buffer, output: Buffer) => Promise<CaseTally>;

export interface PackageRules {
  readonly limits: Test['limits'];
  readonly check: OutputCheck;
}

/** Those of the package's set in the same place as `set`, or else of its last. */
export async function packageRules(
  problem: Problem,
  set: TestSet,
  context: JudgeContext,
): Promise<PackageRules | undefined> {
  if (problem.package === undefined) return undefined;
  const { name, root } = await openProblem(problem.package, {}, context);
  const sets = contestSets(root);
  const place =
    sets.length === problem.sets.length ? problem.sets.findIndex((each) => each.name === set.name) : -1;
  const [{ limits, check: rule }] = testsOf(sets.at(place) ?? root) as [Test];
  if ('checker' in rule && rule.checker.interactive)
    throw new InputError(`${name} is interactive, so it cannot be run on generated inputs`);

  const check: OutputCheck = async (input, answer, output) => {
    const job = { input, answer, limits, check: rule };
    const outcome = await context.runner.run({ ...job, submission: { output } }, context.signal);
    if (outcome.verdict === 'JE') throw new JudgeError(`${name}: ${outcome.message}`);
    if (outcome.verdict === 'AC') return { ...outcome, message: undefined };
    if ('comparison' in rule) return outcome;
    // A checker may have been written for the package's own files only, and then nobody is to be accused.
    const own = await context.runner.run({ ...job, submission: { output: answer } }, context.signal);
    if (own.verdict === 'AC') return outcome;
    throw new JudgeError(
      `the checker of ${name} does not accept the reference's answers: ${own.message ?? own.verdict}`,
    );
  };
  return { limits, check };
}
