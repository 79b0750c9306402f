import { existsSync } from 'node:fs';
import { cleanText } from '../../files/clean-text.ts';
import { SettingsFile } from '../../files/settings-file.ts';
import type { InputError } from '../../model/errors.ts';
import { readWhole } from '../test-data.ts';

const MAX_BYTES = 2 ** 20;
const NOTHING: readonly unknown[] = [null, '', '~', 'null'];

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A map in one of a package's YAML files. Each getter checks its value, and blames the file and the key's line. */
export class Settings {
  readonly file: string;
  readonly #source: SettingsFile;
  readonly #path: readonly string[];
  readonly #values: Readonly<Record<string, unknown>>;

  private constructor(source: SettingsFile, path: readonly string[], values: unknown) {
    if (!isMap(values)) throw source.fault(path, `${path.at(-1) ?? 'it'} must hold keys and their values`);
    this.file = source.file;
    this.#source = source;
    this.#path = path;
    this.#values = values;
  }

  /** A file that is not there sets nothing. */
  static read(file: string, edit = (text: string): string => text): Settings {
    const text = existsSync(file) ? edit(cleanText(readWhole(file, MAX_BYTES)).toString()) : '';
    const source = new SettingsFile(file, text, 'failsafe');
    return new Settings(source, [], source.values);
  }

  get keys(): string[] {
    return Object.keys(this.#values);
  }

  value(key: string): unknown {
    const value = Object.hasOwn(this.#values, key) ? this.#values[key] : undefined;
    return NOTHING.includes(value) ? undefined : value;
  }

  fault(key: string, cause: string): InputError {
    return this.#source.fault([...this.#path, key], cause);
  }

  /** A key that is not understood could change a verdict, so it is refused. */
  allow(keys: readonly string[]): this {
    const other = this.keys.find((key) => !keys.includes(key));
    if (other !== undefined) throw this.fault(other, `the key ${other} is not supported`);
    return this;
  }

  section(key: string): Settings {
    return new Settings(this.#source, [...this.#path, key], this.value(key) ?? {});
  }

  /** A list of single values, or one value. */
  list(key: string): string[] | undefined {
    const value = this.value(key);
    if (value === undefined) return undefined;
    const items: unknown[] = Array.isArray(value) ? value : [value];
    if (items.some((item) => typeof item === 'object'))
      throw this.fault(key, `${key} is supported only as text or a list of texts`);
    return items.map(String);
  }

  /** Like `list`, but one value is split at spaces. */
  words(key: string): string[] | undefined {
    const items = this.list(key);
    return Array.isArray(this.value(key)) ? items : items?.[0]?.split(/\s+/).filter(Boolean);
  }

  choice<Option extends string>(key: string, options: readonly Option[]): Option | undefined {
    const value = this.list(key)?.join(' ');
    const option = options.find((each) => each === value);
    if (value === undefined || option) return option;
    throw this.fault(key, `${key}: ${value} is not supported; it may be ${options.join(', ')}`);
  }

  number(key: string, least = Number.NEGATIVE_INFINITY): number | undefined {
    const text = this.list(key)?.join(' ');
    if (text === undefined) return undefined;
    if (text.trim() !== '' && Number.isFinite(Number(text)) && Number(text) >= least) return Number(text);
    throw this.fault(
      key,
      `${key} must be a number${Number.isFinite(least) ? `, at least ${least}` : ''}, not "${text}"`,
    );
  }
}
