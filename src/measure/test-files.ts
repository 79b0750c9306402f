// A workload for programs from a problem that has test files and no shape.

import { contextIn } from '../judge/context.ts';
import { openProblem } from '../judge/open-problem.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { limitsFor } from '../model/limits.ts';
import { type ResolvedProblem, type Test, testsOf } from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import type { Sandbox } from '../program/index.ts';
import {
  type DatasetRequest,
  datasetHash,
  MAX_INPUT_BYTES,
  type WorkFile,
  type Workload,
} from './workload.ts';

function usableTests(problem: ResolvedProblem): Test[] {
  const tests = testsOf(problem.root);
  const missing = tests.find((test) => test.missing)?.missing;
  if (missing) throw new InputError(missing);
  if (tests.some(({ check }) => 'checker' in check && check.checker.interactive))
    throw new InputError(
      `${problem.name} is interactive, so a program's time is not its own; \`jamjudge judge\` runs it`,
    );
  return tests;
}

export async function filesWorkload(
  address: string,
  request: DatasetRequest,
  sandbox: Sandbox,
  signal: AbortSignal | undefined,
): Promise<Workload> {
  const clash = (['cases', 'seed'] as const).find((flag) => request[flag] !== undefined);
  if (clash) throw new InputError(`--${clash} is for generated cases, and ${address} has test files`);
  const context = contextIn(sandbox, { signal });
  const problem = await openProblem(address, { set: request.set, timeLimitMs: request.timeLimitMs }, context);

  const files: WorkFile[] = [];
  let [cases, bytes] = [0, 0];
  for (const { name, limits, args, check: rule, ...data } of usableTests(problem)) {
    const [input, answer] = [readTestData(data.input), readTestData(data.answer)];
    bytes += input.length;
    if (bytes > MAX_INPUT_BYTES)
      throw new InputError('a benchmark takes at most 256 MB of input; choose fewer tests with --set');
    cases += (await context.comparer.compare(answer, answer, { comparison: {} }, signal)).cases;
    const check: WorkFile['check'] = async (output) => {
      const outcome = await context.runner.run(
        { submission: { output }, input, answer, limits, check: rule },
        signal,
      );
      if (outcome.verdict === 'JE') throw new JudgeError(`${name}: ${outcome.message}`);
      return outcome;
    };
    files.push({
      name,
      input,
      args,
      limits: limitsFor(limits, answer),
      check,
      withInputs: (mismatches) => [...mismatches],
    });
  }
  return {
    facts: { problem: problem.name, set: request.set ?? 'all', cases, dataset: datasetHash(files) },
    files,
  };
}
