// A date or a time that a statement gives by a template, such as `yyyy-mm-dd`, with bounds on its parts.
import type { Range } from '../evaluate.ts';
import { constantOf, fieldOf, fieldsOf, type Operation } from '../expression.ts';
import { unmarked } from '../markup/paragraphs.ts';
import type { Sentence } from './sentence.ts';

const PART = '(?:yyyy|yy|mm|dd|hh|ss)';
const TEMPLATE = new RegExp(`\\b${PART}(?:[-:./]${PART}){1,2}\\b`, 'i');
/** The input has them as values of their own. */
const SEPARATE_PARTS = new RegExp(`(?:integers|numbers|contains) ${PART}(?:,| and) ${PART}\\b`, 'i');
const IS_PART = new RegExp(`^${PART}$`, 'i');

export interface Template {
  /** In lower case. */
  readonly text: string;
  /** The parts that the statement bounds at both ends. */
  readonly ranges: ReadonlyMap<string, Range>;
}

function isOfPart(relation: Operation): boolean {
  return fieldsOf(relation).some((variable) => IS_PART.test(variable));
}

export function templateIn(texts: readonly string[], sentences: readonly Sentence[]): Template | undefined {
  const whole = unmarked(texts.join('\n'));
  const text = TEMPLATE.exec(whole)?.[0].toLowerCase();
  if (!text || SEPARATE_PARTS.test(whole)) return undefined;
  const bounds = sentences.flatMap(({ relations }) => relations).filter(({ op }) => op === '<=');
  const limitOf = (part: string, side: 0 | 1): number =>
    constantOf(
      bounds.find(({ of }) => fieldOf(of[1 - side])?.toLowerCase() === part)?.of[side] ?? Number.NaN,
    );
  const ranges = text.split(/\W/).map((part) => [part, [limitOf(part, 0), limitOf(part, 1)]] as const);
  return { text, ranges: new Map(ranges.filter(([, range]) => range.every(Number.isInteger))) };
}

/** The parts are no fields, so their bounds must not be taken for those of some field. */
export function withoutParts(sentence: Sentence): Sentence {
  const isKept = sentence.relations.map((relation) => !isOfPart(relation));
  return {
    ...sentence,
    relations: sentence.relations.filter((_, at) => isKept[at]),
    written: sentence.written.filter((_, at) => isKept[at]),
  };
}
