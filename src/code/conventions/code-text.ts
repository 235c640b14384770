import { LineMap } from '../../base/line-map';
import { blank } from '../../base/text';
import { withUnixLineEnds } from '../../workspace/text';
import type { Spans } from '../index/file-facts';

/** A stretch of code, with its offset in the file. */
export interface Fragment {
  text: string;
  start: number;
}

const LITERAL = /^[rfu]?(["'`])((?:(?!\1).)*)\1$/;
const DOTTED_NAME = /^[\w$]+(\.[\w$]+)*$/;
const MAX_CONSTANT_DEPTH = 3;
const MAX_VALUE_LENGTH = 300;

/** The index stores no arguments, since they can hold secrets. This reads them from a masked file. */
export class CodeText {
  /** Without comments and docstrings. Every offset is that of the file with `\n` line endings. */
  readonly text: string;
  /** Also without the content of strings. */
  readonly bare: string;
  private readonly lines: LineMap;
  private closers: Map<number, number> | undefined;
  private constants: Map<string, Fragment> | undefined;

  constructor(fileText: string, { comments, strings }: Spans) {
    const source = withUnixLineEnds(fileText);
    this.text = replaceSpans(source, comments, blank);
    this.bare = replaceSpans(this.text, strings, ({ length }) =>
      length < 2 ? ' ' : `"${' '.repeat(length - 2)}"`,
    );
    this.lines = new LineMap(source);
  }

  lineAt(offset: number): number {
    return this.lines.lineAt(offset);
  }

  /** Just after the bracket that closes the one at `open`. */
  private endOfBracket(open: number): number {
    this.closers ??= pairBrackets(this.bare);
    return (this.closers.get(open) ?? open) + 1;
  }

  /** The items of a list or the entries of an object. Anything else is a list of itself. */
  itemsOf(fragment: Fragment | undefined): Fragment[] {
    if (!fragment) {
      return [];
    }
    const { text, start } = fragment;
    return /^[[{(]/.test(text) ? this.split(start + 1, this.endOfBracket(start) - 1, ',') : [fragment];
  }

  /** What literals and this file's constants add up to. Any other name is shown as `${name}`. */
  stringOf(fragment: Fragment | undefined, depth = 0): string | undefined {
    if (!fragment || fragment.text.length > MAX_VALUE_LENGTH) {
      return undefined;
    }
    const parts = this.split(fragment.start, fragment.start + fragment.text.length, '+').map(({ text }) =>
      DOTTED_NAME.test(text)
        ? this.constant(text, depth)
        : LITERAL.exec(text)?.[2]?.replace(/\$\{([\w$]+)\}/g, (_, name: string) =>
            this.constant(name, depth),
          ),
    );
    const value = parts.includes(undefined) ? undefined : parts.join('');
    return value?.slice(0, MAX_VALUE_LENGTH);
  }

  private constant(name: string, depth: number): string {
    this.constants ??= this.findConstants();
    const [, owner, member = ''] = /^(\w+)\.(\w+)$/.exec(name) ?? [];
    const isOwn = owner === 'this' || (owner !== undefined && this.bare.includes(`class ${owner} `));
    const declared = this.constants.get(isOwn ? member : name);
    const value = depth < MAX_CONSTANT_DEPTH ? this.stringOf(declared, depth + 1) : undefined;
    return value ?? `\${${name}}`;
  }

  private findConstants(): Map<string, Fragment> {
    const assignments =
      /(?:^|\b(?:const|readonly|static|String)[ \t]+|^\t)([\w$]+)[ \t]*(?::[ \t]*\w+[ \t]*)?=[ \t]*("[^;\r\n]*)/gm;
    return new Map(
      [...this.bare.matchAll(assignments)].map((match) => {
        const [whole, name = '', value = ''] = match;
        const end = match.index + whole.length;
        return [name, { text: this.text.slice(end - value.length, end), start: end - value.length }];
      }),
    );
  }

  private split(start: number, end: number, separator: string): Fragment[] {
    const parts: Fragment[] = [];
    let from = start;
    for (let at = start; at <= end; at++) {
      const character = this.bare.charAt(at);
      if (at === end || character === separator) {
        const text = this.text.slice(from, at).trimStart();
        parts.push({ text: text.trimEnd(), start: at - text.length });
        from = at + 1;
      } else if ('([{'.includes(character)) {
        at = Math.min(this.endOfBracket(at), end) - 1;
      }
    }
    return parts.filter(({ text }) => text !== '');
  }
}

function pairBrackets(bare: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of bare.matchAll(/[()[\]{}]/g)) {
    if ('([{'.includes(bracket)) {
      open.push(index);
    } else {
      closers.set(open.pop() ?? -1, index);
    }
  }
  return closers;
}

function replaceSpans(text: string, spans: readonly number[], replace: (span: string) => string): string {
  let result = '';
  for (let index = 0; index < spans.length; index += 2) {
    result += text.slice(result.length, spans[index]) + replace(text.slice(spans[index], spans[index + 1]));
  }
  return result + text.slice(result.length);
}
