import type { Pattern } from './rule-types';

const compiled = new Map<Pattern, RegExp>();

export function matchesAny(pattern: Pattern, names: readonly string[]): boolean {
  let expression = compiled.get(pattern);
  if (!expression) {
    expression = new RegExp(`^(?:${[pattern].flat().map(toSource).join('|')})$`);
    compiled.set(pattern, expression);
  }
  return names.some((name) => expression.test(name));
}

function toSource(pattern: string): string {
  const special: Record<string, string> = { '*': '.*', '{': '(?:', ',': '|', '}': ')' };
  return pattern.replace(/[^\w]/g, (character) => special[character] ?? `\\${character}`);
}

/** `execute` for `db.cursor().execute`, and `[]` for `session[]`. */
export function lastStep(name: string): string {
  if (name.endsWith('[]') || name.endsWith('()')) {
    return name.slice(-2);
  }
  return name.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf('?')) + 1);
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

function choicesOf(pattern: string): string[] {
  const choice = /\{([^{}]*)\}/.exec(pattern);
  if (!choice) {
    return [pattern];
  }
  const [before, after] = [pattern.slice(0, choice.index), pattern.slice(choice.index + choice[0].length)];
  return (choice[1] ?? '').split(',').flatMap((option) => choicesOf(before + option + after));
}

/** Finds rules by the last step of a name, so that most calls are never compared with any pattern. */
export class PatternIndex<Rule> {
  private readonly byStep = new Map<string, { pattern: Pattern; rule: Rule }[]>();

  add(pattern: Pattern, rule: Rule): void {
    for (const step of new Set([pattern].flat().map(tailOf).flatMap(choicesOf).map(lastStep))) {
      if (step.includes('*')) {
        throw new Error(`The pattern ${String(pattern)} has a * after its last dot.`);
      }
      this.byStep.set(step, [...(this.byStep.get(step) ?? []), { pattern, rule }]);
    }
  }

  has(step: string): boolean {
    return this.byStep.has(step);
  }

  find(names: readonly string[]): Rule[] {
    const found = new Set<Rule>();
    for (const name of names) {
      for (const { pattern, rule } of this.byStep.get(lastStep(name)) ?? []) {
        if (matchesAny(pattern, [name])) {
          found.add(rule);
        }
      }
    }
    return [...found];
  }
}
