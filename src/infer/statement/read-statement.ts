// What a statement says of the input. This folder finds its sections, reads each sentence (sentence.ts) with
// the grammars of formulas (terms.ts) and of prose (predicates.ts), and reads the layout that it draws or
// describes.
import { fieldsOf } from '../expression.ts';
import { CELL_END, CLOSE, isBareHeading, OPEN, type Paragraph, unmarked } from '../markup/paragraphs.ts';
import { readMarkup, type StatementSource } from '../markup/read-markup.ts';
import { type Alphabets, alphabetsOf } from './alphabets.ts';
import { DescribedCommands } from './described-commands.ts';
import { isFormatLine, readFormat, variantsIn } from './format-block.ts';
import { CASES, readProse } from './format-prose.ts';
import { type Legend, legendOf } from './legend.ts';
import { type Outline, withAnyLastRows } from './outline.ts';
import { grammar } from './phrases.ts';
import { isPromiseIn } from './promises.ts';
import { renamerFor } from './renaming.ts';
import { readSentence, type Sentence, sentenceText } from './sentence.ts';
import { type Template, templateIn, withoutParts } from './templates.ts';
import { tokensOf, variableOf } from './tokens.ts';

const MAX_SENTENCE = 800;
const MAX_SENTENCES = 300;
const MAX_QUOTED = 40;

const INPUT = /^(?:input|indata|inndata|eingabe|entrée|entrada|invoer|входные|入力$)/i;
const LIMITS = /limits|constrain|scoring|subtasks|poäng|begräns|制約/i;
const SET = /test set|data ?set|subtask \d|^(?:small|large)\b/i;
/** The limits of a test set follow it, though it is only a sentence. */
const POINTS_HEADING = /\b(?:limit|constraint).*\b\d+ points\b[^.]*:$/;
const SAMPLES = /^(?:sample|example|exempel|explanation|förklaring|note$|入力例)/i;
const OPEN_END = grammar(
  `end[- ]of[- ](?:the )?(?:file|input)|\\bEOF\\b|input (?:is terminated|terminates|ends)|
    last (?:test )?case is followed`,
  'i',
);
const PRONOUN = /^(?:It|The word)(?= (?:has|contains|consists) )|^Its length \W?[b-z]\W?(?= (?:is|does))/;
const RESTATES = /^(?:In other words|That is|(?:More f|F)ormally|More precisely),/;
const TWO_PROMISES =
  /^((?:It|Also).{1,16} guaranteed,? that )([^()]+?),? and (?:that |(?=no |there |all \w+ (?:\w+ ){0,3}are ))(.+)$/;
const COUNTED_NOUN = /(?<=\b(?:number|amount) of (?:\w+ ){0,2})\w+s\b/g;
const GIVEN_UNDIRECTED = /\b(?:given|there is|has|have) an? (?:\w+,? ){0,3}undirected (?:\w+ )?graph/i;
/** The story may hint at these, though it promises nothing. */
const HINTED = ['tree', 'connected', 'simple', 'acyclic', 'permutation'];

export interface Statement {
  /** Those of the section on the input, in the order in which it first names them. */
  readonly variables: readonly string[];
  readonly sentences: readonly Sentence[];
  /** The layouts that it draws or describes, the likeliest first. */
  readonly outlines: readonly Outline[];
  readonly setCount: number;
  /** Whether it speaks of a number of test cases. Undefined if that cannot be told. */
  readonly hasCases: boolean | undefined;
  /** Whether it says that the cases go on to a marker, or to the end of the file. */
  readonly isOpenEnded: boolean;
  readonly hasDirectedEdges: boolean;
  /** Its prose is in another language, so only its formulas were read. */
  readonly isForeign: boolean;
  /** How each number was read that could have been read in two ways. */
  readonly readings: readonly string[];
  /** The words that its story and its input quote, which a program may treat apart. */
  readonly quotedWords: readonly string[];
  readonly alphabets: Alphabets;
  readonly legend: Legend;
  /** What the values of the input count, such as "moves" in "m — the number of moves". */
  readonly countedNouns: ReadonlySet<string>;
  readonly template: Template | undefined;
  /** Every word of the section on the input. */
  readonly inputWords: ReadonlySet<string>;
}

interface Section {
  readonly part: 'story' | 'input' | 'limits' | 'other';
  readonly heading: string;
  readonly paragraphs: Paragraph[];
}

/** One that promises two things is two sentences, or to understand either would pass for both. */
function eachPromiseOf(sentence: string): string[] {
  const [, start, one, other] = TWO_PROMISES.exec(sentence) ?? [];
  return start ? [`${start}${one}.`, ...eachPromiseOf(`${start}${other}`)] : [sentence];
}

