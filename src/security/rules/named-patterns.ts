import { countChoices } from './patterns';

/** The keys and positions that lead to a value in a file. */
export type FieldPath = readonly PropertyKey[];
type Complain = (field: FieldPath, message: string) => void;

const REFERENCE = /<([A-Z][A-Za-z\d]*)>/g;
const ONLY_REFERENCE = /^<([A-Z][A-Za-z\d]*)>$/;
/** Fields whose texts are no patterns. */
const VERBATIM = new Set<PropertyKey>(['library', 'versions', 'kinds', 'weaknesses', 'examples', 'is']);
/** A few lines of names or choices can stand for billions of characters. */
const MAX_CHARACTERS = 30_000_000;
const MAX_PATTERN_LENGTH = 10_000;
const MAX_VALUES = 50_000;
const MAX_DEPTH = 20;

class PatternFault extends Error {}

/** The `names` of several files. A name that more than one of them defines stands for any of its values. */
export class NamedPatterns {
  private readonly definitions = new Map<string, (string | string[])[]>();
  private readonly resolved = new Map<string, string | string[]>();
  private characters = 0;
  private values = 0;

  define(name: string, value: string | string[]): void {
    this.definitions.set(name, [...(this.definitions.get(name) ?? []), value]);
  }

  /** A copy of a file's data with every `<Name>` filled in. What cannot be is left out. */
  fill(value: unknown, complain: Complain, field: FieldPath = []): unknown {
    // Aliases multiply, and can put a list inside itself.
    this.values += 1;
    if (field.length > MAX_DEPTH || this.values > MAX_VALUES) {
      complain(field.slice(0, 1), 'is nested too deeply, or too large');
      return undefined;
    }
    if (Array.isArray(value)) {
      return value.flatMap((item: unknown, index) => {
        const filled = this.fill(item, complain, [...field, index]);
        return typeof item === 'string' ? filled : [filled];
      });
    }
    if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value).map(([key, item]: [string, unknown]) => [
        key,
        VERBATIM.has(key) ? item : this.fill(item, complain, [...field, key]),
      ]);
      return Object.fromEntries(entries);
    }
    try {
      return typeof value === 'string' ? this.expand(value, []) : value;
    } catch (error) {
      if (!(error instanceof PatternFault)) {
        throw error;
      }
      complain(field, error.message);
      return undefined;
    }
  }

  private expand(text: string, within: readonly string[]): string | string[] {
    const only = ONLY_REFERENCE.exec(text)?.[1];
    const expanded = only
      ? this.valueOf(only, within)
      : isRegExp(text)
        ? text
        : text.replace(REFERENCE, (_, name: string) => this.choiceOf(name, within));
    for (const pattern of [expanded].flat()) {
      const count = isRegExp(pattern) ? 1 : countChoices(pattern);
      if (count === undefined) {
        throw new PatternFault('has a { or } without its partner');
      }
      this.spend(count * pattern.length, pattern.length);
    }
    return expanded;
  }

  private choiceOf(name: string, within: readonly string[]): string {
    const value = this.valueOf(name, within);
    const choice = Array.isArray(value) ? `{${value.join()}}` : value;
    this.spend(choice.length, choice.length);
    return choice;
  }

  private spend(characters: number, length: number): void {
    if (length > MAX_PATTERN_LENGTH || this.characters + characters > MAX_CHARACTERS) {
      throw new PatternFault('stands for too many names');
    }
    this.characters += characters;
  }

  private valueOf(name: string, within: readonly string[]): string | string[] {
    const known = this.resolved.get(name);
    if (known !== undefined) {
      return known;
    }
    const [first, ...others] = this.definitions.get(name) ?? [];
    if (first === undefined) {
      throw new PatternFault(`<${name}> is not among the names`);
    }
    if (within.includes(name) || within.length > MAX_DEPTH) {
      throw new PatternFault(`<${name}> is defined by itself, or through too many other names`);
    }
    const expand = (text: string): string | string[] => this.expand(text, [...within, name]);
    const value =
      typeof first === 'string' && others.length === 0
        ? expand(first)
        : [...new Set([first, ...others].flat().flatMap(expand))];
    this.resolved.set(name, value);
    return value;
  }
}

function isRegExp(text: string): boolean {
  return text.startsWith('/');
}
