import type { TestFindings } from '../model/judge-result.ts';
import { printable } from '../model/printable.ts';
import type { Verdict } from '../model/verdict.ts';
import { crashSite, type Execution } from '../program/index.ts';
import { stderrTail } from './findings.ts';
import type { Submission } from './test-runner.ts';

/** For a debug build that crashed: the error and its line of source, in place of the exit code. */
export function crashFindings(
  submission: Submission,
  verdict: Verdict,
  { stderr }: Execution,
): Partial<TestFindings> {
  const site =
    verdict === 'RE' &&
    'source' in submission &&
    submission.source.debug &&
    crashSite(submission.source, stderr);
  if (!site) return {};
  // A sanitizer ends with a dump of its own memory, which would be all that is shown of its report.
  const [report = ''] = stderr.split('\nShadow bytes around');
  return { message: printable(site), stderr: stderrTail(report) };
}
