/** Precompiled code has no `import()` of its own, so the build swaps this file for the loader's. */
export function importModule(url: string): Promise<Record<string, unknown>> {
  return import(url);
}
