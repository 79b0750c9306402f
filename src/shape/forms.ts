import type { Case, Style } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { CaseGenerator, type Recipe } from './generate.ts';

/** A kind of case at the edge of a set's bounds. */
export interface Extreme {
  readonly name: string;
  /** Up to `count` different cases: as many as are cheap to make. */
  draw(count: number): Case[];
}

const MAX_COMBINED_FIELDS = 4;
const DRAW_MS = 150;
const CONTENTS: readonly [Style, string][] = [
  ['even', 'random'],
  ['rising', 'rising'],
  ['falling', 'falling'],
  ['ends', 'at either bound'],
  ['low', 'small'],
  ['min', 'at their minimum'],
];

export function repeated(cases: readonly Case[], length: number): Case[] {
  return Array.from({ length }, (_, index) => cases[index % cases.length] as Case);
}

function recipesFor(set: TestSet): [string, Recipe][] {
  const all = set.shape.fields;
  const single = all.filter(({ isSingle }) => isSingle).map(({ name }) => name);
  const recipes: [string, Recipe][] = [['every field at its maximum', () => 'max']];
  for (const [style, words] of all.length > single.length ? CONTENTS : []) {
    recipes.push([
      `sizes at their maximum, items ${words}`,
      (name) => (single.includes(name) ? 'max' : style),
    ]);
  }
  recipes.push(['every field near its maximum', () => 'high']);
  const combined = single.slice(0, MAX_COMBINED_FIELDS);
  for (let bits = 1; bits < 2 ** combined.length; bits++) {
    const low = combined.filter((_, place) => (bits >> place) & 1);
    recipes.push([
      `${low.join(' and ')} at the minimum, the rest at the maximum`,
      (name) => (low.includes(name) ? 'min' : 'max'),
    ]);
  }
  for (const free of combined)
    recipes.push([`${free} random, the rest at the maximum`, (name) => (name === free ? 'even' : 'max')]);
  return recipes;
}

export function extremesOf(set: TestSet, seed: number): Extreme[] {
  const generator = new CaseGenerator(set, seed);
  const extreme = (name: string, make: (caseNumber: number) => Case): Extreme => ({
    name,
    draw(count) {
      const until = performance.now() + DRAW_MS;
      const cases = [make(1)];
      while (cases.length < count && performance.now() < until) cases.push(make(cases.length + 1));
      return cases;
    },
  });
  const cooked = recipesFor(set).map(([name, recipe]) =>
    extreme(name, (caseNumber) => generator.cook(caseNumber, recipe)),
  );
  return [...cooked, extreme('random and aimed cases', (caseNumber) => generator.generate(caseNumber))];
}
