// The example submissions of a package, and what each of them is promised to get.
import { join } from 'node:path';
import { isFolder, listFolder } from '../folders.ts';
import { readJuryProgram } from '../read-checker.ts';
import type { Expectation, JurySubmission, RunClass } from '../resolved-problem.ts';
import { expandSource } from './constants.ts';
import { Settings } from './settings.ts';

type Defaults = Readonly<Record<string, Expectation>>;

const CLASSES: readonly RunClass[] = ['AC', 'WA', 'TLE', 'RTE'];
const CURRENT: Defaults = {
  accepted: { permitted: ['AC'] },
  partially_accepted: { partialScore: true },
  rejected: { required: ['WA', 'TLE', 'RTE'] },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  brute_force: { permitted: ['AC', 'RTE', 'TLE'], required: ['RTE', 'TLE'] },
};
const LEGACY: Defaults = {
  ...CURRENT,
  time_limit_exceeded: { permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};
const RULE_KEYS = ['permitted', 'required', 'score', 'message', 'use_for_time_limit'];
const OTHER_KEYS = ['language', 'entrypoint', 'authors', 'model_solution'];

/** The source of a pattern that matches a path, or any path below it. It knows `*` and `{a,b}`. */
function globPattern(glob: string): string {
  const body = glob
    .replace(/[.+?^$()[\]|\\{}]/g, '\\$&')
    .replace(/\*+/g, '[^/]*')
    .replace(/\\\{([^{}]*)\\\}/g, (_, options: string) => `(?:${options.replaceAll(',', '|')})`);
  return `^${body}(?:/|$)`;
}

function expectationIn(settings: Settings, glob?: string): Expectation {
  const classes = (key: string): RunClass[] | undefined =>
    settings.list(key)?.map((name) => {
      const known = CLASSES.find((each) => each === name);
      if (!known) throw settings.fault(key, `the verdict ${name} is not one of ${CLASSES.join(', ')}`);
      return known;
    });
  const [low, high = low] = settings.words('score')?.map(Number) ?? [];
  if (Number.isNaN(low) || Number.isNaN(high))
    throw settings.fault('score', 'score must be one number or two');
  const stated = {
    tests: glob && { glob, pattern: globPattern(glob) },
    permitted: classes('permitted'),
    required: classes('required'),
    score: low === undefined ? undefined : [low, high],
    message: settings.list('message')?.[0],
  };
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value !== undefined));
}

export function jurySubmissions(
  packageFolder: string,
  isLegacy: boolean,
  expand: (text: string) => string,
): JurySubmission[] {
  const top = join(packageFolder, 'submissions');
  if (!isFolder(top)) return [];
  const defaults = isLegacy ? LEGACY : CURRENT;
  const config = Settings.read(join(top, 'submissions.yaml'));
  return listFolder(top).folders.flatMap((kind) => {
    const { files, folders } = listFolder(join(top, kind));
    return [...files, ...folders].sort().map((file): JurySubmission => {
      const name = `${kind}/${file}`;
      const globs = config.keys.filter((glob) => new RegExp(globPattern(glob)).test(name));
      const sections = globs.map((glob) => config.section(glob));
      // An entry for the folder itself changes its promise, and any other adds to it.
      const ofFolder = {
        ...(Object.hasOwn(defaults, kind) && defaults[kind]),
        ...expectationIn(config.section(kind)),
      };
      const ofTests = sections.flatMap((section) =>
        section.keys
          .filter((key) => !RULE_KEYS.includes(key) && !OTHER_KEYS.includes(key))
          .map((key) => expectationIn(section.section(key).allow(RULE_KEYS), key)),
      );
      const added = globs.filter((glob) => glob !== kind).map((glob) => expectationIn(config.section(glob)));
      const last = (key: string): string | undefined =>
        sections.flatMap((section) => section.list(key) ?? []).at(-1);
      const timing = last('use_for_time_limit')?.toLowerCase();
      return {
        name,
        expectations: [ofFolder, ...added, ...ofTests].filter((each) => Object.keys(each).length > 0),
        setsTimeLimit: timing === 'lower' || (kind === 'accepted' && timing !== 'false'),
        read() {
          const source = expandSource(readJuryProgram(join(top, name)), expand);
          const entry = last('entrypoint');
          const main = Object.keys(source.files).find((each) => each === entry || each === `${entry}.java`);
          return { ...source, language: last('language') ?? source.language, main };
        },
      };
    });
  });
}
