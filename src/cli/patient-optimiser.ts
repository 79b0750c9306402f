import type { Control } from '../model/result.ts';

const MANY_TESTS = 200;

/**
 * Node 20 optimises a function after about a thousand calls, on another thread. With many tests that
 * means all of the judge's bookkeeping, which never earns back the core that it takes from the programs.
 * Hot loops are still optimised at once. Later versions of V8 wait longer by themselves, and lack this flag.
 */
export function withPatientOptimiser(control: Control): Control {
  let isSettled = !process.versions.v8.startsWith('11.');
  return {
    ...control,
    onProgress(progress) {
      if (!isSettled && progress.total >= MANY_TESTS)
        void import('node:v8').then((v8) => v8.setFlagsFromString('--interrupt-budget=2000000'));
      isSettled = true;
      control.onProgress?.(progress);
    },
  };
}
