// From tests and a statement to a shape. markup/ and statement/ read the statement, layout/ finds which value
// stands where, and rules/ finds the bounds and rules. The result is plain data (inferred-shape.ts), which
// becomes a problem (to-problem.ts) or the source of one (to-source.ts). docs/inference.md describes the
// method.
import { printableLine } from '../base/printable.ts';
import type { GivenBounds } from '../shape/given-bounds.ts';
import { type Budget, NotInferred, withBudget } from './budget.ts';
import { CallWriter } from './calls.ts';
import { type Call, INFERENCE_VERSION, type InferredShape } from './inferred-shape.ts';
import { type Column, columnsOf, isNumeric } from './layout/columns.ts';
import { layoutText } from './layout/describe.ts';
import { findLayout, type TestFile } from './layout/find-layout.ts';
import type { StatementSource } from './markup/read-markup.ts';
import { type Claim, claimsOf } from './rules/claims.ts';
import { type Corrections, correctionsOf } from './rules/corrections.ts';
import { Evidence } from './rules/evidence.ts';
import { Findings } from './rules/findings.ts';
import { findSetRules, type SetRules } from './rules/set-rules.ts';
import { Structures } from './rules/structures.ts';
import type { Trust } from './rules/trust.ts';
import { settleWords } from './rules/words.ts';
import { matchVariables, nameColumns } from './statement/names.ts';
import { readStatement, type Statement } from './statement/read-statement.ts';

/** Tests that are fewer and smaller than this are taken for a statement's samples. */
const SAMPLES = { cases: 12, bytes: 2000 };
/** Where the statement is known to have samples, they may be this large. */
const STATED_SAMPLES = { files: 10, bytes: 10_000 };

export interface Material {
  /** Each file with the places in `sets` of the sets that it belongs to. A sample belongs to none. */
  readonly files: readonly (TestFile & { readonly sets: readonly number[] })[];
  readonly sets: readonly string[];
  readonly statement?: StatementSource;
  /** However few the files are, the bounds go no further than they do. */
  readonly isExact?: boolean;
  /** The user's own bounds, which take the place of those that are read or guessed. */
  readonly bounds?: GivenBounds;
  /** So many of the likeliest layouts are known to be wrong. */
  readonly skippedLayouts?: number;
}

/** All that the rules are found from. */
interface Sources {
  readonly material: Material;
  readonly statement: Statement | undefined;
  readonly claims: readonly Claim[];
  readonly corrections: Corrections;
  readonly marker: string | undefined;
  readonly all: Evidence;
  readonly evidenceOf: (set: number) => Evidence;
}

/** Which of the statement's test sets one of the package's is. */
function statedSet({ setCount }: Statement, sets: readonly string[], set: number): number {
  if (setCount === sets.length) return set;
  // One set of tests under a statement with several is held to the last.
  if (sets.length === 1) return setCount - 1;
  return Number(/(\d+)\D*$/.exec(sets[set] as string)?.[1] ?? set + 1) - 1;
}

function findRules(sources: Sources, trust: Trust): { structures: Structures; sets: SetRules[] } {
  const { material, statement, claims, corrections, all } = sources;
  const common = claims.filter(({ set }) => set === undefined);
  const structures = new Structures(new Findings(all, common, trust), statement?.hasDirectedEdges ?? false);
  const sets = material.sets.map((_, set) => {
    const place = statement && statedSet(statement, material.sets, set);
    const isLast = set === material.sets.length - 1;
    const secret = sources.evidenceOf(set);
    // With no test of its own, a set would seem to obey every sentence, however it was read.
    const own = trust.onlySamples && secret.rows(all.layout.files).length === 0 ? all : secret;
    const given = {
      claims: claims.filter((claim) => claim.set === undefined || claim.set === place),
      isUndescribed: !isLast && !claims.some((claim) => claim.set !== undefined && claim.set === place),
      structures,
      corrections,
      marker: sources.marker,
      own,
      all,
      trust,
    };
    // The last set is usually the widest, and then every test shows what it allows.
    const widest = isLast ? findSetRules({ ...given, own: all, evidence: all }) : undefined;
    if (widest && ![...widest.outcomes.values()].includes('broken')) return widest;
    return findSetRules({ ...given, evidence: own.rows(all.layout.files).length > 0 ? own : all });
  });
  return { structures, sets };
}

