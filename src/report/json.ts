/** Raised only by a change that could break a program that reads these documents. */
export const JSON_FORMAT = 1;

export function jsonReport(
  command: string,
  ok: boolean,
  body: { readonly results: readonly object[] },
): string {
  return jsonText({ format: JSON_FORMAT, command, ok, ...body });
}

export function jsonText(value: object): string {
  const text = JSON.stringify(value, undefined, 2);
  // JSON allows these as they are, but a terminal would act on them.
  return `${text.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}
