// Java ties a file's name to its public class and starts a class, not a file. Contestants mind neither.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { asBuffer } from '../../files/clean-text.ts';
import { decodeText } from '../../files/decode.ts';
import type { SourceTree } from './source-tree.ts';

const TOKEN = /\/\/|\/\*|"""|["'{}]|\b(?:class|interface|enum|record|public)\b/g;
const TYPE_NAME = /\s+([\p{L}_$][\p{L}\p{N}_$]{0,59})(?![\p{L}\p{N}_$])/uy;
const CLOSERS: Readonly<Record<string, string>> = {
  '//': '\n',
  '/*': '*/',
  '"""': '"""',
  '"': '"',
  "'": "'",
};

function skipPast(text: string, from: number, closer: string, hasEscapes: boolean): number {
  let at = from;
  while (at < text.length && !text.startsWith(closer, at)) at += hasEscapes && text[at] === '\\' ? 2 : 1;
  return at + closer.length;
}

/** The name of the public type at the top level, if there is one. */
export function publicTypeOf(text: string): string | undefined {
  let depth = 0;
  let isPublic = false;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    const closer = CLOSERS[token];
    if (closer) TOKEN.lastIndex = skipPast(text, TOKEN.lastIndex, closer, !token.startsWith('/'));
    else if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (depth === 0 && token === 'public') isPublic = true;
    else if (depth === 0 && isPublic) {
      TYPE_NAME.lastIndex = TOKEN.lastIndex;
      const name = TYPE_NAME.exec(text)?.[1];
      if (name) return name;
    }
  }
  return undefined;
}

/** Also decodes each source, because javac refuses a BOM, or a stray Windows-1252 byte in a comment. */
export function nameAfterClasses(layout: SourceTree): SourceTree {
  const files = new Map(layout.files);
  const sources = layout.sources.map((name) => {
    const text = decodeText(asBuffer(files.get(name)));
    const type = publicTypeOf(text);
    const wanted = type ? posix.join(posix.dirname(name), `${type}.java`) : name;
    files.delete(name);
    const chosen = files.has(wanted) ? name : wanted;
    files.set(chosen, Buffer.from(text));
    return chosen;
  });
  return { files, sources, main: sources[layout.sources.indexOf(layout.main)] ?? layout.main };
}

/** A class file that has a main method holds its name as a constant: tag 1, length 4, the letters. */
export function mainClassOf(folder: string, files: readonly string[], mainFile: string): string | undefined {
  const preferred = [posix.basename(mainFile, '.java'), 'Main', 'Solution'];
  const candidates = files
    .filter((name) => name.endsWith('.class'))
    .map((name) => ({ name: name.slice(0, -'.class'.length), bytes: readFileSync(join(folder, name)) }))
    .filter(({ bytes }) => bytes.includes('\x01\x00\x04main'));
  // Java 25 also starts a main method that has no parameters.
  const classic = candidates.filter(({ bytes }) => bytes.includes('([Ljava/lang/String;)V'));
  const names = (classic.length > 0 ? classic : candidates).map(({ name }) => name);
  const [best] = preferred.flatMap((simple) => names.filter((name) => posix.basename(name) === simple));
  return (best ?? names.find((name) => !name.includes('$')) ?? names[0])?.replaceAll('/', '.');
}
