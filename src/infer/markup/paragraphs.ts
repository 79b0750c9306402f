// The plain form to which every markup is brought. The readers write it as one string, a paragraph a line.

/** These stand round whatever was set as a formula. Text that is meant letter for letter is in backquotes. */
export const [OPEN, CLOSE] = ['\u2039', '\u203a'];

/** A reader starts a line with one of these private characters to say what kind of paragraph it is. */
export const STARTS = { heading: '\ue000', item: '\ue001', row: '\ue002', verbatim: '\ue003' } as const;
export const CELL_END = '\ue004';

export interface Paragraph {
  /** A `row` is one of a table, and `verbatim` is one line of a block that keeps its lines. */
  readonly kind: keyof typeof STARTS | 'text';
  readonly text: string;
}

const KINDS = Object.keys(STARTS) as (keyof typeof STARTS)[];
const ANY_START = /[\ue000-\ue003]/g;

/** Starts a paragraph of this kind with the text, even if that begins with a paragraph of its own. */
export function started(kind: keyof typeof STARTS, text: string): string {
  return `\n${STARTS[kind]}${text.trim()}\n`;
}

export function keepingLines(text: string): string {
  return `\n${text.replace(/^/gm, STARTS.verbatim)}\n`;
}

/** The text of a table's cell or of a heading, which must not break its line. */
export function onOneLine(text: string): string {
  return text.replace(ANY_START, '').replaceAll('\n', ' ');
}

export function paragraphsIn(written: string): Paragraph[] {
  return written.split('\n').flatMap((line): Paragraph | [] => {
    const kind = KINDS.find((each) => line.trimStart().startsWith(STARTS[each])) ?? 'text';
    const bare = line
      .replace(ANY_START, '')
      .replace(/\u203a([_^]\{(?:[^{}]|\{[^{}]*\}){0,80}\})/g, `$1${CLOSE}`)
      .trimEnd();
    const text = kind === 'verbatim' ? bare : bare.replace(/\s+/g, ' ').trim();
    return text ? { kind, text } : [];
  });
}

/** As a person would type it: with no marks round formulas, and no braces that say nothing. */
export function unmarked(text: string): string {
  return text.replace(/[\u2039\u203a]/g, '').replace(/([_^])\{(\w|\d+)\}(?!\w)/g, '$1$2');
}

/** For a terminal, and for whoever looks for a phrase. */
export function textOfParagraphs(paragraphs: readonly Paragraph[]): string {
  return paragraphs
    .map(({ kind, text }, at) => {
      const isRun = kind !== 'text' && kind !== 'heading' && paragraphs[at - 1]?.kind === kind;
      const line = unmarked(text).replaceAll(CELL_END, ' ').trimEnd();
      return `${at === 0 ? '' : isRun ? '\n' : '\n\n'}${kind === 'item' ? '- ' : ''}${line}`;
    })
    .join('');
}

const BARE_HEADING =
  /^(?:(?:in|out)put(?: format| specification)?|constraints|limits|notes?|problem statement|(?:examples?|samples?)(?: input)?(?: \d+)?) ?:?$/i;

/** Plain text marks no headings. Above the story, a paste may say "input" in lower case, before "standard input". */
export function isBareHeading(text: string): boolean {
  return BARE_HEADING.test(text) && /^\p{Lu}/u.test(text);
}
