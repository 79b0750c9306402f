// The stress test, for a supervised child.
export { stressHere } from '../src/stress/stress.ts';
