// The words that join a sentence's formulas into one.
import { apply, fieldOf, isOperation, joined, mapFields, negated, type Operation } from '../expression.ts';
import { ANY_FORMULA, grammar, type Wording } from './phrases.ts';
import { compared, type Mention, type Term } from './terms.ts';

const EXISTS = grammar(
  `\\bthere (?:is|exists?|are) (?:an? |at least one |some )?(?:[a-z]+ )?(?:VAR |TUPLE )?(?:such that|with)
  (FORMULA) |(FORMULA) (?:, )?for (?:some|at least one) VAR |
  \\bat least one of (?:VAR |[a-z]+ ){1,3}?(?:is )?(FORMULA) |
  \\bat least one (?:VAR )?(FORMULA) |
  \\bat least one (?:VAR )?exists (?:, )?such that (FORMULA) `,
);
const FORMULAS = 'FORMULA (?:(?:, |and )+FORMULA )*';
const IMPLICATION = grammar(
  `\\b(?:if|when) (${FORMULAS})(?:holds )?(?:, )?(?:then )?(?:VAR (?:is )?)?(${FORMULAS})|(${FORMULAS})⇒ (${FORMULAS})`,
);
const EITHER_WAY = grammar(
  `\\bif (FORMULA) (?:, )?(?:then )?(${FORMULAS})(?:[,;] |and )*(?:otherwise|else) (?:, )?(FORMULA) `,
);
const IMPLICATION_BACKWARDS = grammar(`(${FORMULAS})(?:, |\\( )?(?:if|when) (?:, |and )?(${FORMULAS})`);
const DENIAL = grammar(
  `(FORMULA) (?:does not hold|never holds|is false) |
  \\bthere (?:is|are|exists?) no (?:(?:such|pairs?|of|two|distinct|integers|indices|indexes|index|VAR|,|and|
  where) )*(?:(${FORMULAS}))?(?:, )?(?:such )?that (${FORMULAS})`,
);
const VALUE_OR_RANGE = grammar('(VAR) is (?:either )?(NUM) or an? (?:integer|number) (FORMULA) ');
const DEFINITION = grammar('\\bwhere (FORMULA) ');
const ALTERNATIVES = grammar('FORMULA (?:(?:, )?or FORMULA )+');

/** In "k ≤ s, where s = a_1 + … + a_n", the sum takes the place of its name. */
export function readNamedSums(phrase: Wording): void {
  const sums = new Map<string, Term>();
  phrase.use(DEFINITION, ([, formula]) => {
    const [{ op, of: [name, sum = 0] = [] } = {}, other] = phrase.piecesIn(formula)[0]?.relations ?? [];
    const { variable } = fieldOf(name) ?? {};
    if (op !== '=' || other || !variable || !isOperation(sum) || sum.op !== 'sum') return undefined;
    sums.set(variable, sum);
    return '';
  });
  if (sums.size === 0) return;
  phrase.use(ANY_FORMULA, ([formula]) => {
    const relations = (phrase.piecesIn(formula)[0]?.relations ?? []).map(({ op, of }) => ({
      op,
      of: of.map((side) => mapFields(side, (field) => sums.get(field.variable) ?? { field })),
    }));
    return phrase.add('FORMULA', { tokens: [], relations });
  });
}

/** Joins the formulas that "or", "if" and "there is" connect. */
export function readLogic(phrase: Wording): void {
  const all = (text: string | undefined): Operation<Mention>[] =>
    phrase.piecesIn(text).flatMap(({ relations = [] }) => relations);
  const formula = (relations: Operation<Mention>[]): string =>
    phrase.add('FORMULA', { tokens: [], relations });
  const implied = (condition?: string, result?: string): string =>
    formula(all(result).map((each) => joined('or', [negated(joined('and', all(condition))), each])));
  phrase.use(VALUE_OR_RANGE, ([, variable, value, range]) => {
    const [subject, exception] = [variable, value].map((each) => phrase.termIn(each) ?? 0) as [Term, Term];
    return `${formula(compared(subject, '=', exception))}or ${range} `;
  });
  phrase.use(ALTERNATIVES, ([whole]) =>
    formula([
      joined(
        'or',
        phrase.piecesIn(whole).map(({ relations = [] }) => joined('and', relations)),
      ),
    ]),
  );
  phrase.use(DENIAL, ([, ...denied]) => formula([negated(joined('and', denied.flatMap(all)))]));
  phrase.use(EITHER_WAY, ([, condition, result, otherwise]) => {
    const unless = all(otherwise).map((each) => joined('or', [joined('and', all(condition)), each]));
    return `${implied(condition, result)}, ${formula(unless)}`;
  });
  phrase.use(IMPLICATION, (match) => implied(match[1] ?? match[3], match[2] ?? match[4]));
  phrase.use(IMPLICATION_BACKWARDS, ([, result, condition]) => implied(condition, result));
  phrase.use(EXISTS, ([, ...found]) =>
    formula([{ op: '<=', of: [1, apply<Mention>('sum', joined('and', all(found.find(Boolean))))] }]),
  );
}
