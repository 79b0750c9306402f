import { expect, test } from 'vitest';
import { Fleet } from '../../src/queue/fleet.ts';
import { SUMS } from '../judge/support.ts';
import { onlyIfThorough } from '../support/needs.ts';
import { cluster, findings, until } from './support.ts';

// Most of these tests' time goes on waiting, so they wait together.
const slow = (name, body) => test.concurrent(name, { timeout: 300_000 }, body);
/** These wait out the queue's real patience. */
const thorough = (name, body) =>
  slow(name, (context) => {
    onlyIfThorough(context);
    return body(context);
  });

const sleeper = (seconds) => `#include <stdio.h>
#include <unistd.h>
int main(void) { sleep(${seconds}); puts("Case #1: 1\\nCase #2: 7"); }`;
const FILES = {
  ...{ 'p/1.in': SUMS.in, 'p/1.ans': SUMS.ans, 'q/1.in': SUMS.in, 'q/1.ans': 'Case #1: 1\nCase #2: 8\n' },
  ...{ 'nap.c': sleeper(2), 'sleep.c': sleeper(600), 'quick.c': sleeper(0) },
  'r.csv': 'contestant,problem,submission\nann,p,nap.c\nbob,q,nap.c\ncy,p,quick.c\n',
  'stuck.ts': 'export default () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
  // Wrong often, so that a part that was lost or counted twice would show in the count.
  'drowsy.ts': `const bed = new Int32Array(new SharedArrayBuffer(4));
export default ({ n, k }) => { Atomics.wait(bed, 0, 0, 5); return k % 3 === 0 ? 'DIM' : (k + 1) % 2 ** n ? 'OFF' : 'ON'; };`,
};
const RUN = ['run', 'snapper', '--set', 'large', '--cases', '1000', '--solver', 'drowsy.ts', '--json'];
const CONTEST = ['contest', 'r.csv', '--json', '--out'];
const HANG = ['judge', 'p', 'sleep.c', '--time-limit', '100s', '--json'];

const busy = (place, jobs = 1) => until(async () => (await place.jobs('active')).length >= jobs);

let localResults: Promise<unknown[]> | undefined;

/** Has `mishap` happen in the middle of a run and of a contest, and expects the local results of both. */
async function survives(context, settings, mishap) {
  const place = await cluster(context, { files: FILES, settings });
  localResults ??= Promise.all([RUN, [...CONTEST, 'here']].map((args) => place.start(args, {}).done));
  const local = await localResults;
  const workers = await place.workers('a', 'b');
  const queued = [RUN, [...CONTEST, 'there']].map((args) => place.start(args));
  await until(async () => (await place.redis.keys('jamjudge:run:*:wanted')).length === 2);
  await busy(place, 2);
  await mishap(place, workers);
  const results = await Promise.all(queued.map(({ done }) => done));
  context.expect(results.map(findings)).toEqual(local.map(findings));
  context.expect(findings(results[0]).results[0].wrongCases).toBeGreaterThan(100);
  return results;
}

slow('a killed worker costs a run nothing but time', async (context) => {
  const place = await cluster(context, { files: FILES });
  const [worker] = await place.workers('a');
  const run = place.start(['judge', 'p', 'nap.c', '--json']);
  await busy(place);
  await place.kill(worker);
  await place.workers('b');
  context
    .expect(JSON.parse((await run.done).stdout).results[0].tests)
    .toMatchObject([{ verdict: 'AC', worker: 'b' }]);
});

test('a coordinator warns of a silent queue, and then gives up', async () => {
  const warnings = [];
  const redis = { smembers: async () => [] };
  const fleet = () => new Fleet(redis, { shown: 'there' }, {}, { onWarning: (text) => warnings.push(text) });
  const beat = async (subject, isAnswered) => {
    for (let beats = 0; beats < 30; beats++) {
      subject.countBeat();
      if (isAnswered) await subject.look();
    }
  };
  await expect(beat(fleet(), true)).rejects.toThrow(
    /no worker is serving .*gave up after 10.*jamjudge worker/,
  );
  await expect(beat(fleet(), false)).rejects.toThrow(/does not answer; gave up/);
  expect(warnings).toEqual([
    expect.stringMatching(/no worker .*waiting/),
    expect.stringMatching(/not answer; waiting/),
  ]);
});

thorough('the jobs of a worker that is killed are redone, and counted once', async (context) => {
  const [run] = await survives(context, [], (_, [a]) => a.child.kill('SIGKILL'));
  const { ranOn } = JSON.parse(run.stdout).results[0];
  context.expect(ranOn.reduce((sum, { cases }) => sum + cases, 0)).toBe(1000);
});

