import type { Source } from '../../program/index.ts';

export type Constants = Readonly<Record<string, string | Readonly<Record<string, string>>>>;

/** Replaces `{{name}}` and `{{name.variant}}`, and leaves alone those that the package does not define. */
export function constantExpander(constants: Constants = {}): (text: string) => string {
  return (text) =>
    text.replace(/\{\{([a-zA-Z_]\w*)(?:\.(\w+))?\}\}/g, (whole, name: string, variant = 'value') => {
      const constant = constants[name];
      const value = typeof constant === 'object' ? constant[variant] : variant === 'value' && constant;
      return typeof value === 'string' ? value : whole;
    });
}

export function expandSource(source: Source, expand: (text: string) => string): Source {
  const files = Object.entries(source.files).map(([name, content]) => {
    const text = Buffer.from(content).toString();
    const expanded = expand(text);
    return [name, expanded === text ? content : expanded];
  });
  return { ...source, files: Object.fromEntries(files) };
}
