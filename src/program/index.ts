// Builds and runs untrusted programs. This module never sees an answer; other folders import only this file.
export type { Build, BuildOptions } from './builder.ts';
export { loadLanguages } from './config.ts';
export type {
  Content,
  Execution,
  Interaction,
  Participant,
  Program,
  RunOptions,
  Scheduling,
  Setup,
  Side,
  Utterance,
} from './execution.ts';
export { givenPath } from './execution.ts';
export type { Tier } from './jail.ts';
export { type Language, languageOf } from './languages.ts';
export { chooseLanguage, UnknownLanguage } from './layout.ts';
export { openSandbox, type Sandbox, type SandboxOptions, type SandboxWarning } from './sandbox.ts';
export { type Files, type ReadOptions, readSource, type Source } from './source.ts';
export { openRegular } from './stdin.ts';
export { type Survey, surveyMachine, type TierFact, type ToolchainFact } from './survey.ts';
export { MissingToolchain } from './toolchain.ts';
