import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonReport, jsonText } from '../../src/report/json.ts';
import { junitXml } from '../../src/report/junit.ts';

test('a report written in pieces is the text that JSON.stringify gives', () => {
  const value = fc.anything({ withDate: true, withNullPrototype: true, maxDepth: 5, maxKeys: 3 });
  fc.assert(
    fc.property(fc.array(value, { maxLength: 3 }), (results) => {
      expect([...jsonReport('c', true, { results })].join('')).toBe(
        jsonText({ format: 1, command: 'c', ok: true, results }),
      );
    }),
  );
});

test("JUnit's root has only the attributes that Jenkins' schema allows", () => {
  const cases = [
    { name: 'a', ms: 1500 },
    { name: 'b', outcome: { kind: 'skipped', message: 'm' } },
  ];
  expect([...junitXml(() => [{ name: 's', properties: {}, cases }])].join('')).toContain(
    '<testsuites name="jamjudge" tests="2" failures="0" errors="0" time="1.500">\n' +
      '  <testsuite name="s" tests="2" failures="0" errors="0" skipped="1" time="1.500">',
  );
});
