import type { Interaction, Side } from '../execution.ts';
import type { Finish } from './runner.ts';

/** Interleaves the last pieces that each side wrote, going back only as far as both are complete. */
export function mergeTranscript(
  sides: Readonly<Record<Side, Finish>>,
): Pick<Interaction, 'transcript' | 'transcriptClipped'> {
  const clipped = Object.values(sides).filter((side) => side.notesDropped);
  const sinceMs = Math.max(0, ...clipped.map((side) => side.notes[0]?.atMs ?? 0));
  const transcript = (['interactor', 'program'] as const)
    .flatMap((from) => sides[from].notes.map((note) => ({ from, ...note })))
    .filter((note) => note.atMs >= sinceMs)
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ from, start, length }) => ({
      from,
      text: start.toString(),
      omittedBytes: length - start.length,
    }));
  return { transcript, transcriptClipped: clipped.length > 0 };
}