function sentencesOf(line: string): string[] {
  return line
    .split(/(?<=(?:[^.,\s]|[a-z] )\.\u203a?\)?)(?<!\b(?:i\. ?e|e\. ?g)\.) (?=[\p{Lu}\d\u2039-])|; (?=for )/u)
    .reduce<string[]>((sentences, piece) => {
      const last = sentences.at(-1) ?? '';
      const isInBrackets = last.length < MAX_SENTENCE && last.lastIndexOf('(') > last.lastIndexOf(')');
      sentences.push(isInBrackets ? `${sentences.pop()} ${piece}` : piece);
      return sentences;
    }, [])
    .map((sentence) => sentence.trim().slice(0, MAX_SENTENCE))
    .flatMap(eachPromiseOf)
    .filter((sentence) => /[\p{L}\d]/u.test(sentence));
}

/** In "… the integer x. It has at most 9 digits", the second sentence is about the only name in the first. */
function withSubjects(sentences: readonly string[]): string[] {
  return sentences.map((sentence, at) => {
    const [pronoun] = PRONOUN.exec(sentence) ?? [];
    if (!pronoun) return sentence;
    const before = sentences[at - 1] ?? '';
    const names = tokensOf(before).filter(({ kind }) => kind === 'variable');
    const [name, other] = new Set(names.map(({ text }) => text));
    const noun = /\b(?:integer|number) \W?\w\W?\.$/.test(before) ? 'the number ' : '';
    const subject = `${pronoun.startsWith('Its') ? `The length of ${noun}` : ''}${OPEN}${name}${CLOSE}`;
    return name && !other ? sentence.replace(pronoun, subject) : sentence;
  });
}

function sectionsOf(paragraphs: readonly Paragraph[]): Section[] {
  const sections: Section[] = [{ part: 'story', heading: '', paragraphs: [] }];
  for (const paragraph of paragraphs) {
    const { part, paragraphs: own } = sections.at(-1) as Section;
    const heading = unmarked(paragraph.text);
    if (paragraph.kind !== 'heading' && !isBareHeading(heading)) own.push(paragraph);
    else if (SAMPLES.test(heading) && part !== 'story') {
      // Some statements give their limits before the samples, and some after.
      sections.push({ part: 'other', heading, paragraphs: [] });
    } else {
      const isLimits = (part !== 'story' && SET.test(heading)) || LIMITS.test(heading);
      const isInput = INPUT.test(heading) && !sections.some((each) => each.part === 'input');
      const next = isLimits ? 'limits' : isInput ? 'input' : part === 'story' ? part : 'other';
      sections.push({ part: next, heading, paragraphs: [] });
    }
  }
  return sections;
}

/** The limits of a test set that is a row of a table, or a line that starts with its points. */
function limitsOfSet({ kind, text }: Paragraph): string | undefined {
  if (kind === 'row') return /^\W?\d/.test(text) ? text.split(CELL_END).slice(2).join(' ') : undefined;
  return /^\(\d+ (?:points|poäng)\)(.*)/.exec(text)?.[1];
}

function quotedWordsIn(paragraphs: readonly Paragraph[]): string[] {
  const quoted = paragraphs
    .flatMap(({ text }) => tokensOf(text.slice(0, MAX_SENTENCE)))
    .flatMap(({ kind, text }) => (kind === 'literal' && /^[!-~]{2,}$/.test(text) ? text : []));
  return [...new Set(quoted)].slice(0, MAX_QUOTED);
}

class SentenceCollector {
  readonly sentences: Sentence[] = [];
  setCount = 0;
  #share: Sentence['share'];
  /** The sentences follow "You may assume that:". */
  #isAssumed = false;
  #before = '';

  read({ part, heading, paragraphs }: Section): void {
    let sectionSet = part === 'limits' && SET.test(heading) ? this.setCount++ : undefined;
    this.#share = undefined;
    this.#isAssumed = false;
    for (const [at, paragraph] of paragraphs.entries()) {
      if (paragraph.kind !== 'item' && paragraphs[at - 1]?.kind === 'item') this.#isAssumed = false;
      if (part !== 'story' && POINTS_HEADING.test(paragraph.text)) sectionSet = this.setCount++;
      const own = part === 'limits' ? limitsOfSet(paragraph) : undefined;
      const set = own === undefined ? sectionSet : this.setCount++;
      const isSkipped =
        own === undefined && (paragraph.kind === 'row' || (part !== 'limits' && isFormatLine(paragraph)));
      for (const text of isSkipped ? [] : withSubjects(sentencesOf(own ?? paragraph.text))) {
        if (this.sentences.length < MAX_SENTENCES) this.#add(text, part, set);
        this.#before = text;
      }
    }
  }

