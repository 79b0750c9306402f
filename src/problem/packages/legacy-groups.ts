// Groups as the legacy format has them: every folder is one, and inherits each key of testdata.yaml.
import { join } from 'node:path';
import type * as v from 'valibot';
import { isFolder } from '../folders.ts';
import type { Test, TestGroup } from '../resolved-problem.ts';
import type { PackageTraits } from './checking.ts';
import { absentTests, dataEntries } from './data-files.ts';
import { choice, choices, mapping, number, readSettings, words } from './settings.ts';

export interface LegacyTraits extends PackageTraits {
  /** Those of problem.yaml, which come before a group's own. */
  readonly flags: readonly string[];
  readonly checkerScores?: boolean;
}

const AGGREGATES = ['sum', 'avg', 'min', 'max'] as const;
const VERDICT_MODES = ['worst_error', 'first_error', 'always_accept'];
const GROUP = mapping(
  {
    on_reject: choice('break', 'continue'),
    grading: choice('default'),
    grader_flags: choices(...AGGREGATES, ...VERDICT_MODES, 'ignore_sample', 'accept_if_any_accepted'),
    accept_score: number(),
    reject_score: number(),
    range: words,
    output_validator_flags: words,
  },
  ['input_validator_flags'],
);

function graderOf(flags: readonly string[]): Pick<TestGroup, 'needs' | 'aggregate'> {
  const alwaysAccepts = flags.findLast((flag) => VERDICT_MODES.includes(flag)) === 'always_accept';
  return {
    needs: alwaysAccepts ? 'none' : flags.includes('accept_if_any_accepted') ? 'any' : 'all',
    aggregate: flags.flatMap((flag) => AGGREGATES.filter((each) => each === flag)).at(-1) ?? 'sum',
  };
}

/** The name of `data` itself is empty. */
export function legacyGroup(
  traits: LegacyTraits,
  name = '',
  inherited: v.InferOutput<typeof GROUP> = {},
): TestGroup {
  const { folder, isScoring, checkerScores } = traits;
  const file = join(folder, 'data', name, 'testdata.yaml');
  const settings = { ...inherited, ...readSettings(file).parse(GROUP) };
  const { grader_flags: graderFlags = [], output_validator_flags: flags } = settings;
  const top = Number(settings.range?.[1]);
  const common: Omit<Test, 'name' | 'input' | 'answer'> = {
    limits: traits.limits,
    check: traits.checkFor([...traits.flags, ...(flags ?? [])], flags ? file : join(folder, 'problem.yaml')),
    points: isScoring ? (settings.accept_score ?? 1) : 1,
    pointsIfRejected: isScoring ? settings.reject_score : undefined,
    checkerScore: checkerScores ? 'free' : undefined,
  };

  const hasSample = name === '' && isFolder(join(folder, 'data/sample'));
  const entries = name === '' ? [...(hasSample ? ['sample'] : []), 'secret'] : dataEntries(folder, name);
  const members = (entries.length === 0 && name !== 'sample' ? [absentTests(name)] : entries)
    .map((entry) => {
      if (typeof entry !== 'string') return { ...entry, ...common };
      const unscored = entry === 'sample' && graderFlags.includes('ignore_sample');
      return { ...legacyGroup(traits, entry, settings), unscored };
    })
    .filter((member) => !('members' in member) || member.members.length > 0);
  return {
    name,
    members,
    stopsEarly: settings.on_reject !== 'continue',
    ...(isScoring ? graderOf(graderFlags) : { needs: 'all', aggregate: 'min' }),
    maxScore: checkerScores ? (Number.isNaN(top) ? Number.POSITIVE_INFINITY : top) : undefined,
  };
}
