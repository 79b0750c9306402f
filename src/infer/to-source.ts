// Writes an inferred shape as a problem.ts: one chain of calls, with what differs between sets in their
// bounds.
import { formulaSource, numberSource } from './formula.ts';
import { type Argument, argumentsOf, type Call, type InferredShape, type Method } from './inferred-shape.ts';
import { itemFunctionSource } from './item-rule.ts';

const WIDTH = 110;
const NUMBER = /((?<![\w.])-?\d[\d_]*(?:\.\d+)?n?)/;

export interface Declared {
  readonly name: string;
  /** Paths from the folder of the problem.ts. */
  readonly package: string;
  readonly reference?: string;
}

/** One value for each set. */
type Each<Value> = readonly (Value | undefined)[];

function quoted(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

function key(name: string): string {
  return /^[A-Za-z]\w*$/.test(name) ? name : quoted(name);
}

function comment(text: string): string {
  const lines = text.replace(/\s+/g, ' ').match(new RegExp(`\\S.{0,${WIDTH - 8}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line, index) => `// ${index === 0 ? '-' : ' '} ${line}\n`).join('');
}

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function literal(argument: Argument | undefined): string {
  if (typeof argument === 'string') return quoted(argument);
  if (typeof argument === 'number') return numberSource(argument);
  if (typeof argument !== 'object') return String(argument);
  if ('formula' in argument) return formulaSource(argument);
  if ('rule' in argument) return itemFunctionSource(argument) as string;
  if ('word' in argument)
    return `({ ${argument.word} }) => ${new RegExp(argument.pattern)}.test(String(${argument.word}))`;
  if (Array.isArray(argument)) return `[${argument.map(literal).join(', ')}]`;
  const { options } = argument as { options: Record<string, Argument> };
  return `{ ${Object.entries(options)
    .map(([name, each]) => `${key(name)}: ${literal(each)}`)
    .join(', ')} }`;
}

class ChainWriter {
  /** The source of each bound in each set. */
  readonly bounds = new Map<string, readonly string[]>();

  chain(sets: readonly (readonly Call[])[], field: string, indent: string): string[] {
    const plain = sets.map((calls) => calls.filter(({ method }) => method !== 'where'));
    const calls = (plain[0] ?? []).map(({ method }, place) =>
      this.#call(
        method,
        plain.map((each) => (each[place] ? argumentsOf(each[place]) : [])),
        field,
        indent,
      ),
    );
    const conditions = sets.map((each) =>
      each.flatMap(({ method, args }) => (method === 'where' ? [args.map(literal).join(', ')] : [])),
    );
    for (const condition of new Set(conditions.flat())) {
      const holders = conditions.map((each) => String(each.includes(condition)));
      const isOff = holders.includes('false') && `!${this.#bound('rule', holders)}`;
      const guarded = (arrow: string, block?: string): string =>
        arrow + (block ? `if (${isOff}) return true; ` : `${isOff} || `);
      calls.push(`.where(${isOff ? condition.replace(/\}\) => (\{ )?/, guarded) : condition})`);
    }
    return calls;
  }

  #bound(wanted: string, sources: readonly string[]): string {
    if (sources.every((source) => source === sources[0])) return sources[0] as string;
    let name = wanted;
    for (let number = 2; this.bounds.has(name) && String(this.bounds.get(name)) !== String(sources); number++)
      name = `${wanted}${number}`;
    this.bounds.set(name, sources);
    return `bounds.${name}`;
  }

  #call(method: Method, sets: readonly (readonly Argument[])[], outer: string, indent: string): string {
    const [first] = sets[0] ?? [];
    const isNamed = typeof first === 'string';
    const field = isNamed ? first : outer;
    const args = Array.from({ length: Math.max(...sets.map((each) => each.length)) }, (_, place) => {
      const values = sets.map((each) => each[place]);
      const role = values.some((each) => typeof each === 'string')
        ? 'letters'
        : method === 'choice'
          ? 'options'
          : place === Number(isNamed)
            ? 'min'
            : 'max';
      return this.#argument(values, `${role}${capitalised(field)}`, field, indent);
    });
    return `.${method}(${args.join(', ')})`;
  }

  #argument(values: Each<Argument>, name: string, field: string, indent: string): string {
    const objects = values.filter((each) => typeof each === 'object');
    const [first] = objects;
    if (first && 'calls' in first) {
      const calls = this.chain(
        objects.map((each) => ('calls' in each ? each.calls : [])),
        field,
        `${indent}    `,
      );
      const isShort = calls.join('').length + indent.length < WIDTH - 45;
      return isShort
        ? `(${first.on}) => ${first.on}${calls.join('')}`
        : `(${first.on}) =>\n${indent}  ${[first.on, ...calls].join(`\n${indent}    `)}`;
    }
    if (first && 'options' in first && !/^(?:large|counts)/.test(name)) {
      const all = values.map((each) => (typeof each === 'object' && 'options' in each ? each.options : {}));
      const entries = [...new Set(all.flatMap((each) => Object.keys(each)))].map(
        (option) =>
          `${key(option)}: ${this.#argument(
            all.map((each) => each[option]),
            `${option.replace(/\W/g, '')}${capitalised(field)}`,
            field,
            indent,
          )}`,
      );
      return `{ ${entries.join(', ')} }`;
    }
    const sources = values.map(literal);
    // Formulas that differ only in their numbers stay in the shape.
    const pieces = sources.map((source) => source.split(NUMBER));
    const forms = new Set(sources.map((source) => source.replace(new RegExp(NUMBER, 'g'), '')));
    if (!(first && 'formula' in first && forms.size === 1 && sources[0]?.includes('=>')))
      return this.#bound(name, sources);
    return (pieces[0] as string[])
      .map((_, place) =>
        this.#bound(
          name,
          pieces.map((each) => each[place] as string),
        ),
      )
      .join('');
  }
}

