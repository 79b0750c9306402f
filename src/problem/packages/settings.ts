// The YAML files of a package, and the kinds of value in them. Every value arrives as text.
import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { decodeText } from '../../files/decode.ts';
import { mappingFault, SettingsFile } from '../../files/settings-file.ts';
import { MEGABYTE } from '../../model/limits.ts';
import { readWhole } from '../test-data.ts';

const NOTHING: readonly unknown[] = [null, '', '~', 'null'];

export const text = v.string('must be text');

const textsOr = (split: (value: string) => string[]) =>
  v.union([v.array(text), v.pipe(text, v.transform(split))], 'must be text or a list of texts');

/** A list of single values, or one value. */
export const list = textsOr((value) => [value]);
/** A list of single values, or one value that is split at spaces. */
export const words = textsOr((value) => value.split(/\s+/).filter(Boolean));

export function number(least = Number.NEGATIVE_INFINITY) {
  const fault = `must be a number${Number.isFinite(least) ? `, at least ${least}` : ''}`;
  return v.pipe(v.string(fault), v.transform(Number), v.finite(fault), v.minValue(least, fault));
}

export function choice<const Option extends string>(...options: Option[]) {
  return v.picklist(
    options,
    ({ input }) => `is ${input}, which is not supported; it may be ${options.join(', ')}`,
  );
}

export function choices<const Option extends string>(...options: Option[]) {
  return v.pipe(words, v.array(choice(...options)));
}

/** A key that is left empty sets nothing. */
export const anyMapping = v.pipe(
  v.custom<object>(
    (value) => Object(value) === value && !Array.isArray(value),
    'must be a mapping of settings',
  ),
  v.transform((values) =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => !NOTHING.includes(value))),
  ),
);

/** Every key is optional. `ignored` are those that play no part in judging. */
export function mapping<Entries extends v.ObjectEntries>(
  entries: Entries,
  ignored: readonly string[] = [],
): v.GenericSchema<unknown, { [Key in keyof Entries]?: v.InferOutput<Entries[Key]> }> {
  const all = { ...v.entriesFromList(ignored, v.unknown()), ...entries } as Entries;
  return v.pipe(anyMapping, v.partial(v.strictObject(all, mappingFault)));
}

/** A file that is not there sets nothing. */
export function readSettings(file: string, edit: (text: string) => string = String): SettingsFile {
  const content = existsSync(file) ? edit(decodeText(readWhole(file, MEGABYTE))) : '';
  return new SettingsFile(file, content, 'failsafe');
}
