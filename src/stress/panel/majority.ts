// Programs as one another's reference: what a clear majority of them prints stands as the answer.

import { JudgeError } from '../../base/errors.ts';
import { excerpt } from '../../base/printable.ts';
import { trimmed } from '../../dataset/ascii.ts';
import { asBuffer } from '../../files/clean-text.ts';
import type { TestData } from '../../problem/test-data.ts';
import type { AnswerOptions } from '../../reference/reference.ts';
import type { Split } from '../../results/stress.ts';
import { checkGenerated } from '../../runner/check-generated.ts';
import type { JudgeContext } from '../../runner/context.ts';
import {
  type Submission,
  type TestJob,
  type TestOutcome,
  type TestRunner,
  unchecked,
} from '../../runner/test-runner.ts';
import { timeLimitOf } from '../attempt.ts';
import { allowsSeveralAnswers, type Ruling, type Target } from '../checks/referee.ts';
import { type AnswerForm, contradict } from '../checks/several-answers.ts';
import { jobFor } from '../tester.ts';
import type { Contender } from './contender.ts';

export const LEAST_VOTERS = 3;
/** Programs are run only to vote until so many have, which keeps shrinking quick in a large class. */
const ENOUGH_VOTERS = 7;
/** A program that has fallen is right on most inputs, but is known to be wrong on some. */
const FALLEN_WEIGHT = 0.5;
/**
 * People make the same mistakes, so an answer needs three votes for every two of the next, and one vote more.
 */
const CLEAR_LEAD = 1.5;
const MOST_SPLITS_KEPT = 200;
/** A program that fell for being slow still votes on what it can answer this quickly. */
const SLOW_VOTER_MS = 300;

type Ballot = AnswerOptions & AnswerForm;

interface Side {
  readonly output: Buffer;
  readonly voters: Contender[];
}

interface Poll {
  readonly sides: readonly Side[];
  /** Those that crashed or passed a limit. */
  readonly failed: readonly Contender[];
}

interface Run {
  /** Until it has ended, whether it was allowed to be warm. */
  warm: boolean;
  readonly outcome: Promise<TestOutcome>;
}

function weightOf(voters: readonly Contender[]): number {
  return voters.reduce((sum, { fall }) => sum + (fall && fall.verdict !== 'TLE' ? FALLEN_WEIGHT : 1), 0);
}

function votersOf({ sides, failed }: Poll): Contender[] {
  return [...sides.flatMap(({ voters }) => voters), ...failed];
}

function clearWinner(poll: Poll): Side | undefined {
  const [first, second] = poll.sides.toSorted(
    (left, right) => weightOf(right.voters) - weightOf(left.voters),
  );
  if (!first || first.voters.length < 2 || first.voters.every(({ fall }) => fall)) return undefined;
  const [weight, rival] = [weightOf(first.voters), weightOf(second?.voters ?? [])];
  const isClear = 2 * weight > weightOf(votersOf(poll)) && weight >= Math.max(CLEAR_LEAD * rival, rival + 1);
  return isClear ? first : undefined;
}

export class Majority {
  /** The programs must be run through this, so that a vote uses the runs that are made anyway. */
  readonly context: JudgeContext;
  readonly #contenders: readonly Contender[];
  readonly #runs = new WeakMap<TestData, Map<Submission, Run>>();
  /** Who gave the answer to an input. Fresh runs that are to confirm it need not be everyone's. */
  readonly #winners = new WeakMap<Buffer, readonly Contender[]>();
  /** The shortest inputs on which there was no clear majority among several answers. */
  readonly #splits: (Poll & { readonly input: Buffer })[] = [];

  constructor(context: JudgeContext, contenders: readonly Contender[]) {
    const { runner } = context;
    const run: TestRunner['run'] = (job, signal) => this.#recorded(job, runner.run(job, signal));
    this.context = { ...context, runner: { tier: runner.tier, slots: runner.slots, run } };
    this.#contenders = contenders;
  }

