// The ICPC format's comparison flags. The usual diff is looser than any of them, and words its findings
// better, so it goes first and these rules see only the outputs that it passed.
import { skipSpace, tokenEnd } from '../dataset/ascii.ts';
import { findLabel } from '../dataset/label.ts';
import { decimalAt } from '../dataset/parse-scalar.ts';
import { inMemory, lineAt } from '../files/text-source.ts';
import { excerpt } from '../model/printable.ts';
import type { Mismatch } from '../model/result.ts';

export interface FinerRules {
  readonly caseSensitive?: boolean;
  readonly spaceSensitive?: boolean;
  readonly absolute?: number;
  readonly relative?: number;
}

export interface FinerFindings {
  /** The first place where a rule is broken. */
  readonly mismatch?: Mismatch;
  readonly warning?: string;
}

const INTEGER = /^[+-]?\d+$/;

/** Why two tokens that differ, and that the usual diff passed, are not the same after all. */
function tokenFault(
  expected: Buffer,
  actual: Buffer,
  { caseSensitive, absolute, relative }: FinerRules,
): string | undefined {
  const wanted = absolute === undefined && relative === undefined ? Number.NaN : decimalAt(expected, 0);
  if (!Number.isFinite(wanted)) return caseSensitive ? 'letter case differs' : undefined;
  if (absolute === relative) return undefined;
  const allowed = Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(wanted));
  const rounding = 2 * Number.EPSILON * Math.max(Math.abs(wanted), allowed);
  return Math.abs(wanted - decimalAt(actual, 0)) <= allowed + rounding
    ? undefined
    : 'it is outside the tolerance';
}

function placeOf(output: Buffer, offset: number): Pick<Mismatch, 'case' | 'line'> {
  let label = findLabel(output, 0);
  if (!label) return { case: 1, line: lineAt(inMemory('the output', output), offset) };
  for (
    let next = findLabel(output, label.end);
    next && next.start < offset;
    next = findLabel(output, next.end)
  )
    label = next;
  return { case: label.number };
}

/** The two texts must have equally many tokens. */
export function applyFinerRules(answer: Buffer, output: Buffer, rules: FinerRules): FinerFindings {
  let warning: string | undefined;
  if (answer.equals(output)) return {};
  for (let left = 0, right = 0; left < answer.length || right < output.length; ) {
    const leftStart = skipSpace(answer, left, answer.length);
    const rightStart = skipSpace(output, right, output.length);
    if (rules.spaceSensitive && answer.compare(output, right, rightStart, left, leftStart) !== 0) {
      const quoted = (gap: Buffer): string => JSON.stringify(gap.toString('latin1', 0, 40));
      const gaps = {
        expected: quoted(answer.subarray(left, leftStart)),
        actual: quoted(output.subarray(right, rightStart)),
      };
      return { mismatch: { ...placeOf(output, right), ...gaps, reason: 'whitespace differs' } };
    }
    left = tokenEnd(answer, leftStart, answer.length);
    right = tokenEnd(output, rightStart, output.length);
    if (answer.compare(output, rightStart, right, leftStart, left) === 0) continue;

    const [wanted, given] = [answer.subarray(leftStart, left), output.subarray(rightStart, right)];
    const reason = tokenFault(wanted, given, rules);
    if (reason)
      return {
        mismatch: { ...placeOf(output, right), expected: excerpt(wanted), actual: excerpt(given), reason },
      };
    if (warning) continue;
    const [expected, actual] = [wanted.toString('latin1', 0, 100), given.toString('latin1', 0, 100)];
    if (INTEGER.test(expected) && INTEGER.test(actual) && BigInt(expected) !== BigInt(actual))
      warning = `the package's tolerance let the integer ${actual} pass for ${expected}`;
  }
  return { warning };
}
