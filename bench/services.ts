// A Redis and workers on loopback, for the queue's benchmark and its tests.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { type Command, jamjudge } from './workbench.ts';

export interface Service {
  readonly child: ChildProcess;
  /** All that it has printed so far. */
  log(): string;
  /** Gives its exit code. */
  readonly ended: Promise<number | null>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Each service gets a folder of its own below `folder`, which is also its cache. */
export class Services {
  readonly #folder: string;
  readonly #started: Service[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Starting it again gives it the same folder, and so whatever it has saved. */
  redis(port: number, settings: readonly string[] = []): Promise<Service> {
    const command: Command = [
      'redis-server',
      '--bind',
      '127.0.0.1',
      '--port',
      `${port}`,
      '--save',
      '',
      ...settings,
    ];
    return this.#start('redis', command, /Ready to accept connections/, {});
  }

  worker(
    name: string,
    queue: string,
    flags: readonly string[] = [],
    env: NodeJS.ProcessEnv = {},
  ): Promise<Service> {
    const command = jamjudge('worker', '--name', name, '--workers', '1', ...flags);
    return this.#start(name, command, /is serving/, { JAMJUDGE_QUEUE: queue, ...env });
  }

  async stop(): Promise<void> {
    for (const { child, ended } of this.#started.splice(0).reverse()) {
      child.kill('SIGKILL');
      await ended;
    }
  }

  #start(name: string, [file, ...args]: Command, ready: RegExp, env: NodeJS.ProcessEnv): Promise<Service> {
    const cwd = join(this.#folder, name);
    mkdirSync(cwd, { recursive: true });
    const child = spawn(file, args, {
      cwd,
      env: { ...process.env, JAMJUDGE_CACHE: join(cwd, 'cache'), ...env },
    });
    let log = '';
    const service: Service = {
      child,
      log: () => log,
      ended: new Promise((resolve) => child.on('close', resolve)),
    };
    this.#started.push(service);
    return new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (text) => {
          log += text;
          if (ready.test(log)) resolve(service);
        });
      }
      child
        .on('error', reject)
        .on('close', (code) => reject(new Error(`${name} exited with ${code}: ${log}`)));
    });
  }
}
