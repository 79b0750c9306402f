import { join } from 'node:path';
import { judge } from '../../src/judge/judge.ts';
import { folderWith } from '../support/folder.ts';

/** Judges, in this process, the named ones of `files` on the problem in their folder `p`. */
export async function judgeIn(files, submissions, { checker, ...options } = {}) {
  const folder = folderWith(files);
  const report = await judge({
    problem: join(folder, 'p'),
    submissions: submissions.map((name) => join(folder, name)),
    checker: checker && join(folder, checker),
    ...options,
  });
  return { ...report, result: report.results[0] };
}
