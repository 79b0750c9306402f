import { CaseScanner, type FileShard } from '../dataset/case-scanner.ts';
import { inMemory } from '../files/text-source.ts';
import type { CaseShape } from '../model/layout.ts';

/** Some cases of an input file, by their place in it. */
export type Piece = FileShard;

export function wholeInput(name: string, input: Buffer, shape: CaseShape): Piece {
  const scanner = new CaseScanner(inMemory(name, input), shape);
  return scanner.take(scanner.remaining);
}

/** At most `count` pieces, of about as many cases each. */
export function splitPiece(input: Buffer, shape: CaseShape, piece: Piece, count: number): Piece[] {
  const scanner = new CaseScanner(
    { ...inMemory('the input', input), start: piece.start, end: piece.end },
    shape,
    piece,
  );
  const pieces: Piece[] = [];
  for (let left = count; scanner.remaining > 0; left--)
    pieces.push(scanner.take(Math.ceil(scanner.remaining / left)));
  return pieces;
}

/** A valid input file that holds only this piece. */
export function fileOf(input: Buffer, { start, end, cases }: Piece): Buffer {
  return Buffer.concat([Buffer.from(`${cases}\n`), input.subarray(start, end)]);
}
