// Names the likely cause of a rejection, where it can be seen. Nothing here changes a verdict.

import type { Limits } from '../base/limits.ts';
import { printable, printableLine } from '../base/printable.ts';
import { findLabel } from '../dataset/label.ts';
import { sourceText } from '../problem/read-checker.ts';
import { crashSite, type Execution, type Source, undefinedBehaviourIn } from '../program/index.ts';
import type { Verdict } from '../results/verdict.ts';
import type { TestJob, TestOutcome } from './test-runner.ts';

interface Evidence extends Pick<TestJob, 'ioFiles'> {
  readonly verdict: Verdict;
  readonly source: Source;
  readonly run: Execution;
  readonly limits: Limits;
  readonly answer: Buffer;
  /** Absent for an interactive run. */
  readonly output?: Buffer;
}

const INPUT_NAME = /["']((?:in|input)\.txt|[\w-]{1,40}\.inp?)["']/i;
const OUTPUT_NAME = /["']((?:out|output)\.txt|[\w-]{1,40}\.out)["']/i;
const MISSING_MODULE = /No module named '?([\w.]+)|Cannot find (?:module|package) '([^']+)'/;
const MISSING_FILE = /FileNotFound|No such file|ENOENT/;
/** The labels of an answer file begin within this many bytes. */
const FIRST_LABEL_BYTES = 64;

function ioFilesFlag({ source, run, ioFiles }: Evidence): string | undefined {
  const text = sourceText(source);
  const input = ioFiles?.input ?? INPUT_NAME.exec(text)?.[1];
  const written = run.written.find((name) => text.includes(name)) ?? run.written[0];
  const output = written ?? OUTPUT_NAME.exec(text)?.[1];
  const names = `${input ?? '-'},${output ?? '-'}`;
  return (input ?? output) && printableLine(`--io-files ${/[\\ ]/.test(names) ? `'${names}'` : names}`);
}

/** Replaces "no output" where the output has gone to another place than the one that is read. */
function missingOutput(evidence: Evidence): string | undefined {
  const { verdict, output, run, ioFiles } = evidence;
  if (verdict !== 'WA' || output?.length !== 0) return undefined;
  const wanted = ioFiles?.output;
  const others = run.written.filter((name) => name !== wanted);
  const written = printableLine(others.slice(0, 3).join(', '));
  if (written) return `no output; it wrote ${written} instead, so give ${ioFilesFlag(evidence)}`;
  return (
    wanted &&
    `no output in ${printableLine(wanted)}${run.stdout.length > 0 ? '; it printed to stdout instead' : ''}`
  );
}

function likelyCause(evidence: Evidence): string | undefined {
  const { verdict, run, output, answer, limits } = evidence;
  const isIdle = verdict === 'TLE' && (run.cpuMs ?? 0) < limits.cpuMs / 2;
  if (isIdle && !output)
    return 'it was waiting and not working; flush the output after each message, and read only what is sent';
  if (
    verdict === 'WA' &&
    output?.length &&
    findLabel(answer.subarray(0, FIRST_LABEL_BYTES), 0) &&
    !findLabel(output, 0)
  )
    return 'each answer must begin with "Case #n:", and the output has no such labels';

  const [, python, node] = (verdict === 'RE' && MISSING_MODULE.exec(run.stderr)) || [];
  if (python ?? node)
    return printable(
      `the module ${python ?? node} is not there; ` +
        "a program sees only the system's packages and the files beside it",
    );
  const lacksFile = verdict === 'RE' && !evidence.ioFiles && MISSING_FILE.test(run.stderr);
  const flag = lacksFile && ioFilesFlag(evidence);
  return flag ? `it opens a file, and the input is on stdin; give ${flag}` : undefined;
}

/**
 * Adds a hint, and makes the message more exact where it can.
 * For a debug build that is the line of a crash.
 */
export function explained(outcome: TestOutcome, facts: Omit<Evidence, 'verdict'>): TestOutcome {
  const { verdict, message } = outcome;
  const { source, run } = facts;
  // A Java program exits with 0 though an exception has ended the thread that did its work.
  const undefinedBehaviour = source.sanitize ? undefinedBehaviourIn(source, run.stderr) : undefined;
  if ((verdict === 'AC' && !undefinedBehaviour) || verdict === 'JE') return outcome;
  const evidence = { ...facts, verdict };
  const hasSite = undefinedBehaviour ?? (verdict === 'RE' && (source.debug || source.sanitize));
  const site = hasSite && crashSite(source, run.stderr);
  return {
    ...outcome,
    message: site ? printable(site) : (missingOutput(evidence) ?? message),
    hint: likelyCause(evidence) ?? outcome.hint,
    ...(undefinedBehaviour && { undefinedBehaviour }),
  };
}
