// What surrounds the cases of a file: T before the input, and `Case #n:` before each answer.

import { InputError } from '../base/errors.ts';
import type { TextSource } from '../files/text-source.ts';
import type { Case, CaseShape, FileFormat } from '../shape/types.ts';
import { trimmed } from './ascii.ts';
import { fileFooter, fileHeader, preambleOf } from './file-header.ts';
import { answersIn, type LabelledAnswer, textOfAnswer } from './label.ts';
import { type CaseRange, CaseScanner, type FileShard } from './read/case-scanner.ts';
import { withEmptyLines } from './read/with-empty-lines.ts';
import { ByteWriter } from './write/byte-writer.ts';
import { writeCase } from './write/write-case.ts';

/** A whole input file. Any preamble is that of the first case. */
export function writeInput(shape: CaseShape, cases: readonly Case[]): Buffer {
  const writer = new ByteWriter();
  for (const testCase of cases) writeCase(writer, shape.layout, testCase);
  return Buffer.concat([
    fileHeader(shape.format, cases.length, preambleOf(shape.format, cases[0])),
    writer.bytes,
    fileFooter(shape.format),
  ]);
}

/** Cuts a valid input into pieces of whole cases, each of which makes a valid file. */
export class InputPieces {
  readonly #source: TextSource;
  readonly #shape: CaseShape;
  readonly #range: CaseRange | undefined;

  /** The source is a whole file, unless `range` says which bare cases it holds. */
  constructor(source: TextSource, shape: CaseShape, range?: CaseRange) {
    this.#source = source;
    this.#shape = shape;
    this.#range = range;
  }

  get format(): FileFormat {
    return this.#shape.format;
  }

  whole(): FileShard {
    const scanner = new CaseScanner(this.#source, this.#shape, this.#range);
    return scanner.take(scanner.remaining);
  }

  /** The whole input in order. With the set's T as `maxCases`, each piece is within its limits on a file. */
  *ofAtMost(maxCases: number): Generator<FileShard> {
    const scanner = new CaseScanner(this.#source, this.#shape, this.#range);
    while (scanner.remaining > 0) yield scanner.take(maxCases - ((scanner.nextCase - 1) % maxCases));
  }

  /** At most `count` parts of a piece, of about as many cases each. */
  split(piece: FileShard, count: number): FileShard[] {
    const scanner = new CaseScanner(
      { ...this.#source, start: piece.start, end: piece.end },
      this.#shape,
      piece,
    );
    const parts: FileShard[] = [];
    for (let left = count; scanner.remaining > 0; left--)
      parts.push(scanner.take(Math.ceil(scanner.remaining / left)));
    return parts;
  }

  file({ start, end, cases, preamble }: FileShard): Buffer {
    return Buffer.concat([
      fileHeader(this.#shape.format, cases, preamble),
      ...withEmptyLines(this.#source, start, end, this.#shape.layout),
      fileFooter(this.#shape.format),
    ]);
  }
}

export type Pieces = Pick<InputPieces, 'format' | 'whole' | 'split' | 'file'>;

/** One answer as it stands in an output, to the end of its last line. */
export function answerLines({ labels }: FileFormat, caseNumber: number, answer: string): string {
  const label = labels ? `Case #${caseNumber}:${answer === '' || answer.startsWith('\n') ? '' : ' '}` : '';
  return `${label}${answer}${answer.endsWith('\n') ? '' : '\n'}`;
}

export function writeOutput(format: FileFormat, answers: readonly string[], firstCase = 1): Buffer {
  return Buffer.from(answers.map((answer, index) => answerLines(format, firstCase + index, answer)).join(''));
}

/** Undefined unless the output has exactly these cases, each with a well-formed label. */
function soundAnswers(output: Buffer, { firstCase, cases }: CaseRange): LabelledAnswer[] | undefined {
  const answers: LabelledAnswer[] = [];
  for (const answer of answersIn(output, cases)) {
    const { label, stray } = answer;
    if (stray || !label.wellFormed || label.number !== firstCase + answers.length) return undefined;
    answers.push(answer);
  }
  return answers.length === cases ? answers : undefined;
}

/**
 * The trimmed answers of an output. Undefined if they cannot be told apart: its labels are faulty, or it
 * has none and the cases do not take a line each.
 */
export function splitOutput(format: FileFormat, output: Buffer, cases: number): string[] | undefined {
  if (format.labels)
    return soundAnswers(output, { firstCase: 1, cases })?.map((answer) => textOfAnswer(output, answer));
  const text = trimmed(output).toString();
  const answers = cases === 1 ? [text] : text.split(/\s*\n\s*/);
  return answers.length === cases ? answers : undefined;
}

/**
 * What a program printed for a piece, as it would stand in the output for the whole file; or, with `from`,
 * the other way round. Undefined if its labels are faulty, since no one can then say which to change.
 */
export function renumberOutput(
  format: FileFormat,
  output: Buffer,
  { firstCase, cases }: CaseRange,
  from = 1,
): Buffer | undefined {
  const answers = format.labels ? soundAnswers(output, { firstCase: from, cases }) : [];
  if (!answers) return undefined;
  const printed = output.toString('latin1');
  let text = '';
  let copied = 0;
  for (const { label } of answers) {
    const { end, number } = label;
    text += `${printed.slice(copied, end - `${number}:`.length)}${number + firstCase - from}:`;
    copied = end;
  }
  text += printed.slice(copied);
  return Buffer.from(text.endsWith('\n') ? text : `${text}\n`, 'latin1');
}

/** For an output that has none. */
export function withLabels(format: FileFormat, output: Buffer, { firstCase, cases }: CaseRange): Buffer {
  const answers = splitOutput(format, output, cases);
  if (answers) return writeOutput({ ...format, labels: true }, answers, firstCase);
  throw new InputError(
    'the answers have no labels and do not take a line each, so they cannot be told apart',
  );
}
