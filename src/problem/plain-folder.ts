import { basename, join, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import { inNaturalOrder, isPackage, listFolder } from './folders.ts';
import type { ResolvedProblem, Test } from './resolved-problem.ts';

function testsBelow(top: string, prefix: string, depth: number): Test[] {
  const folder = join(top, prefix);
  const { files, folders } = listFolder(folder, depth);
  if (isPackage(folder)) {
    const cause = `this folder is not one problem but holds others, such as ${folder}; name one of them`;
    throw new InputError(cause, { file: top });
  }
  const byKind = new Map(files.map((name) => [name.replace(/\.[^.]*$/, (end) => end.toLowerCase()), name]));
  const orphan = files.find((name) => /\.ans$/i.test(name) && !byKind.has(`${name.slice(0, -4)}.in`));
  if (orphan) throw new InputError('this answer has no .in file beside it', { file: join(folder, orphan) });

  const own = inNaturalOrder(files.filter((name) => /\.in$/i.test(name))).map((input): Test => {
    const stem = input.slice(0, -3);
    const answer = byKind.get(`${stem}.ans`) ?? byKind.get(`${stem}.out`);
    if (!answer)
      throw new InputError(`there is no ${stem}.ans or ${stem}.out beside it`, { file: join(folder, input) });
    return {
      name: prefix + stem,
      input: { paths: [join(folder, input)] },
      answer: { paths: [join(folder, answer)] },
      limits: {},
      check: { comparison: {} },
      points: 1,
    };
  });
  return [
    ...own,
    ...inNaturalOrder(folders).flatMap((name) => testsBelow(top, `${prefix}${name}/`, depth + 1)),
  ];
}

/** `.in` files beside `.ans` or `.out` files, at any depth. Each is run, and is worth a point. */
export function loadPlainFolder(folder: string): ResolvedProblem {
  const members = testsBelow(folder, '', 0);
  return {
    name: basename(resolve(folder)),
    root: { name: 'tests', members, stopsEarly: false, needs: 'none', aggregate: 'sum' },
  };
}
