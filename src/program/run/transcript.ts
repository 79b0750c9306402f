import type { Interaction, Side } from '../execution.ts';
import type { Finish } from './runner.ts';

/** Interleaves the last pieces that each side wrote, going back only as far as both are complete. */
export function mergeTranscript(
  sides: Readonly<Record<Side, Finish>>,
): Pick<Interaction, 'transcript' | 'transcriptClipped'> {
  const clipped = Object.values(sides).filter((side) => side.piecesDropped);
  const sinceMs = Math.max(0, ...clipped.map((side) => side.pieces[0]?.atMs ?? 0));
  const transcript = (['interactor', 'program'] as const)
    .flatMap((from) => sides[from].pieces.map((piece) => ({ from, ...piece })))
    .filter((piece) => piece.atMs >= sinceMs)
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ from, start, length }) => ({
      from,
      text: start.toString(),
      omittedBytes: length - start.length,
    }));
  return { transcript, transcriptClipped: clipped.length > 0 };
}
