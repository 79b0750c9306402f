// What a statement promises of a list of commands: that one kind occurs, occurs seldom, never has a value
// twice, or takes only what another has put in.
import { commandHoldsSource } from '../command-rule.ts';
import type { CommandKind, CommandRule } from '../inferred-shape.ts';
import { type Column, columnsOf, nodesOf, type Table, type Variants } from '../layout/columns.ts';
import { grammar } from '../statement/phrases.ts';
import type { Claim } from './claims.ts';
import type { Findings } from './findings.ts';

const COMMAND = '(?:quer(?:y|ies)|operations?|events?|commands?)';
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const KIND = `(?:${COMMAND} (?:(?:of|has) type )?|type[- ])(\\d)\\b|
  \\b(${ORDINALS.join('|')}) (?:kind|type|format)`;
const OCCURS = grammar(
  `^[^,]*(?:at least one|exists an?)
  (?:${COMMAND} (?:of|in) the )?(?:${KIND})(?: ${COMMAND})?(?: is given.*)?\\.?$`,
  '',
);
const LIMITED = new RegExp(
  `\\b(?:at most|no more than) \\S+ ${COMMAND}|\\bnumber of ${COMMAND}.* (?:is at most|exceed) \\S+$`,
);
const NO_TWO_ALIKE = new RegExp(`\\b[Nn]o two ${COMMAND} .*\\bsame\\b`);
const AT_ITS_TIME = new RegExp(
  `\\b(?:[Ww]hen(?:ever)?|before) (?:\\w+ ){1,2}${COMMAND}\\b|\\bat (?:this|that) moment`,
);
const HOLDS_VALUE = /\b(?:contains|has) an? .*\b[b-z]\b|\b[b-z] (?:exists|is present|is contained) in\b/;
const HOLDS_SOMETHING = /\b(?:not (?:be )?|non-?)empty\b/;

type KeyedLine = Variants['lines'][number];

/** The shape has yet to give the list its name. */
export interface FoundCommandRule extends Omit<CommandRule, 'list'> {
  readonly variants: Variants;
  readonly text: string;
}

function lineNamedIn(text: string, { lines }: Variants): KeyedLine | undefined {
  const [, number, ordinal = ''] = grammar(KIND, '').exec(text) ?? [];
  return lines.find(({ key }) => key === (number ?? String(ORDINALS.indexOf(ordinal) + 1)));
}

function onlyInteger({ line }: KeyedLine): Column | undefined {
  const [only, other] = line.parts;
  return only?.kind === 'int' && !other ? only : undefined;
}

function kindOf(line: KeyedLine, withField: boolean): CommandKind {
  return { key: line.key, field: withField ? onlyInteger(line)?.name : undefined };
}

function occurring(line: KeyedLine, variants: Variants): FoundCommandRule {
  return { variants, command: kindOf(line, false), text: `some command is "${line.key}"` };
}

function neverTwice(line: KeyedLine, variants: Variants): FoundCommandRule {
  const text = `no two "${line.key}" have the same value`;
  return { variants, command: kindOf(line, true), isDistinct: true, text };
}

function taking(takes: KeyedLine, puts: KeyedLine, isOfValue: boolean, variants: Variants): FoundCommandRule {
  return {
    variants,
    command: kindOf(takes, isOfValue),
    takesFrom: kindOf(puts, isOfValue),
    text: `"${takes.key}" takes only what an earlier "${puts.key}" has put in`,
  };
}

function ruleIn({ text, numbers }: Claim, variants: Variants): FoundCommandRule | undefined {
  const named = lineNamedIn(text, variants);
  if (named && OCCURS.test(text)) return occurring(named, variants);
  const most = Math.max(...numbers);
  if (named && LIMITED.test(text) && most > variants.lines.length)
    return {
      variants,
      command: kindOf(named, false),
      most,
      text: `at most ${most} commands are "${named.key}"`,
    };
  if (named && onlyInteger(named) && NO_TWO_ALIKE.test(text)) return neverTwice(named, variants);
  // Statements list the command that adds first, and mostly the one that removes next.
  const [puts, takes] = [variants.lines[0], named ?? variants.lines[1]];
  if (!puts || !takes || puts === takes || !AT_ITS_TIME.test(text)) return undefined;
  const isOfValue = HOLDS_VALUE.test(text) && !!onlyInteger(puts) && !!onlyInteger(takes);
  if (!isOfValue && !(HOLDS_SOMETHING.test(text) && takes.line.parts.length === 0)) return undefined;
  return taking(takes, puts, isOfValue, variants);
}

/** The commands of all the samples, by row, as a case of the shape would hold them. */
function commandsOf({ lines }: Variants): object[] {
  const commands: object[] = [];
  for (const { key, line, rows } of lines) {
    const singles = columnsOf([line]).filter((column) => line.parts.includes(column));
    for (const [at, row] of rows.entries())
      commands[row] = {
        ...Object.fromEntries(singles.map(({ name, values }) => [name, values[at]])),
        kind: key,
      };
  }
  return commands;
}

function isObeyed(rule: FoundCommandRule, table: Table, { evidence }: Findings): boolean {
  const holds = new Function(`return ${commandHoldsSource({ ...rule, list: 'commands' })}`)();
  const all = commandsOf(rule.variants);
  return [...evidence.groups(table)].every(([first, end]) => holds({ commands: all.slice(first, end) }));
}

/** Keeps those that the samples obey, for the first list of commands that a case has. */
function keepObeyed(rulesFor: (variants: Variants) => FoundCommandRule[], findings: Findings): boolean {
  const { cases } = findings.evidence.layout;
  const [rows] = nodesOf(cases.blocks).flatMap((node) =>
    node.kind === 'rows' &&
    node.table.parent === cases.table &&
    node.blocks.length === 1 &&
    node.blocks[0]?.kind === 'variants'
      ? { table: node.table, variants: node.blocks[0] }
      : [],
  );
  if (!rows || !findings.trust.onlySamples) return false;
  const obeyed = rulesFor(rows.variants).filter((rule) => isObeyed(rule, rows.table, findings));
  for (const rule of obeyed) {
    if (findings.commandRules.some(({ text }) => text === rule.text)) continue;
    findings.commandRules.push(rule);
    findings.keep(rule.text, [], []);
  }
  return obeyed.length > 0;
}

/** Whether a sentence is such a rule, which the samples obey. */
export function applyToCommands(claim: Claim, findings: Findings): boolean {
  return keepObeyed((variants) => [ruleIn(claim, variants) ?? []].flat(), findings);
}

/** A sentence that was not understood may promise one of these rules in other words. */
export function guessCommandRules(findings: Findings): void {
  keepObeyed((variants) => {
    const [puts, takes] = variants.lines;
    if (!puts || !takes || !columnsOf([variants]).some((column) => findings.trust.doubted?.has(column)))
      return [];
    const isOfValue = !!onlyInteger(puts) && !!onlyInteger(takes);
    return [
      ...variants.lines.map((line) => occurring(line, variants)),
      ...(onlyInteger(puts) ? [neverTwice(puts, variants)] : []),
      ...(isOfValue || takes.line.parts.length === 0 ? [taking(takes, puts, isOfValue, variants)] : []),
    ];
  }, findings);
}
