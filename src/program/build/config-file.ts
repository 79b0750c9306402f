// Apart from config.ts so that the two libraries load only for users who have a config file.
import * as v from 'valibot';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { yamlFault } from '../../files/yaml-fault.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import { BUILD_PLACEHOLDERS, LIST_PLACEHOLDERS, PLACEHOLDER, RUN_PLACEHOLDERS } from './command.ts';
import { BUILT_IN_LANGUAGES, type Language } from './languages.ts';

type KeyPath = readonly unknown[];
type Reject = (path: KeyPath, cause: string) => never;

const text = v.pipe(v.string('must be text; put it in quotes'), v.excludes('\0', 'must not hold a NUL'));
const list = v.array(text, 'must be a list, such as ["-O2", "-g"]');
const command = v.pipe(list, v.minLength(1, 'must not be empty'));

function mappingFault(issue: v.StrictObjectIssue): string {
  if (issue.expected === 'never') return 'is not a known setting';
  return issue.expected === 'Object' ? 'must be a mapping of settings' : 'is missing';
}

const settings = v.partial(
  v.strictObject(
    {
      name: text,
      extensions: v.array(
        v.pipe(text, v.regex(/^\.[\w+-]+$/, 'must be like ".rb"')),
        'must be a list, such as [".rb"]',
      ),
      tools: list,
      versionArgs: list,
      locateArgs: list,
      flags: list,
      compile: command,
      run: command,
      env: v.record(v.pipe(text, v.regex(/^\w+$/, 'is not a variable name')), text, 'must be a mapping'),
      readable: list,
      install: text,
    },
    mappingFault,
  ),
);

const schema = v.strictObject(
  {
    version: v.literal(1, 'must be 1, the only version that this jamjudge reads'),
    languages: v.nullish(v.record(text, settings, 'must be a mapping from language ids to settings')),
  },
  mappingFault,
);

/** Where the deepest part of `path` that exists begins. */
function offsetOf(root: unknown, path: KeyPath): number {
  let node = root;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key)
      : undefined;
    const item = isSeq(node) ? node.items[Number(key)] : undefined;
    const start = pair?.key ?? item;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair?.value ?? item;
  }
  return offset;
}

function checkPlaceholders(language: Language, reject: Reject): void {
  const allowed = {
    flags: BUILD_PLACEHOLDERS.filter((name) => name !== 'flags'),
    compile: BUILD_PLACEHOLDERS,
    run: [...BUILD_PLACEHOLDERS, ...RUN_PLACEHOLDERS],
  };
  for (const field of ['flags', 'compile', 'run'] as const) {
    language[field]?.forEach((arg, index) => {
      const path = ['languages', language.id, field, index];
      for (const [whole, name = ''] of arg.matchAll(PLACEHOLDER)) {
        if (!allowed[field].includes(name))
          reject(path, `has ${whole}, which is not a placeholder for ${field}`);
        if (LIST_PLACEHOLDERS.includes(name) && whole !== arg) reject(path, `must have ${whole} by itself`);
        if (['tool', 'bin'].includes(name) && !language.tools.length)
          reject(path, `has ${whole}, but no tools are listed`);
      }
      if (index === 0 && field !== 'flags' && !/^([{/]|[a-z]:)/i.test(arg)) {
        reject(path, 'must be "{tool}", or a path that is absolute or starts with {bin} or {dir}');
      }
    });
  }
}

function languageFrom(id: string, given: v.InferOutput<typeof settings>, reject: Reject): Language {
  const builtIn = BUILT_IN_LANGUAGES.find((language) => language.id === id);
  if (builtIn) return { ...builtIn, ...given, env: { ...builtIn.env, ...given.env } };
  const { extensions, run, tools = [] } = given;
  if (!extensions || !run) {
    const known = BUILT_IN_LANGUAGES.map((language) => language.id).join(', ');
    reject(['languages', id], `is not built in (${known}), so it needs "extensions" and "run"`);
  }
  const install = `put ${tools[0]} on PATH`;
  return { id, name: id, versionArgs: ['--version'], flags: [], install, ...given, extensions, run, tools };
}

export function parseConfig(source: string, file: string): Language[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const errorAt = (offset: number, cause: string): InputError =>
    new InputError(cause.replace(/\s+/g, ' '), { file, line: Math.max(1, lineCounter.linePos(offset).line) });
  const reject: Reject = (path, cause) => {
    throw errorAt(offsetOf(document.contents, path), `${path.join('.') || 'the file'} ${cause}`);
  };

  const [syntaxError] = document.errors;
  if (syntaxError) throw errorAt(syntaxError.pos[0], yamlFault(syntaxError));
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    throw errorAt(0, `not valid YAML: ${messageOf(error)}`);
  }
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (!parsed.success) reject(parsed.issues[0].path?.map((step) => step.key) ?? [], parsed.issues[0].message);

  const entries = Object.entries(parsed.output.languages ?? {});
  const configured = entries.map(([id, given]) => languageFrom(id, given, reject));
  for (const language of configured) checkPlaceholders(language, reject);
  // A language whose extensions the user gave goes first, and so wins them. The others keep their order.
  const claiming = configured.filter(({ id }) => parsed.output.languages?.[id]?.extensions);
  const others = BUILT_IN_LANGUAGES.map(
    (builtIn) => configured.find(({ id }) => id === builtIn.id) ?? builtIn,
  );
  return [...claiming, ...others.filter((language) => !claiming.includes(language))];
}
