import { existsSync, readFileSync, statSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { limitsWith } from '../base/limits.ts';
import { realFile } from '../files/real-file.ts';
import { shownPath } from '../files/shown-path.ts';
import { inMemory } from '../files/text-source.ts';
import {
  acceptedSubmissions,
  type Conditions,
  isInteractive,
  type ResolvedProblem,
  type ResolvedSet,
  type ShapedProblem,
} from '../problem/resolved-problem.ts';
import { statedChecks } from '../problem/stated-checks.ts';
import { statementText } from '../problem/statement-text.ts';
import { referenceOf } from '../reference/reference.ts';
import { TrustedProgram } from '../reference/trusted-program.ts';
import { validateInput } from '../reference/validate-input.ts';
import type { JudgeContext } from '../runner/context.ts';
import { readSubmission } from '../runner/submission.ts';
import type { ProgramSubmission } from '../runner/test-runner.ts';
import { REFERENCE_ALLOWANCE } from '../shape/problem.ts';
import { timeLimitOf } from './attempt.ts';
import { nonAnswerFinder } from './checks/non-answers.ts';
import type { Standards, Target } from './checks/referee.ts';
import { undefinedBehaviourFinder } from './checks/sanitized-reference.ts';
import { LEAST_VOTERS } from './panel/majority.ts';
import { samplesOf } from './samples.ts';

/** A reference that takes longer over one input would leave too little of the budget for the rest. */
const LEAST_REFERENCE_MS = 1000;
const REFERENCE_SHARE = 0.1;
/** A sentence such as "there are at most 42 cycles". */
const CAPS_AN_AMOUNT =
  /\b(?:number of|total|sum)\b.*(?:at most|exceed|no more than|≤)|\bat most \d{2,} [a-z]/;

interface Programs {
  readonly request: {
    readonly submissions?: readonly string[];
    readonly reference?: string;
    readonly sanitize?: boolean;
  };
  readonly canVote?: boolean;
  /** Something else judges the outputs, so a program under test need never be the reference. */
  readonly hasInteractor?: boolean;
}

/** The same file or folder, or a copy of the same file. */
function isSameProgram(one: string, other: string | undefined): boolean {
  if (other === undefined) return false;
  const stats = [one, other].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (stats.includes(undefined)) return false;
  if (realFile(one) === realFile(other)) return true;
  return stats.every((each) => each?.isFile()) && readFileSync(one).equals(readFileSync(other));
}

function isAmong(path: string, submissions: readonly string[]): boolean {
  return submissions.some((each) => existsSync(each) && realFile(each) === realFile(path));
}

/**
 * The first of the named program, the problem's own and its accepted submissions that is not the submission,
 * since a program always agrees with itself. An accepted one that is under suspicion gives way to a vote.
 * Undefined if the reference is a function, or there is none.
 */
export function referenceProgram(
  problem: ResolvedProblem | undefined,
  { request: { submissions = [], reference }, canVote, hasInteractor }: Programs,
  { warn }: JudgeContext,
): string | undefined {
  const named = reference ?? (problem?.definition?.inferred ? undefined : problem?.definition?.reference);
  if (typeof named === 'function') return undefined;
  const accepted = problem ? acceptedSubmissions(problem).map(({ path }) => path) : [];
  const others = accepted.filter((path) => !isAmong(path, submissions));
  // One or two accepted programs must not be outvoted by programs that nobody vouches for.
  const isSuspect = hasInteractor || (canVote && accepted.length - others.length >= LEAST_VOTERS);
  const candidates = [...(named === undefined ? [] : [named]), ...others, ...(isSuspect ? [] : accepted)];
  const copiesOf = (path: string): string[] => submissions.filter((each) => isSameProgram(path, each));
  const chosen = candidates.find((path) => copiesOf(path).length < Math.max(1, submissions.length));
  const [first] = candidates;
  if (first !== undefined && chosen !== first && (chosen === undefined || reference !== undefined))
    warn(`${shownPath(first)} is the same program as the submission, so it is not used as the reference`);
  for (const copy of chosen === undefined ? [] : copiesOf(chosen))
    warn(`${copy} is the same program as the reference, so nothing checks its answers`);
  return chosen;
}

export function validatorsOf(
  problem: ResolvedProblem,
  context: JudgeContext,
): Standards<Conditions>['validate'] {
  if (!problem.inputValidators?.length) return undefined;
  return async (set, input, signal) => {
    const { complaint, unchecked } = await validateInput(context, problem, set, input, signal);
    for (const cause of unchecked) context.warn(`inputs are not checked by ${cause}`);
    return complaint;
  };
}

/** Programs under test do not excuse one another. */
function otherAccepted(
  problem: ResolvedProblem,
  reference: string | undefined,
  { request }: Programs,
): ProgramSubmission[] {
  return acceptedSubmissions(problem)
    .filter(({ path }) => !isSameProgram(path, reference) && !isAmong(path, request.submissions ?? []))
    .flatMap((submission) => {
      try {
        return { source: { ...submission.read(), included: problem.included } };
      } catch (error) {
        if (error instanceof InputError) return [];
        throw error;
      }
    });
}

export async function standardsOf(
  problem: ShapedProblem,
  context: JudgeContext,
  setup: Programs & { readonly budgetMs: number },
): Promise<Standards<ResolvedSet>> {
  const { request, budgetMs } = setup;
  const { definition, sets } = problem;
  const isInferred = definition.inferred !== undefined;
  const program = referenceProgram(problem, setup, context);
  const isFunction = typeof definition.reference === 'function';
  const isReferenceAccepted = isInferred && program !== undefined && program !== request.reference;
  const answer = referenceOf(definition, context, program);
  const statement = problem.statement && (await statementText(problem.statement));
  const { asksRemainder, startsWithOptimum } = statedChecks(statement ?? '');
  const { cpuMs } = limitsWith(sets.at(-1)?.limits);
  const [samples, validate] = [await samplesOf(problem), validatorsOf(problem, context)];
  const unread = definition.inferred?.unread ?? [];
  const mayBreakPromises = unread.length > 0 && samples.length > 0 && !validate;
  return {
    reference:
      program !== undefined || isFunction
        ? (set, input, options) => answer(set, inMemory('a generated input', input), options)
        : undefined,
    referenceMs: Math.max(
      LEAST_REFERENCE_MS,
      REFERENCE_SHARE * budgetMs,
      isReferenceAccepted ? Math.min(cpuMs, budgetMs / 2) : 0,
    ),
    isReferenceAccepted,
    quotedWords: definition.quotedWords,
    validate,
    accepted: isInferred ? otherAccepted(problem, program, setup) : [],
    doubtsInputs: isInferred || request.reference !== undefined,
    mayBreakPromises,
    mayPassCap: unread.some((text) => CAPS_AN_AMOUNT.test(text)),
    whyNoAnswer: mayBreakPromises ? nonAnswerFinder(samples, statement ?? '') : undefined,
    whyUnsound:
      mayBreakPromises && program !== undefined && request.sanitize !== false
        ? undefinedBehaviourFinder(context, () => readSubmission(program, problem), samples)
        : undefined,
    samples,
    isShapeDeclared: !isInferred,
    asksRemainder,
    startsWithOptimum,
    areCasesIndependent: !isInferred && (isFunction || sets.every(({ shape }) => shape.format.labels)),
  };
}

/**
 * A generator's inputs are taken to be valid, so a reference that fails on one is JE, and a slow one is
 * waited for.
 */
export async function generatorStandards(
  problem: ResolvedProblem | undefined,
  target: Target,
  context: JudgeContext,
  setup: Programs & { readonly budgetMs: number },
): Promise<Standards<Target>> {
  const referenceMs = REFERENCE_ALLOWANCE * timeLimitOf(target);
  if (target.shape) {
    const standards = (await standardsOf(problem as ShapedProblem, context, setup)) as Standards<Target>;
    return { ...standards, referenceMs, doubtsInputs: false };
  }
  // The checker behind an interactor needs what some solution achieved, even one that is under test itself.
  const needsPlayer = 'checker' in target.check && target.check.checker.outputChecker !== undefined;
  const programs = needsPlayer
    ? { request: { reference: setup.request.reference } }
    : { ...setup, hasInteractor: isInteractive(target) };
  const path = referenceProgram(problem, programs, context);
  const program = path === undefined ? undefined : new TrustedProgram(context, 'reference', path, problem);
  return {
    reference:
      program &&
      ((set, input, { limitMs = referenceMs, ...options }) => program.answer(limitMs, set, input, options)),
    referenceMs,
    validate: problem && validatorsOf(problem, context),
  };
}
