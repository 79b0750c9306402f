// The facts that `doctor` prints.
import { cacheFolder } from '../model/locations.ts';
import { configPath, loadLanguages } from './build/config.ts';
import type { Language } from './build/languages.ts';
import { findToolchain, MissingToolchain, type ToolchainSearch } from './build/toolchain.ts';
import { TIERS, type Tier } from './run/jail.ts';
import { makePrivateFolder, removePrivateFolder } from './run/private-folder.ts';
import { findLauncher, type Obstacle, tierFromEnvironment, tryTier } from './run/tiers.ts';
import type { SandboxOptions } from './sandbox.ts';

type Finding<Found> = ({ readonly ok: true } & Found) | ({ readonly ok: false } & Obstacle);

export type ToolchainFact = Pick<Language, 'id' | 'name' | 'extensions'> &
  Finding<{ readonly path: string; readonly version: string }>;

export type TierFact = { readonly tier: Tier } & Finding<unknown>;

export interface Survey {
  /** One for each language that needs a toolchain. */
  readonly toolchains: readonly ToolchainFact[];
  /** Best first. Programs can always run on `none`; there `ok` says whether they are measured. */
  readonly tiers: readonly TierFact[];
  /** The tier that programs get. */
  readonly sandbox: Tier;
  readonly cache: string;
  /** Where the config file is looked for. */
  readonly config: string;
}

async function toolchainFact(language: Language, search: ToolchainSearch): Promise<ToolchainFact> {
  const { id, name, extensions } = language;
  try {
    const { path, version } = await findToolchain(language, search);
    return { id, name, extensions, ok: true, path, version };
  } catch (error) {
    if (!(error instanceof MissingToolchain)) throw error;
    return { id, name, extensions, ok: false, reason: error.reason, advice: language.install };
  }
}

async function tierFacts(cache: string, folder: string): Promise<TierFact[]> {
  const launcher = await findLauncher(cache, folder);
  const facts: TierFact[] = [];
  for (const tier of TIERS) {
    const trial = await tryTier(tier, launcher, folder);
    if (trial.ok) await trial.slot.stop();
    facts.push(trial.ok ? { tier, ok: true } : { tier, ...trial });
  }
  return facts;
}

/** Asks every tool and starts every tier afresh, which also renews what the cache knows of the tools. */
export async function surveyMachine(
  options: Pick<SandboxOptions, 'cache' | 'languages'> = {},
): Promise<Survey> {
  const { cache = cacheFolder(), languages = await loadLanguages() } = options;
  const staging = await makePrivateFolder(cache);
  try {
    const needed = languages.filter((language) => language.tools.length > 0);
    const toolchains = await Promise.all(
      needed.map((language) => toolchainFact(language, { cache, staging, fresh: true })),
    );
    const tiers = await tierFacts(cache, staging);
    const sandbox = tierFromEnvironment() ?? tiers.find(({ ok }) => ok)?.tier ?? 'none';
    return { toolchains, tiers, sandbox, cache, config: configPath() };
  } finally {
    await removePrivateFolder(staging);
  }
}
