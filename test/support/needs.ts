import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const sharedData = fileURLToPath(new URL('../../../shared/data', import.meta.url));

function skip(context, what) {
  console.warn(`skipped: needs ${what}`);
  context.skip(`needs ${what}`);
}

/** Skips the test, saying why, unless `present`. CI installs every tool, so there it fails instead. */
export function needs(context, present, what) {
  if (present) return;
  if (process.env.JAMJUDGE_NO_SKIPS) throw new Error(`this test needs ${what}`);
  skip(context, what);
}

/** Gives the command's path. */
export function needsCommand(context, command) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = folders.map((folder) => join(folder, command)).find(existsSync);
  needs(context, found, `${command} on PATH`);
  return found;
}

/** No script can install this data, so CI too goes without it where it is absent. */
export function needsSharedData(context) {
  if (!existsSync(sharedData)) skip(context, 'the reference data in ../shared/data');
}

/** For exhaustive repeats and slow compilers. `.ci/run` sets the variable. */
export const isThorough = Boolean(process.env.JAMJUDGE_THOROUGH);

export function onlyIfThorough(context) {
  if (!isThorough) context.skip('runs when JAMJUDGE_THOROUGH=1');
}
