import type { ContestSubmission, ProblemStanding, Standing } from '../model/judge-result.ts';

export interface Entry {
  readonly contestant: string;
  readonly submission: ContestSubmission;
}

const WRONG_TRY_MS = 4 * 60_000;

/** `submissions` are in order of time. The earliest of the best is the one that counts. */
function problemStanding(problem: string, submissions: readonly ContestSubmission[]): ProblemStanding {
  const tries = submissions.filter((each) => each.problem === problem && !each.unjudged);
  const score = tries.reduce((best, each) => Math.max(best, each.score), 0);
  const scoring = score > 0 ? tries.findIndex((each) => each.score === score) : -1;
  return {
    problem,
    score,
    tries: tries.length,
    wrongTries: Math.max(0, scoring),
    timeMs: tries[scoring]?.timeMs,
  };
}

function unranked(
  contestant: string,
  given: readonly ContestSubmission[],
  names: readonly string[],
): Standing {
  const submissions = given.toSorted((a, b) => (a.timeMs ?? 0) - (b.timeMs ?? 0) || a.line - b.line);
  const problems = names.map((name) => problemStanding(name, submissions));
  const lastMs = problems.reduce((last, { timeMs = 0 }) => Math.max(last, timeMs), 0);
  return {
    contestant,
    rank: 0,
    score: Number(problems.reduce((sum, { score }) => sum + score, 0).toPrecision(11)),
    penaltyMs: problems.reduce((sum, { wrongTries }) => sum + wrongTries * WRONG_TRY_MS, lastMs),
    problems,
    submissions,
  };
}

/** Code Jam's order: more points, then less penalty time. Equals share a rank, and are listed by name. */
export function scoreboard(entries: readonly Entry[], problems: readonly string[]): Standing[] {
  const byContestant = new Map<string, ContestSubmission[]>();
  for (const { contestant, submission } of entries) {
    if (!byContestant.get(contestant)?.push(submission)) byContestant.set(contestant, [submission]);
  }
  const order = (a: Standing, b: Standing): number => b.score - a.score || a.penaltyMs - b.penaltyMs;
  const standings = Array.from(byContestant, ([contestant, submissions]) =>
    unranked(contestant, submissions, problems),
  ).sort((a, b) => order(a, b) || (a.contestant < b.contestant ? -1 : 1));
  let rank = 1;
  return standings.map((standing, index) => {
    if (index > 0 && order(standings[index - 1] as Standing, standing) !== 0) rank = index + 1;
    return { ...standing, rank };
  });
}
