import type { Format, TransformFailure } from 'esbuild';
import { MEGABYTE } from '../../model/limits.ts';
import type { SourceTree } from './source-tree.ts';

const MAX_SOURCE_BYTES = 4 * MEGABYTE;
const TYPESCRIPT = /(?<!\.d)\.[cm]?ts$/;

async function transformed(name: string, source: Buffer, format: Format): Promise<string | TransformFailure> {
  const { transform } = await import('esbuild');
  try {
    const target = `node${process.versions.node}`;
    return (await transform(source, { loader: 'ts', format, target, sourcefile: name })).code;
  } catch (error) {
    if (Array.isArray((error as TransformFailure).errors)) return error as TransformFailure;
    throw error;
  }
}

/**
 * Turns TypeScript into JavaScript without checking types, or gives the compiler's complaint. This is the
 * one build step outside the jail: a transform is text in and text out, and opens and runs nothing.
 */
export async function stripTypes(layout: SourceTree): Promise<SourceTree | string> {
  const files = new Map(layout.files);
  let main = layout.main;
  for (const [name, source] of layout.files) {
    if (!TYPESCRIPT.test(name)) continue;
    if (source.length > MAX_SOURCE_BYTES) return `${name}: the file is larger than 4 MB`;
    // CommonJS lets `import` and `require` be mixed. Only top-level await and import.meta need a module.
    let format: Format = name === layout.main && source.includes('import.meta') ? 'esm' : 'cjs';
    let code = await transformed(name, source, format);
    if (typeof code !== 'string' && name === layout.main) {
      format = 'esm';
      code = await transformed(name, source, format);
    }
    if (typeof code !== 'string') return code.message;

    const output = name.replace(TYPESCRIPT, format === 'esm' ? '.mjs' : '.js');
    files.set(output, Buffer.from(code));
    // For imports that name the .ts file.
    files.set(
      name,
      Buffer.from(`module.exports = require(${JSON.stringify(`./${output.split('/').pop()}`)});\n`),
    );
    if (name === layout.main) main = output;
  }
  return { files, sources: layout.sources, main };
}
