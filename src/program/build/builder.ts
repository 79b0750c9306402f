import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { JudgeError } from '../../model/errors.ts';
import { type Limits, limitsWith, MEGABYTE } from '../../model/limits.ts';
import type { Program } from '../execution.ts';
import type { Finish } from '../run/runner.ts';
import type { Scheduler } from '../run/scheduler.ts';
import { programEnvironment, type Slot } from '../run/slot.ts';
import { placeFor } from '../run/workspace.ts';
import {
  dropUnusedBuilds,
  filesFolder,
  listOutputs,
  loadBuild,
  type Manifest,
  storeBuild,
} from './build-store.ts';
import { cacheSection, hashOf } from './cache.ts';
import { fill } from './command.ts';
import { mainClassOf, nameAfterClasses } from './java.ts';
import type { Language } from './languages.ts';
import type { Source } from './source.ts';
import { chooseLanguage, layOut, type SourceTree } from './source-tree.ts';
import {
  findToolchain,
  readablePaths,
  searchPath,
  type Toolchain,
  type ToolchainSearch,
} from './toolchain.ts';
import { stripTypes } from './typescript.ts';

export interface BuildOptions {
  /** Replaces some of the compiler's limits. */
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

export type Build =
  | { readonly ok: true; readonly program: Program; readonly cached: boolean }
  /** CE. `message` is the start of the compiler's output, undecorated: escape it before showing it. */
  | { readonly ok: false; readonly key: string; readonly language: string; readonly message: string };

export interface BuilderSetting extends ToolchainSearch {
  readonly languages: readonly Language[];
  readonly scheduler: Scheduler;
  readonly isolated: boolean;
}

interface Plan {
  readonly language: Language;
  readonly toolchain: Toolchain;
  readonly layout: SourceTree;
  readonly key: string;
  readonly entry: string;
}

const COMPILER_LIMITS: Partial<Limits> = {
  cpuMs: 60_000,
  memoryBytes: 2048 * MEGABYTE,
  outputBytes: 16 * MEGABYTE,
  processes: 256,
  stackBytes: 64 * MEGABYTE,
};
const MESSAGE_BYTES = 8192;
const EXECUTABLE = process.platform === 'win32' ? 'main.exe' : 'main.bin';
/** ELF, a script, Windows, and Mach-O for one or several processors. */
const EXECUTABLE_START = /^(7f454c46|2321|4d5a|cffaedfe|cafebabe)/;
/** Raise it when the same sources and commands would now give another build. */
const BUILD_FORMAT = '1';

function commandFor(template: readonly string[], plan: Plan, main: string, mainClass = ''): string[] {
  const { language, toolchain, layout } = plan;
  return fill(fill(template, { flags: language.flags }), {
    tool: toolchain.path,
    bin: dirname(toolchain.path),
    static: toolchain.linksStatically ? ['-static'] : [],
    // The prefix keeps a name from being read as an option.
    sources: layout.sources.map((name) => `./${name}`),
    exe: EXECUTABLE,
    class: mainClass,
    main,
  });
}

function surroundings({ language, toolchain }: Plan): Pick<Program, 'env' | 'readable'> {
  return {
    env: { PATH: searchPath(toolchain), ...language.env },
    readable: readablePaths(language, toolchain),
  };
}

/** The layout to compile, or the reason for CE. */
async function prepare({ language, layout }: Plan): Promise<SourceTree | string> {
  if (language.prepare === 'java') return nameAfterClasses(layout);
  if (language.prepare === 'typescript') return stripTypes(layout);
  const start = layout.files.get(layout.main)?.toString('hex', 0, 4) ?? '';
  if (language.prepare !== 'executable' || EXECUTABLE_START.test(start)) return layout;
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

async function runCompiler(
  slot: Slot,
  scratch: string,
  plan: Plan,
  limits: Limits,
): Promise<string | undefined> {
  if (!plan.language.compile) return undefined;
  const argv = commandFor(plan.language.compile, plan, plan.layout.main);
  const { env, readable } = surroundings(plan);
  const finish = await slot.runTool({
    argv,
    env: programEnvironment(env, scratch),
    readable,
    limits,
    mergeStderr: true,
  });
  const complaint = complaintOf(finish);
  // These say that the toolchain or one of its libraries is out of the jail's sight: no fault of the source.
  const { ending } = finish.outcome;
  if (finish.startError || (ending.kind === 'exit' && (ending.code === 126 || ending.code === 127))) {
    const cause = finish.startError ?? complaint?.split('\n')[0];
    throw new JudgeError(`cannot run ${argv[0]} in the jail (${cause}); see "readable" in docs/languages.md`);
  }
  return complaint;
}

/** Turns sources into programs, through the cache. Failures are not cached, since load can cause one. */
export class Builder {
  readonly #setting: BuilderSetting;
  readonly #toolchains = new Map<string, Promise<Toolchain>>();
  readonly #underWay = new Map<string, Promise<unknown>>();
  #tidied = false;

  constructor(setting: BuilderSetting) {
    this.#setting = setting;
  }

  async build(source: Source, options: BuildOptions): Promise<Build> {
    const plan = await this.#plan(source);
    const { key, entry, language } = plan;
    // Equal sources take turns, so that all but the first find the build in the cache.
    while (this.#underWay.has(key)) await this.#underWay.get(key);

    const cached = loadBuild(entry);
    const manifest = cached ?? (await this.#compileOnce(plan, options));
    if (typeof manifest === 'string') return { ok: false, key, language: language.id, message: manifest };
    const command = commandFor(language.run, plan, manifest.main, manifest.mainClass);
    const place = { folder: filesFolder(entry), files: manifest.files };
    const { id, outOfMemory } = language;
    const program = { key, language: id, ...place, command, outOfMemory, ...surroundings(plan) };
    return { ok: true, program, cached: cached !== undefined };
  }

  /** Resolves when no tool that it started outside the slots is running. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.#toolchains.values());
  }

  async #plan(source: Source): Promise<Plan> {
    const language = chooseLanguage(source, this.#setting.languages);
    const layout = layOut(source, language);
    const search = this.#toolchains.get(language.id) ?? findToolchain(language, this.#setting);
    this.#toolchains.set(language.id, search);
    const toolchain = await search;

    const { id, flags, compile, run, env } = language;
    const recipe = [id, flags, compile, run, env, toolchain.version, toolchain.linksStatically];
    const about = JSON.stringify([
      BUILD_FORMAT,
      process.platform,
      process.arch,
      recipe,
      layout.main,
      layout.sources,
    ]);
    const key = hashOf([about, ...[...layout.files].flat()]);
    // A build made without isolation may have read anything, so a jail never reuses one.
    const name = this.#setting.isolated ? key : `${key}-unjailed`;
    return {
      language,
      toolchain,
      layout,
      key,
      entry: join(cacheSection(this.#setting.cache, 'builds'), name),
    };
  }

  #compileOnce(plan: Plan, { limits, signal }: BuildOptions): Promise<Manifest | string> {
    if (!this.#tidied) dropUnusedBuilds(dirname(plan.entry));
    this.#tidied = true;
    const work = this.#setting.scheduler
      .use({ signal }, (slot) => this.#compile(slot, plan, limitsWith({ ...COMPILER_LIMITS, ...limits })))
      .finally(() => this.#underWay.delete(plan.key));
    this.#underWay.set(plan.key, Promise.allSettled([work]));
    return work;
  }

  async #compile(slot: Slot, plan: Plan, limits: Limits): Promise<Manifest | string> {
    const layout = await prepare(plan);
    if (typeof layout === 'string') return layout;
    const scratch = await slot.bareScratch();
    for (const [name, bytes] of layout.files) writeFileSync(placeFor(scratch, name), bytes);
    const complaint = await runCompiler(slot, scratch, { ...plan, layout }, limits);
    if (complaint !== undefined) return complaint;

    const files = listOutputs(scratch);
    const mainClass = plan.language.prepare === 'java' ? mainClassOf(scratch, files, layout.main) : '';
    if (mainClass === undefined) return 'no class has a main method';
    return storeBuild(plan.entry, { files, main: layout.main, mainClass }, scratch, this.#setting.staging);
  }
}
