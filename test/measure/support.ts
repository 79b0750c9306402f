import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/folder.ts';
import { needsCommand } from '../support/needs.ts';

export function uniform(random) {
  return ((random.bits() >>> 0) + 0.5) / 2 ** 32;
}

export function normal(random) {
  return Math.sqrt(-2 * Math.log(uniform(random))) * Math.cos(2 * Math.PI * uniform(random));
}

/** The history record of the index-th commit, an hour after the one before. */
export function recordOf(index, medianMs, changes = {}) {
  return {
    format: 1,
    time: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
    commit: String(index).padStart(7, '0').padEnd(40, 'f'),
    dirty: false,
    machine: { name: 'desk', cpu: 'Some CPU', cores: 2, platform: 'linux', arch: 'x64' },
    node: '20.20.2',
    problem: 'snapper',
    set: 'large',
    name: 'bitwise',
    kind: 'solver',
    cases: 10_000,
    seed: 1,
    dataset: 'aaaaaaaaaaaaaaaa',
    clock: 'cpu',
    medianMs,
    lowMs: medianMs * 0.98,
    highMs: medianMs * 1.02,
    samplesMs: [medianMs],
    ...changes,
  };
}

export function jsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export const RIGHT = `(k + 1) % 2 ** n === 0 ? 'ON' : 'OFF'`;

export function snapperSolver(body) {
  return `let calls = 0;\nexport default ({ n, k }) => {\n${body}\n};\n`;
}

export function snapperProgram(prelude) {
  return `${prelude}
    #include <stdio.h>
    int main(void) {
      int cases, n, k;
      scanf("%d", &cases);
      for (int i = 1; i <= cases && scanf("%d %d", &n, &k) == 2; i++)
        printf("Case #%d: %s\\n", i, (k + 1) % (1 << n) ? "OFF" : "ON");
    }`;
}

export function wasteHeader(steps) {
  return `__attribute__((constructor)) static void waste(void) {
    volatile unsigned sink;
    unsigned value = 1;
    for (long i = 0; i < ${BigInt(steps)}; i++) value = value * value + i;
    sink = value;
  }\n`;
}

/** A folder with `files` as its first commit. `commit` writes more, and gives the new commit's hash. */
export function repository(context, files) {
  needsCommand(context, 'git');
  const cwd = folderWith(files);
  const settings = ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args) =>
    execFileSync('git', [...settings, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
  const write = (changed) => {
    for (const [name, content] of Object.entries(changed)) writeFileSync(join(cwd, name), content);
  };
  const commit = (changed) => {
    write(changed);
    git('add', '.');
    git('commit', '-m', 'a change');
    return git('rev-parse', 'HEAD').trim();
  };
  git('init');
  commit({});
  return { cwd, git, write, commit };
}
