// How many different values a list, a field of some rows or a word has, as in "at least two different colours".
import type { FormRule } from '../inferred-shape.ts';
import { type Column, columnsOf } from '../layout/columns.ts';
import { NUMBER_WORDS } from '../statement/phrases.ts';
import type { Claim } from './claims.ts';
import { type Findings, isAbout } from './findings.ts';
import { keepIfObeyed, SAYS_MORE } from './forms.ts';
import { timesText } from './occurrences.ts';
import type { Structures } from './structures.ts';

type Variety = NonNullable<FormRule['different']>;

const LIMIT = '(?:(at least)|at most|not? (?:more|greater) than|not exceed)';
const COUNTED = [
  new RegExp(`\\b${LIMIT} (\\w+) (?:\\w+ (?:of|with) )?(?:different|distinct) (?!sub|ways|points|cells)`),
  new RegExp(`\\bnumber of (?:different|distinct) .* ${LIMIT} (\\w+)\\.?$`),
];
const TWO_ALIKE = /\bat least two (?:[\w-]+ ){0,2}?(?:(?:have|with) )?(?:equal|the same)\b/;
/** The sentence then counts only some of the items. */
const QUALIFIES = /\b(?:if|can|such|(?:each|every|any)(?! \w+ (?:case|contains)))\b/;

function varietyIn(text: string): Variety | undefined {
  if (QUALIFIES.test(text)) return undefined;
  if (TWO_ALIKE.test(text)) return 'notAll';
  const [, isLeast, word = ''] = COUNTED.map((each) => each.exec(text)).find(Boolean) ?? [];
  const count = Number(word) || NUMBER_WORDS.indexOf(word) + 1;
  if (count === 0) return undefined;
  return isLeast ? { least: count } : { least: 0, most: count };
}

/** Keeps such a rule for each field that the sentence may mean and that obeys it. True if it promises no more. */
export function applyVariety(claim: Claim, structures: Structures, findings: Findings): boolean {
  const different = findings.trust.onlySamples ? varietyIn(claim.text) : undefined;
  if (!different) return false;
  const { cases } = findings.evidence.layout;
  const hasItems = ({ kind, table }: Column): boolean =>
    table === cases.table
      ? kind === 'word'
      : (kind === 'int' || kind === 'word') &&
        structures.repeats.some((node) => node.table === table && table.parent === cases.table);
  const has = different === 'notAll' ? 'some value twice' : `${timesText(different)} different values`;
  const kept = columnsOf(cases.blocks)
    .filter((column) => hasItems(column) && isAbout(claim, [column]) && !structures.decides([column]))
    .filter((column) => {
      const text = `${column.name} has ${has}`;
      return keepIfObeyed({ form: 'variety', different, columns: [column], text }, findings);
    });
  return kept.length > 0 && !SAYS_MORE.test(claim.text);
}
