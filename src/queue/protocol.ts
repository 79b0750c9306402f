// What coordinators and workers keep in Redis. `Envelope`, `WorkerInfo` and a `Reply` that is an error
// have these fields in every version, so that two versions can always tell each other that they differ.

import { readFileSync } from 'node:fs';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { packageFile, packageVersion } from '../base/locations.ts';
import { digest } from '../files/digest.ts';

const PROTOCOL = 1;

export const QUEUE_NAME = 'jobs';
export const PREFIX = 'jamjudge';

/** How long anything outlives its last use. */
export const KEEP_MS = 3_600_000;
/** How long a worker may be silent before its jobs go to others. */
export const LOST_AFTER_MS = 6000;
export const HEARTBEAT_MS = 1000;

export const KEYS = {
  /** The ids of the workers that may still have an `info` key. */
  workers: `${PREFIX}:workers`,
  info: (worker: string): string => `${PREFIX}:worker:${worker}`,
  chunk: (hash: string): string => `${PREFIX}:chunk:${hash}`,
  /** The jobs that a coordinator still waits for. Workers drop any other. */
  wanted: (run: string): string => `${PREFIX}:run:${run}:wanted`,
  replies: (run: string): string => `${PREFIX}:run:${run}:replies`,
  /** The chunks of one reply. */
  output: (id: string): string => `${PREFIX}:output:${id}`,
  redone: (job: string): string => `${PREFIX}:redone:${job}`,
} as const;

/** BullMQ would keep these for ever. */
export function renewQueueKeys(redis: Redis): Promise<unknown> {
  const names = ['meta', 'id', 'events', 'wait', 'active', 'marker', 'stalled'];
  return redis.pipeline(names.map((name) => ['pexpire', `${PREFIX}:${QUEUE_NAME}:${name}`, KEEP_MS])).exec();
}

export const NAME = v.pipe(v.string(), v.maxLength(200));
const ID = v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/));

const IDENTITY = v.object({ protocol: v.number(), version: NAME, build: NAME });
export type Identity = v.InferOutput<typeof IDENTITY>;

export const ENVELOPE = v.object({ ...IDENTITY.entries, run: ID, payload: v.optional(v.unknown()) });
export type JobEnvelope = v.InferOutput<typeof ENVELOPE>;

/** What a worker says of itself, anew at every heartbeat. */
export const WORKER_INFO = v.object({
  ...IDENTITY.entries,
  name: NAME,
  slots: v.pipe(v.number(), v.integer(), v.minValue(1)),
  tier: NAME,
  /** A hash of its processor's model and its compilers' commands and flags. */
  setting: NAME,
});
export type WorkerInfo = v.InferOutput<typeof WORKER_INFO>;

const ANSWER = v.variant('kind', [
  v.object({ kind: v.literal('done'), payload: v.unknown(), output: v.optional(ID) }),
  /** Some of the job's chunks are no longer in Redis. */
  v.object({ kind: v.literal('incomplete') }),
  v.object({ kind: v.literal('deadly'), message: v.string() }),
  v.object({
    kind: v.literal('error'),
    fault: v.picklist(['input', 'toolchain', 'judge']),
    message: v.string(),
  }),
]);
export type JobAnswer = v.InferOutput<typeof ANSWER>;

export const REPLY = v.object({ job: ID, worker: NAME, answer: ANSWER });
export type Reply = v.InferOutput<typeof REPLY>;

/** Undefined unless the text is JSON of this shape. */
export function parseJson<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The command's first file holds a hash of every CommonJS bundle, so these files stand for all. */
const CODE = ['cli.cjs', 'kernel.wasm', 'workers/jailed-job.js', 'workers/jailed-shard.js'];

export function ownIdentity(): Identity {
  const version = packageVersion();
  const code = Buffer.concat(CODE.map((name) => readFileSync(packageFile('dist', name))));
  return { protocol: PROTOCOL, version, build: digest(code).slice(0, 12) };
}

/** Why the two cannot work together, if they cannot. Other code could generate other cases from a seed. */
export function disagreement(
  worker: Identity & { readonly name: string },
  coordinator: Identity,
): string | undefined {
  if (worker.protocol === coordinator.protocol && worker.build === coordinator.build) return undefined;
  const show = ({ protocol, version, build }: Identity): string =>
    `protocol ${protocol} (jamjudge ${version}, build ${build})`;
  return (
    `the worker ${worker.name} has ${show(worker)} and refuses jobs of ${show(coordinator)}; ` +
    'install the same jamjudge on every machine'
  );
}
