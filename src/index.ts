export type { Answer, Problem, Random, Solver } from './model/problem.ts';
export { defineProblem, type ProblemDefinition } from './shape/define.ts';
