// The names that course systems give to what they hand back in "download all submissions".

export interface Owner {
  readonly contestant: string;
  readonly id?: string;
  /** What the contestant called the file. It is empty for a folder that holds the contestant's files. */
  readonly ownName: string;
}

/** `Ada Lovelace_1234_assignsubmission_file_A.cpp`, or a folder that ends after `file` or `file_`. */
const MOODLE = /^(.+?)_(\d*)_assignsubmission_[a-z]+(?:_(.*))?$/s;
/** `lovelaceada_1234_98765_A.cpp`, with `_LATE` after the name if it was late. */
const CANVAS = /^(.+?)(?:_LATE|_late)?_(\d+)_\d+_(.+)$/s;

/** Whose a file or folder at the top of a download is, if its name is one of those. */
export function ownerOf(name: string, isFolder: boolean): Owner | undefined {
  const [, contestant, id, ownName = ''] = MOODLE.exec(name) ?? [];
  if (contestant !== undefined) return { contestant, id: id || undefined, ownName };
  const canvas = isFolder ? null : CANVAS.exec(name);
  if (!canvas) return undefined;
  return { contestant: canvas[1] as string, id: canvas[2], ownName: canvas[3] as string };
}