thorough('a worker that was given up for lost and comes back adds nothing twice', (context) =>
  survives(context, [], async (place, [a]) => {
    a.child.kill('SIGSTOP');
    await until(async () => (await place.redis.keys('jamjudge:redone:*')).length > 0);
    a.child.kill('SIGCONT');
  }),
);

for (const [what, settings] of [
  ['with persistence', ['--appendonly', 'yes']],
  ['and loses all its data', []],
]) {
  thorough(`the results stand when Redis restarts ${what}`, (context) =>
    survives(context, settings, async (place) => {
      place.server.child.kill('SIGKILL');
      await place.server.ended;
      await place.startRedis();
    }),
  );
}

for (const args of [
  HANG,
  ['run', 'snapper', '--set', 'large', '--cases', '1', '--solver', 'stuck.ts', '--json'],
]) {
  thorough(`a job of ${args[0]} that keeps killing workers ends as JE`, async (context) => {
    const place = await cluster(context, { files: FILES });
    let [worker] = await place.workers('a');
    const run = place.start(args);
    await busy(place);
    const [job] = await place.jobs('active');
    for (let deaths = 1; deaths <= 3; deaths++) {
      await place.kill(worker);
      [worker] = await place.workers('a');
      if (deaths < 3)
        await until(async () => Number(await place.redis.get(`jamjudge:redone:${job}`)) === deaths);
    }
    context.expect(findings(await run.done)).toMatchObject({
      code: 3,
      results: [{ verdict: 'JE', message: expect.stringContaining('3 workers died while they ran it') }],
    });
  });
}

for (const [what, message, end] of [
  ['Redis', /does not answer; gave up after 20/, (place) => place.server],
  ['the last worker', /no worker is serving .*; gave up after 20/, (_, worker) => worker],
]) {
  thorough(`a run that loses ${what} for good exits 3, with no report`, async (context) => {
    const place = await cluster(context, { files: FILES });
    const [worker] = await place.workers('a');
    const run = place.start(HANG);
    await busy(place);
    end(place, worker).child.kill('SIGKILL');
    context
      .expect(await run.done)
      .toMatchObject({ code: 3, stdout: '', stderr: expect.stringMatching(message) });
  });
}

thorough('no worker and no Redis each get a message', async (context) => {
  const place = await cluster(context);
  const unserved = await place.start(['run', 'snapper']).done;
  context.expect(unserved).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/no worker .* waiting up to 10.*\n.*jamjudge worker/),
  });
  place.server.child.kill('SIGKILL');
  await place.server.ended;
  for (const command of ['run', 'worker']) {
    const stderr = expect.stringContaining(`cannot reach the queue at ${place.url}: connect ECONNREFUSED`);
    context.expect(await place.start([command]).done).toMatchObject({ code: 3, stderr });
  }
});

slow("Ctrl-C withdraws the run's jobs, running or waiting, and no other run's", async (context) => {
  const place = await cluster(context, { files: { ...FILES, 'p/2.in': SUMS.in, 'p/2.ans': SUMS.ans } });
  await place.workers('a');
  const run = place.start(HANG);
  await until(
    async () => (await place.jobs('wait')).length === 1 && (await place.jobs('active')).length === 1,
  );
  const other = place.start(['judge', 'q', 'quick.c', '--json']);
  await until(async () => (await place.jobs('wait')).length === 2);
  run.child.kill('SIGINT');
  context.expect(await run.done).toMatchObject({ code: 130, stdout: '' });
  context.expect(findings(await other.done)).toMatchObject({ code: 1, results: [{ verdict: 'WA' }] });
  await until(async () => (await place.jobs('active')).length === 0);
  context.expect([...(await place.jobs('wait')), ...(await place.redis.keys('jamjudge:run:*'))]).toEqual([]);
});

thorough('SIGTERM lets a worker finish its job, and Ctrl-C hands the job to another', async (context) => {
  const place = await cluster(context, { files: { ...FILES, 'long.c': sleeper(6) } });
  for (const [signal, code, finisher] of [
    ['SIGTERM', 0, 'a'],
    ['SIGINT', 130, 'b'],
  ]) {
    const [a] = await place.workers('a');
    const run = place.start(['judge', 'p', signal === 'SIGTERM' ? 'long.c' : 'nap.c', '--json']);
    await busy(place);
    a.child.kill(signal);
    context.expect(await a.ended).toBe(code);
    if (finisher === 'b') await place.workers('b');
    context
      .expect(JSON.parse((await run.done).stdout).results[0].tests)
      .toMatchObject([{ verdict: 'AC', worker: finisher }]);
  }
});
