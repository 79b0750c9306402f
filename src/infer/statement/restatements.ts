// A promise that one sentence makes twice, of which only one wording need be understood.
import { FILLER } from './demands.ts';
import { ANY_FORMULA, grammar, type Wording } from './phrases.ts';
import { topicsIn } from './topics.ts';

/** The words before this say what the formulas after it do. */
const PARAPHRASE = grammar('^(.*)\\b(?:that is|in other words|formally|namely) (?=.*FORMULA)');

/** The words after this only say again what has been said before it. */
const RESTATEMENT = grammar(
  `(?:, |\\( )(?:that is|in other words|(?:it|that|which) means|meaning that)
  (?!.*(?:FORMULA|guarantee))[^()]*(?:\\) )?`,
);
/** A promise in words alone, and then in brackets as a formula. */
const WORDS_AND_FORMULA = grammar(
  '^(?:it (?:is )?(?:also )?guaranteed|(?:[a-z]+ |TUPLE )+always) (?:[a-z,/ ]|TUPLE|VAR)+\\( (FORMULA) \\) \\. $',
);

export function dropRestatements(phrase: Wording): void {
  phrase.use(PARAPHRASE, ([, words = ''], _, after) =>
    topicsIn(words).length === 0 && after.split(' ').every((each) => !each || FILLER.test(each))
      ? `guaranteed ${words.match(ANY_FORMULA)?.join('') ?? ''}`
      : undefined,
  );
  phrase.use(RESTATEMENT, (_, before) =>
    topicsIn(before).length > 0 || grammar('FORMULA (?:and )?$', '').test(before) ? '' : undefined,
  );
  phrase.use(WORDS_AND_FORMULA, ([whole, formula]) =>
    topicsIn(whole).length === 0 ? `guaranteed ${formula} ` : undefined,
  );
}
