import type { BuildChoices } from '../model/build-choices.ts';

export interface StressRequest extends BuildChoices {
  /** Absent for the classic way, which needs `generator` and `reference` instead. */
  readonly problem?: string;
  /** A program, or a module whose default export is a solver. */
  readonly submission: string;
  readonly generator?: string;
  readonly reference?: string;
  /** For the classic way. A problem has its own. */
  readonly tolerance?: number;
  readonly set?: string;
  readonly seed?: number;
  readonly budgetMs?: number;
  readonly shrinkBudgetMs?: number;
  /** Look for the slowest full-size input instead of a wrong answer. */
  readonly max?: boolean;
  /** Where counterexamples are saved, and looked for first. */
  readonly out?: string;
  readonly timeLimitMs?: number;
  readonly memoryLimitBytes?: number;
  readonly workers?: number;
}

export const DEFAULT_BUDGET_MS = 10_000;
export const DEFAULT_SHRINK_BUDGET_MS = 20_000;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The same stress test again. It meets the saved counterexample first, and goes on searching once that passes. */
export function replayCommand(request: StressRequest): string {
  const path = (word: string): string => (word.startsWith('-') ? `./${word}` : word);
  const flags = {
    generator: request.generator,
    reference: request.reference,
    tolerance: request.tolerance,
    set: request.set,
    seed: request.seed,
    'time-limit': request.timeLimitMs && `${request.timeLimitMs}ms`,
    'memory-limit': request.memoryLimitBytes && `${request.memoryLimitBytes / 2 ** 20}MB`,
    out: request.out,
    language: request.language,
  };
  const operands = [request.problem, request.submission].flatMap((word) =>
    word === undefined ? [] : [path(word)],
  );
  const options = Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, path(String(value))],
  );
  const building = [request.flags ? `--flags=${request.flags}` : [], request.debug ? '--debug' : []].flat();
  return ['jamjudge', 'stress', ...operands, ...options, ...building].map(quoted).join(' ');
}
