import type { Source } from '../../program/index.ts';
import type { Settings } from './settings.ts';

/** Replaces `{{name}}` and `{{name.variant}}`, and leaves alone those that the package does not define. */
export function constantExpander(metadata: Settings): (text: string) => string {
  const constants = metadata.section('constants');
  return (text) =>
    text.replace(/\{\{([a-zA-Z_]\w*)(?:\.(\w+))?\}\}/g, (whole, name: string, variant = 'value') => {
      if (typeof constants.value(name) === 'object')
        return constants.section(name).list(variant)?.[0] ?? whole;
      return (variant === 'value' && constants.list(name)?.[0]) || whole;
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
