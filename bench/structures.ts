import { writeInput } from '../src/dataset/file-format.ts';
import type { Shape } from '../src/shape/declare/builder.ts';
import { defineProblem } from '../src/shape/declare/define.ts';
import { CaseGenerator } from '../src/shape/draw/generate.ts';
import type { TestSet } from '../src/shape/problem.ts';
import { type Figure, timesAsLong } from './figure.ts';
import { race } from './race.ts';

/** Ten times the work, and half as much again because a million nodes fit no cache. */
const MOST_TIMES_AS_LONG = 15;
const CASES = 2;
const MOST_NODES = 1e6;

type Declare = (shape: Shape, nodes: number) => object;

const STRUCTURES: Readonly<Record<string, Declare>> = {
  'a tree': (shape, nodes) => shape.int('n', nodes, nodes).tree('edges', ({ n }) => n),
  'a connected graph with twice as many edges': (shape, nodes) =>
    shape
      .int('n', nodes, nodes)
      .int('m', 2 * nodes, 2 * nodes)
      .graph(
        'edges',
        ({ n }) => n,
        ({ m }) => m,
        { connected: true },
      ),
};

/**
 * Draws and writes the first cases of one seed, in this process so that no start-up hides the growth, and
 * gives the CPU time. A small case is drawn over and over, and its mean time given, since the time of one
 * draw mostly depends on whether a garbage collection falls in it.
 */
function generating(declare: Declare, nodes: number): () => number {
  const problem = defineProblem({
    name: 'timed',
    sets: { only: { bounds: nodes } },
    shape: declare,
    reference: () => 0,
  });
  const set = problem.sets[0] as TestSet;
  return () => {
    const before = process.cpuUsage();
    const repeats = MOST_NODES / nodes;
    for (let repeat = 0; repeat < repeats; repeat++) {
      const generator = new CaseGenerator(set, 1);
      for (let at = 1; at <= CASES; at++) writeInput(set.shape, [generator.generate(at)]);
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / repeats;
  };
}

export function* structures(): Generator<Figure> {
  for (const [name, declare] of Object.entries(STRUCTURES)) {
    const contenders = { small: generating(declare, 1e5), large: generating(declare, MOST_NODES) };
    contenders.small();
    const { small, large } = race(contenders, 3);
    yield timesAsLong(
      `generating ${name}: CPU time for 10^6 nodes over 10^5`,
      large,
      small,
      MOST_TIMES_AS_LONG,
    );
  }
}
