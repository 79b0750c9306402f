// Finds, in what a crashed program printed, the error and the line of its own source that it came from.
import { basename, extname, posix } from 'node:path';
import { decodeText } from '../../files/decode.ts';
import type { Source } from './source.ts';

/** Best first: a failed check of a container ends in an abort, which the sanitizer then reports too. */
const ERRORS = [
  /^Error: (attempt .*(?:\n[a-z].*)*)/m,
  /runtime error: (.*)/,
  /(Assertion .* failed)/,
  /^terminate called after throwing (an instance of .*(?:\n +what\(\):.*)?)/m,
  /AddressSanitizer: ([\w-]+)/,
  /panicked at .*\n(.*)/,
  /^(?:Exception in thread "[^"\n]{0,80}" )?((?:[\w.]{0,80}(?:Error|Exception)\b|panic:).*)/m,
];
/** As in `main.cpp:3`, `File "main.py", line 3`, and `(Main.java:3)`. */
const PLACE = /(?<![^\s"(:])([^\s"(:]{1,300}?\.\w{1,4})(?::|", line )(\d+)/g;
const SYSTEM_FILE = /^\/(?:usr|lib|rustc)\/|^internal\/|\/lib\/(?:python|pypy)|\/include\/c\+\+\//;

const SANITIZER_SUMMARY = /^SUMMARY: (?:Address|UndefinedBehavior)Sanitizer: ([\w-]+)/m;
/** A failed assertion is the usual build's to show, and a sanitizer adds to the stack and memory in use. */
const NO_FINDING = /^(?:ABRT|stack-overflow|out-of-memory|allocation-size-too-big|calloc-overflow)$/;
/**
 * How each language reports an overflow, and the signs, in the source or that report, of a hash or of random
 * numbers. Rust computes those in unsigned types, and its panic does not say which type overflowed.
 */
const WRAPS = [
  {
    report: /panicked at .*\n?attempt to [\w ]+ with overflow/,
    signs: /u(?:32|64|128)\b/,
    advice: 'write wrapping_mul or the like',
  },
  {
    report: /^Exception in thread .*ArithmeticException: (?:integer|long) overflow/m,
    signs: /long overflow|hash(?!map|set)|rand|seed/i,
    advice: 'pass --no-sanitize',
  },
];

interface OwnFile {
  readonly shown: string;
  readonly content: Uint8Array | string;
}

/** By the name without folders. A lone file is compiled as `main`, or under its Java class's name. */
function ownFile({ files, support, label }: Source, printed: string): OwnFile | undefined {
  const all = Object.entries({ ...support, ...files });
  const name = posix.basename(printed);
  const [only] = all;
  if (only && all.length === 1 && name.endsWith('.java') && extname(only[0]) === '.java') {
    const isDeclared = new RegExp(`\\bclass\\s+${name.replace(/\W.*/, '')}\\b`).test(
      `${Buffer.from(only[1])}`,
    );
    if (isDeclared) return { shown: basename(label ?? only[0]), content: only[1] };
  }
  const found =
    all.length === 1 && /^main\./.test(name) && /js$/.test(name) === /js$/.test(only?.[0] ?? '')
      ? only
      : all.find(([each]) => posix.basename(each) === name);
  return found && { shown: posix.basename(found[0]), content: found[1] };
}

/** The innermost line of the program's own source that a trace names. */
function ownLine(source: Source, stderr: string): { file: string; line: number; text: string } | undefined {
  const places = [...stderr.matchAll(PLACE)].filter(([, file = '']) => !SYSTEM_FILE.test(file));
  // Python alone prints the innermost call last.
  if (stderr.includes('most recent call last')) places.reverse();
  for (const [, printed = '', digits] of places) {
    const file = ownFile(source, printed);
    const line = Number(digits);
    const text = file && decodeText(Buffer.from(file.content)).split(/\r\n?|\n/)[line - 1];
    if (file && text !== undefined) return { file: file.shown, line, text: text.trim().slice(0, 200) };
  }
  return undefined;
}

/** Such as "heap-buffer-overflow at a.cpp:2", with that line below it. Escape it before showing it. */
export function crashSite(source: Source, stderr: string): string | undefined {
  const error = ERRORS.map((pattern) => pattern.exec(stderr)?.[1])
    .find(Boolean)
    ?.replace(/\s+/g, ' ')
    .replace(/\.$/, '')
    .slice(0, 300);
  const own = ownLine(source, stderr);
  return own ? `${error ?? 'it stopped'} at ${own.file}:${own.line}\n  ${own.line} | ${own.text}` : error;
}

/** An overflow that wraps round in the usual build. That is defined, so a right program may rely on it. */
export interface Wrap {
  readonly line?: number;
  readonly mayBeMeant: boolean;
  /** What to do if it is meant. */
  readonly advice: string;
}

export interface UndefinedBehaviour {
  /** Such as "signed integer overflow". It holds no values, so one bug has the same kind on every input. */
  readonly kind: string;
  readonly line?: number;
  readonly wrap?: Wrap;
}

/** What a sanitizer or an overflow check found, if that is why the program crashed. */
export function undefinedBehaviourIn(source: Source, stderr: string): UndefinedBehaviour | undefined {
  const named = SANITIZER_SUMMARY.exec(stderr)?.[1];
  if (named && NO_FINDING.test(named)) return undefined;
  // After this warning, AddressSanitizer no longer knows which parts of the stack are in use.
  if (named?.startsWith('stack') && stderr.includes('False positive error reports may follow'))
    return undefined;
  const line = ownLine(source, stderr)?.line;
  if (named) return { kind: named.replaceAll('-', ' '), line };
  const known = WRAPS.find(({ report }) => report.test(stderr));
  if (!known) return undefined;
  const { report, signs, advice } = known;
  const texts = Object.values(source.files).map((content) => Buffer.from(content).toString());
  const mayBeMeant = [...texts, String(report.exec(stderr))].some((text) => signs.test(text));
  return { kind: 'integer overflow', line, wrap: { line, mayBeMeant, advice } };
}
