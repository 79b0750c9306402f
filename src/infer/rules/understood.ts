// Whether the rules that were found say all that a sentence in prose demands.
import type { LetterCount } from '../statement/letter-counts.ts';
import { NOT_OF_ITSELF, type Topic } from '../statement/topics.ts';
import type { Claim } from './claims.ts';
import { type Findings, isAbout } from './findings.ts';
import type { RuleOutcome } from './stated.ts';
import type { Structures } from './structures.ts';
import { applyWritten } from './written-items.ts';

/** A sentence in prose is understood if each of its topics is met by a rule of the fields that it names. */
export function settleProse(
  outcomes: Map<Claim, RuleOutcome>,
  findings: Findings,
  structures: Structures,
): void {
  const { claims } = findings;
  const kept = [...structures.findings.kept, ...findings.kept];
  // "All the masses are distinct" may speak of two lists together, while each is distinct only in itself.
  const isVague = (claim: Claim): boolean => claim.topics.includes('distinct') && isAbout(claim, []);
  const distinctLists = structures.repeats.filter(({ table }) => findings.options.get(table)?.distinct);
  const mayJoinLists =
    distinctLists.length > claims.filter((claim) => claim.topics.includes('distinct')).length;
  for (const claim of claims) {
    const isKept = (topic: Topic): boolean =>
      kept.some(
        ({ topics, columns }) =>
          topics.includes(topic) &&
          isAbout(claim, columns, topic === 'distinct' ? 'every' : 'some') &&
          // That nobody is paired with himself is not met by a list that has no value twice.
          !(topic === 'distinct' && columns.length === 1 && NOT_OF_ITSELF.test(claim.text)),
      );
    const isMet =
      claim.topics.length > 0 &&
      !claim.exceedsTopics &&
      !(mayJoinLists && isVague(claim)) &&
      claim.topics.every(isKept);
    // What a sentence counts or adds up is no variable, so its formula was not applied as one.
    if (isMet && claim.topics.some((topic) => topic === 'symbols' || topic === 'sum'))
      outcomes.set(claim, 'applied');
    // Where no structure says what a formula of items says, the formula itself is the rule.
    const formulas = claim.hasWords ? [] : claim.itemRelations.filter(({ hasTopics }) => hasTopics);
    const isSpeltOut = (): boolean =>
      formulas.length > 0 && formulas.every((each) => applyWritten(each, claim, findings));
    const isCounted = ({ letter }: LetterCount): boolean => findings.countedLetters.has(letter);
    const areCounted = claim.isHint || claim.letterCounts.every(isCounted);
    if (!areCounted || (claim.hasProse && !isMet && !isSpeltOut())) outcomes.set(claim, 'unread');
  }
}

/** To understand a promise is to understand the same promise in other words. */
export function settleRestatements(outcomes: Map<Claim, RuleOutcome>): void {
  const isUnderstood = (claim: Claim): boolean =>
    outcomes.get(claim) === 'applied' && (claim.hasProse || claim.itemRelations.length > 0);
  const isOnlyWords = (claim: Claim): boolean => claim.relations.length + claim.itemRelations.length === 0;
  for (const again of outcomes.keys()) {
    const first = [...outcomes.keys()].find(({ text }) => text === again.restates);
    if (first && isUnderstood(first) && isOnlyWords(again)) outcomes.set(again, 'applied');
    if (first && isUnderstood(again) && isOnlyWords(first)) outcomes.set(first, 'applied');
  }
}
