import { statSync } from 'node:fs';
import { InputError, JudgeError } from '../base/errors.ts';
import { packageVersion } from '../base/locations.ts';
import { withExtraTests } from '../judge/extra-tests.ts';
import type { JudgeExtras } from '../judge/judge.ts';
import { readyToJudge } from '../judge/open-problem.ts';
import { ProblemJudge } from '../judge/problem-judge.ts';
import { bundleModule } from '../problem/modules/user-module.ts';
import type { Overrides } from '../problem/overrides.ts';
import { resolveProblem } from '../problem/resolve.ts';
import { mapTests, type ResolvedProblem, testsOf } from '../problem/resolved-problem.ts';
import type { Unpacker } from '../problem/unpacker.ts';
import type { JudgeContext } from '../runner/context.ts';
import { fingerprint } from '../runner/fingerprint.ts';
import type { ProblemEntry } from './problem-list.ts';

export interface ContestProblem {
  readonly judge: ProblemJudge;
  /** Under the contest's limits, and without the extra tests. */
  readonly resolved: ResolvedProblem;
  /** Changes with anything about the problem or the judge that could change a verdict. */
  readonly key: string;
  /** A test file that may no longer hold the bytes which went into the key. */
  changedFile(): string | undefined;
}

/** Any write moves the status time, which cannot be set back. So even a change that was undone shows. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return 'gone';
  }
}

function withListedLimits(problem: ResolvedProblem, entry: ProblemEntry): ResolvedProblem {
  const { outputLimitBytes: outputBytes, maxSourceBytes } = entry;
  const root = outputBytes
    ? mapTests(problem.root, (test) => ({ ...test, limits: { ...test.limits, outputBytes } }))
    : problem.root;
  return { ...problem, root, ...(maxSourceBytes && { maxSourceBytes }) };
}

/** The limits in `options` go before those of problems.yaml, and those before the problem's own. */
export async function openContestProblem(
  entry: ProblemEntry,
  options: Pick<Overrides, 'timeLimitMs' | 'memoryLimitBytes' | 'ignoreCase'> &
    Pick<JudgeExtras, 'onProblem'> & {
      readonly extraTests?: string;
    },
  unpacker: Unpacker,
  context: JudgeContext,
): Promise<ContestProblem> {
  const address = await unpacker.whole({ path: entry.address, name: entry.address });
  const { timeLimitMs = entry.timeLimitMs, memoryLimitBytes = entry.memoryLimitBytes } = options;
  const resolved = await resolveProblem(address, {
    timeLimitMs,
    memoryLimitBytes,
    ignoreCase: options.ignoreCase,
  });
  await options.onProblem?.(resolved);
  const own = withListedLimits(await readyToJudge(resolved, {}, context), entry);
  const { extraTests } = options;
  const problem = extraTests === undefined ? own : await withExtraTests(own, extraTests, context);
  const tests = testsOf(problem.root);
  const { missing, recipe } = tests.find((test) => test.missing) ?? {};
  if (missing) throw recipe ? new JudgeError(missing) : new InputError(missing);

  const { runner, sandbox } = context;
  const { module } = problem.place;
  const checkers = new Set(
    runner.setting ? [] : tests.flatMap(({ check }) => ('checker' in check ? check.checker.source : [])),
  );
  const parts = [
    [packageVersion(), runner.tier, runner.setting ?? sandbox.languages],
    await Promise.all(Array.from(checkers, (source) => sandbox.toolchainOf(source))),
    // The definition is in the module's bundle, and the jury's programs play no part once the limits are set.
    {
      ...problem,
      place: undefined,
      definition: undefined,
      sets: undefined,
      jury: undefined,
      programs: undefined,
    },
    module && (await bundleModule(module)),
  ];
  const stamps: (readonly [string, string])[] = [];
  return {
    judge: new ProblemJudge(context, problem),
    resolved: withListedLimits(resolved, entry),
    key: fingerprint(parts, (path) => stamps.push([path, stampOf(path)])),
    changedFile: () => stamps.find(([path, stamp]) => stampOf(path) !== stamp)?.[0],
  };
}
