// How a plain folder is checked where nobody has said: by a testlib checker that lies beside its tests, or
// else as its statement says, which may also give its limits. Whatever is taken, or seen and not taken, is
// told in a warning.

import { basename, dirname, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { formatDuration, formatMegabytes } from '../base/units.ts';
import type { MatchRules } from '../check/same-answer.ts';
import { isFolder, listFolder, SETTINGS_FILE } from './folders.ts';
import { withChecker } from './overrides.ts';
import { isTolerant, mapTests, type ResolvedProblem, type Test, testsOf } from './resolved-problem.ts';
import { statedLimits } from './stated-limits.ts';

/** Which questions the user has answered elsewhere: by a flag, a setting or a problem.ts. */
export interface Settled {
  readonly check: boolean;
  /** A tolerance says how answers are compared, but not that there is no dialogue. */
  readonly interaction: boolean;
  readonly letterCase: boolean;
  readonly timeLimit: boolean;
  readonly memoryLimit: boolean;
}

const JUDGING_PROGRAM =
  /^(?:check|chk|(?:.*[_.-])?(?:checker|interactor))\.(?:c|cc|cpp|cxx|py|js|java|go|rs|pas)$/i;

/**
 * With such a file unused, a difference proves nothing. A `check.py` may as well be the user's own script.
 */
const SURELY_JUDGING = /(?:^|[/\\])(?:checker|interactor)\.\w+$/i;

function withRules(problem: ResolvedProblem, rules: MatchRules): ResolvedProblem {
  const root = mapTests(problem.root, (test) =>
    'comparison' in test.check
      ? { ...test, check: { comparison: { ...test.check.comparison, ...rules } } }
      : test,
  );
  return { ...problem, root };
}

function told(problem: ResolvedProblem, notes: readonly string[]): ResolvedProblem {
  const warnings = notes.map((note) => `${problem.name}: ${note}`);
  return { ...problem, warnings: [...(problem.warnings ?? []), ...warnings] };
}

/** Only testlib's checkers are taken, since no other shows by its code how it is to be called. */
async function withCheckerBeside(problem: ResolvedProblem, folder: string): Promise<ResolvedProblem> {
  const places = new Set(['.', ...testsOf(problem.root).map(({ name }) => dirname(name))]);
  const names = [...places]
    .filter((place) => isFolder(join(folder, place)))
    .flatMap((place) => listFolder(join(folder, place)).files.map((name) => join(place, name)))
    .filter((name) => JUDGING_PROGRAM.test(basename(name)));
  if (names.length === 0) return problem;
  const { isTestlibChecker, readChecker } = await import('./read-checker.ts');
  const [name, another] = names.filter((each) => isTestlibChecker(join(folder, each)));
  if (another) {
    const cause = `both ${name} and ${another} are checkers; name one in ${SETTINGS_FILE}, as \`checker\``;
    throw new InputError(cause, { file: folder });
  }
  const unused = names
    .filter((each) => each !== name)
    .map((each) => `${each} is not used; to use it, name it in ${SETTINGS_FILE}`);
  if (name === undefined) {
    const isInDoubt = names.some((each) => SURELY_JUDGING.test(each));
    return told(isInDoubt ? withRules(problem, { severalAnswers: true }) : problem, unused);
  }
  const checker = readChecker(join(folder, name), 'testlib');
  const root = mapTests(problem.root, (test) => withChecker(test, checker));
  return told({ ...problem, root }, [
    `outputs are checked by ${name}, which lies beside the tests`,
    ...unused,
  ]);
}

function toleranceNote({ absoluteTolerance: absolute, relativeTolerance: relative }: MatchRules): string {
  const kind = absolute && relative ? 'an absolute or relative' : absolute ? 'an absolute' : 'a relative';
  return `numbers may have ${kind} error of ${(absolute ?? relative)?.toExponential()}`;
}

/** Gives the problem as the statement would have it, and a note for each thing that was taken. */
type Taken = readonly [problem: ResolvedProblem, notes: readonly string[]];

async function withStatedChecks(problem: ResolvedProblem, text: string, given: Settled): Promise<Taken> {
  const [test] = testsOf(problem.root) as [Test?];
  if (!test || !('comparison' in test.check)) return [problem, []];
  const hasCheck = given.check || problem.statesCheck === true;
  const hasLetterCase = given.letterCase || test.check.comparison.caseSensitive !== undefined;
  const { statedChecks } = await import('./stated-checks.ts');
  const { anyCase, severalAnswers, isInteractive, absoluteTolerance, relativeTolerance } = statedChecks(text);
  // Its samples are the two halves of a dialogue, which no program has to repeat.
  if (!given.interaction && isInteractive && problem.lacksInteractor === undefined)
    return [{ ...problem, lacksInteractor: true }, ['it is interactive']];
  const tolerance = { absoluteTolerance, relativeTolerance };
  const found: [rules: MatchRules, note: string][] = [];
  if (!hasCheck && isTolerant({ check: { comparison: tolerance } }))
    found.push([{ ...tolerance, exactIntegers: true }, toleranceNote(tolerance)]);
  if (!hasLetterCase && anyCase) found.push([{ caseSensitive: false }, 'letter case does not matter']);
  if (!hasCheck && severalAnswers) found.push([{ severalAnswers }, 'there may be several right answers']);
  const rules: MatchRules = Object.assign({}, ...found.map(([each]) => each));
  return [withRules(problem, rules), found.map(([, note]) => note)];
}

/** Where the statement gives several, as for each language, the widest convicts no program wrongly. */
function withStatedLimits(problem: ResolvedProblem, text: string, given: Settled): Taken {
  const own = testsOf(problem.root)[0]?.limits;
  const { timeLimitsMs, memoryLimits } = statedLimits(text);
  const widest = (amounts: readonly number[]): number => amounts.reduce((a, b) => Math.max(a, b), 0);
  const cpuMs = given.timeLimit || own?.cpuMs ? 0 : widest(timeLimitsMs);
  const memoryBytes = given.memoryLimit || own?.memoryBytes ? 0 : widest(memoryLimits);
  const limits = { ...(cpuMs && { cpuMs }), ...(memoryBytes && { memoryBytes }) };
  const said = [
    cpuMs ? `the time limit is ${formatDuration(cpuMs)}` : [],
    memoryBytes ? `the memory limit is ${formatMegabytes(memoryBytes)}` : [],
  ].flat();
  const root = mapTests(problem.root, (test) => ({ ...test, limits: { ...test.limits, ...limits } }));
  return [{ ...problem, root }, said.length > 0 ? [said.join(' and ')] : []];
}

export async function withFoundChecks(
  loaded: ResolvedProblem,
  folder: string,
  given: Settled,
): Promise<ResolvedProblem> {
  const problem = given.check || loaded.statesCheck ? loaded : await withCheckerBeside(loaded, folder);
  const { statement } = problem;
  const text = statement && (await (await import('./statement-text.ts')).statementText(statement));
  if (!text) return problem;
  const [checked, checkNotes] = await withStatedChecks(problem, text, given);
  const [limited, limitNotes] = withStatedLimits(checked, text, given);
  const notes = [...checkNotes, ...limitNotes].map((note) => `${note}, as ${basename(statement)} says`);
  return told(limited, notes);
}
