// A rule about a list of commands, as the source of the functions that `where` takes.
import type { CommandKind, CommandRule } from './inferred-shape.ts';

function isOfKind(command: string, { key }: CommandKind): string {
  return `${command}.kind === ${JSON.stringify(key)}`;
}

/** It goes through the commands, and does `ifMissing` before each that would take what is not held. */
function stockSource(rule: CommandRule, puts: CommandKind, ifMissing: string, end: string): string {
  const { list, command } = rule;
  const own = `${list}[at]`;
  const valueIn = ({ field }: CommandKind): string => (field ? `${own}.${field}` : '0');
  const [put, taken] = [valueIn(puts), valueIn(command)];
  const statements = [
    'const timesHeld = new Map(), everHeld = [];',
    `for (let at = 0; at < ${list}.length; at++) {`,
    `if (${isOfKind(own, command)} && !timesHeld.get(${taken})) { ${ifMissing} }`,
    `if (${isOfKind(own, command)}) timesHeld.set(${taken}, timesHeld.get(${taken}) - 1);`,
    `if (${isOfKind(own, puts)}) {`,
    `timesHeld.set(${put}, (timesHeld.get(${put}) ?? 0) + 1); everHeld.push(${put}); } }`,
  ];
  return `({ ${list} }) => { ${statements.join(' ')}${end} }`;
}

export function commandHoldsSource(rule: CommandRule): string {
  const { list, command, takesFrom, isDistinct, most } = rule;
  if (takesFrom) return stockSource(rule, takesFrom, 'return false;', ' return true;');
  if (most !== undefined)
    return `({ ${list} }) => ${list}.filter((eachCommand) => ${isOfKind('eachCommand', command)}).length <= ${most}`;
  if (isDistinct) {
    const values = `${list}.flatMap((eachCommand) => (${isOfKind('eachCommand', command)} ? eachCommand.${command.field} : []))`;
    return `({ ${list} }) => { const allValues = ${values}; return new Set(allValues).size === allValues.length; }`;
  }
  return `({ ${list} }) => ${list}.some((eachCommand) => ${isOfKind('eachCommand', command)})`;
}

/** Commands of the limited kind are thinned out evenly, each replaced by one of the others in turn. */
function thinningSource({ list, command }: CommandRule, most: number): string {
  const statements = [
    `const otherCommands = ${list}.filter((eachCommand) => !(${isOfKind('eachCommand', command)}));`,
    `const keptEvery = Math.ceil((${list}.length - otherCommands.length) / ${most});`,
    `for (let at = 0, timesMet = 0; at < ${list}.length && otherCommands.length > 0; at++)`,
    `if (${isOfKind(`${list}[at]`, command)} && timesMet++ % keptEvery > 0)`,
    `${list}[at] = { ...otherCommands[at % otherCommands.length] };`,
  ];
  return `({ ${list} }) => { ${statements.join(' ')} }`;
}

/** A command takes the latest value that is still held. If none is, it becomes one that puts a value in. */
export function commandMendSource(rule: CommandRule): string | undefined {
  const { list, command, takesFrom, most } = rule;
  if (most !== undefined) return thinningSource(rule, most);
  if (!takesFrom) return undefined;
  const statements = [
    'while (everHeld.length > 0 && !timesHeld.get(everHeld.at(-1))) everHeld.pop();',
    command.field ? `if (everHeld.length > 0) ${list}[at].${command.field} = everHeld.at(-1); else` : '',
    `{ const putting = ${list}.find((eachCommand) => ${isOfKind('eachCommand', takesFrom)});`,
    `if (!putting) return; ${list}[at] = { ...putting }; }`,
  ];
  return stockSource(rule, takesFrom, statements.join(' '), '');
}
