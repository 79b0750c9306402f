import type { Case, Layout, Line, Scalar, ScalarValue } from '../model/layout.ts';
import type { ByteWriter } from './byte-writer.ts';

function writeScalar(writer: ByteWriter, type: Scalar, value: unknown): void {
  if (type.kind === 'int' && typeof value === 'number') writer.number(value);
  else writer.text(type.print(value as ScalarValue));
}

function writeLine(writer: ByteWriter, line: Line, fields: Case): void {
  const start = writer.length;
  for (const { name, type } of line.fields) {
    if (type.kind !== 'list') {
      if (writer.length > start) writer.byte(32);
      writeScalar(writer, type, fields[name]);
      continue;
    }
    for (const item of fields[name] as unknown[]) {
      if (writer.length > start) writer.byte(32);
      writeScalar(writer, type.item, item);
    }
  }
  writer.byte(10);
}

/** Writes a case as a contest would: single spaces, and a line feed after each line. */
export function writeCase(writer: ByteWriter, layout: Layout, testCase: Case): void {
  for (const block of layout) {
    if (block.kind === 'line') {
      writeLine(writer, block, testCase);
      continue;
    }
    for (const row of testCase[block.name] as unknown[]) {
      writeCase(writer, block.layout, block.only === undefined ? (row as Case) : { [block.only]: row });
    }
  }
}
