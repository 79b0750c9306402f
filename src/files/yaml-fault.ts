import type { YAMLError } from 'yaml';

/** The library's complaint on one line, without its own account of the place. */
export function yamlFault({ code, message }: YAMLError): string {
  // That code is how it reports running out of stack.
  const cause = code === 'RESOURCE_EXHAUSTION' ? 'it is nested too deeply' : message;
  return `not valid YAML: ${cause.replace(/ at line \d+.*|\n.*/s, '')}`;
}
