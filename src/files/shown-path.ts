import { relative } from 'node:path';

/** Relative to the current folder if it lies below it. */
export function shownPath(path: string): string {
  const shown = relative('.', path);
  return shown.startsWith('..') ? path : shown;
}
