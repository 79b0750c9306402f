import { expect, test } from 'vitest';
import { inferLineRule } from '../../src/judge/case-lines.ts';

test.for([
  [['2|a|b||c|d', '1|e|f'], { fixed: 2, counts: [] }],
  [['3|9 1|a|9 2|a|b|9 0', '2|7 3|a|b|c|7 1|a'], { fixed: 1, counts: [1] }],
  [['5|1|2|a|3|a|b|1|1'], { fixed: 0, counts: [0] }],
  [['5|1 2|a|b|c|0 1|a|2 0|a|b|0 0|1 1|a|b'], { fixed: 1, counts: [0, 1] }],
  [['2|1|a|2|a|b'], undefined],
  [['2|a|b', '2|a|b|c|d'], undefined],
  [['2 1|a|b'], undefined],
  [['0'], undefined],
])('the files %j', ([files, rule]) => {
  expect(inferLineRule(files.map((file) => Buffer.from(file.replaceAll('|', '\n'))))).toEqual(rule);
});
