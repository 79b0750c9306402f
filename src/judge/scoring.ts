// Decides which tests count and what they add up to. It knows nothing of how a test is run.
import { isGroup, type Test, type TestGroup, testsOf } from '../problem/resolved-problem.ts';

export interface Mark {
  readonly accepted: boolean;
  readonly score: number;
}

export interface Marker {
  /** Asked once for each test that counts, in order. */
  mark(test: Test): Promise<Mark>;
  skip(tests: readonly Test[]): void;
}

function combine(aggregate: TestGroup['aggregate'], scores: readonly number[]): number {
  if (scores.length === 0) return 0;
  if (aggregate === 'min' || aggregate === 'max') return scores.reduce((a, b) => Math[aggregate](a, b));
  const sum = scores.reduce((a, b) => a + b);
  // Three thirds of 100 must be 100.
  return Number((aggregate === 'avg' ? sum / scores.length : sum).toPrecision(11));
}

function counts(member: Test | TestGroup): boolean {
  return !(isGroup(member) && member.unscored);
}

export function scoredTests(member: Test | TestGroup): Test[] {
  return isGroup(member) ? member.members.filter(counts).flatMap(scoredTests) : [member];
}

/** Infinite where there is no bound. */
export function maxScoreOf(member: Test | TestGroup): number {
  if (!isGroup(member)) return member.points;
  if (member.unscored) return 0;
  return member.maxScore ?? combine(member.aggregate, member.members.filter(counts).map(maxScoreOf));
}

/** The score of each group that was not skipped, by name. */
export async function scoreGroups(root: TestGroup, marker: Marker): Promise<Map<string, number>> {
  const scores = new Map<string, number>();
  const flawed = new Set<string>();

  const visit = async (group: TestGroup): Promise<Mark> => {
    if (group.requires?.some((name) => flawed.has(name))) {
      marker.skip(testsOf(group));
      flawed.add(group.name);
      return { accepted: false, score: 0 };
    }
    const marks: Mark[] = [];
    for (const [index, member] of group.members.entries()) {
      const mark = await (isGroup(member) ? visit(member) : marker.mark(member));
      if (!mark.accepted || (isGroup(member) && flawed.has(member.name))) flawed.add(group.name);
      if (!counts(member)) continue;
      marks.push(mark);
      if (!mark.accepted && group.stopsEarly) {
        marker.skip(group.members.slice(index + 1).flatMap(testsOf));
        break;
      }
    }
    const passed = marks.filter((mark) => mark.accepted).length;
    const accepted =
      group.needs === 'none' || passed === marks.length || (group.needs === 'any' && passed > 0);
    const earned = marks.map((mark) => mark.score);
    const score = accepted && !group.unscored ? combine(group.aggregate, earned) : 0;
    scores.set(group.name, score);
    return { accepted, score };
  };

  await visit(root);
  return scores;
}
