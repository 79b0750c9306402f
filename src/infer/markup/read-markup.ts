// The one reader of statements' files. This folder brings HTML, Markdown, TeX and text that was pasted from a
// browser to the plain paragraphs of paragraphs.ts, and knows nothing of what they mean.
import { writeHtml } from './html.ts';
import { writeMarkdown } from './markdown.ts';
import { isBareHeading, type Paragraph, paragraphsIn, STARTS } from './paragraphs.ts';
import { unflattened, withScripts } from './pasted.ts';
import { withFormulas, writeTex } from './tex.ts';

/** The longest of Google's archive has about 30,000. */
const MAX_CHARACTERS = 300_000;

export interface StatementSource {
  readonly text: string;
  /** That of its file: .html, .tex or .md. Any other is plain text. */
  readonly extension: string;
}

export interface StatementText {
  readonly paragraphs: readonly Paragraph[];
  /** How each number was read that could have been read in two ways. */
  readonly readings: readonly string[];
}

function writePlainText(text: string): string {
  return withFormulas(text.replace(/^#+ /gm, STARTS.heading).replace(/^ *[-*•] /gm, STARTS.item));
}

/** Whether a line break fell inside a sentence, as in wrapped text, or after a formula that was copied. */
function continues(before: Paragraph, { kind, text }: Paragraph): boolean {
  if (kind !== 'text' || isBareHeading(text) || (before.kind !== 'text' && before.kind !== 'item'))
    return false;
  if (/^[),.;:—]/.test(text) && !text.startsWith('...')) return true;
  if (/[.:!?]$/.test(before.text) || !/\p{Ll}{2} \S/u.test(before.text)) return false;
  return (
    /^(?:\p{Ll}{2,}\b|\(|-th)/u.test(text) ||
    (before.text.length > 50 && /(?:\p{Ll}{2}|[,(≤<])$/u.test(before.text)) ||
    (before.text.length > 20 &&
      /\b(?:and|or|of|the|integers?)$/.test(before.text) &&
      !/ are /.test(before.text))
  );
}

function rejoined(lines: readonly Paragraph[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const line of lines) {
    const before = paragraphs.at(-1);
    if (!before || before.text.length > 5000 || !continues(before, line)) paragraphs.push(line);
    else {
      const space = /^[),.;:-]/.test(line.text) ? '' : ' ';
      paragraphs[paragraphs.length - 1] = { ...before, text: before.text + space + line.text };
    }
  }
  return paragraphs;
}

export function readMarkup({ text, extension }: StatementSource): StatementText {
  const source = text.slice(0, MAX_CHARACTERS).replace(/\r\n?/g, '\n');
  if (/\.html?$/i.test(extension))
    return { paragraphs: paragraphsIn(withScripts(writeHtml(source))), readings: [] };
  if (/\.tex$/i.test(extension)) return { paragraphs: paragraphsIn(writeTex(source)), readings: [] };
  const { text: restored, readings } = unflattened(withScripts(source));
  const written = /\.md$/i.test(extension) ? writeMarkdown(restored) : writePlainText(restored);
  return { paragraphs: rejoined(paragraphsIn(written)), readings };
}
