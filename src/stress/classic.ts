// Stress-testing with no shape: a generator and a reference in any language.
import { parse } from 'node:path';
import { isBlank } from '../check/diff-outputs.ts';
import { inMemory } from '../files/text-source.ts';
import type { TestJob } from '../judge/test-runner.ts';
import { TrustedProgram } from '../judge/trusted-program.ts';
import { JudgeError } from '../model/errors.ts';
import { REFERENCE_ALLOWANCE } from '../model/problem.ts';
import { overriding } from '../problem/overrides.ts';
import { type Conclusion, joinMessages, recordCounterexample } from './counterexample.ts';
import { Deadline } from './deadline.ts';
import { defaultFolder, savedInputs } from './saved.ts';
import type { Setting } from './shaped.ts';
import { type Attempt, flakiness, timeLimitOf } from './tester.ts';

interface Tried {
  readonly input: Buffer;
  readonly answers: Buffer;
  readonly attempt: Attempt;
  readonly origin: string;
}

export async function stressClassic(
  generator: string,
  reference: string,
  { request, tester, seed, budgetMs, host }: Setting,
): Promise<Conclusion> {
  const conditions = (await overriding(request))({
    limits: {},
    check: { comparison: { tolerance: request.tolerance } },
  });
  const folder = request.out ?? defaultFolder(`generator-${parse(generator).name}`);
  const generate = new TrustedProgram(tester.context, 'generator', generator);
  const answer = new TrustedProgram(tester.context, 'reference', reference);
  let cases = 0;
  let smallest: Tried | undefined;

  const trusted = (program: TrustedProgram, origin: string, given: Partial<TestJob>): Promise<Buffer> =>
    program
      .run(timeLimitOf(conditions) * (given.input ? REFERENCE_ALLOWANCE : 1), given)
      .catch((error: unknown) => {
        throw error instanceof JudgeError ? new JudgeError(`${origin}: ${error.message}`) : error;
      });
  const attemptOn = (input: Buffer, answers: Buffer): Promise<Attempt> =>
    tester.attempt(conditions, { input, answers: () => answers });
  const isSmaller = (input: Buffer): boolean => !smallest || input.length < smallest.input.length;
  const tryInput = async (input: Buffer, origin: string): Promise<void> => {
    if (!isSmaller(input)) return;
    const answers = await trusted(answer, origin, { input });
    const attempt = await attemptOn(input, answers);
    cases += Math.max(1, attempt.cases);
    if (attempt.verdict !== 'AC' && isSmaller(input)) smallest = { input, answers, attempt, origin };
  };

  for await (const { path, input } of savedInputs(folder)) await tryInput(input, `the saved input ${path}`);

  const deadline = new Deadline(budgetMs);
  let nextSeed = seed;
  let hasBroken = false;
  const lane = async (): Promise<void> => {
    try {
      while (!hasBroken && (nextSeed === seed || !deadline.hasPassed)) {
        const own = String(nextSeed++);
        const input = await trusted(generate, `seed ${own}`, { args: [own] });
        if (isBlank(inMemory('the input', input)))
          throw new JudgeError(`seed ${own}: the generator ${generator} printed nothing`);
        await tryInput(input, `seed ${own}`);
        const task = smallest ? 'looking for a smaller failing input' : `${cases} cases checked`;
        host.onProgress?.({ task, done: Math.min(deadline.usedMs, budgetMs), total: budgetMs });
      }
    } catch (error) {
      hasBroken = true;
      throw error;
    }
  };
  if (!smallest) await Promise.all(Array.from({ length: tester.slots }, lane));
  if (!smallest) return { verdict: 'AC', cases };

  const { input, answers, attempt, origin }: Tried = smallest;
  const varies =
    attempt.verdict === 'TLE' ? undefined : await flakiness(attempt, () => attemptOn(input, answers));
  return {
    verdict: attempt.verdict,
    cases,
    message: joinMessages(attempt.message, varies, `found by ${origin}`),
    flaky: varies ? true : undefined,
    counterexample: recordCounterexample(request, folder, input, answers, attempt),
  };
}
