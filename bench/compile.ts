// From a saved edit to a verdict, against the compiler alone. Whole process, jail on, after the judge has made
// its precompiled parts.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Figure, timesAsLong } from './figure.ts';
import { race } from './race.ts';
import { type Command, execute, jamjudge, type Workbench } from './workbench.ts';

const CPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<long long> values(n);
  for (auto &value : values) cin >> value;
  sort(values.begin(), values.end());
  cout << values[n / 2] + EDIT * 0 << "\\n";
}
`;

const GO = `package main
import ("bufio"; "fmt"; "os"; "sort")
func main() {
  in := bufio.NewReader(os.Stdin)
  var n int
  fmt.Fscan(in, &n)
  values := make([]int, n)
  for i := range values { fmt.Fscan(in, &values[i]) }
  sort.Ints(values)
  fmt.Println(values[n/2] + n/(EDIT+10))
}
`;

async function editAndJudge(
  workbench: Workbench,
  name: string,
  text: string,
  compiler: readonly [string, ...string[]],
): Promise<{ ours: number; compiler: number }> {
  const folder = workbench.path(`edit-${name}`);
  const [tests, cache, source] = ['tests', 'cache', name].map((part) => join(folder, part)) as [
    string,
    string,
    string,
  ];
  mkdirSync(tests, { recursive: true });
  writeFileSync(join(tests, '1.in'), '3\n5 1 3\n');
  writeFileSync(join(tests, '1.ans'), '3\n');
  let edits = 0;
  const afterEdit = (command: Command) => (): string => {
    writeFileSync(source, text.replace('EDIT', `${++edits}`));
    return execute(['env', `JAMJUDGE_CACHE=${cache}`, `GOCACHE=${join(folder, 'go')}`, ...command]);
  };
  const contenders = {
    ours: afterEdit(jamjudge('judge', tests, source)),
    compiler: afterEdit([...compiler, '-o', join(folder, 'out'), source]),
  };
  contenders.ours();
  contenders.compiler();
  const isMaking = (): boolean =>
    readdirSync(join(cache, 'precompiled')).some((each) => each.endsWith('.claimed'));
  for (let seconds = 0; isMaking() && seconds < 300; seconds++) await setTimeout(1000);
  return race(contenders);
}

export async function* compile(workbench: Workbench): AsyncGenerator<Figure> {
  const cpp = await editAndJudge(workbench, 'median.cpp', CPP, ['g++', '-O2']);
  yield timesAsLong(
    'A changed C++ file with <bits/stdc++.h>: time over g++ -O2',
    cpp.ours,
    cpp.compiler,
    0.4,
  );

  const [, minor = '0'] = / go1\.(\d+)/.exec(execute(['go', 'version'])) ?? [];
  if (Number(minor) < 22)
    return console.warn('the Go figure is left out: it needs Go 1.22 or later first on PATH');
  const go = await editAndJudge(workbench, 'median.go', GO, ['go', 'build']);
  yield timesAsLong(`A changed file on Go 1.${minor}: time over a warm go build`, go.ours, go.compiler, 1.5);
}
