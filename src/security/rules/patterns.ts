// Patterns may come from a hostile repository, so they are matched without backtracking.
import { remember } from '../../base/collections';
import type { Pattern } from './rule-types';

interface Matcher {
  exact: Set<string>;
  /** Each is the texts around its `*`s. */
  starred: string[][];
}

const matchers = new Map<Pattern, Matcher>();

export function matchesAny(pattern: Pattern, names: readonly string[]): boolean {
  const { exact, starred } = remember(matchers, pattern, () => matcherOf(alternativesOf(pattern)));
  return names.some((name) => exact.has(name) || starred.some((parts) => matchesStarred(parts, name)));
}

function matcherOf(choices: readonly string[]): Matcher {
  return {
    exact: new Set(choices.filter((choice) => !choice.includes('*'))),
    starred: choices.filter((choice) => choice.includes('*')).map((choice) => choice.split('*')),
  };
}

export function matchesStarred(parts: readonly string[], name: string): boolean {
  const first = parts[0] ?? '';
  const last = parts.at(-1) ?? '';
  if (!name.startsWith(first) || !name.endsWith(last)) {
    return false;
  }
  let position = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = name.indexOf(part, position);
    if (found === -1) {
      return false;
    }
    position = found + part.length;
  }
  return position <= name.length - last.length;
}

/** Combines a pattern's plain texts by `either` within a choice, and by `then` in a row. Undefined if a brace is unpaired. */
function foldChoices<Value>(
  pattern: string,
  plain: (text: string) => Value,
  then: (first: Value, second: Value) => Value,
  either: (options: Value[]) => Value,
): Value | undefined {
  const open: { before: Value; options: Value[] }[] = [];
  let current = plain('');
  for (const [token] of pattern.matchAll(/[{},]|[^{},]+/g)) {
    const choice = open.at(-1);
    if (token === '{') {
      open.push({ before: current, options: [] });
      current = plain('');
    } else if (token === ',' && choice) {
      choice.options.push(current);
      current = plain('');
    } else if (token !== '}') {
      current = then(current, plain(token));
    } else if (choice) {
      open.pop();
      current = then(choice.before, either([...choice.options, current]));
    } else {
      return undefined;
    }
  }
  return open.length === 0 ? current : undefined;
}

/** `a.b` and `a.c` for `a.{b,c}`. */
export function choicesOf(pattern: string): string[] {
  const choices = foldChoices(
    pattern,
    (text) => [text],
    (starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)),
    (options) => options.flat(),
  );
  return choices ?? [pattern];
}

/** How many `choicesOf` would give, without making them. Undefined if a brace is unpaired. */
export function countChoices(pattern: string): number | undefined {
  return foldChoices(
    pattern,
    () => 1,
    (first, second) => first * second,
    (options) => options.reduce((sum, count) => sum + count),
  );
}

/** `execute` for `db.cursor().execute`, and `[]` for `session[]`. */
export function lastStep(name: string): string {
  if (name.endsWith('[]') || name.endsWith('()')) {
    return name.slice(-2);
  }
  // A method's own name may end in a question mark.
  return name.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf('?', name.length - 2)) + 1);
}

const alternatives = new Map<Pattern, readonly string[]>();

export function alternativesOf(pattern: Pattern): readonly string[] {
  return typeof pattern === 'string'
    ? remember(alternatives, pattern, () => choicesOf(pattern))
    : pattern.flatMap(alternativesOf);
}

/** `a.b` for `a.b.c`, `a.b()` and `a.b[]`. */
export function holderOf(name: string): string {
  return name.slice(0, name.length - lastStep(name).length).replace(/[.?]$/, '');
}

/** What follows the last dot outside any choice. The choices before it cannot change the last step. */
function tailOf(pattern: string): string {
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of pattern.matchAll(/[{}.]/g)) {
    depth += Number(mark === '{') - Number(mark === '}');
    start = mark === '.' && depth === 0 ? index : start;
  }
  return pattern.slice(start);
}

/** The last steps of all names that can match. */
export function lastStepsOf(pattern: Pattern): string[] {
  return [...new Set([pattern].flat().map(tailOf).flatMap(choicesOf).map(lastStep))];
}

const MAX_REMEMBERED = 50_000;

/** Finds rules by the last step of a name, so that most calls are never compared with any pattern. */
export class PatternIndex<Rule> {
  private readonly byStep = new Map<string, { pattern: Pattern; rule: Rule }[]>();
  private readonly found = new Map<string, Rule[]>();

  add(pattern: Pattern, rule: Rule): void {
    for (const step of lastStepsOf(pattern)) {
      if (step.includes('*')) {
        throw new Error(`The pattern ${String(pattern)} has a * after its last dot.`);
      }
      remember(this.byStep, step, () => []).push({ pattern, rule });
    }
  }

  has(step: string): boolean {
    return this.byStep.has(step);
  }

  find(names: readonly string[]): readonly Rule[] {
    let found: readonly Rule[] = [];
    for (const name of names) {
      const own = this.found.get(name) ?? this.search(name);
      found = own.length === 0 ? found : found.length === 0 ? own : [...new Set([...found, ...own])];
    }
    return found;
  }

  private search(name: string): Rule[] {
    const candidates = this.byStep.get(lastStep(name)) ?? [];
    const rules = [
      ...new Set(candidates.filter(({ pattern }) => matchesAny(pattern, [name])).map(({ rule }) => rule)),
    ];
    if (this.found.size >= MAX_REMEMBERED) {
      this.found.clear();
    }
    this.found.set(name, rules);
    return rules;
  }
}
