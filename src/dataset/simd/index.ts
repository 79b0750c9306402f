// The SIMD kernel, in AssemblyScript. It knows lines, integers and case labels, and no problem.
// Every function may read up to 64 bytes on either side of what it is given, and never acts on them.
// Pointers and results are documented with the caller's view of it, in ../kernel.ts.

export { readColumns } from './columns';
export { drawBelow, drawEvenly, drawMixed, listAimed, startStreams } from './draw';
export { drawBigints } from './draw-bigint';
export { drawInTurn } from './draw-in-turn';
export { formatAnswers } from './format';
export { parseIntegers } from './integers';
export { findKeywords, listKeyword } from './keywords';
export { findTokens, skipLines } from './lines';
export { pairCases } from './pair';
export { writeRows } from './rows';
export { spellEach, spellRandomly } from './spell';
export { decimalValue, skipLetters, storeBigint } from './token';
export { checkColumn, gatherWords } from './token-columns';
export { isTree } from './tree';
