// Tells what an existing file is, by its name and its first bytes. This protects files that a command reads
// without naming them, such as the submissions in a roster, and one that a shell's `*.py` put after a flag.
import { closeSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { openRegular } from '../files/regular-file.ts';
import { readRange } from '../files/text-source.ts';
import type { ValueKind } from '../options/table.ts';
import { isPackage } from '../problem/folders.ts';
import { isNamedAsTest } from '../problem/plain-folder.ts';
import { isStatementName } from '../problem/statement.ts';

const HEAD_BYTES = 65_536;

/** How the files that --html, --public, --junit and --csv write begin, in every release. */
const OWN_REPORTS = [
  /^<!doctype html>.*? &middot; jamjudge<\/title>/s,
  /^<\?xml version="1.0" encoding="UTF-8"\?>\n<testsuites /,
  /^(problem,(set,)?name,verdict|name,verdict,cases|path,name,kind|rank,contestant,score),/,
  /^case,answer\n/,
];

/** Source files that are not programs of a language that is built in. */
const OTHER_SOURCES =
  /\.(h|hh|hpp|hxx|inc|[cm]?[jt]sx?|sh|pas|rb|php|hs|ml|scala|swift|lua|pl|d|nim|zig|jl)$/i;
/** A script, an ELF executable, or a zip. */
const PROGRAM_STARTS = ['#!', '\x7fELF', 'PK\x03\x04'];

export function headOf(path: string): string {
  const { fd, size } = openRegular(path);
  try {
    return readRange({ name: path, fd, start: 0, end: size, encoding: 'UTF-8' }, 0, HEAD_BYTES).toString();
  } finally {
    closeSync(fd);
  }
}

export function isOwnReport(head: string): boolean {
  return OWN_REPORTS.some((start) => start.test(head));
}

async function isSource(path: string): Promise<boolean> {
  // The languages take a while to load, and none has the ending of a usual output.
  if (/\.(in|ans|out|txt|csv|xml|html)$/i.test(path)) return false;
  const { languageOf, loadConfig } = await import('../program/index.ts');
  return OTHER_SOURCES.test(path) || languageOf((await loadConfig()).languages, path) !== undefined;
}

function isInPackageData(path: string): boolean {
  const folder = dirname(path);
  if (folder === path) return false;
  return (basename(folder) === 'data' && isPackage(dirname(folder))) || isInPackageData(folder);
}

/**
 * Such as big.in for `gen`, or mine.out for `solve`. These may be replaced with no record of who wrote them,
 * so that a script still runs twice where the cache is thrown away. People number their tests, name them
 * after the problem's letter, or keep them in a folder of tests.
 */
function isScratch(path: string, writes: ValueKind<unknown>['writes']): boolean {
  const isKept =
    /\d|sample|example|test|^[a-z]\./i.test(basename(path)) ||
    /^(?:test|sample)s?$/i.test(basename(dirname(path)));
  return !isKept && (writes === 'tests' || (writes === 'answers' && /\.out$/i.test(path)));
}

/** What the file is, if no output of this kind may replace it. `path` is absolute, and has no links. */
export async function preciousKind(
  path: string,
  head: string,
  writes: ValueKind<unknown>['writes'],
): Promise<string | undefined> {
  if (PROGRAM_STARTS.some((start) => head.startsWith(start))) return 'a program or an archive';
  if (await isSource(path)) return 'a source file';
  if (isStatementName(basename(path))) return 'a statement';
  if (/\.(ya?ml|json)$/i.test(path)) return 'a file of settings';
  if (extname(path) === '.jsonl' && writes !== 'history') return 'a history or a journal';
  return isInPackageData(path) || (isNamedAsTest(path) && !isScratch(path, writes)) ? 'a test' : undefined;
}
