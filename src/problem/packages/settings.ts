// The YAML files of a package, and the kinds of value in them. Every value arrives as text.

import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { MEGABYTE } from '../../base/limits.ts';
import { decodeText } from '../../files/decode.ts';
import { readWhole } from '../../files/regular-file.ts';
import { type KeyPath, SettingsFile } from '../../files/settings-file.ts';

const NOTHING: readonly unknown[] = [null, '', '~', 'null'];

export const anyText = v.string('must be text');

const textsOr = (split: (value: string) => string[]) =>
  v.union([v.array(anyText), v.pipe(anyText, v.transform(split))], 'must be text or a list of texts');

/** A list of single values, or one value. */
export const list = textsOr((value) => [value]);
/** A list of single values, or one value that is split at spaces. */
export const words = textsOr((value) => value.split(/\s+/).filter(Boolean));

export function number(least = Number.NEGATIVE_INFINITY) {
  const fault = `must be a number${Number.isFinite(least) ? `, at least ${least}` : ''}`;
  return v.pipe(v.string(fault), v.transform(Number), v.finite(fault), v.minValue(least, fault));
}

export function oneOf<const Option extends string>(...options: Option[]) {
  return v.picklist(
    options,
    ({ input }) =>
      `is ${isMapping(input) || Array.isArray(input) ? 'no single value' : input}, which is not supported; it may be ${options.join(', ')}`,
  );
}

export function choices<const Option extends string>(...options: Option[]) {
  return v.pipe(words, v.array(oneOf(...options)));
}

/** For a key that cannot change a verdict: a value that does not fit is left out, and so warned of. */
export function harmless<Schema extends v.GenericSchema>(schema: Schema) {
  return v.fallback(v.optional(schema), undefined);
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return Object(value) === value && !Array.isArray(value);
}

/** A key that is left empty sets nothing. */
export const anyMapping = v.pipe(
  v.custom<object>(isMapping, 'must be a mapping of settings'),
  v.transform((values) =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => !NOTHING.includes(value))),
  ),
);

/** For every input validator, or for each by name. */
export const validatorArgs = harmless(
  v.union([
    words,
    v.pipe(
      v.strictObject({ name: anyText, flags: words }),
      v.transform(({ name, flags }) => ({ [name]: flags })),
    ),
    v.pipe(anyMapping, v.record(anyText, words)),
  ]),
);

/** Every key is optional. `ignored` are those that play no part in judging. */
export function mapping<Entries extends v.ObjectEntries>(
  entries: Entries,
  ignored: readonly string[] = [],
): v.GenericSchema<unknown, { [Key in keyof Entries]?: v.InferOutput<Entries[Key]> }> {
  const all = { ...v.entriesFromList(ignored, v.unknown()), ...entries } as Entries;
  return v.pipe(anyMapping, v.partial(v.object(all)));
}

/** For keys of some version of the format that could change a verdict, and are not acted on here. */
export function refused(...keys: string[]): Record<never, never> {
  return v.entriesFromList(keys, v.never('is not supported here'));
}

function keysLeftOut(given: unknown, kept: unknown, path: KeyPath): KeyPath[] {
  // The keys below an input validator's arguments are names, and not settings.
  if (!isMapping(given) || !isMapping(kept) || String(path.at(-1)).startsWith('input_validator')) return [];
  return Object.entries(given).flatMap(([key, value]) => {
    if (NOTHING.includes(value)) return [];
    return kept[key] === undefined ? [[...path, key]] : keysLeftOut(value, kept[key], [...path, key]);
  });
}

/** No judge acts on a key that the format does not have, so it is only warned of: it may be a slip. */
export function parseSettings<Schema extends v.GenericSchema>(
  file: SettingsFile,
  schema: Schema,
  warn: (message: string) => void,
): v.InferOutput<Schema> {
  const settings = file.parse(schema);
  for (const path of keysLeftOut(file.values, settings, []))
    warn(file.fault(path, `${path.join('.')} is not understood, and is ignored`).message);
  return settings;
}

/** A file that is not there sets nothing. */
export function readSettings(
  file: string,
  edit: (text: string) => string = String,
  schema: 'core' | 'failsafe' = 'failsafe',
): SettingsFile {
  const content = existsSync(file) ? edit(decodeText(readWhole(file, MEGABYTE))) : '';
  return new SettingsFile(file, content, schema);
}
