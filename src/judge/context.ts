import { JudgeError } from '../model/errors.ts';
import type { Control } from '../model/result.ts';
import { openSandbox, type Sandbox } from '../program/index.ts';
import { Comparer } from './comparer.ts';
import { LocalRunner } from './local-runner.ts';
import type { TestRunner } from './test-runner.ts';

export interface ContextOptions {
  /** How many tests may run at once. One a core by default. */
  readonly workers?: number;
  /** False runs programs with no isolation. */
  readonly sandbox?: boolean;
  /** Runs the tests in place of this machine's sandbox. */
  readonly runner?: TestRunner;
}

/** What all the judging of one command shares. */
export interface JudgeContext {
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
export function contextIn(
  sandbox: Sandbox,
  { signal, onWarning }: Control,
  runner: TestRunner = new LocalRunner(sandbox),
): JudgeContext {
  const warnings = new Set<string>();
  const warn = (message: string): void => {
    if (!warnings.has(message)) onWarning?.(`warning: ${message}`);
    warnings.add(message);
  };
  return { runner, sandbox, comparer: new Comparer(), warn, warnings, signal };
}

/** Leaves nothing running, however the work ends. */
export async function withContext<Result>(
  options: ContextOptions & { readonly needsIsolation?: boolean },
  control: Control,
  work: (context: JudgeContext) => Promise<Result>,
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
    const context = contextIn(sandbox, control, options.runner);
    for (const { message, advice } of options.runner ? [] : sandbox.warnings)
      context.warn(`${message}; ${advice}`);
    return await work(context);
  } finally {
    await sandbox.close();
  }
}
