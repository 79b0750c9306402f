// One stress test of any number of programs that are known to compile.

import { JudgeError } from '../base/errors.ts';
import { printable } from '../base/printable.ts';
import {
  isInteractive,
  type ResolvedProblem,
  type ResolvedSet,
  type ShapedProblem,
} from '../problem/resolved-problem.ts';
import { MissingToolchain } from '../program/index.ts';
import type { Split, WorstUsage } from '../results/stress.ts';
import type { JudgeContext } from '../runner/context.ts';
import { findSet, type Problem } from '../shape/problem.ts';
import { Referee, type SampleTest, type Standards, type Target } from './checks/referee.ts';
import { refuseWrongReference } from './checks/reference-on-samples.ts';
import type { Conclusion } from './counterexample.ts';
import { GeneratorSearch, targetOf } from './generator.ts';
import { ownSources, packageSources } from './input-sources.ts';
import { type Convicted, concludeFalls, type Outvoted } from './panel/conclude.ts';
import type { Contender } from './panel/contender.ts';
import { LEAST_VOTERS, Majority } from './panel/majority.ts';
import { Panel, type Seat } from './panel/panel.ts';
import type { StressSetup } from './request.ts';
import { smallTestsOf } from './samples.ts';
import { likeliestLayout } from './search/readings.ts';
import { provenanceOf, requestedSets, searchAtMaximum, searchShaped, tryKnown } from './shaped.ts';
import { generatorStandards, standardsOf } from './standards.ts';

/** The share of the budget that a package's own generators get, beside a shape. */
const PACKAGE_SHARE = 0.3;

export const NOTHING_TESTED = { cases: 0, checks: [], coverage: [], warnings: [] } as const;

export interface JointConclusion {
  readonly conclusions: ReadonlyMap<Contender, Conclusion>;
  readonly split?: Split;
}

/** Gives what is the judge's fault, and throws anything else. */
function judgeFault(error: unknown, { signal }: JudgeContext): JudgeError {
  signal?.throwIfAborted();
  if (!(error instanceof JudgeError) || error instanceof MissingToolchain) throw error;
  return error;
}

function notJudged({ message }: JudgeError): Conclusion {
  return { verdict: 'JE', ...NOTHING_TESTED, message: printable(message) };
}

function requestedSamples(
  problem: ShapedProblem,
  { samples = [] }: Pick<Standards<Target>, 'samples'>,
  setup: StressSetup,
): SampleTest[] {
  const names = requestedSets(problem, setup).map(({ name }) => name);
  return samples.filter(({ set }) => names.includes(set.name));
}

class JointSearch {
  readonly #context: JudgeContext;
  readonly #contenders: readonly Contender[];
  readonly #setup: StressSetup;
  readonly #majority: Majority | undefined;
  readonly #worst = new Map<Contender, WorstUsage>();
  #seats: readonly Pick<Seat<Target>, 'contender' | 'tally'>[] = [];
  /** The shape that inputs were drawn from, if any. */
  #definition: Problem | undefined;

  constructor(context: JudgeContext, contenders: readonly Contender[], setup: StressSetup) {
    // `--max` times one program at a time, which the runs of voters would disturb.
    const canVote = contenders.length >= LEAST_VOTERS && !setup.request.max;
    this.#majority = canVote ? new Majority(context, contenders) : undefined;
    this.#context = this.#majority?.context ?? context;
    this.#contenders = contenders;
    this.#setup = { ...setup, canVote };
  }

