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
  /^(?:Exception in thread "\w+" )?((?:[\w.]{0,80}(?:Error|Exception)\b|panic:).*)/m,
];
/** As in `main.cpp:3`, `File "main.py", line 3`, and `(Main.java:3)`. */
const PLACE = /(?<![^\s"(:])([^\s"(:]{1,300}?\.\w{1,4})(?::|", line )(\d+)/g;
const SYSTEM_FILE = /^\/(?:usr|lib|rustc)\/|^internal\/|\/lib\/(?:python|pypy)|\/include\/c\+\+\//;

interface OwnFile {
  readonly shown: string;
  readonly content: Uint8Array | string;
}

/** By the name without folders. A lone file is compiled under another name: `main`, or its Java class's. */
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

/** Such as "heap-buffer-overflow at a.cpp:2", with that line below it. Undecorated: escape it before showing it. */
export function crashSite(source: Source, stderr: string): string | undefined {
  const error = ERRORS.map((pattern) => pattern.exec(stderr)?.[1])
    .find(Boolean)
    ?.replace(/\s+/g, ' ')
    .replace(/\.$/, '');
  const places = [...stderr.matchAll(PLACE)].filter(([, file = '']) => !SYSTEM_FILE.test(file));
  // Python alone prints the innermost call last.
  if (stderr.includes('most recent call last')) places.reverse();
  for (const [, printed = '', line] of places) {
    const file = ownFile(source, printed);
    const text = file && decodeText(Buffer.from(file.content)).split(/\r\n?|\n/)[Number(line) - 1];
    if (file && text !== undefined)
      return `${error?.slice(0, 300) ?? 'it stopped'} at ${file.shown}:${line}\n  ${line} | ${text.trim().slice(0, 200)}`;
  }
  return error?.slice(0, 300);
}
