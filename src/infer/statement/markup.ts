// Brings HTML, TeX and Markdown to one plain form: a paragraph or an item a line, `#` before a heading,
// `@` before a line that starts a test set, and marks round whatever was set as a formula.

export const [OPEN, CLOSE] = ['\u2039', '\u203a'];

const SYMBOLS: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries({
    '≤': 'le leq leqslant leqq',
    '≥': 'ge geq geqslant',
    '≠': 'ne neq',
    '<': 'lt',
    '>': 'gt',
    '*': 'times cdot middot sdot',
    '-': 'minus ndash mdash',
    '...': 'dots ldots cdots hellip',
    ' ': 'nbsp thinsp ensp emsp quad qquad',
    '&': 'amp',
    '"': 'quot ldquo rdquo',
    "'": 'apos lsquo rsquo',
    '|': 'vert lvert rvert mid',
    ' floor(': 'lfloor',
    ' ceil(': 'lceil',
    ')': 'rfloor rceil',
    ' mod ': 'bmod',
    l: 'ell',
    '\n': 'item par newline',
    '': 'left right displaystyle hline noindent bf it tt rm em limits',
  }).flatMap(([symbol, names]) => names.split(' ').map((name) => [name, symbol])),
);

function symbol(name: string, otherwise: string): string {
  return Object.hasOwn(SYMBOLS, name) ? (SYMBOLS[name] as string) : otherwise;
}

function withoutCommands(tex: string): string {
  let text = tex.replace(/(?<=\d)(?:\\[,;! ]|\{,\}|~)\s?(?=\d{3})/g, '').replace(/\\not ?=/g, '≠');
  // From the inside out, as deep as statements go.
  for (let depth = 0; depth < 3; depth++) {
    text = text
      .replace(
        /\\(?:math|text|emph|operatorname|mbox|boldsymbol)[a-z]*\s?\{((?:[^{}]|\{[^{}]*\}){0,400})\}/g,
        '$1',
      )
      .replace(/\\[dt]?frac\s?\{([^{}]*)\}\s?\{([^{}]*)\}/g, '(($1)/($2))');
  }
  return text
    .replace(
      /\\(?:begin|end|label|includegraphics|illustration)\b(?:\[[^\]\n]{0,80}\]|\{(?:[^{}\n]|\{[^{}\n]*\}){0,200}\})*/g,
      '\n',
    )
    .replace(/\\([a-zA-Z]+)/g, (_, name: string) => symbol(name, ` ${name}`))
    .replace(/\\[,;! ]|~/g, ' ')
    .replace(/\\([#%&_{}])/g, '$1');
}

function withFormulas(text: string): string {
  return text.replace(
    /(\${1,3})([^$]{1,1000})\1|\\\(([^$]{1,1000}?)\\\)/g,
    (_, _dollars, between?: string, within?: string) =>
      OPEN + withoutCommands(between ?? within ?? '').replace(/\s+/g, ' ') + CLOSE,
  );
}

function fromHtml(html: string): string {
  const text = html
    .replace(/\s+/g, ' ')
    .replace(/<h\d\b[^<>]*>/gi, '\n#')
    .replace(/<\/h\d>|<\/?(?:br|p|li|ul|ol|div|tr|pre)\b[^<>]*>/gi, '\n')
    .replace(/<su([bp])>/gi, (_, which: string) => (which.toLowerCase() === 'b' ? '_{' : '^{'))
    .replace(/<\/su[bp]>/gi, '}')
    .replace(/<(\/?)(?:b|i|var|strong)>/gi, (_, slash: string) => (slash ? CLOSE : OPEN))
    .replace(/<\/?[a-z!][^<>]*>/gi, '')
    .replace(/&(?:#(\d{1,5})|([a-z]+));?/g, (whole, code?: string, name = '') =>
      code ? String.fromCodePoint(Number(code)) : symbol(name, whole),
    );
  return withFormulas(text);
}

function fromTex(tex: string): string {
  const text = tex
    .replace(/(?<!\\)%.*/g, '')
    .replace(/\s+/g, (space) => (/\n[^\n]*\n/.test(space) ? '\n' : ' '))
    .replace(/\\(?:sub)*section\*? ?\{([^{}]*)\}|\\begin\{(Input|Output)\}/g, '\n#$1$2\n')
    .replace(/\\\\|\\hline/g, '\n');
  return withoutCommands(withFormulas(text)).replace(/^ *\W?\d{1,2}\W? *&[^&\n]*&/gm, '@');
}

function fromMarkdown(markdown: string): string {
  const text = markdown
    .replaceAll('\r', '')
    .replace(/^(input|output|constraints|limits|examples?|samples?):?[ \t]*$/gim, '#$1')
    .replace(/^\| *\W?\d{1,2}\W? *\|[^|\n]*\|(.*)\|[ \t]*$/gm, '\n@$1\n')
    .replace(/^\|.*\n\|[-:| ]+\|[ \t]*$/gm, '')
    .replace(/^(#.*)$|^[ \t]*(?:[-*+]|\d+\.) /gm, '\n$1\n')
    .replace(/\s+/g, (space) => (/\n[^\n]*\n/.test(space) ? '\n' : ' '))

    .replace(/\*\*|`/g, '');
  return withFormulas(text);
}

/** `extension` is that of the statement's file. Anything unknown is read as Markdown, which plain text is too. */
export function plainStatement(source: string, extension: string): string {
  const read = /html?$/i.test(extension) ? fromHtml : /tex$/i.test(extension) ? fromTex : fromMarkdown;
  return read(source)
    .replace(/^ *\(\d+ (?:points|poäng)\)/gm, '@')
    .replace(/<=|⩽|≦/g, '≤')
    .replace(/>=|⩾|≧/g, '≥')
    .replace(/!=/g, '≠')
    .replace(/[−–]/g, '-')
    .replace(/[×·⋅]/g, '*')
    .replace(/…/g, '...')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/\u203a([_^]\{[^{}]*\})/g, `$1${CLOSE}`);
}
