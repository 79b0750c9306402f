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
