import { join } from 'node:path';
import { judge } from '../../src/judge/judge.ts';
import { pair } from '../judge/support.ts';
import { folderWith } from '../support/folder.ts';

export const CURRENT = 'problem_format_version: 2025-09\n';

/** The files of a package whose tests each ask for 1 and expect 1. */
export function packageOf(metadata, files = {}, tests = ['secret/1']) {
  return Object.assign(
    { 'problem.yaml': metadata },
    ...tests.map((name) => pair(`data/${name}`, '1\n', '1\n')),
    files,
  );
}

/** Judges, in this process, the named ones of `files` on the problem in their folder `p`. */
export async function judgeIn(files, submissions, { checker, output, ...options } = {}) {
  const folder = folderWith(files);
  const report = await judge({
    problem: join(folder, 'p'),
    submissions: submissions.map((name) => join(folder, name)),
    checker: checker && join(folder, checker),
    output: output && join(folder, output),
    ...options,
  });
  return { ...report, result: report.results[0] };
}
