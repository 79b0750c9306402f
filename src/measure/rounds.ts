// How contenders take turns, so that a slow spell of the machine falls on all of them alike.
import type { Random } from '../model/problem.ts';

/** One fresh instance of something to time, warmed up and waiting. */
export interface Session {
  /** Milliseconds for one pass, from a short spell of work. */
  time(): Promise<number>;
  close(): Promise<void>;
}

export type StartSession = () => Promise<Session>;

const MAX_TURNS = 4;
/** A round takes no further turn once its contenders have had this long each. */
const ENOUGH_MS = 40;

/** Starts them all at once, which is quicker, and leaves none running if one fails. */
async function startAll(starts: readonly StartSession[]): Promise<Session[]> {
  const outcomes = await Promise.allSettled(starts.map((start) => start()));
  const sessions = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  const failed = outcomes.find((outcome) => outcome.status === 'rejected');
  if (!failed) return sessions;
  await Promise.all(sessions.map((session) => session.close()));
  throw failed.reason;
}

/**
 * One sample of each. They run one at a time, in a random order and then back, and so on.
 * A sample is the quickest of its turns, since a busy machine or a late compilation only ever adds time.
 */
export async function timeRound(starts: readonly StartSession[], random: Random): Promise<number[]> {
  const order = random.shuffled([...starts.keys()]);
  const sessions = await startAll(order.map((index) => starts[index] as StartSession));
  try {
    const lanes = sessions.map((session) => ({ session, times: [] as number[] }));
    const deadline = performance.now() + ENOUGH_MS * lanes.length;
    for (let turn = 0; turn < MAX_TURNS && (turn === 0 || performance.now() < deadline); turn++) {
      for (const { session, times } of turn % 2 === 0 ? lanes : lanes.toReversed())
        times.push(await session.time());
    }
    return starts.map((_, index) => Math.min(...(lanes[order.indexOf(index)]?.times ?? [])));
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
}
