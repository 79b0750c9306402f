// A worker's side of a relay. A leg is one task of the pool, in which the worker does shard after shard. It
// ends when its time is up, or with the first shard that the coordinator has to hear of.
import { CaseScanner, type FileShard } from '../dataset/read/case-scanner.ts';
import { type LineSpace, lineSpace } from '../dataset/read/line-cursor.ts';
import { SHARD_WINDOW_BYTES, tokenSpace } from '../dataset/read/token-space.ts';
import { writeAt } from '../files/sink.ts';
import type { CaseShape } from '../shape/types.ts';
import { Relay } from './relay.ts';
import { SHARD_BYTES, ShardSizer, THREAD_TARGET } from './shard-sizer.ts';
import {
  detached,
  type GenerateTask,
  type Leg,
  type ReturnedShard,
  type ShardResult,
  type Sinks,
  type SolveTask,
  type Task,
} from './tasks.ts';

/** Between legs the coordinator reads the ledger, and what a solver has printed gets out. */
const LEG_MS = 50;
/** The rest of the window is room for the last case, so that the shard need not be read again. */
const CLEAN_SHARD_BYTES = SHARD_WINDOW_BYTES - 64 * 1024;
const GENERATING_TARGET = { ...THREAD_TARGET, maxBytes: SHARD_WINDOW_BYTES };
/** How many generated shards a worker holds while it is not yet known where in the files they go. */
const MAX_UNPLACED = 4;

/** Does one shard. `text` is its input, if that is in memory already. The result's bytes are only lent. */
export type DoShard = (task: Task, text?: Buffer) => ShardResult;

function ledgerFacts({ busyMs, solveMs, began, matched }: ShardResult): Parameters<Relay['settle']>[1] {
  return { busyMs, solveMs, ...began, answersStart: matched?.start, answersEnd: matched?.end };
}

function shardSpace(): LineSpace {
  const space = tokenSpace(SHARD_WINDOW_BYTES);
  return space ? { kernel: space.kernel, regions: { home: space.input } } : lineSpace(SHARD_WINDOW_BYTES);
}

/** One worker's part in one relay. */
export class RelayRunner {
  readonly id: number;
  readonly #relay: Relay;
  readonly #shape: CaseShape;
  readonly #sizer: ShardSizer;
  #scanner: CaseScanner | undefined;
  /** A shard that comes back costs a message, so after one such they are made larger. */
  #maxBytes = CLEAN_SHARD_BYTES;

  constructor({ id, memory, workers, sinks }: Leg, shape: CaseShape) {
    this.id = id;
    this.#relay = new Relay(memory);
    this.#shape = shape;
    this.#sizer = new ShardSizer(workers, sinks ? GENERATING_TARGET : THREAD_TARGET);
  }

  /** `task` is for all the cases of the relay. */
  runLeg(task: Task, { sinks }: Leg, doShard: DoShard): ReturnedShard[] {
    const until = performance.now() + LEG_MS;
    const returned =
      task.kind === 'solve'
        ? this.#solve(task, until, doShard)
        : this.#generate(task, sinks as Sinks, until, doShard);
    if (returned.some(({ result }) => result.failure || result.inputFault)) this.#relay.close();
    return returned;
  }

  #solve(whole: SolveTask, until: number, doShard: DoShard): ReturnedShard[] {
    const relay = this.#relay;
    this.#scanner ??= new CaseScanner(whole.input, this.#shape, whole, shardSpace());
    const scanner = this.#scanner;
    while (performance.now() < until) {
      let shard: FileShard | undefined;
      let index: number | undefined;
      try {
        index = relay.claim((firstCase, start, remaining) => {
          scanner.moveTo({ firstCase, start });
          shard = scanner.take(this.#sizer.next(remaining), this.#maxBytes);
          return shard;
        });
      } catch {
        // The coordinator goes on from here by itself, and so meets the same fault in its turn.
        relay.close();
      }
      if (index === undefined || !shard) break;
      const result = doShard({ ...whole, ...shard }, scanner.heldText(shard));
      this.#sizer.observe(shard.cases, result);
      const isClean = result.matched && !result.output && !result.weights;
      this.#maxBytes = isClean ? CLEAN_SHARD_BYTES : SHARD_BYTES;
      if (!isClean) return [{ index, result: detached(result) }];
      relay.settle(index, ledgerFacts(result));
    }
    return [];
  }

  #generate(whole: GenerateTask, sinks: Sinks, until: number, doShard: DoShard): ReturnedShard[] {
    const relay = this.#relay;
    const unplaced: ReturnedShard[] = [];
    const returned: ReturnedShard[] = [];
    const writeUntil = (mostLeft: number): void => {
      for (let first = unplaced[0]; first; first = unplaced[0]) {
        if (unplaced.length > mostLeft) relay.waitForPlace(first.index);
        if (!relay.isPlaced(first.index)) return;
        if (!this.#write(first, sinks)) returned.push({ ...first, result: detached(first.result) });
        unplaced.shift();
      }
    };
    while (performance.now() < until && returned.length === 0) {
      const index = relay.claim((_firstCase, _start, remaining) => ({ cases: this.#sizer.next(remaining) }));
      if (index === undefined) break;
      const { firstCase, cases } = relay.entry(index);
      const result = doShard({ ...whole, firstCase, cases });
      if (result.failure) return [{ index, result: detached(result) }];
      const [inputBytes, answerBytes] = [result.input?.length ?? 0, result.output?.length ?? 0];
      this.#sizer.observe(cases, { ...result, bytes: Math.max(inputBytes, answerBytes) });
      relay.measure(index, inputBytes, answerBytes);
      unplaced.push({ index, result: relay.isPlaced(index) ? result : detached(result) });
      writeUntil(MAX_UNPLACED);
    }
    writeUntil(0);
    return returned;
  }

  /** False if it did not go in. The coordinator then tries, and makes more room or words the fault. */
  #write({ index, result }: ReturnedShard, sinks: Sinks): boolean {
    const { start, answersStart } = this.#relay.entry(index);
    try {
      writeAt(sinks.input, result.input as Uint8Array, start);
      if (sinks.answers) writeAt(sinks.answers, result.output as Uint8Array, answersStart);
    } catch {
      return false;
    }
    this.#relay.settle(index, ledgerFacts(result));
    return true;
  }
}
