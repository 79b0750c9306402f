// V8 compiles a function twice if it becomes hot in the middle of a long call: once for that call, and once
// for the next. A short run feels that, so the first calls of a generated loop are short.

const COLD_STEP_CASES = 128;
/** By then V8 has mostly compiled even the cheapest loop. */
const COLD_CASES = 150_000;

/** Its function says how many of the remaining cases or tokens the next call of a loop should take. */
export function coldSteps(): (left: number) => number {
  let taken = 0;
  return (left) => {
    if (taken >= COLD_CASES) return left;
    const step = Math.min(left, COLD_STEP_CASES);
    taken += step;
    return step;
  };
}
