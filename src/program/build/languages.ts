import { extname } from 'node:path';
import type { Files, Source } from './source.ts';

/** What a build with checks adds: to `{flags}`, after the first word of `run`, and to `env`. */
interface Additions {
  readonly flags?: readonly string[];
  readonly runFlags?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** A language is only data. docs/languages.md explains each field and placeholder. */
export interface Language {
  readonly id: string;
  readonly name: string;
  /** The first is given to a source whose own extension does not fit. */
  readonly extensions: readonly string[];
  /** Names on PATH or absolute paths; the first that works is `{tool}`. */
  readonly tools: readonly string[];
  /** Like `tools`, for a compiler whose output is run by another tool: `{runtime}`. */
  readonly runtime?: readonly string[];
  readonly versionArgs: readonly string[];
  /** Makes a version manager's shim print the real executable, or the folder whose `bin` holds it. */
  readonly locateArgs?: readonly string[];
  /** The command that is given `locateArgs`, where the tool itself has no such option. */
  readonly locator?: string;
  readonly flags: readonly string[];
  readonly compile?: readonly string[];
  readonly run: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** More paths that the jail must show: absolute, or relative to the folder above the tool's `bin`. */
  readonly readable?: readonly string[];
  /** How a runtime with a bounded heap says that it is full. Both must match for MLE. */
  readonly outOfMemory?: { readonly exitCode: number; readonly stderr: string };
  /** Every check that helps to find a crash, whatever it costs. */
  readonly debug?: Additions;
  /** Only the checks that are cheap enough for the largest inputs, and that no right program fails. */
  readonly sanitize?: Additions;
  /** Those checks find only integers that wrap round. That is defined, so a right answer excuses it. */
  readonly findsOnlyWraps?: true;
  /** A program that must build and run. If it does not, the toolchain is at fault and not a submission. */
  readonly sample?: string | Files;
  /** It builds a whole project, and so gets more time and memory than a compiler. */
  readonly buildsProject?: true;
  /** It may call any tool on the jail's PATH, so the version of `tools` does not tell what it builds. */
  readonly callsAnyTool?: true;
  /** How to get the toolchain. */
  readonly install: string;
  /** The server in launcher/warm that can stand in for `run`. */
  readonly warmServer?: 'python' | 'java';
  /** A step on the sources that a command cannot express. */
  readonly prepare?: 'java' | 'typescript' | 'executable';
}

/** The smallest right program, where the language has one. */
export function sampleOf({ id, extensions, sample }: Language): Source | undefined {
  if (typeof sample === 'string') return { files: { [`main${extensions[0]}`]: `${sample}\n` }, language: id };
  return sample && { files: sample, main: Object.keys(sample)[0], language: id };
}

/** By extension; the earlier language wins. `.C` is C++, so case is ignored only when nothing else fits. */
export function languageOf(languages: readonly Language[], fileName: string): Language | undefined {
  const claiming = (extension: string): Language | undefined =>
    languages.find((language) => language.extensions.includes(extension));
  return claiming(extname(fileName)) ?? claiming(extname(fileName).toLowerCase());
}
