// The measuring work that a supervised child can be given.
export { hostSolver } from '../src/measure/solver-host.ts';
