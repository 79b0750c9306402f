function isAtom(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint';
}

export function answerText(answer: unknown): string {
  if (isAtom(answer)) return String(answer);
  if (Array.isArray(answer) && answer.every(isAtom)) return answer.join(' ');
  if (answer instanceof Promise) {
    answer.catch(() => {});
    throw new TypeError('it returned a promise, but a solver must not be async');
  }
  const what = typeof answer === 'object' && answer !== null ? 'an object' : String(answer);
  throw new TypeError(
    `it returned ${what}, but an answer is a string, a number, a bigint or an array of those`,
  );
}

/** The text that follows `Case #n:`, to the end of its last line. */
export function afterLabel(text: string): string {
  return `${text === '' || text.startsWith('\n') ? '' : ' '}${text}${text.endsWith('\n') ? '' : '\n'}`;
}