/** A name that defineProblem takes. */
function declarable(name: string): string {
  return name.replace(/[^\w-]+/g, '-').replace(/^(?![A-Za-z])/, 'set');
}

/** Nothing for the default, which is T and labelled answers. */
function formatLine({ count, labels, end }: InferredShape['format']): string {
  if (end !== undefined) return `  format: { end: ${quoted(end)}, labels: ${labels} },\n`;
  return count && labels ? '' : `  format: { count: ${count}, labels: ${labels} },\n`;
}

export function problemSource(
  { format, sets, layout, guesses, unread }: InferredShape,
  declared: Declared,
): string {
  const writer = new ChainWriter();
  const calls = writer.chain(
    sets.map((set) => set.calls),
    '',
    '      ',
  );
  const setLines = sets.map(({ name, cases }, set) => {
    const bounds = [...writer.bounds].map(([bound, sources]) => `${bound}: ${sources[set]}`);
    const count = format.count ? `cases: ${cases}, ` : '';
    const listed = bounds.length > 0 ? ` ${bounds.join(', ')} ` : '';
    return `    ${key(declarable(name))}: { ${count}bounds: {${listed}} },\n`;
  });
  const todo =
    '//\n// TODO: generated cases may break these. Say each in a bound or a .where(), then delete it here.\n';
  const guessed = `//\n// These rest on the samples alone:\n${guesses.map(comment).join('')}`;
  const cautions =
    (guesses.length > 0 ? guessed : '') + (unread.length > 0 ? todo + unread.map(comment).join('') : '');
  const reference = declared.reference
    ? `reference: ${quoted(declared.reference)},`
    : "// Name a solution that is right, however slow, to have answers checked: reference: './brute.py',";
  return `import { defineProblem } from 'jamjudge';

// Inferred from the problem's tests, which read as: ${layout}
${cautions}export default defineProblem({
  name: ${quoted(declared.name)},
  package: ${quoted(declared.package)},
  ${reference}
${formatLine(format)}  sets: {
${setLines.join('')}  },
  shape: (shape${writer.bounds.size > 0 ? ', bounds' : ''}) =>
    ${['shape', ...calls].join('\n      ')},
});
`;
}