  async search(problem: ResolvedProblem | undefined): Promise<void> {
    const { generator } = this.#setup.request;
    if (generator === undefined && problem?.sets) return this.#searchShape(problem as ShapedProblem);
    const [context, setup] = [this.#context, this.#setup];
    const { target, referee } = await this.#forGenerators(problem);
    const panel = Panel.of(context, referee, this.#contenders, target.shape);
    this.#seats = panel.seats;
    if (problem) {
      const tests = target.shape
        ? requestedSamples(problem as ShapedProblem, referee.standards, setup)
        : smallTestsOf(problem);
      await refuseWrongReference(context, referee, tests);
    }
    const sources =
      generator === undefined
        ? packageSources(context, problem)
        : ownSources(context, generator, setup.request);
    const search = new GeneratorSearch(panel, sources, { problem, target }, setup);
    await search.trySaved();
    await search.run();
  }

  async #searchShape(first: ShapedProblem): Promise<void> {
    const [context, setup] = [this.#context, this.#setup];
    const { max, set, bounds } = setup.request;
    const refereeOf = async (each: ShapedProblem): Promise<Referee<ResolvedSet>> =>
      this.#referee(await standardsOf(each, context, setup), findSet(each, set));
    const { problem, referee } = await likeliestLayout(first, refereeOf, setup.seed);
    const panel = Panel.of(context, referee, this.#contenders, findSet(problem, set).shape);
    [this.#seats, this.#definition] = [panel.seats as unknown as Seat<Target>[], problem.definition];
    await refuseWrongReference(context, referee, requestedSamples(problem, referee.standards, setup));
    if (max) {
      for (const seat of panel.seats) {
        const alone = new Panel(context, referee, [seat]);
        this.#worst.set(seat.contender, await searchAtMaximum(alone, problem, setup));
      }
      return;
    }
    // The package's calls know nothing of a narrower set or of other bounds.
    const sources = set === undefined && !bounds ? packageSources(context, problem) : [];
    const budgetMs = sources.length > 0 ? PACKAGE_SHARE * setup.budgetMs : 0;
    await searchShaped(panel, problem, { ...setup, budgetMs: setup.budgetMs - budgetMs });
    await tryKnown(panel, problem, this.#majority?.decidable() ?? [], setup);
    if (sources.length === 0 || panel.standing.length === 0) return;
    const { target, referee: lenient } = await this.#forGenerators(problem);
    const printed = panel.under(lenient);
    const search = new GeneratorSearch(printed, sources, { problem, target }, { ...setup, budgetMs });
    // What these generators once printed need not fit the shape, and was then passed over.
    await search.trySaved();
    await search.run();
  }

  async #forGenerators(
    problem: ResolvedProblem | undefined,
  ): Promise<{ target: Target; referee: Referee<Target> }> {
    const target = await targetOf(problem, this.#setup);
    const standards = await generatorStandards(problem, target, this.#context, this.#setup);
    return { target, referee: this.#referee(standards, target) };
  }

  /** `fault` ended the search early, so those that had not fallen by then were not judged. */
  async conclude(fault: JudgeError | undefined): Promise<JointConclusion> {
    const convicted = await concludeFalls(this.#contenders, this.#setup);
    const conclusions = new Map<Contender, Conclusion>();
    for (const contender of this.#contenders) {
      const outcome = convicted.get(contender) ?? fault;
      try {
        if (outcome instanceof JudgeError) throw outcome;
        conclusions.set(contender, this.#conclusionOf(contender, outcome));
      } catch (error) {
        conclusions.set(contender, notJudged(judgeFault(error, this.#context)));
      }
    }
    return { conclusions, split: this.#majority?.split };
  }

  #conclusionOf(contender: Contender, found: Convicted | Outvoted | undefined): Conclusion {
    const { tally } = this.#seats.find((seat) => seat.contender === contender) as Seat<Target>;
    if (found && 'gap' in found) tally.note(found.gap);
    const convicted = found && 'gap' in found ? undefined : found;
    // `--max` asks for times, so it needs no answers.
    if (!convicted && !this.#setup.request.max) tally.checkTested();
    const { definition = this.#definition, ...outcome } = convicted ?? { verdict: 'AC' as const };
    return {
      ...outcome,
      worst: this.#worst.get(contender),
      ...tally.summary(!convicted),
      ...(definition && provenanceOf(definition)),
    };
  }

  /** An interactive program has no output that could be counted as a vote. */
  #referee<Inputs extends Target>(standards: Standards<Inputs>, target: Target): Referee<Inputs> {
    const majority = isInteractive(target) ? undefined : this.#majority;
    const form = { samples: standards.samples, startsWithOptimum: standards.startsWithOptimum };
    return new Referee<Inputs>({
      ...standards,
      vote: majority && ((set, input, options) => majority.vote(set, input, { ...options, ...form })),
    });
  }
}

/** A problem with no sets takes its inputs from generators alone. */
export async function stressTogether(
  context: JudgeContext,
  contenders: readonly Contender[],
  problem: ResolvedProblem | undefined,
  setup: StressSetup,
): Promise<JointConclusion> {
  const search = new JointSearch(context, contenders, setup);
  const fault = await search.search(problem).catch((error: unknown) => judgeFault(error, context));
  return search.conclude(fault ?? undefined);
}
