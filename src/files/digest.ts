/** SHA-256, in hexadecimal. */
export function digest(data: Uint8Array | string): string {
  // Every worker thread loads this file, and one that runs a built-in problem takes no digest.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(data).digest('hex');
}