  /** An answer, or else a doubt that says why there is none. */
  async vote(set: Target, input: Buffer, options: Ballot): Promise<Ruling> {
    const ready = this.#contenders.filter((contender) => this.#runOf(contender, input, options));
    const standingFirst = this.#contenders.toSorted(
      (left, right) => Number(!!left.fall) - Number(!!right.fall),
    );
    const winners = this.#winners.get(input) ?? [];
    // Two that were outvoted and are run again must not overturn the vote by agreeing with each other.
    const asked = new Set([...ready, ...winners.slice(0, 1)]);
    const voters = [...new Set([...asked, ...winners, ...standingFirst])];
    const pollOf = (least: number): Promise<Poll> =>
      this.#poll(voters.slice(0, Math.max(least, asked.size)), set, input, options);
    // Where those that have run agree, nobody is accused, and so nobody else need be asked.
    let poll = await pollOf(2);
    if (poll.sides.length > 1 || !clearWinner(poll) || poll.failed.length > 0)
      poll = await pollOf(ENOUGH_VOTERS);
    const [winner, of] = [clearWinner(poll), votersOf(poll).length];
    if (winner) this.#winners.set(input, winner.voters);
    if (winner) return { answer: winner.output, votes: { agreed: winner.voters.length, of } };
    if (poll.sides.length < 2)
      return { doubt: `${poll.failed.length} of ${of} programs gave no answer to it` };
    this.#splits.push({ ...poll, input });
    this.#splits.sort((left, right) => left.input.length - right.input.length).splice(MOST_SPLITS_KEPT);
    return { doubt: 'the programs gave different answers, and none had a clear majority' };
  }

  /**
   * Takes out the inputs on which the programs were split, and would no longer be, since one of them has
   * fallen and so lost weight. Each is looked at only when it is asked for, after the falls on the one
   * before.
   */
  *decidable(): Generator<{ readonly input: Buffer }> {
    const accuses = (poll: Poll): boolean => {
      const winner = clearWinner(poll);
      return !!winner && votersOf(poll).some((voter) => !voter.fall && !winner.voters.includes(voter));
    };
    // A vote that ends in a split again puts its input back, which must not go on for ever.
    for (let left = this.#splits.length; left > 0; left--) {
      const index = this.#splits.findIndex(accuses);
      if (index < 0) return;
      yield* this.#splits.splice(index, 1);
    }
  }

  /** The shortest input on which programs that still stand disagreed, so that they cannot all be right. */
  get split(): Split | undefined {
    const stands = ({ voters }: Side): boolean => voters.some(({ fall }) => !fall);
    const split = this.#splits.find(({ sides }) => sides.filter(stands).length > 1);
    return (
      split && {
        input: split.input.toString(),
        sides: split.sides.map(({ output, voters }) => ({
          output: excerpt(trimmed(output)),
          names: voters.map(({ name }) => name),
        })),
      }
    );
  }

  #recorded(
    { input, submission, warm = false }: TestJob,
    outcome: Promise<TestOutcome>,
  ): Promise<TestOutcome> {
    if (!('source' in submission)) return outcome;
    const runs = this.#runs.get(input) ?? new Map<Submission, Run>();
    const run = { warm, outcome };
    this.#runs.set(input, runs.set(submission, run));
    return outcome.then((ended) => {
      run.warm = ended.warm === true;
      return ended;
    });
  }

  #runOf({ submission }: Contender, input: Buffer, { warm }: AnswerOptions): Run | undefined {
    const run = this.#runs.get(input)?.get(submission);
    return run && (warm || !run.warm) ? run : undefined;
  }

  /** Undefined if it is known to be slow and was, or if its run was ended when it fell on another input. */
  async #outcomeOf(
    contender: Contender,
    set: Target,
    input: Buffer,
    options: AnswerOptions,
  ): Promise<TestOutcome | undefined> {
    const { warm, signal } = options;
    const isSlow = contender.fall?.verdict === 'TLE';
    const limitMs = Math.min(timeLimitOf(set), isSlow ? SLOW_VOTER_MS : Number.POSITIVE_INFINITY);
    const job = unchecked({ ...jobFor(set, input, limitMs), submission: contender.submission, warm });
    const running = this.#runOf(contender, input, options)?.outcome ?? this.context.runner.run(job, signal);
    const outcome = await running.catch((error: unknown) => {
      if (signal?.aborted || error instanceof JudgeError) throw error;
    });
    if (outcome?.verdict === 'JE') throw new JudgeError(outcome.message);
    return outcome && (outcome.output || !isSlow) ? outcome : undefined;
  }

  async #poll(voters: readonly Contender[], set: Target, input: Buffer, options: Ballot): Promise<Poll> {
    const outcomes = await Promise.all(voters.map((voter) => this.#outcomeOf(voter, set, input, options)));
    const sides: Side[] = [];
    const failed: Contender[] = [];
    for (const [index, voter] of voters.entries()) {
      const outcome = outcomes[index];
      if (outcome?.output) {
        const output = asBuffer(outcome.output);
        const side = allowsSeveralAnswers(set)
          ? sides.find((each) => !contradict(each.output, output, options))
          : await this.#sideOf(output, sides, set, input);
        if (side) side.voters.push(voter);
        else sides.push({ output, voters: [voter] });
      } else if (outcome) failed.push(voter);
    }
    return { sides, failed };
  }

  async #sideOf(
    output: Buffer,
    sides: readonly Side[],
    set: Target,
    input: Buffer,
  ): Promise<Side | undefined> {
    const same = sides.find((side) => side.output.equals(output));
    if (same) return same;
    const passes = (answer: Buffer, other: Buffer): Promise<boolean> =>
      checkGenerated(this.context, set, { input, answer }, other).then(
        ({ verdict }) => verdict === 'AC',
        (error: unknown) => {
          if (!(error instanceof JudgeError)) throw error;
          return false;
        },
      );
    // A checker may pass any valid output whatever the answer is, so each must pass against the other.
    for (const side of sides)
      if ((await passes(side.output, output)) && (await passes(output, side.output))) return side;
    return undefined;
  }
}
