import { describe, expect, test } from 'vitest';
import { built, cSource, fixture, judge, LIMITS, sharedSandbox } from './support.ts';

/** Sends 1, 2, ... and wants each doubled. */
const INTERACTOR = cSource(`for (int i = 1, reply; i <= atoi(argv[1]); i++) {
    printf("%d\\n", i); fflush(stdout);
    if (scanf("%d", &reply) != 1 || reply != 2 * i) return 43;
  }
  puts("0"); return 42;`);
const answering = (reply) => cSource(`for (int n; scanf("%d", &n) == 1 && n;) { ${reply} }`);
const DOUBLER = answering('printf("%d\\n", 2 * n); fflush(stdout);');

describe.each(['bubblewrap', 'landlock', 'plain'])('on %s, with one slot', (tier) => {
  const shared = sharedSandbox(tier, { slots: 1 });

  async function play(
    context,
    source,
    { rounds = 2, limits, judge = INTERACTOR, judgeLimits, given, record } = {},
  ) {
    const { sandbox } = shared;
    return sandbox.interact(
      { program: await built(context, sandbox, source), limits: { ...LIMITS, ...limits } },
      {
        program: await built(context, sandbox, judge),
        limits: { ...LIMITS, ...judgeLimits },
        args: [`${rounds}`],
        given,
      },
      { record },
    );
  }

  test('a right program, with the transcript in order', async (context) => {
    const result = await play(context, DOUBLER);
    expect(result).toMatchObject({ program: { ending: { code: 0 } }, interactor: { ending: { code: 42 } } });
    expect(result.transcript.map(({ from, text }) => `${from[0]}${text}`).join('')).toBe(
      'i1\np2\ni2\np4\ni0\n',
    );
    expect(result.transcriptClipped).toBe(false);
    expect((await judge(context, shared.sandbox, fixture('AC/snapper.c'))).verdict).toBe('AC');
  });

  test('a long exchange keeps only its end', async (context) => {
    const { interactor, transcript, transcriptClipped } = await play(context, DOUBLER, {
      rounds: 1000,
      record: true,
    });
    expect([interactor.ending.code, transcriptClipped]).toEqual([42, true]);
    expect(transcript.length).toBeLessThanOrEqual(128);
    expect(transcript.at(-2)).toEqual({ from: 'program', text: '2000\n', omittedBytes: 0 });
  });

  test.skipIf(tier === 'plain')(
    'a long and rapid exchange goes unrecorded, and ends as a short one does',
    async (context) => {
      const long = (reply) => answering(`if (n == 900) { ${reply} } printf("%d\\n", 2 * n); fflush(stdout);`);
      const options = { rounds: 1000, limits: { outputBytes: 2e6 } };
      const right = await play(context, DOUBLER, options);
      expect([right.interactor.ending.code, right.transcript]).toEqual([42, undefined]);
      const rejected = long('puts("7"); fflush(stdout); while (getchar() != EOF) continue; abort();');
      expect(await play(context, rejected, options)).toMatchObject({
        endedFirst: 'interactor',
        program: { ending: { signal: 'SIGABRT' } },
      });
      expect(await play(context, long('abort();'), options)).toMatchObject({ endedFirst: 'program' });
      expect((await play(context, long('for (;;) puts("7");'), options)).program.ending.limit).toBe('output');
    },
  );

  test.skipIf(tier === 'plain').for([2, 1000])(
    "the interactor's closed stdout is an end of input, after %i rounds",
    async (rounds, context) => {
      const judge = cSource(`for (int i = 1, reply; i <= atoi(argv[1]); i++) {
        printf("%d\\n", i); fflush(stdout); scanf("%d", &reply);
      }
      fclose(stdout); while (getchar() != EOF) continue; return 42;`);
      const result = await play(context, DOUBLER, { rounds, judge });
      expect(result).toMatchObject({
        program: { ending: { code: 0 } },
        interactor: { ending: { code: 42 } },
      });
    },
  );

  test.for([
    ['abort();', { signal: 'SIGABRT' }, {}],
    ['pause();', { limit: 'wall' }, { wallMs: 300 }],
  ])('a program that closes stdout and then does %s ends first', async ([then, ending, limits], context) => {
    const result = await play(context, cSource(`close(1); usleep(200000); ${then}`), { limits });
    expect(result).toMatchObject({ endedFirst: 'program', program: { ending } });
  });

  test('an interactor that rejects ends before a program that then crashes', async (context) => {
    const source = cSource(
      'puts("7"); fflush(stdout); while (getchar() != EOF) continue; puts("late"); abort();',
    );
    for (let round = 0; round < 10; round++) {
      expect(await play(context, source)).toMatchObject({
        endedFirst: 'interactor',
        interactor: { ending: { code: 43 } },
        program: { ending: { signal: 'SIGABRT' } },
      });
    }
  });

  test('a program that crashes ends first', async (context) => {
    const result = await play(context, fixture('RE/aborts.c'));
    expect(result).toMatchObject({ endedFirst: 'program', interactor: { ending: { code: 43 } } });
  });

  test('a missing flush ends at the wall limit', async (context) => {
    const result = await play(context, answering('printf("%d\\n", 2 * n);'), { limits: { wallMs: 300 } });
    expect(result).toMatchObject({ endedFirst: 'program', program: { ending: { limit: 'wall' } } });
  });

  test('two full pipes end in limits', async (context) => {
    const flood = fixture('OLE/floods.c');
    const result = await play(context, flood, {
      judge: flood,
      limits: { wallMs: 200 },
      judgeLimits: { wallMs: 400 },
    });
    expect([result.program.ending.kind, result.interactor.ending.kind]).toEqual(['limit', 'limit']);
  });

  test('a flood after the interactor has gone ends at the output limit', async (context) => {
    const result = await play(context, fixture('OLE/floods.c'), { limits: { outputBytes: 2e6 } });
    expect(result.program.ending.limit).toBe('output');
  });

  test.skipIf(tier === 'plain')("the program cannot read the interactor's files", async (context) => {
    const source = cSource('return fopen("../given/secret", "r") || fopen("../../b/given/secret", "r");');
    const result = await play(context, source, { given: { secret: Buffer.from('7') } });
    expect(result.program.ending).toEqual({ kind: 'exit', code: 0 });
  });
});