  #add(text: string, part: Section['part'], set: number | undefined): void {
    if (/(?:assume|guaranteed)(?: that| the following)?:$|constraints? (?:on|for) the input:$/.test(text)) {
      this.#isAssumed = true;
      return;
    }
    const isLimit = part === 'limits' || this.#isAssumed;
    const isTold = isLimit || part === 'input' || isPromiseIn(part, text);
    const isHint =
      !isTold && part === 'story' && /tree|connected|simple|cycl|permutation|loop|string/.test(text);
    const sentence = (isTold || isHint) && readSentence(text, isLimit);
    if (!sentence) return;
    if (isHint) {
      const topics = sentence.topics.filter((topic) => HINTED.includes(topic));
      this.sentences.push({
        ...sentence,
        relations: [],
        written: [],
        itemRelations: [],
        indexRanges: [],
        spellings: [],
        hasProse: false,
        share: undefined,
        topics,
        isHint,
      });
      return;
    }
    // "For at most 10 cases:" speaks of the lines after it.
    if (sentence.share !== undefined)
      this.#share = sentence.relations.length === 0 ? sentence.share : undefined;
    const restates = RESTATES.test(text) ? sentenceText(this.#before) : undefined;
    this.sentences.push({ ...sentence, set, restates, share: sentence.share ?? this.#share });
  }
}

export function readStatement(source: StatementSource): Statement {
  const { paragraphs, readings } = readMarkup(source);
  const found = sectionsOf(paragraphs);
  const rename = renamerFor(found.flatMap((each) => (each.part === 'input' ? each.paragraphs : [])));
  const sections = found.map((each) => ({
    ...each,
    paragraphs: each.paragraphs.map((paragraph) => ({ ...paragraph, text: rename(paragraph.text) })),
  }));
  const collector = new SentenceCollector();
  for (const section of sections) collector.read(section);
  // A page may hold its statement twice.
  const unique = collector.sentences.filter(
    (each, at, all) => all.findLastIndex(({ text, set }) => text === each.text && set === each.set) === at,
  );
  const [input = [], limits = [], story = []] = (['input', 'limits', 'story'] as const).map((part) =>
    sections.flatMap((section) => (section.part === part ? section.paragraphs.slice(0, MAX_SENTENCES) : [])),
  );
  const [described = [], limiting = [], told = []] = [input, limits, story].map((some) =>
    some.flatMap(({ text }) => sentencesOf(text)).slice(0, MAX_SENTENCES),
  );
  const template = templateIn([...described, ...limiting, ...told], unique);
  const commands = new DescribedCommands(described);
  const sentences = (template ? unique.map(withoutParts) : unique).map((each) =>
    commands.withoutKeyBounds(each),
  );
  const mentioned = new Set(
    sentences.flatMap(({ relations, listings, strings, isHint }) =>
      isHint
        ? []
        : [
            ...relations.flatMap((each) => fieldsOf(each)),
            ...listings.flatMap((each) => each.variables),
            ...strings,
          ],
    ),
  );
  const mayBeFlat = readings.length > 0 || !/\d\^|<sup/.test(source.text);
  const isForeign = sections.some(({ part, heading }) => part === 'input' && !/input/i.test(heading));
  const variants = (): Outline | undefined =>
    commands.outline ?? variantsIn(input, mentioned) ?? variantsIn(story, mentioned);
  const outlines = [
    readFormat(input, story, mentioned),
    ...[false, true].map((keepsUntoldLines) => readProse(described, variants, keepsUntoldLines)),
  ].filter((each) => each !== undefined);
  const variables = described
    .flatMap(tokensOf)
    .flatMap((token) => (token.kind === 'variable' ? variableOf(token) : []));
  const says = (pattern: RegExp, some: readonly Paragraph[]): boolean =>
    some.some(({ text }) => pattern.test(text));
  return {
    variables: [...new Set(variables)],
    sentences: sentences.map((each) => ({ ...each, mayBeFlat })),
    outlines: [...outlines, ...outlines.map(withAnyLastRows).filter((each) => each !== undefined)],
    setCount: collector.setCount,
    hasCases:
      input.length === 0 || isForeign
        ? undefined
        : says(CASES, input) || says(/\b(?:case|test)_|each (?:test )?case/i, input),
    isOpenEnded: says(OPEN_END, input),
    // The task may be to give the edges of an undirected graph their directions.
    hasDirectedEdges:
      says(/\b(?:directed|one-way)\b/i, [...story, ...input]) && !says(GIVEN_UNDIRECTED, story),
    isForeign,
    inputWords: new Set(described.flatMap((sentence) => sentence.match(/\w{2,}/g) ?? [])),
    alphabets: alphabetsOf([...described, ...limiting], told, story),
    legend: legendOf([...described, ...limiting, ...told]),
    countedNouns: new Set(described.flatMap((sentence) => sentence.match(COUNTED_NOUN) ?? [])),
    template,
    quotedWords: quotedWordsIn([...input, ...story]),
    readings: readings.filter((reading) =>
      sentences.some(({ text, isHint }) => !isHint && text.includes(reading.split(' ').at(-1) as string)),
    ),
  };
}
