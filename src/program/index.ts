// Builds and runs untrusted programs, and never sees an answer. Other folders import only this file.
// sandbox.ts joins the parts: build/ turns sources into programs through the cache, run/ starts them in a
// jail, and launcher/ is the C program that sits in that jail, enforces the limits and measures each run.
export { dropUnusedBuilds } from './build/build-store.ts';
export type { Build, BuildOptions } from './build/builder.ts';
export { cacheSection, hashOf } from './build/cache.ts';
export { loadConfig } from './build/config.ts';
export { crashSite, type UndefinedBehaviour, undefinedBehaviourIn, type Wrap } from './build/crash-site.ts';
export { IMPORT_SYNTAX } from './build/imports.ts';
export { type Language, languageOf, sampleOf } from './build/languages.ts';
export { isInside, type Neighbourhood, type NeighbourRules, withNeighbours } from './build/neighbours.ts';
export { readProject } from './build/project/project.ts';
export { type Files, type ReadOptions, readSource, type Source } from './build/source.ts';
export { chooseLanguage, includedIn, layOut, UnknownLanguage } from './build/source-tree.ts';
export { MissingToolchain } from './build/toolchain.ts';
export type {
  Execution,
  FileContent,
  InstructionCount,
  Interaction,
  Participant,
  Program,
  RunOptions,
  Setup,
  Side,
} from './execution.ts';
export { givenPath } from './execution.ts';
export { isSystemPath, type Tier } from './run/jail.ts';
export { NoJail, openSandbox, type Sandbox, type SandboxOptions, type SandboxWarning } from './sandbox.ts';
export { type Survey, surveyMachine, type TierFact, type ToolchainFact } from './survey.ts';
