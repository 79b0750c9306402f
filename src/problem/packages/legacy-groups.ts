// Groups as the legacy format has them: every folder is one, and inherits each key of testdata.yaml.
import { join } from 'node:path';
import { isFolder } from '../folders.ts';
import type { Test, TestGroup } from '../resolved-problem.ts';
import type { PackageTraits } from './checking.ts';
import { absentTests, dataEntries } from './data-files.ts';
import { Settings } from './settings.ts';

export interface LegacyTraits extends PackageTraits {
  /** Those of problem.yaml, which come before a group's own. */
  readonly flags: readonly string[];
  readonly checkerScores: boolean;
}

const KEYS = [
  ...['on_reject', 'grading', 'grader_flags', 'accept_score', 'reject_score', 'range'],
  ...['input_validator_flags', 'output_validator_flags'],
];
const AGGREGATES = ['sum', 'avg', 'min', 'max'] as const;
const VERDICT_MODES = ['worst_error', 'first_error', 'always_accept'];
const GRADER_FLAGS = [...AGGREGATES, ...VERDICT_MODES, 'ignore_sample', 'accept_if_any_accepted'];

function graderOf(settings: Settings): Pick<TestGroup, 'needs' | 'aggregate'> & { ignoresSample: boolean } {
  const flags = settings.words('grader_flags') ?? [];
  const unknown = flags.find((flag) => !GRADER_FLAGS.includes(flag));
  if (unknown) throw settings.fault('grader_flags', `the grader flag ${unknown} is not supported`);
  const alwaysAccepts = flags.findLast((flag) => VERDICT_MODES.includes(flag)) === 'always_accept';
  return {
    needs: alwaysAccepts ? 'none' : flags.includes('accept_if_any_accepted') ? 'any' : 'all',
    aggregate: flags.flatMap((flag) => AGGREGATES.filter((each) => each === flag)).at(-1) ?? 'sum',
    ignoresSample: flags.includes('ignore_sample'),
  };
}

function topOfRange(settings: Settings): number {
  const top = Number(settings.words('range')?.[1]);
  return Number.isNaN(top) ? Number.POSITIVE_INFINITY : top;
}

/** `above` holds the settings of the enclosing folders, nearest first. The name of `data` itself is empty. */
export function legacyGroup(traits: LegacyTraits, name = '', above: readonly Settings[] = []): TestGroup {
  const { folder, isScoring, checkerScores } = traits;
  const own = Settings.read(join(folder, 'data', name, 'testdata.yaml')).allow(KEYS);
  const chain = [own, ...above];
  const setting = (key: string): Settings => chain.find((each) => each.value(key) !== undefined) ?? own;
  setting('grading').choice('grading', ['default']);
  const { ignoresSample, ...grader } = graderOf(setting('grader_flags'));
  const flags = setting('output_validator_flags');
  const file = flags.value('output_validator_flags') ? flags.file : join(folder, 'problem.yaml');
  const common: Omit<Test, 'name' | 'input' | 'answer'> = {
    limits: traits.limits,
    check: traits.checkFor([...traits.flags, ...(flags.words('output_validator_flags') ?? [])], file),
    points: isScoring ? (setting('accept_score').number('accept_score') ?? 1) : 1,
    pointsIfRejected: isScoring ? setting('reject_score').number('reject_score') : undefined,
    checkerScore: checkerScores ? 'free' : undefined,
  };

  const hasSample = name === '' && isFolder(join(folder, 'data/sample'));
  const entries = name === '' ? [...(hasSample ? ['sample'] : []), 'secret'] : dataEntries(folder, name);
  const members = (entries.length === 0 && name !== 'sample' ? [absentTests(name)] : entries)
    .map((entry) => {
      if (typeof entry !== 'string') return { ...entry, ...common };
      return { ...legacyGroup(traits, entry, chain), unscored: entry === 'sample' && ignoresSample };
    })
    .filter((member) => !('members' in member) || member.members.length > 0);
  return {
    name,
    members,
    stopsEarly: setting('on_reject').choice('on_reject', ['break', 'continue']) !== 'continue',
    ...(isScoring ? grader : { needs: 'all', aggregate: 'min' }),
    maxScore: checkerScores ? topOfRange(setting('range')) : undefined,
  };
}
