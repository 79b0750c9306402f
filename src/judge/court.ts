import type { Control } from '../model/result.ts';
import { openSandbox, type Sandbox } from '../program/index.ts';
import { Comparer } from './comparer.ts';
import { LocalRunner } from './local-runner.ts';
import type { TestRunner } from './test-runner.ts';

export interface CourtOptions {
  /** How many tests may run at once. One a core by default. */
  readonly workers?: number;
  /** False runs programs with no isolation. */
  readonly sandbox?: boolean;
  /** Runs the tests in place of this machine's sandbox. */
  readonly runner?: TestRunner;
}

/** What all the judging of one command shares. */
export interface Court {
  /** Every test of every submission goes through this. */
  readonly runner: TestRunner;
  /** This machine's, for a problem's own reference program. */
  readonly sandbox: Sandbox;
  /** For comparisons that cannot be sent to a runner, because they call a problem's own code. */
  readonly comparer: Comparer;
  readonly warnings: Set<string>;
  readonly signal?: AbortSignal;
}

/** Leaves nothing running, however the work ends. */
export async function withCourt<Result>(
  options: CourtOptions,
  { signal }: Control,
  work: (court: Court) => Promise<Result>,
): Promise<Result> {
  const tier = options.sandbox === false ? 'none' : undefined;
  const sandbox = await openSandbox({ slots: options.workers, tier, signal });
  try {
    const faults = options.runner ? [] : sandbox.warnings;
    const warnings = new Set(faults.map(({ message, advice }) => `${message}; ${advice}`));
    return await work({
      runner: options.runner ?? new LocalRunner(sandbox),
      sandbox,
      comparer: new Comparer(),
      warnings,
      signal,
    });
  } finally {
    await sandbox.close();
  }
}
