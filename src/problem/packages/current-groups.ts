// Groups as the 2025-09 format has them: sample, secret, and the folders of secret that hold test_group.yaml.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { isFolder } from '../folders.ts';
import { allOrNothing, mapTests, type Test, type TestGroup } from '../resolved-problem.ts';
import type { PackageTraits } from './checking.ts';
import { absentTests, dataEntries } from './data-files.ts';
import { Settings } from './settings.ts';

const GROUP_FILE = 'test_group.yaml';
const SHARED_KEYS = [
  ...['args', 'output_validator_args', 'input_validator_args', 'full_feedback'],
  ...['input_visualizer_args', 'output_visualizer_args'],
];
const SCORING_KEYS = ['max_score', 'score_aggregation', 'require_pass'];
const UNBOUNDED = Number.POSITIVE_INFINITY;

function groupSettings({ folder, isScoring, expand }: PackageTraits, name: string): Settings {
  const keys = isScoring && name !== 'sample' ? [...SHARED_KEYS, ...SCORING_KEYS] : SHARED_KEYS;
  return Settings.read(join(folder, 'data', name, GROUP_FILE), expand).allow(keys);
}

/** Every test below a group's folder. `above` holds the settings that it inherits, nearest first. */
function testsIn(traits: PackageTraits, name: string, above: readonly Settings[]): Test[] {
  return dataEntries(traits.folder, name).flatMap((entry) => {
    if (typeof entry === 'string') {
      const file = join(traits.folder, 'data', entry, GROUP_FILE);
      if (existsSync(file))
        throw new InputError('a test group is not supported here, only directly in secret', { file });
      return testsIn(traits, entry, above);
    }
    const own = Settings.read(join(traits.folder, 'data', `${entry.name}.yaml`));
    const chain = [own.allow([...SHARED_KEYS, 'hint', 'description']), ...above];
    const setting = (key: string): Settings => chain.find((each) => each.value(key) !== undefined) ?? own;
    const flags = setting('output_validator_args');
    const check = traits.checkFor(flags.words('output_validator_args') ?? [], flags.file);
    return { ...entry, limits: traits.limits, args: setting('args').words('args'), check, points: 1 };
  });
}

function scoringOf(settings: Settings, name: string): { points: number; mode: 'pass-fail' | 'sum' | 'min' } {
  const isSecret = name === 'secret';
  const mode =
    settings.choice('score_aggregation', ['pass-fail', 'sum', 'min']) ?? (isSecret ? 'sum' : 'pass-fail');
  const stated = settings.value('max_score') === 'unbounded' ? UNBOUNDED : settings.number('max_score', 0);
  return { points: stated ?? (isSecret ? 100 : UNBOUNDED), mode };
}

function scoredGroup(
  name: string,
  settings: Settings,
  members: Test[] | TestGroup[],
  earlier: readonly string[],
): TestGroup {
  const requires = settings.list('require_pass');
  const unknown = requires?.find((each) => !earlier.includes(each));
  if (unknown)
    throw settings.fault('require_pass', `require_pass names ${unknown}, which is not an earlier group`);
  const { points, mode } = scoringOf(settings, name);
  if (mode === 'pass-fail')
    return { ...mapTests(allOrNothing(name, members), (test) => ({ ...test, points })), requires };
  const each = mode === 'sum' ? points / members.length : points;
  return {
    name,
    members: members.map((member) =>
      'members' in member ? member : { ...member, points: each, checkerScore: 'capped' },
    ),
    stopsEarly: false,
    needs: 'none',
    aggregate: mode,
    maxScore: points,
    requires,
  };
}

export function currentGroups(traits: PackageTraits): TestGroup {
  const { folder, isScoring } = traits;
  const secretSettings = groupSettings(traits, 'secret');
  const testsOrGap = (name: string, above: readonly Settings[]): Test[] => {
    const tests = testsIn(traits, name, above);
    return tests.length > 0
      ? tests
      : [{ ...absentTests(name), limits: {}, check: { comparison: {} }, points: 1 }];
  };

  const entries = dataEntries(folder, 'secret');
  const names = entries.filter((entry) => typeof entry === 'string');
  const grouped = names.filter((name) => existsSync(join(folder, 'data', name, GROUP_FILE)));
  if (grouped.length > 0 && grouped.length < entries.length)
    throw new InputError('it must hold either test groups or tests, not both', {
      file: join(folder, 'data/secret'),
    });
  const secretIsWhole = !isScoring || scoringOf(secretSettings, 'secret').mode === 'pass-fail';
  const groups = grouped.map((name, index) => {
    const settings = groupSettings(traits, name);
    const tests = testsOrGap(name, [settings, secretSettings]);
    if (secretIsWhole) return allOrNothing(name, tests);
    const { points, mode } = scoringOf(settings, name);
    if (mode === 'pass-fail' && points === UNBOUNDED)
      throw settings.fault('max_score', 'a pass-fail group needs a max_score');
    return scoredGroup(name, settings, tests, ['sample', ...grouped.slice(0, index)]);
  });
  const members = groups.length > 0 ? groups : testsOrGap('secret', [secretSettings]);

  const samples = isFolder(join(folder, 'data/sample'))
    ? testsIn(traits, 'sample', [groupSettings(traits, 'sample')])
    : [];
  const sample = samples.length > 0 ? [{ ...allOrNothing('sample', samples), unscored: isScoring }] : [];
  const secret = isScoring
    ? scoredGroup('secret', secretSettings, members, ['sample'])
    : allOrNothing('secret', members);
  return allOrNothing('', [...sample, secret]);
}
