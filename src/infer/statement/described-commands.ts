// Kinds of command that prose describes one by one, as in "If t = 1, then two integers l and r follow".
import { fieldOf, fieldsOf, type Operation } from '../expression.ts';
import type { Outline, OutlineVariants } from './outline.ts';
import { grammar, textOf, Wording } from './phrases.ts';
import type { Sentence } from './sentence.ts';
import { GROUP, NOUN } from './subjects.ts';
import { tokensOf } from './tokens.ts';

const KIND = grammar(
  `^(?:otherwise , )?if (?:(FORMULA)|(?:(VAR) |it |the (?:[a-z]+ ){0,3}?type (?:[a-z]+ ){0,3}?)is (NUM)|the (?:VAR th )?[a-z]+ (?:is of|has) type (NUM)) (?=.*\\bfollow)`,
  '',
);
/** "If the query has the first type, the line contains the character `+`, and then two integers i and x." */
const KEYED = grammar(
  '^(?:if|a|the) .*\\btype\\b.* (?:contains|starts with) (?:the|a) (?:character|word|string) (LIT) ',
  '',
);
const VALUES = grammar(`${NOUN} (${GROUP})`, '');

interface DescribedCommand extends Readonly<OutlineVariants['lines'][number]> {
  /** What the statement calls the number that tells the kinds apart. */
  readonly keyVariable: string | undefined;
}

function commandIn(sentence: string): DescribedCommand | [] {
  const phrase = new Wording(tokensOf(sentence));
  const [opening, keyword] = KEYED.exec(phrase.text) ?? [];
  const [condition = opening, formula, name, value, number = value] = KIND.exec(phrase.text) ?? [];
  const [equation] = phrase.piecesIn(formula)[0]?.relations ?? [];
  const key = equation?.op === '=' ? equation.of[1] : phrase.termIn(number);
  const [quoted] = phrase.piecesIn(keyword);
  if (condition === undefined || (typeof key !== 'number' && !quoted)) return [];
  const named = phrase.variablesIn(VALUES.exec(phrase.text.slice(condition.length))?.[1]);
  return {
    key: quoted ? textOf(quoted) : String(key),
    keyVariable: fieldOf(equation?.of[0] ?? phrase.termIn(name))?.variable,
    line: { kind: 'line', parts: named.map(({ variable }) => ({ kind: 'value', variable })) },
  };
}

export class DescribedCommands {
  readonly #commands: readonly DescribedCommand[];

  constructor(sentences: readonly string[]) {
    const commands = sentences.flatMap(commandIn);
    this.#commands = commands.length > 1 ? commands : [];
  }

  /** Undefined unless several kinds are described. */
  get outline(): Outline | undefined {
    const lines = this.#commands.map(({ key, line }) => ({ key, line }));
    return lines.length > 0 ? [{ kind: 'variants', lines }] : undefined;
  }

  /** The number of a kind is no field, and the list of kinds says all that its bounds do. */
  withoutKeyBounds(sentence: Sentence): Sentence {
    const isKey = (variable: string): boolean => this.#commands.some((each) => each.keyVariable === variable);
    const isKept = sentence.relations.map((relation: Operation) => !fieldsOf(relation).every(isKey));
    return {
      ...sentence,
      relations: sentence.relations.filter((_, at) => isKept[at]),
      written: sentence.written.filter((_, at) => isKept[at]),
    };
  }
}
