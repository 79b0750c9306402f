import { InputError } from './errors.ts';

const LEAST_COUNT: Readonly<Record<string, number>> = { workers: 1, cases: 1, seed: 0 };

/** Does for a library call what parsing the flags does for a command. */
export function checkNumbers<Request extends object>(request: Request): Request {
  for (const [name, value] of Object.entries(request)) {
    if (value === undefined) continue;
    const least = Object.hasOwn(LEAST_COUNT, name) ? LEAST_COUNT[name] : undefined;
    if (least !== undefined && !(Number.isSafeInteger(value) && value >= least)) {
      throw new InputError(`${name} must be a whole number, at least ${least}`);
    }
    if (/(?:Ms|Bytes|^threshold)$/.test(name) && !(Number.isFinite(value) && value > 0))
      throw new InputError(`${name} must be a number above 0`);
  }
  return request;
}
