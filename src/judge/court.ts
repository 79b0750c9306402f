import { JudgeError } from '../model/errors.ts';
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
  /** Each is passed on at once, and only once. */
  warn(message: string): void;
  readonly warnings: ReadonlySet<string>;
  readonly signal?: AbortSignal;
}

/** For work that has a sandbox already. */
export function courtIn(
  sandbox: Sandbox,
  { signal, onWarning }: Control,
  runner: TestRunner = new LocalRunner(sandbox),
): Court {
  const warnings = new Set<string>();
  const warn = (message: string): void => {
    if (!warnings.has(message)) onWarning?.(`warning: ${message}`);
    warnings.add(message);
  };
  return { runner, sandbox, comparer: new Comparer(), warn, warnings, signal };
}

/** Leaves nothing running, however the work ends. */
export async function withCourt<Result>(
  options: CourtOptions & { readonly needsIsolation?: boolean },
  control: Control,
  work: (court: Court) => Promise<Result>,
): Promise<Result> {
  const tier = options.sandbox === false ? 'none' : undefined;
  const sandbox = await openSandbox({ slots: options.workers, tier, signal: control.signal });
  try {
    if (options.needsIsolation && (options.runner ?? sandbox).tier === 'none' && !tier) {
      const advice = sandbox.warnings[0]?.advice;
      throw new JudgeError(
        `programs cannot be isolated here; ${advice}. To judge them anyway, give --no-sandbox`,
      );
    }
    const court = courtIn(sandbox, control, options.runner);
    for (const { message, advice } of options.runner ? [] : sandbox.warnings)
      court.warn(`${message}; ${advice}`);
    return await work(court);
  } finally {
    await sandbox.close();
  }
}
