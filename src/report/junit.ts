import { printable } from '../model/printable.ts';

export interface JunitCase {
  readonly name: string;
  readonly ms?: number;
  /** Absent for a pass. An error is the tool's own fault, and a failure that of the code under test. */
  readonly outcome?: {
    readonly kind: 'failure' | 'error' | 'skipped';
    readonly type?: string;
    readonly message: string;
    readonly details?: string;
  };
}

export interface JunitSuite {
  readonly name: string;
  readonly properties: Readonly<Record<string, string | number | undefined>>;
  readonly cases: readonly JunitCase[];
}

/** `printable` removes every character that XML 1.0 forbids. */
function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attributes(values: JunitSuite['properties']): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(String(value))}"`))
    .join('');
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function totals(cases: readonly JunitCase[]): string {
  const count = (kind: string): number => cases.filter(({ outcome }) => outcome?.kind === kind).length;
  const time = seconds(cases.reduce((sum, { ms = 0 }) => sum + ms, 0));
  return attributes({
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
    time,
  });
}

function caseXml({ name, ms = 0, outcome }: JunitCase, classname: string): string {
  const start = `    <testcase${attributes({ name, classname, time: seconds(ms) })}`;
  if (!outcome) return `${start}/>\n`;
  const { kind, type, message, details = '' } = outcome;
  return `${start}>\n      <${kind}${attributes({ type, message })}>${escaped(details)}</${kind}>\n    </testcase>\n`;
}

function suiteXml({ name, properties, cases }: JunitSuite): string {
  const listed = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `      <property${attributes({ name: key, value })}/>\n`);
  return [
    `  <testsuite${attributes({ name })}${totals(cases)}>\n`,
    `    <properties>\n${listed.join('')}    </properties>\n`,
    ...cases.map((each) => caseXml(each, name)),
    '  </testsuite>\n',
  ].join('');
}

export function junitXml(suites: readonly JunitSuite[]): string {
  const all = totals(suites.flatMap(({ cases }) => cases));
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="jamjudge"${all}>\n${suites.map(suiteXml).join('')}</testsuites>\n`;
}
