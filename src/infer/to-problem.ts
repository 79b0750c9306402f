import { messageOf } from '../base/errors.ts';
import type { Shape } from '../shape/declare/builder.ts';
import { defineProblem } from '../shape/declare/define.ts';
import type { Problem, TestSet } from '../shape/problem.ts';
import type { Scope } from '../shape/types.ts';
import { NotInferred } from './budget.ts';
import { boundOf } from './formula.ts';
import {
  type Argument,
  argumentsOf,
  type Call,
  type InferredSet,
  type InferredShape,
  type Method,
} from './inferred-shape.ts';
import { itemFunctionOf } from './item-rule.ts';

/** The builder's own types follow the fields of a case, which here are known only at run time. */
type Builder = { [Each in keyof Pick<Shape, Method>]: (...args: unknown[]) => Builder } & Pick<
  Shape,
  'fields'
>;

function argumentValue(argument: Argument): unknown {
  if (typeof argument !== 'object') return argument;
  if ('formula' in argument) return boundOf(argument);
  if ('rule' in argument) return itemFunctionOf(argument);
  if ('word' in argument) {
    const pattern = new RegExp(argument.pattern);
    return (scope: Scope) => pattern.test(String(scope[argument.word]));
  }
  if ('calls' in argument) return (builder: Builder) => perform(builder, argument.calls);
  if (!('options' in argument)) return argument.map(argumentValue);
  return Object.fromEntries(
    Object.entries(argument.options).map(([key, each]) => [key, argumentValue(each)]),
  );
}

function perform(start: Builder, calls: readonly Call[]): Builder {
  return calls.reduce(
    (builder, call) => builder[call.method](...argumentsOf(call).map(argumentValue)),
    start,
  );
}

function defined({ format, sets }: Pick<InferredShape, 'format' | 'sets'>): Problem {
  try {
    return defineProblem({
      name: 'inferred',
      package: '.',
      format,
      sets: Object.fromEntries(
        sets.map(({ cases, calls }, index) => [`set${index}`, { cases, bounds: calls }]),
      ),
      shape: (shape, calls) => perform(shape as unknown as Builder, calls),
    });
  } catch (error) {
    throw new NotInferred(`no shape can say what the tests show: ${messageOf(error)}`);
  }
}

/** Undefined if there is no such reading, or no shape can say it. */
function otherReading(
  { format }: InferredShape,
  set: InferredSet,
  calls: readonly Call[] | undefined,
): TestSet | undefined {
  try {
    return (
      calls && { ...(defined({ format, sets: [{ ...set, calls }] }).sets[0] as TestSet), name: set.name }
    );
  } catch (error) {
    if (error instanceof NotInferred) return undefined;
    throw error;
  }
}

/** An ordinary problem, with no reference. Its names need not be ones that a problem.ts could declare. */
export function problemOf(name: string, shape: InferredShape): Problem {
  const { layout, ranges, rules, guesses, unread, quotedWords } = shape;
  const problem = defined(shape);
  const sets = shape.sets.map((set, index) => ({
    ...(problem.sets[index] as TestSet),
    name: set.name,
    careful: otherReading(shape, set, set.careful),
    loose: otherReading(shape, set, set.loose),
  }));
  return {
    ...problem,
    name,
    package: undefined,
    sets,
    quotedWords,
    inferred: { layout, ranges, rules, guesses, unread },
  };
}
