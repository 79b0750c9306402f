import { expect, test } from 'vitest';
import { Majority } from '../../src/stress/panel/majority.ts';

test('two programs that were outvoted when warm are outvoted again when only they have run afresh', async () => {
  const contenders = ['no', 'no', 'no', 'yes', 'yes'].map((source) => ({ submission: { source } }));
  const run = async ({ submission, warm }) =>
    submission.source ? { verdict: 'AC', output: Buffer.from(submission.source), warm } : { verdict: 'WA' };
  const majority = new Majority({ runner: { run } }, contenders);
  const [set, input] = [{ limits: { cpuMs: 1000 }, check: { comparison: {} } }, Buffer.from('1\n')];
  const voteAfter = async (those, warm) => {
    for (const { submission } of those) await majority.context.runner.run({ input, submission, warm });
    return String((await majority.vote(set, input, { warm })).answer);
  };
  expect(await voteAfter(contenders, true)).toBe('no');
  expect(await voteAfter(contenders.slice(3), false)).toBe('no');
});
