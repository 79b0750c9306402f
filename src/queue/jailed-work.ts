// A worker's side of running users' modules: it makes a program of them and its own pipeline, for the
// sandbox.

import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { JudgeError } from '../base/errors.ts';
import { describeEnding, limitsWith, MEGABYTE } from '../base/limits.ts';
import { packageFile } from '../base/locations.ts';
import { TIMING } from '../batch/solver-speed.ts';
import { digest } from '../files/digest.ts';
import { ChildDied, retryAfterDeaths } from '../pool/child-died.ts';
import type { Whereabouts } from '../pool/job.ts';
import type { Execution, Files, Sandbox, Source } from '../program/index.ts';
import { REFERENCE } from '../shape/problem.ts';
import type { DatasetResult, Fatal } from './dataset-work.ts';
import { MANIFEST, type Manifest } from './jailed-code.ts';
import type { DatasetWork, Modules } from './jobs.ts';
import { pack, unpack } from './payload.ts';

/** What the jailed program reads on stdin. */
export interface Order {
  /** Begins each of its lines on stdout, where users' code may print too. */
  readonly mark: string;
  readonly work: DatasetWork;
  readonly fatal: Fatal;
}

export type Note = { readonly at: Whereabouts } | { readonly result: unknown } | { readonly error: string };

/** Node and the pipeline, on top of what the problem allows a solver. */
const OWN_BYTES = 192 * MEGABYTE;
/** The watchdog in the jail holds each case to its limit. This is for code that stops the watchdog too. */
const SPARE_MS = 600_000;

function filesBelow(folder: string, prefix: string): [string, Buffer][] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(c?js|wasm)$/.test(name))
    .map((name) => [`${prefix}/${name}`, readFileSync(join(folder, name))]);
}

function libraryFiles(name: string): [string, Buffer][] {
  const dist = dirname(createRequire(import.meta.url).resolve(name));
  return [
    [`node_modules/${name}/package.json`, readFileSync(join(dist, '../package.json'))],
    ...filesBelow(dist, `node_modules/${name}/dist`),
  ];
}

/** A copy, because the jail's user may have no right to read where jamjudge is installed. */
function ownFiles(): Files {
  return Object.fromEntries([
    ['package.json', readFileSync(packageFile('package.json'))],
    ...filesBelow(packageFile('dist'), 'dist'),
    ...['piscina', 'tinybench'].flatMap(libraryFiles),
  ]);
}

function notesOf({ stdout }: Execution, mark: string): Note[] {
  const notes: Note[] = [];
  for (let at = stdout.indexOf(mark); at >= 0; at = stdout.indexOf(mark, at + 1)) {
    const end = stdout.indexOf(10, at);
    if (end >= 0) notes.push(JSON.parse(stdout.toString('utf8', at + mark.length, end)));
  }
  return notes;
}

function deathOf({ ending, stderr }: Execution, last: Whereabouts | undefined): Error {
  const isOverLimit = ending.kind === 'limit' && ending.limit === 'memory';
  const died = new ChildDied(describeEnding(ending), isOverLimit ? 'out of memory' : stderr, last);
  return died.blame ? died : new JudgeError(`${died.message}\n${stderr.slice(-1000)}`.trim());
}

export class JailedWork {
  readonly #sandbox: Sandbox;
  /** Read at the start, so that they stay the code that this worker says it has. */
  readonly #ownFiles = ownFiles();

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  async run(work: DatasetWork, modules: Modules, signal: AbortSignal): Promise<DatasetResult> {
    const build = await this.#sandbox.build(this.#sourceFor(modules), { signal });
    if (!build.ok) throw new JudgeError(`cannot prepare the modules: ${build.message}`);
    const limits = limitsWith({
      cpuMs: SPARE_MS + 10 * (work.timeLimitMs ?? modules.timeLimitMs),
      memoryBytes: modules.memoryLimitBytes + OWN_BYTES,
      outputBytes: 512 * MEGABYTE,
      stackBytes: 8 * MEGABYTE,
    });
    const solvers = work.kind === 'part' ? work.solvers : [work.kind === 'solve' ? work.solver : REFERENCE];
    return retryAfterDeaths([...solvers, TIMING], async (fatal) => {
      const order: Order = { mark: randomUUID(), work: { ...work, modules: undefined }, fatal: [...fatal] };
      const stdin = Buffer.from(JSON.stringify(await pack(order)));
      const execution = await this.#sandbox.run(build.program, { stdin, limits, signal });
      let last: Whereabouts | undefined;
      for (const note of notesOf(execution, order.mark)) {
        if ('error' in note) throw new JudgeError(note.error);
        if ('result' in note) return (await unpack(note.result)) as DatasetResult;
        last = note.at;
      }
      throw deathOf(execution, last);
    });
  }

  #sourceFor({ problem, solvers }: Modules): Source {
    const bundles: Record<string, Uint8Array> = {};
    // By this kind of name a bundle is known in a stack trace.
    const place = (code: Uint8Array): string => {
      const file = `modules/${digest(code).slice(0, 32)}.mjs`;
      bundles[file] = code;
      return file;
    };
    const manifest: Manifest = {
      problem: problem && place(problem),
      solvers: solvers.map(({ name, code }) => ({ name, file: place(code) })),
    };
    return {
      language: 'javascript',
      files: { 'main.mjs': "import './dist/workers/jailed-job.js';\n" },
      support: { ...this.#ownFiles, ...bundles, [MANIFEST]: JSON.stringify(manifest) },
    };
  }
}
