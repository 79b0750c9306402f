// Problem packages in the ICPC formats, legacy and 2025-09, and those of Google's archive.
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Checker } from '../../check/checker.ts';
import { cleanText } from '../../files/clean-text.ts';
import { InputError } from '../../model/errors.ts';
import { MEGABYTE } from '../../model/limits.ts';
import { isFolder, listFolder } from '../folders.ts';
import type { ResolvedProblem } from '../resolved-problem.ts';
import { readWhole } from '../test-data.ts';
import { isArchivePackage, loadArchivePackage, quoteArchiveName } from './archive.ts';
import { checkWith, type PackageTraits } from './checking.ts';
import { constantExpander, expandSource } from './constants.ts';
import { currentGroups } from './current-groups.ts';
import { jurySubmissions } from './jury-submissions.ts';
import { legacyGroup } from './legacy-groups.ts';
import { Settings } from './settings.ts';
import { validatorSource } from './validator.ts';

const VERSIONS = ['legacy', 'legacy-icpc', '2023-07-draft', '2025-09-draft', '2025-09'] as const;
const KEYS = [
  ...['problem_format_version', 'type', 'name', 'limits', 'languages', 'constants', 'allow_file_writing'],
  ...['uuid', 'version', 'author', 'credits', 'source', 'source_url', 'license', 'rights_owner'],
  ...['embargo_until', 'keywords'],
];
const LEGACY_KEYS = [...KEYS, 'validation', 'validator_flags', 'grading'];
const LIMIT_KEYS = [
  ...['time_limit', 'time_multiplier', 'time_multipliers', 'time_safety_margin', 'time_resolution'],
  ...['memory', 'output', 'code', 'compilation_time', 'compilation_memory'],
  ...['validation_time', 'validation_memory', 'validation_output', 'validation_passes'],
];
const UNSUPPORTED_FOLDERS = { include: 'included code', static_validator: 'a static validator' };

function scaled(limits: Settings, key: string, unit: number): number | undefined {
  const value = limits.number(key, 0.001);
  return value && Math.round(value * unit);
}

/** Leaves out what is not set, so that spreading it does not hide a default. */
function stated<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== undefined),
  ) as Partial<Values>;
}

/** DOMjudge and BAPCtools keep the time limit of a legacy package in a file of its own. */
function timeLimitBeside(folder: string): number | undefined {
  const file = join(folder, '.timelimit');
  if (!existsSync(file)) return undefined;
  const seconds = Number(cleanText(readWhole(file, MEGABYTE)).toString());
  if (seconds > 0 && Number.isFinite(seconds)) return Math.ceil(seconds * 1000);
  throw new InputError('it must hold a number of seconds', { file, line: 1 });
}

function refuseUnsupported(folder: string, metadata: Settings, limits: Settings): void {
  metadata.choice('languages', ['all']);
  metadata.section('grading').allow(['objective', 'show_test_data_groups']).choice('objective', ['max']);
  for (const [key, most] of [
    ['compilation_time', 60],
    ['compilation_memory', 2048],
  ] as const)
    if ((limits.number(key) ?? 0) > most) throw limits.fault(key, `a ${key} above ${most} is not supported`);
  for (const [name, feature] of Object.entries(UNSUPPORTED_FOLDERS)) {
    const file = join(folder, name);
    if (isFolder(file) && Object.values(listFolder(file)).flat().length > 0)
      throw new InputError(`${feature} is not supported`, { file });
  }
}

/** The words of `type` and of the legacy `validation`, which between them say what kind of problem it is. */
function kindsOf(metadata: Settings): Set<string> {
  const known = {
    type: ['pass-fail', 'scoring', 'interactive'],
    validation: ['default', 'custom', 'interactive', 'score'],
  };
  const kinds = Object.entries(known).flatMap(([key, options]) => {
    const words = metadata.words(key) ?? [];
    const other = words.find((word) => !options.includes(word));
    if (other) throw metadata.fault(key, `${key}: ${other} is not supported`);
    return words;
  });
  return new Set(kinds);
}

function loadIcpcPackage(folder: string, metadata: Settings): Omit<ResolvedProblem, 'name'> {
  const isLegacy = (metadata.choice('problem_format_version', VERSIONS) ?? 'legacy').startsWith('legacy');
  const limits = metadata
    .allow(isLegacy ? LEGACY_KEYS : KEYS)
    .section('limits')
    .allow(LIMIT_KEYS);
  const kinds = kindsOf(metadata);
  refuseUnsupported(folder, metadata, limits);
  if (!isFolder(join(folder, 'data/secret')))
    throw new InputError('there are no tests here: no data/secret folder', { file: folder });

  const expand = constantExpander(metadata);
  const needsValidator = kinds.has('custom') || kinds.has('interactive');
  const source = validatorSource(folder, needsValidator);
  if (source && isLegacy && !needsValidator)
    throw new InputError('the package has an output validator, but does not say "validation: custom"', {
      file: metadata.file,
    });
  const checker: Checker | undefined = source && {
    source: expandSource(source, expand),
    protocol: 'icpc',
    interactive: kinds.has('interactive'),
    limits: stated({
      cpuMs: scaled(limits, 'validation_time', 1000),
      memoryBytes: scaled(limits, 'validation_memory', MEGABYTE),
    }),
  };
  const cpuMs = scaled(limits, 'time_limit', 1000) ?? timeLimitBeside(folder);
  const memoryBytes = scaled(limits, 'memory', MEGABYTE) ?? 2048 * MEGABYTE;
  const traits: PackageTraits = {
    folder,
    isScoring: kinds.has('scoring'),
    limits: stated({ cpuMs, memoryBytes, outputBytes: scaled(limits, 'output', MEGABYTE) }),
    checkFor: checkWith(checker),
    expand,
  };
  // Packages written while the new format was a draft may still have the old group files.
  const hasOldGroups =
    isLegacy ||
    ['', 'secret', 'sample'].some((name) => existsSync(join(folder, 'data', name, 'testdata.yaml')));
  const checkerScores = traits.isScoring && (isLegacy ? kinds.has('score') : checker !== undefined);
  const flags = metadata.words('validator_flags') ?? [];
  const multiplier = isLegacy
    ? (limits.number('time_multiplier', 1) ?? 5)
    : (limits.section('time_multipliers').number('ac_to_time_limit', 1) ?? 2);
  return {
    root: hasOldGroups ? legacyGroup({ ...traits, flags, checkerScores }) : currentGroups(traits),
    jury: jurySubmissions(folder, isLegacy, expand),
    timing: cpuMs ? undefined : { multiplier, resolutionMs: scaled(limits, 'time_resolution', 1000) ?? 1000 },
    maxSourceBytes: scaled(limits, 'code', 1024),
  };
}

function titleOf(metadata: Settings): string | undefined {
  if (typeof metadata.value('name') !== 'object') return metadata.list('name')?.[0];
  const names = metadata.section('name');
  return (names.list('en') ?? names.list(names.keys[0] ?? ''))?.[0];
}

export function loadPackage(folder: string): ResolvedProblem {
  const metadata = Settings.read(join(folder, 'problem.yaml'), quoteArchiveName);
  const name = titleOf(metadata) ?? basename(resolve(folder));
  if (!isArchivePackage(folder, metadata)) return { name, ...loadIcpcPackage(folder, metadata) };
  return { name, ...loadArchivePackage(folder, metadata), jury: jurySubmissions(folder, true, String) };
}