/** Each text once, with the sets that it is for unless that is all of them. */
function merged(sets: readonly string[], texts: readonly (readonly string[])[]): string[] {
  return [...new Set(texts.flat())].filter(Boolean).map((text) => {
    const holders = sets.filter((_, set) => texts[set]?.includes(text));
    return printableLine(holders.length === sets.length ? text : `${holders.join(', ')}: ${text}`);
  });
}

function unreadIn({ outcomes }: SetRules): Claim[] {
  return [...outcomes].flatMap(([claim, outcome]) => {
    const text =
      outcome === 'broken' ? `${claim.text} [the tests do not obey this as it was read]` : claim.text;
    return outcome === 'applied' ? [] : { ...claim, text };
  });
}

/** Such a word is mostly an address, a time or a formula, which the story defines. */
function hasUnknownForm(column: Column, evidence: Evidence): boolean {
  const { kind, isListed, pattern, example, length } = column;
  if (kind !== 'word' || isListed || pattern || example || length !== undefined) return false;
  return evidence.texts(column).every((text) => /\w\W+\w/.test(text));
}

/** What the reader of a counterexample should know, though no sentence of the statement says it. */
function doubtsOf(
  columns: readonly Column[],
  structures: Structures,
  statement: Statement | undefined,
  samples: Evidence | undefined,
): string[] {
  return [
    ...(statement?.isForeign ? ['The statement is not in English, so only its formulas were read.'] : []),
    ...columns.flatMap(({ kind, name }) =>
      kind === 'text' ? `${name} is drawn as free text; any form that it must have is unknown.` : [],
    ),
    ...columns.flatMap(({ name, example, pattern }) =>
      example && !pattern
        ? printableLine(`${name} is drawn as any word, though all have the form of ${example.slice(0, 40)}.`)
        : [],
    ),
    ...columns.flatMap((column) =>
      statement && samples && hasUnknownForm(column, samples)
        ? `${column.name} has signs among its letters or digits; any form that it must have is unknown.`
        : [],
    ),
    ...[...structures.graphs.values()].flatMap(({ isRooted, ends }) =>
      isRooted ? `Each edge leads from ${ends[0].name} to ${ends[1].name}, away from a root.` : [],
    ),
  ];
}

/**
 * The fields of which the sentences that were not understood may speak. One that names no list may mean any.
 */
function doubtedBy(unread: readonly Claim[], columns: readonly Column[]): Set<Column> {
  const namesList = (claim: Claim): boolean =>
    claim.columns.some(({ table, kind }) => table.depth > 1 || kind !== 'int');
  return new Set(unread.flatMap((claim) => (namesList(claim) ? claim.columns : columns)));
}

