// Runs one compiler in a slot's jail.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MachineFault } from '../../base/errors.ts';
import { type Limits, limitsWith, MEGABYTE } from '../../base/limits.ts';
import type { Finish } from '../run/runner.ts';
import { programEnvironment, type Slot } from '../run/slot.ts';
import { placeFor } from '../run/workspace.ts';
import { type BuildContents, listOutputs } from './build-store.ts';
import { mainClassOf, nameAfterClasses } from './java.ts';
import { withOverflowChecks } from './java-overflow.ts';
import { compileCommand, type Plan, surroundings } from './plan.ts';
import type { SourceTree } from './source-tree.ts';
import { bundleTypeScript } from './typescript.ts';

export interface Refusal {
  /** The start of the compiler's output. */
  readonly complaint: string;
  /** The compiler ran and ended by itself, so the cause is the source or else the toolchain. */
  readonly byCompiler?: boolean;
}

export interface CompileOptions {
  readonly limits?: Partial<Limits>;
  /** Adds to the scratch folder before the compiler starts, and says what else it must be given. */
  readonly extend?: (scratch: string) => Partial<ReturnType<typeof surroundings>> & { flags?: string[] };
}

const COMPILER_LIMITS: Partial<Limits> = {
  cpuMs: 60_000,
  memoryBytes: 2048 * MEGABYTE,
  outputBytes: 16 * MEGABYTE,
  processes: 256,
  stackBytes: 64 * MEGABYTE,
};
const PROJECT_LIMITS: Partial<Limits> = { cpuMs: 300_000, memoryBytes: 4096 * MEGABYTE };
const MESSAGE_BYTES = 8192;
const KILLED_PASS = /^[\w+.-]+: fatal error: Killed signal terminated program \w+\ncompilation terminated\.$/;
/** ELF, a script, Windows, and Mach-O for one or several processors. */
const EXECUTABLE_START = /^(7f454c46|2321|4d5a|cffaedfe|cafebabe)/;

/** The tree to compile, or the reason for CE. */
async function prepare({ language, tree, checks }: Plan): Promise<SourceTree | string> {
  if (language.prepare === 'java') return nameAfterClasses(tree);
  if (language.prepare === 'typescript') return bundleTypeScript(tree, checks === 'debug');
  const start = tree.files.get(tree.main)?.toString('hex', 0, 4) ?? '';
  if (language.prepare !== 'executable' || EXECUTABLE_START.test(start)) return tree;
  return 'the file is not an executable; if it is source code, give it the extension of its language';
}

function complaintOf({ outcome: { ending }, stdout }: Finish): string | undefined {
  if (ending.kind === 'exit' && ending.code === 0) return undefined;
  const lines = [stdout.toString('utf8', 0, MESSAGE_BYTES).trimEnd()];
  if (stdout.length > MESSAGE_BYTES) lines.push('[the rest is left out]');
  if (ending.kind === 'limit') lines.push(`the compiler was stopped at its ${ending.limit} limit`);
  else if (ending.kind === 'signal') lines.push(`the compiler was killed by ${ending.signal}`);
  else if (!lines[0]) lines.push(`the compiler failed with exit code ${ending.code}`);
  return lines.filter(Boolean).join('\n');
}

export function toolchainFault({ toolchain }: Plan, cause: string): MachineFault {
  const advice = 'if it needs files that the jail hides, see "readable" in docs/languages.md';
  return new MachineFault(`${toolchain.path} does not work in the jail (${cause}); ${advice}`);
}

async function runCompiler(
  slot: Slot,
  scratch: string,
  plan: Plan,
  options: CompileOptions,
): Promise<Refusal | undefined> {
  const { env, readable } = surroundings(plan);
  const extra = options.extend?.(scratch) ?? {};
  const finish = await slot.runTool({
    argv: compileCommand({ ...plan, flags: [...plan.flags, ...(extra.flags ?? [])] }),
    env: programEnvironment({ ...env, ...extra.env }, scratch),
    readable: [...readable, ...(extra.readable ?? [])],
    limits: limitsWith({
      ...COMPILER_LIMITS,
      ...(plan.language.buildsProject && PROJECT_LIMITS),
      ...options.limits,
    }),
    mergeStderr: true,
  });
  if (finish.startError) throw toolchainFault(plan, finish.startError);
  const complaint = complaintOf(finish);
  if (complaint === undefined) return undefined;
  const { ending } = finish.outcome;
  // A limit would have stopped the whole compiler, and not one of its passes.
  if (ending.kind === 'exit' && KILLED_PASS.test(complaint))
    throw new MachineFault('something else killed the compiler; the machine may have run out of memory');
  // These say that the toolchain or one of its libraries is out of the jail's sight.
  if (ending.kind === 'exit' && (ending.code === 126 || ending.code === 127))
    throw toolchainFault(plan, complaint.split('\n')[0] ?? '');
  return { complaint, byCompiler: ending.kind !== 'limit' };
}

/** What was built lies in the slot's scratch folder, until the slot is given back. */
export async function compile(
  slot: Slot,
  plan: Plan,
  options: CompileOptions,
): Promise<BuildContents | Refusal> {
  const tree = await prepare(plan);
  if (typeof tree === 'string') return { complaint: tree };
  const folder = await slot.bareScratch();
  // Executable, since a build script cannot change a mode in the jail.
  for (const [name, bytes] of tree.files) writeFileSync(placeFor(folder, name), bytes, { mode: 0o755 });
  const refusal = plan.language.compile && (await runCompiler(slot, folder, { ...plan, tree }, options));
  if (refusal) return refusal;

  const files = listOutputs(folder);
  if (plan.language.prepare === 'java' && plan.checks === 'sanitize')
    for (const path of files.filter((name) => name.endsWith('.class')).map((name) => join(folder, name)))
      writeFileSync(path, withOverflowChecks(readFileSync(path)));
  const startsClass = plan.language.run.includes('{class}');
  const mainClass = startsClass ? mainClassOf(folder, files, tree.main) : '';
  if (mainClass === undefined) return { complaint: 'no class has a main method' };
  return { folder, files, main: tree.main, mainClass };
}
