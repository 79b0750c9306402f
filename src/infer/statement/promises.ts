// Which sentences outside the input and the limits promise something of the input.
import { grammar } from './phrases.ts';

/** With a subject, the word may be about the answer, a move in a game, or what follows from something else. */
const GUARANTEES = grammar(
  `^(?!.*(?:\\b(?:if|answer|fraction|probability|shown|which|win|[Nn]ow|example|sample|constraints)\\b|\\?$)).*(?:\\bguarantees? (?:you )?that|
  (?:is|are) (?:also )?guaranteed to (?:be|have|contain|start|end)\\b)`,
  '',
);
/**
 * A promise, which counts wherever it stands, unless it is a question or explains a sample. What the story
 * lets one assume is mostly a rule of its world, such as that a door opens at once.
 */
const PROMISED = grammar(
  `^(?!.*\\b(?:[Ii]f it is|(?:which|can) (?:it is|be) guaranteed|whether|example|sample)\\b).*(?:guaranteed,? that|
    (?:may|can) assume.*(?:[≤<=≠]|\\b(?:input|given|always|exists?|distinct|different|same|at least|at most)\\b))`,
  '',
);
/** With no word of promise, the story may still say that the items of the input differ. */
const SAID_TO_DIFFER = grammar(
  `^(?!.*\\b(?:if|must|should|not necessarily|example)\\b)(?:All (?:\\w+ ){0,3}(?:\\W?\\w_\\{?i\\b|points|positions|coordinates).{0,20}
  are (?:pairwise )?(?:distinct|different)|
  (?:[Tt]he )?(?:[Cc]oordinates|[Pp]ositions) of all (?:\\w+ ){1,2}are (?:pairwise )?(?:distinct|different)|No two .* the same (?:\\w+ )?\\W?\\w_\\{?i\\b)`,
  '',
);

export function isPromiseIn(part: string, sentence: string): boolean {
  const wordings = part === 'story' ? [PROMISED, GUARANTEES, SAID_TO_DIFFER] : [PROMISED];
  return wordings.some((each) => each.test(sentence));
}
