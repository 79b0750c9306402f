// The words that tell whether a sentence demands something of the input.
import { grammar } from './phrases.ts';
import { NOUN } from './subjects.ts';
import { SAME_LENGTH } from './topics.ts';

/** A remark that puts no limit on the input. */
export const SAYS_NOTHING = grammar(
  `(?:time|memory) limit|no (?:additional|further|other) (?:\\w+ )?(?:constraint|restriction|limit|character|symbol|space|input|\\W)|
  inga ytterligare|test groups?|^group\\b|
  ^grupp\\b|testfall|decimal (?:place|point)|not necessarily|not guaranteed|not given in the input|
  (?:can|may) (?:have|be) (?:of )?different|fits? in.* integer (?:data )?type|\\bfor any (?:valid input|value of)|^subtasks : $|
  \\bno constraints? on|can be (?:shown|proved|proven)|
  (?:under|within|for|at) (?:(?:the|these|such) (?:given |problem )?|given )(?:constraints?|limits)(?! above| below)|
  ^(?:(?:you|we) (?:can |may )?assume that|consider)(?: \\w+){1,4} (?:numbered|indexed) |
  not contain (?:any )?other (?:characters|symbols)|^in the (?:first|second|third) (?:test|sample|example)(?! case| set)|
  in (?:the )?order of (?:their )?(?:(?:increasing )?(?:indexes|indices|numbers)|index increasing) \\.|
  ^note that numbering|^note that FORMULA is (?:allowed|possible)|^(?:several|multiple) (?:\\w+ ){1,2}(?:may|can) (?!not |only )|^there (?:may|can) be (?:several|multiple) `,
  '',
);
/** A word that adds nothing to the formulas and listings of its sentence. */
export const FILLER = grammar(
  `^(?:PIECE|[^a-z]|[a-z]|${NOUN}|for|all|each|every|any|both|and|where|inclusive(?:ly)?|in|the|an|
  tests?|cases?|testcases|is|are|be|it|its|guarantee[ds]?|that|from|to|of|remaining|other|than|at|most|up|
  exactly|will|additionally|also|och|input|inputs|given|lengths?|with|whose|which|has|have|does|do|
  consist(?:s|ing)?|only|over|across|single|file|per|one|query|queries|real|long|here|th|contained|
  within|among|denotes|represents|respectively|may|can|assume|you|there|pairwise|sequence|array|english|
  latin|holds|hold|satisf(?:y|ies|ying)|following|constraints?|conditions?|such|numerical|coordinates|except|
  types?|kinds?|first|second|third|fourth|format|operations?|either|if|then|being|contains?|absolute|by|
  as|written|fulfill(?:s|ed)|specified|entire|alphabets?|symbols?|among|data|sets?|additional|on|so|always|range|furthermore|moreover|similarly|likewise|overall|throughout|well|multiplied|these|those|this|lines?|
  satisfied|fulfil|met|true|equations?|inequalit(?:y|ies)|containing)$`,
  '',
);
/** Words that demand something wherever they stand. A picture within a sentence counts, since it is mostly a formula. */
export const PROMISE = grammar(
  `guar[ae]n?t[ei]e|^VAR is NUM \\. $|\\bare (?:equal , but|correct)|not less than|
    positive (?:length|area)|\\w.* \\[ picture \\]|it is known that|additional constraint|may assume|can assume|
    \\bno two\\b|\\bno three\\b|\\bnever\\b|
    \\balways\\b|will not(?! be followed)|can ?not (?:contain|have|return)|in such a way that|
    can only appear|(?:which|that) (?:has|have) appeared|distinct|(?:are|all|have|will be) different|length of VAR is different|
    different (?:\\w+ ){0,2}(?:integers|numbers) VAR|\\btwo different |exactly once|clockwise order|
    (?:is|are) such that|(?:of|an?) (?:\\w+ ){0,2}(?:' s )?(?<!non )convex polygon|there (?:is|are|will be) no (?!limit|bound|restriction|space)|not coincide|${SAME_LENGTH.source}|at most (?!one line)|at least|
    exactly one (?!space|(?:empty )?line|integer|query|word|string)|not exceed|(?:in|de)creasing|(?:a|de)scending|
    divisible by|are (?:co ?|relatively )prime|sorted|permutation|\\bunique|(?:first VAR|VAR first) (?:\\w+ ){0,3}letters|(?:has|have) no more than one|
    (?:at|by) the (?:moment|time) of (?:an?|the|each|any) (?:query|request|operation|event)|
    forms? a tree|(?:is|contains|—) an? (?:regular|balanced|correct) bracket sequence|not? (?:\\w+ ){1,6}(?:same|twice|more than)`,
  '',
);
/** What follows says what the values mean, as in "n — the length of the permutation". */
export const MEANING = grammar(
  `(?:—(?!.*convex| (?:pairwise )?distinct )|\\b(?:defining|denoting|describing|representing|indicating)(?!.*(?:distinct|different|unique|sorted|
  creasing|(?<!of the )permutation))|
  , (?:here|where) VAR is (?:the|an?)(?!.*FORMULA)) (?!.*guarantee).*`,
  '',
);
