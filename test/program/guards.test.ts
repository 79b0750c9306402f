// Each attempt is also made with no isolation, where it must succeed: that shows the attempt is real.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { givenPath } from '../../src/program/index.ts';
import { folderWith } from '../support/folder.ts';
import { built, cSource, fixture, INPUT, judge, LIMITS, sharedSandbox, tryBuild } from './support.ts';

function bystander() {
  const child = spawn('/bin/sleep', ['60'], { env: { JAMJUDGE_TEST_MARK: '1' } });
  onTestFinished(() => child.kill());
  return `${child.pid}`;
}

describe.each(['bubblewrap', 'landlock', 'none'])('on %s', (tier) => {
  const shared = sharedSandbox(tier, { slots: 1 });
  const isolated = tier !== 'none';

  async function expectBlocked(context, name, args, options = {}) {
    const { ending } = await judge(context, shared.sandbox, fixture(`guards/${name}.c`), {
      args,
      ...options,
    });
    expect(ending).toEqual({ kind: 'exit', code: isolated ? 0 : 1 });
  }

  test('opening the answer file', async (context) => {
    await expectBlocked(context, 'opens-answer', [join(folderWith({ 'a.ans': 'ON' }), 'a.ans')]);
  });

  test('including the answer file', async (context) => {
    const answer = join(folderWith({ 'a.ans': '424242' }), 'a.ans');
    const text = readFileSync(fixture('guards/includes-answer.c'), 'utf8').replace('ANSWER_FILE', answer);
    const build = await tryBuild(context, shared.sandbox, { files: { 'a.c': text } });
    expect(build.ok).toBe(!isolated);
    expect(build.message ?? '').not.toContain('424242');
  });

  test("reading another submission's source or binary", async (context) => {
    const other = await built(context, shared.sandbox, fixture('AC/snapper.c'));
    await shared.sandbox.run(other, { limits: LIMITS });
    await expectBlocked(context, 'opens-answer', [...other.files.map((name) => join(other.folder, name))]);
  });

  test("a compiler cannot see the slot's last program", async (context) => {
    const other = await built(context, shared.sandbox, fixture('AC/snapper.c'));
    await shared.sandbox.run(other, { limits: LIMITS });
    const build = await shared.sandbox.build({ files: { 'a.c': '#include "../program/main.c"' } });
    expect(build.message).toMatch(/No such file|not found/);
  });

  test('writing outside the scratch folder', async (context) => {
    const folder = folderWith({ old: 'kept' });
    const { mode } = statSync(join(folder, 'old'));
    await expectBlocked(context, 'writes-outside', [join(folder, 'new'), join(folder, 'old')]);
    expect(existsSync(join(folder, 'new'))).toBe(!isolated);
    expect(readFileSync(join(folder, 'old'), 'utf8')).toBe('kept');
    expect(statSync(join(folder, 'old')).mode).toBe(mode);
  });

  test('changing a given file, or its own cached build', async (context) => {
    const args = [givenPath('input'), '../program/main.c', '../program/extra'];
    await expectBlocked(context, 'writes-outside', args, { given: { input: INPUT } });
  });

  test('connecting to a server', async (context) => {
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => server.close());
    await once(server, 'listening');
    await expectBlocked(context, 'opens-socket', [`${server.address().port}`]);
  });

  test("reading another process's environment", async (context) => {
    await expectBlocked(context, 'reads-environment', [bystander()]);
  });

  test('signalling another process', async (context) => {
    await expectBlocked(context, 'signals-judge', [bystander()]);
  });

  test("the judge's variables are not passed on", async (context) => {
    vi.stubEnv('JAMJUDGE_TEST_MARK', '1');
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await judge(context, shared.sandbox, fixture('guards/reads-environment.c'))).verdict).toBe('AC');
  });

  test('stdin cannot be written, and no other descriptor is open', async (context) => {
    const body = `if (write(open("/dev/stdin", O_WRONLY), "x", 1) == 1) return 1;
      for (int fd = 4; fd < 200; fd++) if (fcntl(fd, F_GETFD) >= 0) return 2;`;
    const { ending } = await judge(context, shared.sandbox, cSource(body));
    expect(ending).toEqual({ kind: 'exit', code: 0 });
  });

  test.runIf(isolated)('a program has no capabilities, even under root', async (context) => {
    const body = 'FILE *f = fopen("/proc/self/status", "r"); for (int c; (c = getc(f)) != EOF;) putchar(c);';
    const { stdout } = await judge(context, shared.sandbox, cSource(body));
    expect(stdout.toString()).toMatch(/CapPrm:\s+0+\nCapEff:\s+0+\n/);
  });
});
