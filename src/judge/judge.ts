import { openAnswers } from '../check/open-answers.ts';
import { cleanText } from '../files/clean-text.ts';
import { withFiles } from '../files/open-files.ts';
import { inMemory, readRange, type TextFile } from '../files/text-source.ts';
import { mapConcurrently } from '../model/concurrently.ts';
import { InputError } from '../model/errors.ts';
import type { JudgeReport } from '../model/judge-result.ts';
import type { Control } from '../model/result.ts';
import { type ResolvedProblem, testsOf } from '../problem/resolved-problem.ts';
import { readSource } from '../program/index.ts';
import { type ContextOptions, withContext } from './context.ts';
import { openProblem, type ProblemOptions } from './open-problem.ts';
import { ProblemJudge } from './problem-judge.ts';
import type { Submission } from './test-runner.ts';

export interface JudgeRequest extends ProblemOptions, ContextOptions {
  readonly problem: string;
  /** Files or folders. With none, a package's own are judged against what it promises of them. */
  readonly submissions?: readonly string[];
  /** An output file to judge instead of programs. */
  readonly output?: string;
  /** Judge on this input file alone. */
  readonly input?: string;
  readonly shard?: boolean;
}

function contentOf(file: TextFile): Buffer {
  if (file.end > 2 ** 30)
    throw new InputError('the file is larger than the limit of 1024 MB; use diff', { file: file.name });
  return readRange(file, file.start, file.end);
}

async function readSubmissions(request: JudgeRequest, signal?: AbortSignal): Promise<[string, Submission][]> {
  const { submissions = [], output } = request;
  if (output === undefined) return submissions.map((path) => [path, { source: readSource(path) }]);
  if (submissions.length > 0) throw new InputError('give either submissions or --output, not both');
  return [
    [
      output,
      { output: await withFiles(signal, async (files) => contentOf(await openAnswers(files, output))) },
    ],
  ];
}

function checkFit({ name, root }: ResolvedProblem, { output, shard }: JudgeRequest): void {
  const tests = testsOf(root);
  if (shard && !tests.some((test) => test.set))
    throw new InputError(`--shard needs to know where cases begin, and ${name} has no problem.ts to say so`);
  if (output === undefined) return;
  if (tests.some(({ check }) => 'checker' in check && check.checker.interactive))
    throw new InputError(`${name} is interactive, so there is no output file to judge`);
  if (tests.length > 1)
    throw new InputError(
      `${name} has ${tests.length} tests; say which one the output answers, with --input or --set`,
    );
}

/** Judges programs, or an output file, on a problem of any kind. */
export async function judge(request: JudgeRequest, control: Control = {}): Promise<JudgeReport> {
  const { signal, onProgress } = control;
  const submissions = await readSubmissions(request, signal);
  const path = request.input;
  const input =
    path === undefined
      ? undefined
      : await withFiles(signal, async (files) =>
          inMemory(path, cleanText(contentOf(await files.text(path)))),
        );

  return withContext(request, control, async (context) => {
    const problem = await openProblem(request.problem, request, context, input);
    checkFit(problem, request);
    const problemJudge = new ProblemJudge(context, problem);
    if (submissions.length === 0) {
      const { judgeJury } = await import('./jury.ts');
      return { ...(await judgeJury(problemJudge, context, control)), warnings: [...context.warnings] };
    }
    const total = submissions.length * testsOf(problem.root).length;
    let done = 0;
    const results = await mapConcurrently(submissions, context.runner.slots, async ([name, submission]) => {
      const onTest = (): void => onProgress?.({ task: name, done: ++done, total });
      const result = await problemJudge.judge(name, submission, { shard: request.shard, onTest });
      done += result.tests.length > 0 ? result.skippedTests.length : 0;
      return result;
    });
    return { results, warnings: [...context.warnings] };
  });
}
