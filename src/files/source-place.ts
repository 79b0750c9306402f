import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Place } from '../model/errors.ts';
import { shownPath } from './shown-path.ts';

const BUNDLE_FRAME = /(file:\/\/\S*\/modules\/[0-9a-f]{32}\.mjs):(\d+):(\d+)/;

/** The line of a user's own source at which an error was thrown, if it came through one of their modules. */
export function placeOf(thrown: unknown): Place | undefined {
  const [, bundle, line, column] =
    BUNDLE_FRAME.exec(thrown instanceof Error ? String(thrown.stack) : '') ?? [];
  if (bundle === undefined) return undefined;
  try {
    const code = readFileSync(fileURLToPath(bundle), 'utf8');
    const map = new SourceMap(
      JSON.parse(Buffer.from(code.slice(code.lastIndexOf('base64,') + 7), 'base64').toString()),
    );
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return undefined;
    return {
      file: shownPath(fileURLToPath(new URL(entry.originalSource, bundle))),
      line: entry.originalLine + 1,
    };
  } catch {
    // The cache may have been emptied meanwhile, and the error is worth reporting without its line.
    return undefined;
  }
}
