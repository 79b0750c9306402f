import { trimmed } from '../dataset/ascii.ts';
import { type CaseRange, CaseScanner } from '../dataset/case-scanner.ts';
import { findLabel } from '../dataset/label.ts';
import { shownPath } from '../files/shown-path.ts';
import { readRange, type TextSource } from '../files/text-source.ts';
import { JudgeError } from '../model/errors.ts';
import { describeEnding, limitsWith } from '../model/limits.ts';
import { type Problem, REFERENCE_ALLOWANCE, type TestSet } from '../model/problem.ts';
import type { Program, Sandbox } from '../program/index.ts';

const MAX_OUTPUT_BYTES = 2 ** 30;

const builds = new WeakMap<Sandbox, Map<string, Promise<Program>>>();

/** Builds a program that the judge relies on, once for each sandbox. */
export function buildTrusted(sandbox: Sandbox, role: string, path: string): Promise<Program> {
  const built = builds.get(sandbox) ?? new Map<string, Promise<Program>>();
  const program =
    built.get(path) ??
    sandbox.build(path).then((build) => {
      if (build.ok) return build.program;
      throw new JudgeError(`the ${role} ${shownPath(path)} does not compile:\n${build.message}`);
    });
  builds.set(sandbox, built.set(path, program));
  return program;
}

/** Runs a program that the judge relies on, and gives its output. Any failure is the judge's. */
export async function runTrusted(
  sandbox: Sandbox,
  role: string,
  path: string,
  timeLimitMs: number,
  given: { stdin?: Uint8Array; args?: string[] },
): Promise<Buffer> {
  const limits = limitsWith({ cpuMs: timeLimitMs, memoryBytes: 4 * 2 ** 30, outputBytes: MAX_OUTPUT_BYTES });
  const execution = await sandbox.run(await buildTrusted(sandbox, role, path), { ...given, limits });
  const { ending, stderr, stdout } = execution;
  if (ending.kind === 'exit' && ending.code === 0) return stdout;
  const lastWords = stderr.trim().split('\n').slice(-5).join('\n');
  throw new JudgeError(
    `the ${role} ${shownPath(path)} ended with ${describeEnding(ending)}${lastWords ? `:\n${lastWords}` : ''}`,
  );
}

function renumbered(output: Buffer, { firstCase, cases }: CaseRange, path: string): Buffer[] {
  const parts: Buffer[] = [];
  let label = findLabel(output, 0);
  for (let index = 0; index < cases || label; index++) {
    if (!label?.wellFormed || label.number !== index + 1 || index >= cases) {
      throw new JudgeError(
        `the reference ${shownPath(path)} must print "Case #n: " once for each case, and went wrong at case ${firstCase + index}`,
      );
    }
    const next = findLabel(output, label.end);
    const answer = trimmed(output, label.end, next?.start);
    const end = answer.length === 0 ? label.end : answer.byteOffset - output.byteOffset + answer.length;
    parts.push(
      Buffer.from(`Case #${firstCase + index}:`),
      output.subarray(label.end, end),
      Buffer.from('\n'),
    );
    label = next;
  }
  return parts;
}

/** The answers of a reference that is a program to valid cases. It is never given more than T at once. */
export async function programAnswers(
  sandbox: Sandbox,
  problem: Problem,
  set: TestSet,
  input: TextSource,
  range?: CaseRange,
): Promise<Buffer> {
  const path = problem.reference as string;
  const scanner = new CaseScanner(input, set.shape, range);
  const outputs: Buffer[] = [];
  while (scanner.remaining > 0) {
    const shard = scanner.take(set.cases);
    const stdin = Buffer.concat([
      Buffer.from(`${shard.cases}\n`),
      trimmed(readRange(input, shard.start, shard.end)),
      Buffer.from('\n'),
    ]);
    const output = await runTrusted(sandbox, 'reference', path, problem.timeLimitMs * REFERENCE_ALLOWANCE, {
      stdin,
    });
    outputs.push(Buffer.concat(renumbered(output, shard, path)));
  }
  return Buffer.concat(outputs);
}
