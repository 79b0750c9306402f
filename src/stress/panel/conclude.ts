// From the programs that fell to a small set of saved tests that between them break all of those programs.

import { JudgeError } from '../../base/errors.ts';
import { excerpt } from '../../base/printable.ts';
import type { Problem } from '../../shape/problem.ts';
import type { Attempt } from '../attempt.ts';
import {
  type Described,
  describeFinding,
  type FailingInput,
  joinMessages,
  saveTest,
} from '../counterexample.ts';
import type { StressSetup } from '../request.ts';
import { hasFailed } from '../trial.ts';
import type { Breaker, Contender } from './contender.ts';
import { smallCover } from './cover.ts';

export type Convicted = Described & { readonly doubt?: string; readonly definition?: Problem };

/** A program that was outvoted where that proves too little. It passes, with this gap. */
export interface Outvoted {
  readonly gap: string;
}

const SHOWN_INPUT_BYTES = 120;

/** For each input, how it broke each program that it broke. */
type Breaks = Map<Breaker, Map<Contender, FailingInput>>;

/** An input that may not be allowed counts against a program only if no other does. */
function counts(breaker: Breaker, contender: Contender, breaks: Breaks): boolean {
  return !breaker.doubt || [...breaks].every(([other, broken]) => other.doubt || !broken.has(contender));
}

/**
 * Right programs differ freely on an input that breaks a promise of the statement. Some will be in a
 * minority, or crash where the others do not.
 */
function isUnproven({ doubt, definition }: Breaker, { attempt }: FailingInput): boolean {
  return !!doubt && !!definition?.inferred?.unread.length && attempt.votes !== undefined;
}

function outvotedOn({ doubt, finding }: Breaker): Outvoted {
  const input = excerpt(finding.input, SHOWN_INPUT_BYTES).trimEnd();
  return {
    gap: `it failed, unlike most of the others, on an input that may not be allowed, since ${doubt}:\n${input}`,
  };
}

async function brokenBy(
  breaker: Breaker,
  first: Contender,
  contenders: readonly Contender[],
): Promise<Map<Contender, FailingInput>> {
  const rest = contenders.filter((contender) => contender !== first);
  const attempts = await breaker.tryOn(rest);
  const { note, flaky, ...finding } = breaker.finding;
  const broken = new Map([[first, breaker.finding]]);
  for (const [index, contender] of rest.entries()) {
    const attempt = attempts[index] as Attempt;
    // An overflow that may be meant counts only where the program's own search has looked into it.
    if (!hasFailed({ attempt }) || attempt.wrap) continue;
    broken.set(contender, { ...finding, attempt });
    contender.fell({ verdict: attempt.verdict, shrink: () => Promise.resolve(breaker) });
  }
  return broken;
}

/** Gives a JudgeError for a program whose failure could not be looked into. */
export async function concludeFalls(
  contenders: readonly Contender[],
  setup: StressSetup,
): Promise<Map<Contender, Convicted | Outvoted | JudgeError>> {
  const convicted = new Map<Contender, Convicted | Outvoted | JudgeError>();
  const breaks: Breaks = new Map();
  const fallen = contenders.filter(({ fall }) => fall);
  for (const [done, contender] of fallen.entries()) {
    if (!contender.fall || [...breaks].some(([{ doubt }, broken]) => !doubt && broken.has(contender)))
      continue;
    setup.onProgress?.({
      task: `shrinking the input that broke ${contender.name}`,
      done,
      total: fallen.length,
    });
    try {
      const breaker = await contender.fall.shrink();
      breaks.set(breaker, new Map([[contender, breaker.finding]]));
      breaks.set(breaker, await brokenBy(breaker, contender, contenders));
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      convicted.set(contender, error);
    }
  }

  for (const [breaker, broken] of breaks) {
    for (const [contender, finding] of broken) {
      // Where its own failure could not be judged, one on another input in doubt proves no more.
      if (breaker.doubt && convicted.get(contender) instanceof JudgeError) broken.delete(contender);
      else if (isUnproven(breaker, finding)) {
        broken.delete(contender);
        convicted.set(contender, outvotedOn(breaker));
      }
    }
  }

  const shortestFirst = [...breaks].sort(
    ([left], [right]) => left.finding.input.length - right.finding.input.length,
  );
  const victims = new Map(
    shortestFirst.map(([breaker, broken]) => [
      breaker,
      [...broken.keys()].filter((contender) => counts(breaker, contender, breaks)),
    ]),
  );
  const cover = new Set(smallCover(victims));
  const described = new Set<Contender>();
  for (const [breaker, broken] of shortestFirst.filter(([breaker]) => cover.has(breaker))) {
    const { origin, doubt, definition } = breaker;
    const test = saveTest(setup.saved, breaker.finding.input, await breaker.answerToSave());
    for (const contender of victims.get(breaker)?.filter((each) => !described.has(each)) ?? []) {
      const finding = broken.get(contender) as FailingInput;
      const note = joinMessages(finding.note, origin && `found by ${origin}`);
      const outcome = describeFinding(setup.request, contender.name, { ...finding, note }, test, definition);
      convicted.set(contender, { ...outcome, doubt, definition });
      described.add(contender);
    }
  }
  return convicted;
}
