import { expect, test } from 'vitest';
import { MEGABYTE } from '../../src/base/limits.ts';
import { NO_DATA } from '../../src/problem/test-data.ts';
import { BUILT_IN_LANGUAGES } from '../../src/program/build/built-in-languages.ts';
import { LocalRunner } from '../../src/runner/local-runner.ts';
import { buildSanitizer } from '../../src/runner/sanitizer.ts';
import { needsLanguage, needsTier } from '../support/needs.ts';
import { ownSandbox } from './support.ts';

async function sanitizerOf(context, name, text, languages = BUILT_IN_LANGUAGES) {
  const sandbox = await ownSandbox(context, { languages });
  const source = { files: { [name]: text } };
  const sanitizer = await buildSanitizer({ sandbox, local: new LocalRunner(sandbox) }, { source });
  const check = (input, limits = {}) =>
    sanitizer.check({ input: Buffer.from(input), answer: NO_DATA, limits });
  return { sanitizer, check };
}

const CPP = `#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>
int global[10];
int deep(int n, int x) {
  if (n == 0) return x + x;
  volatile char pad[40] = {};
  return deep(n - 1, x) ^ pad[n % 40];
}
int main() {
  int what, n, local[10] = {};
  scanf("%d %d", &what, &n);
  std::vector<int> heap(10), none;
  if (what == 1) printf("%d", n * n);
  if (what == 2) scanf("%d", &global[n]);
  if (what == 3) printf("%d", local[n]);
  if (what == 4) printf("%d", heap[n]);
  if (what == 5) printf("%d", deep(5000, n));
  if (what == 6) printf("%d", deep(n, 1));
  if (what == 7) abort();
  if (what == 8) {
    int empty[n - 31];
    char *leaked = (char *)calloc(16, 1);
    memcpy(leaked, &none[0], n - 31);
    printf("%u %d %d %d %p", 4000000000u * n, 1 << n, -1 << n, *(int *)(leaked + 1), empty);
    free(new int[n]);
  }
}`;

test('a sanitized C++ build names the bug and its line, and accuses nothing else', async (context) => {
  await needsLanguage(context, 'cpp');
  needsTier(context, 'none');
  const { check } = await sanitizerOf(context, 'a.cpp', CPP);
  const overflow = await check('1 50000');
  expect(overflow).toMatchObject({ status: 'found', kind: 'signed integer overflow', line: 15 });
  expect(overflow.outcome).toMatchObject({
    verdict: 'RE',
    message: expect.stringMatching(/^signed integer overflow: 50000 \* 50000 .* at a\.cpp:15\n {2}15 \| if/),
  });
  expect(await check('2 10 1')).toMatchObject({ kind: 'global buffer overflow', line: 16 });
  expect(await check('3 10')).toMatchObject({ kind: 'out of bounds index', line: 17 });
  expect(await check('4 10')).toMatchObject({ kind: 'heap buffer overflow', line: 18 });
  expect(await check('5 2000000000')).toMatchObject({ kind: 'signed integer overflow', line: 7 });
  for (const input of ['1 40000', '2 9 1', '3 9', '4 9', '8 31'])
    expect(await check(input), input).toEqual({ status: 'clean' });

  // The usual build needs about 20 MB of stack for this, and the sanitized one several times as much.
  const limits = { memoryBytes: 32 * MEGABYTE };
  expect(await check('6 300000', limits)).toEqual({ status: 'clean' });
  expect(await check('6 100000000', limits)).toEqual({ status: 'unfinished' });
  expect(await check('7 0')).toEqual({ status: 'unfinished' });
});

test('a sanitized Rust build finds an overflow inside the library too', async (context) => {
  await needsLanguage(context, 'rust');
  const { check } = await sanitizerOf(
    context,
    'a.rs',
    `fn main() {
      let n = std::io::read_to_string(std::io::stdin()).unwrap().parse::<i32>().unwrap();
      println!("{}", n.wrapping_mul(n));
      println!("{}", vec![n; 3].iter().sum::<i32>());
    }`,
  );
  expect(await check('100000')).toEqual({ status: 'clean' });
  expect(await check('1000000000')).toMatchObject({ kind: 'integer overflow', line: 4 });
  expect(await check('no number')).toEqual({ status: 'unfinished' });
});

/** It has each thing whose offsets move when calls are put in: switches, loops, handlers and a half-made object. */
const JAVA = `import java.util.*;
public class Main {
  static long work(int what, int n) {
    switch (what) {
      case 1: return n * n;
      case 2: { int sum = 0; for (int i = 0; i < 3; i++) sum += n; return sum; }
      case 3: return (int) (3L * n - 1);
      case 4: return (n + n) >>> 1;
    }
    switch (what * 1000) {
      case 5000: return new StringBuilder(n - 1 > 0 ? "ab" : "c" + (n + 1)).length();
      case 6000: try { return 7 / (n - n); } catch (ArithmeticException error) { return n + 0.5 > 1 ? 1 : 0; }
      case 9000000: return 0;
    }
    long product = 1;
    while (what-- > 0) product *= n;
    return product;
  }
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    new Thread(() -> System.out.println(work(in.nextInt(), in.nextInt()))).start();
  }
}`;

test('a sanitized Java build finds an overflow in any thread, and lets all else pass', async (context) => {
  await needsLanguage(context, 'java');
  const { check } = await sanitizerOf(context, 'Main.java', JAVA);
  const overflow = await check('1 50000');
  expect(overflow).toMatchObject({ kind: 'integer overflow', line: 5, wrap: { mayBeMeant: false } });
  expect(overflow.outcome).toMatchObject({
    verdict: 'RE',
    message: expect.stringContaining('at Main.java:5'),
  });
  expect(await check('2 1000000000')).toMatchObject({ line: 6 });
  expect(await check('3 1000000000')).toMatchObject({ line: 7 });
  expect(await check('7 1000')).toMatchObject({ line: 16, wrap: { mayBeMeant: true } });
  for (const input of ['1 40000', '2 5', '3 5', '4 2000000000', '5 0', '6 9', '7 10'])
    expect(await check(input), input).toEqual({
      status: 'clean',
    });
});

test.for([
  [{ flags: ['-lno-such-sanitizer'] }, /^sanitizers do not work here: .*no-such-sanitizer/],
  [
    { flags: ['-include', 'stdio.h', '-Dmain(x)=main(x) { return 9; } int rest(x)'] },
    /start here: exit code 9/,
  ],
])('where sanitizers do not work, the caller learns why: %j', async ([sanitize, gap], context) => {
  await needsLanguage(context, 'c');
  const languages = BUILT_IN_LANGUAGES.map((each) => ({ ...each, sanitize }));
  const text = '#include <stdio.h>\nint main(void) { return 0; }';
  expect((await sanitizerOf(context, 'a.c', text, languages)).sanitizer.gap).toMatch(gap);
});

test('a language with no such checks has no sanitizer, and that is no gap', async (context) => {
  expect((await sanitizerOf(context, 'a.js', ';')).sanitizer).toBeUndefined();
});
