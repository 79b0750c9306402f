// Problem packages in the ICPC formats, legacy and 2025-09, and those of Google's archive.
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Checker } from '../../check/checker.ts';
import { decodeText } from '../../files/decode.ts';
import { InputError } from '../../model/errors.ts';
import { MEGABYTE } from '../../model/limits.ts';
import { isFolder, listFolder } from '../folders.ts';
import type { ResolvedProblem } from '../resolved-problem.ts';
import { readWhole } from '../test-data.ts';
import { loadArchivePackage, quoteArchiveName } from './archive.ts';
import { checkWith, type PackageTraits } from './checking.ts';
import { constantExpander, expandSource } from './constants.ts';
import { currentGroups } from './current-groups.ts';
import { jurySubmissions } from './jury-submissions.ts';
import { legacyGroup } from './legacy-groups.ts';
import { METADATA, type Metadata } from './metadata.ts';
import { readSettings } from './settings.ts';
import { validatorSource } from './validator.ts';

const UNSUPPORTED_FOLDERS = { include: 'included code', static_validator: 'a static validator' };

function scaled(value: number | undefined, unit: number): number | undefined {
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
  const seconds = Number(decodeText(readWhole(file, MEGABYTE)));
  if (seconds > 0 && Number.isFinite(seconds)) return Math.ceil(seconds * 1000);
  throw new InputError('it must hold a number of seconds', { file, line: 1 });
}

function loadIcpcPackage(folder: string, metadata: Metadata): Omit<ResolvedProblem, 'name'> {
  for (const [name, feature] of Object.entries(UNSUPPORTED_FOLDERS)) {
    const file = join(folder, name);
    if (isFolder(file) && Object.values(listFolder(file)).flat().length > 0)
      throw new InputError(`${feature} is not supported`, { file });
  }
  if (!isFolder(join(folder, 'data/secret')))
    throw new InputError('there are no tests here: no data/secret folder', { file: folder });

  const { limits = {}, type = [], validation = [], validator_flags: flags = [] } = metadata;
  const isLegacy = (metadata.problem_format_version ?? 'legacy').startsWith('legacy');
  const kinds = new Set([...type, ...validation]);
  const expand = constantExpander(metadata.constants);
  const needsValidator = kinds.has('custom') || kinds.has('interactive');
  const source = validatorSource(folder, needsValidator);
  if (source && isLegacy && !needsValidator)
    throw new InputError('the package has an output validator, but does not say "validation: custom"', {
      file: join(folder, 'problem.yaml'),
    });
  const checker: Checker | undefined = source && {
    source: expandSource(source, expand),
    protocol: 'icpc',
    interactive: kinds.has('interactive'),
    limits: stated({
      cpuMs: scaled(limits.validation_time, 1000),
      memoryBytes: scaled(limits.validation_memory, MEGABYTE),
    }),
  };
  const cpuMs = scaled(limits.time_limit, 1000) ?? timeLimitBeside(folder);
  const memoryBytes = scaled(limits.memory, MEGABYTE) ?? 2048 * MEGABYTE;
  const traits: PackageTraits = {
    folder,
    isScoring: kinds.has('scoring'),
    limits: stated({ cpuMs, memoryBytes, outputBytes: scaled(limits.output, MEGABYTE) }),
    checkFor: checkWith(checker),
    expand,
  };
  // Packages written while the new format was a draft may still have the old group files.
  const hasOldGroups =
    isLegacy ||
    ['', 'secret', 'sample'].some((name) => existsSync(join(folder, 'data', name, 'testdata.yaml')));
  const checkerScores = traits.isScoring && (isLegacy ? kinds.has('score') : checker !== undefined);
  const multiplier = isLegacy
    ? (limits.time_multiplier ?? 5)
    : (limits.time_multipliers?.ac_to_time_limit ?? 2);
  return {
    root: hasOldGroups ? legacyGroup({ ...traits, flags, checkerScores }) : currentGroups(traits),
    jury: jurySubmissions(folder, isLegacy, expand),
    timing: cpuMs ? undefined : { multiplier, resolutionMs: scaled(limits.time_resolution, 1000) ?? 1000 },
    maxSourceBytes: scaled(limits.code, 1024),
  };
}

export function loadPackage(folder: string): ResolvedProblem {
  const file = readSettings(join(folder, 'problem.yaml'), quoteArchiveName);
  const archived = loadArchivePackage(folder, file);
  if (archived) return archived;
  const metadata = file.parse(METADATA);
  const { name = {} } = metadata;
  const title = typeof name === 'string' ? name : (name.en ?? Object.values(name)[0]);
  return { name: title ?? basename(resolve(folder)), ...loadIcpcPackage(folder, metadata) };
}
