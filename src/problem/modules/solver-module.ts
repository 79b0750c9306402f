import { readFileSync } from 'node:fs';
import { realFile } from '../../files/real-file.ts';

/** Tells a solver from a program, which has no reason to have a default export. */
export function isSolverModule(path: string): boolean {
  return (
    /\.[cm]?[jt]s$/i.test(path) &&
    /(?:^|[;}])\s*export\s*(?:default\b|\{[^}]*\bdefault\b)/m.test(readFileSync(realFile(path), 'utf8'))
  );
}