function infer(material: Material, budget: Budget): InferredShape {
  const statement = material.statement && readStatement(material.statement);
  const files = material.files.toSorted((left, right) => left.input.length - right.input.length);
  const layout = findLayout(
    files,
    budget,
    material.skippedLayouts,
    statement && {
      ...statement,
      agreement: (sample) => matchVariables(statement, new Evidence(sample, files.keys())).quality,
    },
  );
  const evidenceIn = (isIn: (sets: readonly number[]) => boolean): Evidence =>
    new Evidence(
      layout,
      files.flatMap(({ sets }, file) => (isIn(sets) ? file : [])),
    );
  const { length: bytes } = layout.tokens.bytes;
  const onlySamples =
    !material.isExact &&
    ((layout.cases.table.size < SAMPLES.cases && bytes < SAMPLES.bytes) ||
      (files.length <= STATED_SAMPLES.files &&
        bytes < (statement ? STATED_SAMPLES : SAMPLES).bytes &&
        !layout.format.labels));
  if (onlySamples && layout.tokens.bytes.some((byte) => byte > 126))
    throw new NotInferred('a sample has a character that is not ASCII, and no kind of field holds those');
  // Samples often break the bounds.
  const hasSecret = files.some(({ sets }) => sets.length > 0);
  const matches = statement
    ? matchVariables(
        statement,
        evidenceIn((sets) => sets.length > 0 || !hasSecret),
        layout.matches,
      ).matches
    : new Map<string, Column[]>();
  const namer = nameColumns(layout, matches);
  const claims = statement ? claimsOf(statement, matches, layout) : [];
  settleWords(
    evidenceIn(() => true),
    claims,
    onlySamples,
    statement,
  );
  const columns = columnsOf([...layout.head, layout.cases]);
  const sources: Sources = {
    material,
    statement,
    claims,
    corrections: correctionsOf(material.bounds ?? {}, columns, matches),
    marker: layout.format.end,
    all: evidenceIn(() => true),
    evidenceOf: (set) => evidenceIn((sets) => sets.includes(set)),
  };

  const shapeWith = (trust: Trust) => {
    const { structures, sets } = findRules(sources, trust);
    const writer = new CallWriter(layout, structures, sets, namer());
    return { structures, sets, writer, calls: sets.map((set) => writer.callsOf(set)) };
  };
  const { structures, sets, writer, calls } = shapeWith({ onlySamples });
  const unread = sets.map(unreadIn);
  // A layout that is right mostly has a place for each stated bound, and leaves no field without one.
  const isLayoutInDoubt =
    onlySamples &&
    !!statement?.outlines.length &&
    (!layout.matches || layout.isRepaired) &&
    columns.some(isNumeric) &&
    sets.some(({ bounds }) => columns.some((column) => bounds.isGuessed(column)));
  const doubts = [
    ...(isLayoutInDoubt ? ['The statement describes the layout in words that could not be read.'] : []),
    ...doubtsOf(columns, structures, statement, onlySamples ? sources.all : undefined),
  ];
  const doubted = statement && doubts.length > 0 ? new Set(columns) : doubtedBy(unread.flat(), columns);
  const careful = onlySamples && doubted.size > 0 ? shapeWith({ onlySamples, doubted }).calls : calls;
  // A sentence that was not understood may be the very one that states a guess, so then none is broken.
  const loose = onlySamples && doubted.size === 0 ? shapeWith({ onlySamples, isLoose: true }).calls : calls;
  const ifOther = (other: Call[][], set: number): Call[] | undefined =>
    JSON.stringify(other[set]) === JSON.stringify(calls[set]) ? undefined : other[set];
  const listed = (isWanted: (rule: SetRules['ranges'][number], isRange: boolean) => boolean): string[] =>
    merged(
      material.sets,
      sets.map(({ ranges, findings }) =>
        [...ranges, ...structures.findings.kept, ...findings.kept].flatMap((rule, at) =>
          isWanted(rule, at < ranges.length) ? rule.text : [],
        ),
      ),
    );
  return {
    version: INFERENCE_VERSION,
    format: layout.format,
    layout: layoutText(layout, layout.format.end),
    sets: sets.map(({ cases }, set) => ({
      name: material.sets[set] as string,
      cases,
      calls: calls[set] as Call[],
      careful: ifOther(careful, set),
      loose: ifOther(loose, set),
    })),
    quotedWords: statement?.quotedWords ?? [],
    ranges: listed((_, isRange) => isRange),
    rules: [...listed((_, isRange) => !isRange), ...(statement?.readings ?? [])],
    guesses: listed(({ isGuess }) => isGuess && !material.isExact),
    unread: [
      ...doubts,
      ...writer.undeclared,
      ...merged(
        material.sets,
        unread.map((each) => each.map(({ text }) => text)),
      ),
    ],
  };
}

/** Throws NotInferred, with the reason. */
export function inferShape(material: Material, limitMs?: number): InferredShape {
  return withBudget((budget) => infer(material, budget), limitMs);
}
