import { join } from 'node:path';
import { expect, test } from 'vitest';
import { statedChecks } from '../../src/problem/stated-checks.ts';
import { statementText } from '../../src/problem/statement-text.ts';
import { folderWith } from '../support/folder.ts';

const read = async (text) => statedChecks(await statementText(join(folderWith({ 'a.md': text }), 'a.md')));

test.for([
  ['Its absolute or relative error must not exceed $10^{-6}$.', 1e-6, 1e-6],
  ['The absolute error should be at most 10 - 9.', 1e-9, undefined],
  ['A relative error of 10⁻⁴ is allowed.', undefined, 1e-4],
  ['An error of $5 \\cdot 10^{−3}$ is accepted.', 5e-3, undefined],
  ['Print it with a precision of 0.001.', 1e-3, undefined],
  ['An absolute error of 1e-6 or a relative error of 1e-9 is accepted.', 1e-9, 1e-9],
  ['Keep the absolute error below 1e - 7.', 1e-7, undefined],
  ['An answer counts as correct if $|x - y| < 10^{-5}$, where y is ours.', 1e-5, undefined],
  ['The answer may differ from ours by $10^{- 3}$.', 1e-3, undefined],
  ['Print the speed with at least 4 digits after the point.', 1e-4, undefined],
  ['Print at least 4 decimal places. An error of 1e-3 is accepted.', 1e-3, undefined],
  ['Each bit has an error with probability 0.01. Print the answer.', undefined, undefined],
  ['It is guaranteed that an error of 10^-6 in a point does not change the answer.', undefined, undefined],
  ['If there is an error, print 10^9 - 1.', undefined, undefined],
  ['An absolute error of 0.5 is what the robot makes.', undefined, undefined],
  ['Print the answer with 6 digits after the point.', undefined, undefined],
])('the tolerance in: %s', async ([text, absoluteTolerance, relativeTolerance]) => {
  expect(await read(text)).toEqual({
    absoluteTolerance,
    relativeTolerance,
    anyCase: false,
    severalAnswers: false,
    isInteractive: false,
    asksRemainder: false,
    startsWithOptimum: false,
  });
});

test.for([
  ['You may print each letter in any case (upper or lower).', true],
  ['Print YES or NO, in any case.', true],
  ['Print `WIN` (case-insensitive) if she wins.', true],
  ['The judge is case-insensitive.', true],
  ['In any case, print the name as it was given.', false],
  ['Print the sum in any case.', false],
  ['Names are case-insensitive. Print the first one.', false],
  ['The judge is case-sensitive.', false],
  ['You cannot print the letters in any case.', false],
  ['Print the word in upper case.', false],
])('letter case in: %s', async ([text, anyCase]) => {
  expect(await read(text)).toMatchObject({ anyCase, severalAnswers: false });
});

test.for([
  ['If there are several answers, print any of them.', true],
  ['If many paths are shortest, any of them will be accepted.', true],
  ['Print the indices in any order.', true],
  ['If so, print one such tree.', true],
  ['If there are several answers, print the smallest.', false],
  ['You may do the moves in any order. Print the least cost.', false],
  ['Do not print any spaces.', false],
  ['It is not any of these, so `No` should be printed.', false],
  ['Your task is to find any suitable order.', true],
  ['Any answer within 10^-6 of ours is accepted.', false],
  ['If several shops are open, print the index of any of them.', true],
])('several answers in: %s', async ([text, severalAnswers]) => {
  expect((await read(text)).severalAnswers).toBe(severalAnswers);
});

const [COUNT, LIST] = ['In the first line print $k$ —', 'In the next $k$ lines print them'];

test.for([
  ['Sort the row.', `${COUNT} the number of swaps. ${LIST}.`, true],
  ['Sort the row.', `${COUNT} the number of cuts in your solution. ${LIST}.`, true],
  ['Sort the row.', `${COUNT} the minimum number of cuts. ${LIST}.`, true],
  ['Plan as many visits as possible.', `${COUNT} the number of visits. ${LIST}.`, true],
  ['Find any row with that sum.', 'Print the row.', true],
  ['You do not have to minimize the number of cuts.', 'Print the cuts.', true],
  ['Find the open shops.', `${COUNT} the number of shops. ${LIST}.`, false],
  ['Sort the row.', `${COUNT} the minimum number of cuts. ${LIST} in increasing order.`, false],
  ['Sort the row.', `${COUNT} the number of swaps. ${LIST}. Print the lexicographically least list.`, false],
  ['The row 5 1 is wrong, as it does not minimize the first score.', 'Print the row.', false],
  ['Find any cheapest tree.', 'Print the minimum cost.', false],
  ['You do not have to minimize the cuts.', 'Print the least number of joins.', false],
  ['Sort the row.', `Print the sum.\n\n## Note\n\n${COUNT} the number of swaps. ${LIST}.`, false],
])('a construction has several answers: %s %s', async ([story, output, severalAnswers]) => {
  expect(await read(`${story}\n\n## Output\n\n${output}`)).toMatchObject({ severalAnswers });
});

test.for([
  ['In the first line print an integer $k$ ($0 \\le k \\le n$) — the minimum number of cuts.', true],
  ['If there is no route, print `-1`. Otherwise, print the length of the shortest one.', true],
  ['The first line should contain the maximum possible profit. The second lists the goods.', true],
  ['On the first line print the winner, and on the second a good first move.', true],
  ['For each test case, print the answer. In the first line print $res$ — the least number of cuts.', true],
  [
    'You should output 2 lines. The first line should contain two integers: the maximum weight and its place.',
    true,
  ],
  ['Print two integers $l$ and $r$ — the longest segment.', false],
  ['Print a single integer $2m$ — the maximal possible length of the list.', true],
  ['Print the number of the optimal shop.', false],
  ['Print the number of the highest tower.', false],
  ['Print three lines. The first line should contain the name. The second is the maximum sum.', false],
  ['Print a timetable with the minimum number of gaps.', false],
  ['Print the shortest route.', false],
  ['For each test case, in the first line print the minimum budget, and then the roads.', true],
  [
    'Print the length of the route, and then its stops. If there are several shortest routes, print any.',
    true,
  ],
  ['Print the number of cuts, and then the cuts. Find the minimum number of cuts.', true],
  ['Print the number of cuts, and then the cuts. Find the minimum number of pieces.', false],
  ['Print the number of cuts. You do not have to find the minimum number of cuts.', false],
  ['Print $k$, the number of cuts. It need not be the minimum number.', false],
  ['Print the cuts. Then print the minimum number of pieces.', false],
  ['Print the height of the tower, and then its blocks. Build a tower with the maximum height.', true],
  ['Print the height of the tower, and then its blocks. Build a tower with the maximum weight.', false],
  ['Print the description of a plan in the following format. First print the smallest difference.', true],
  ['Print a real number that denotes the highest efficiency, and then the channel.', true],
])('whether the output starts with an optimum: %s', async ([text, startsWithOptimum]) => {
  const story = 'Print the minimum number of words.\n\n## Output\n\n';
  expect(await read(story + text)).toMatchObject({ startsWithOptimum });
});

test.for([
  ['This is an interactive problem!', true],
  ['This task is interactive. Guess the number.', true],
  ['Guess the number.\n\n## Interaction\n\nPrint `? x` to ask.', true],
  ['This is the non-interactive version of the problem.', false],
  ['Count the interactions between the particles.', false],
])('whether it is interactive: %s', async ([text, isInteractive]) => {
  expect(await read(text)).toMatchObject({ isInteractive });
});
