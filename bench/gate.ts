// `npm run gate -- GIT_REF` exits 1 if a built-in solver or the pipeline is slower now than at that revision.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timePairs } from '../src/measure/compare.ts';
import { copyAtRevision } from '../src/measure/revision.ts';
import type { Sampled } from '../src/measure/rounds.ts';
import { messageOf } from '../src/model/errors.ts';
import { packageFile } from '../src/model/locations.ts';
import type { CompareResult, Decision, Ratio } from '../src/model/measurement.ts';
import { BUILT_IN } from '../src/problems/built-in.ts';
import { showChange } from '../src/report/figures.ts';
import { runOnFiles } from './pipeline.ts';
import { execute, jamjudge, Workbench } from './workbench.ts';

/** The column path, and the path that makes an object for each case. */
const PIPELINES = [
  ['snapper', '5M'],
  ['hats', '10k'],
] as const;

function report(what: string, decision: Decision, { ratio, low, high }: Ratio, pairs: number): void {
  const shown = decision === 'regressed' ? '**regressed**' : decision;
  console.log(
    `| ${what} | ${shown} | ${showChange(ratio)} (${showChange(low)} to ${showChange(high)}) | ${pairs} |`,
  );
  if (decision === 'regressed') process.exitCode = 1;
}

function gateSolver(
  workbench: Workbench,
  oldRoot: string,
  problem: string,
  solver: string,
  set: string,
): void {
  // Version 0.1 kept the problems in src/catalog.
  const sources = [oldRoot, packageFile()].map((root) =>
    join(
      root,
      existsSync(join(root, 'src/problems')) ? 'src/problems' : 'src/catalog',
      problem,
      'solvers.ts',
    ),
  );
  const oldSource = sources[0] as string;
  if (!existsSync(oldSource) || !readFileSync(oldSource, 'utf8').includes(solver)) {
    console.log(`| ${problem} ${solver} | new | - | - |`);
    return;
  }
  const modules = sources.map((source, side) => {
    const path = workbench.path(`${side === 0 ? 'old' : 'new'}.ts`);
    writeFileSync(path, `export { ${solver} as default } from ${JSON.stringify(source)};`);
    return path;
  });
  const [node, ...args] = jamjudge('compare', problem, ...modules, '--set', set, '--json');
  const { stdout } = spawnSync(node, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  if (!stdout) throw new Error(`${problem} ${solver} could not be compared`);
  const result: CompareResult = JSON.parse(stdout).results[0];
  if (result.pairs > 0) {
    report(`${problem} ${solver}`, result.decision, result as Ratio, result.pairs);
    return;
  }
  console.log(
    `| ${problem} ${solver} | **${result.baseline.verdict} before, ${result.candidate.verdict} now** | - | - |`,
  );
  process.exitCode = 1;
}

/** Whole process, by the wall clock, so that losing a core's worth of parallelism counts. */
async function gatePipeline(
  workbench: Workbench,
  oldRoot: string,
  problem: string,
  cases: string,
): Promise<void> {
  const [node, , ...args] = runOnFiles(problem, 'bitwise', workbench.dataset(problem, cases));
  const side = (root: string): Sampled => {
    const time = async (): Promise<number> => {
      const started = performance.now();
      execute([
        node,
        join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.jamjudge),
        ...args,
      ]);
      return performance.now() - started;
    };
    return { time, restart: async () => {} };
  };
  const finding = await timePairs([side(oldRoot), side(packageFile())], {});
  report(`run ${problem}, ${cases} cases from files`, finding.decision, finding, finding.pairs.length);
}

async function gate(revision: string): Promise<void> {
  const old = copyAtRevision(packageFile(), revision);
  const workbench = new Workbench();
  process
    .on('SIGINT', () => process.exit(130))
    .on('exit', old.remove)
    .on('exit', () => workbench.remove());
  // Not `npm run build`, which might reinstall the packages that the copy shares with this checkout.
  if (
    spawnSync(process.execPath, ['scripts/build.mjs'], { cwd: old.path, stdio: ['ignore', 2, 2] }).status !==
    0
  )
    throw new Error(`${revision} does not build with the packages that are installed now`);

  console.log(`| Against ${revision} | Decision | Time | Pairs |\n|---|---|---|---|`);
  for (const { name: problem, solvers } of BUILT_IN)
    for (const { name, sets } of solvers)
      gateSolver(workbench, old.path, problem, name, sets.at(-1) as string);
  for (const [problem, cases] of PIPELINES) await gatePipeline(workbench, old.path, problem, cases);
}

await gate(process.argv[2] ?? 'HEAD').catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
