// Haml, whose blocks of Ruby end where the indentation does.

import type { ModuleDefinition, Span } from '../../../code/ir/ir';
import type { TemplateSource } from '../../../code/templates';
import { Markup, type Place } from '../../template-engines/markup';
import { ViewCode } from './view-code';

const OPENS_BLOCK =
  /^\s*(?:\w+\s*=\s*)?(?:if|unless|case|while|until|for|begin)\b|\bdo\s*(?:\|[^|]*\|)?\s*(?:#.*)?$/;
const CONTINUES_BLOCK = /^-\s*(?:else|elsif|when|in|rescue|ensure)\b/;
const ELEMENT = /^(?:%([\w:-]+)|(?=[.#][\w-]))(?:[.#][\w:-]+)*/;
const CLOSERS: Partial<Record<string, string>> = { '{': '}', '(': ')', '[': ']' };

export function readHaml(source: TemplateSource): ModuleDefinition {
  return new HamlReader(source).read();
}

class HamlReader {
  private readonly view: ViewCode;
  private readonly text: string;
  /** The indentation of each block of Ruby that is open. */
  private readonly blocks: number[] = [];
  /** Brackets that were found to be never closed. */
  private readonly unclosed = new Set<string>();
  private position = 0;

  constructor(source: TemplateSource) {
    this.view = new ViewCode(source);
    this.text = source.text;
  }

  read(): ModuleDefinition {
    const { text } = this;
    while (this.position < text.length) {
      const line = text.slice(this.position, this.endOfLine(this.position));
      const indent = line.search(/\S/);
      if (indent !== -1) {
        this.position += indent;
        this.closeBlocks(indent + Number(CONTINUES_BLOCK.test(line.trim())));
        this.readLine(line.trim(), indent);
      }
      this.position = this.endOfLine(this.position) + 1;
    }
    this.closeBlocks(0);
    return this.view.finish();
  }

  private closeBlocks(indent: number): void {
    const at = Math.min(this.position, this.text.length);
    while ((this.blocks.at(-1) ?? -1) >= indent) {
      this.blocks.pop();
      this.view.code.add({ start: at, end: at }, '\nend\n');
    }
  }

  private readLine(line: string, indent: number): void {
    const { position: start } = this;
    if (/^(?:-#|:\w+$)/.test(line)) {
      this.readNested(line, indent);
      return;
    }
    const [head = '', element = 'div'] = ELEMENT.exec(line) ?? [];
    this.position += head.length;
    while (head !== '' && this.readAttributes(element)) {
      // Each call reads one pair of brackets.
    }
    const rest = this.text.slice(this.position, this.endOfLine(this.position));
    const [mark = '', escaping, sign] =
      (head === '' ? /^(?:([!&]?)(==?|~)|[!&](?= )|-)/ : /^[<>]*(?:([!&]?)(==?|~)|[!&](?= ))?/).exec(rest) ??
      [];
    const isRaw = escaping === '!' || mark.endsWith('!');
    const place = isRaw ? 'raw' : element === 'script' ? 'script' : 'text';
    if (mark !== '-' && (sign === undefined || sign === '==')) {
      const end = this.endOfLine(this.position);
      this.readText({ start: this.position, end }, element === 'script' ? '<script>' : '', isRaw);
      return;
    }
    const code = this.takeCode(this.position + mark.length);
    const tag = { start, end: code.end };
    if (mark === '-') {
      this.view.code.add(tag, '', code, '\n');
    } else {
      this.view.output(tag, code, place);
    }
    const written = this.text.slice(code.start, code.end);
    if (OPENS_BLOCK.test(written) && !/\bend\s*$/.test(written)) {
      this.blocks.push(indent);
    }
  }

  /** A comment or a filter, with all the lines below it. */
  private readNested(line: string, indent: number): void {
    const start = this.endOfLine(this.position);
    const next = new RegExp(`\\n[ \\t]{0,${indent}}\\S`, 'g');
    next.lastIndex = start;
    const body = { start, end: next.exec(this.text)?.index ?? this.text.length };
    if (line === ':ruby') {
      this.view.code.add(body, '', body, '\n');
    } else if (line.startsWith(':')) {
      this.readText(body, line === ':javascript' ? '<script>' : '', false);
    }
    this.position = body.end;
  }

  private readText({ start, end }: Span, before: string, isRaw: boolean): void {
    const markup = new Markup();
    const part = this.text.slice(start, end);
    let from = 0;
    markup.add(before);
    for (const { index } of part.matchAll(/(?<!\\)#\{/g)) {
      const close = index < from ? undefined : this.endOfBracket(start + index + 1);
      if (close !== undefined && close <= end) {
        markup.add(part.slice(from, index));
        const place: Place = isRaw ? 'raw' : markup.place;
        this.view.output(
          { start: start + index, end: close },
          { start: start + index + 2, end: close - 1 },
          place,
        );
        markup.add('x');
        from = close - start;
      }
    }
  }

  /** False if no bracket opens here. */
  private readAttributes(element: string): boolean {
    const { position: start, text, view } = this;
    const end = this.endOfBracket(start);
    if (end === undefined) {
      return false;
    }
    const how = `element_${element.replace(/\W/g, '')}` as const;
    if (text[start] === '{') {
      // They are arguments, of which the last may be pairs.
      view.code.add({ start, end }, `;$__${how} = [`, { start: start + 1, end: end - 1 }, ']\n');
    }
    for (const found of text[start] === '('
      ? text.slice(start, end).matchAll(/(?<=[(\s])([\w-]+)=("[^"]*"|[@\w]+)/g)
      : []) {
      const [whole, attribute, value = ''] = found;
      const tag = { start: start + found.index, end: start + found.index + whole.length };
      view.code.add(
        tag,
        `;$__${how} = ['${attribute}' => `,
        { start: tag.end - value.length, end: tag.end },
        ']\n',
      );
    }
    this.position = end;
    return true;
  }

  /** A line that ends in a comma goes on. */
  private takeCode(start: number): Span {
    let end = this.endOfLine(start);
    while (
      this.text
        .slice(Math.max(start, end - 20), end)
        .trimEnd()
        .endsWith(',') &&
      end < this.text.length
    ) {
      end = this.endOfLine(end + 1);
    }
    this.position = end;
    return { start, end };
  }

  private endOfLine(start: number): number {
    const end = this.text.indexOf('\n', start);
    return end === -1 ? this.text.length : end;
  }

  private endOfBracket(start: number): number | undefined {
    const opener = this.text.charAt(start);
    const closer = CLOSERS[opener];
    let depth = 0;
    for (let at = start; closer && !this.unclosed.has(opener) && at < this.text.length; at++) {
      depth += Number(this.text[at] === opener) - Number(this.text[at] === closer);
      if (depth === 0) {
        return at + 1;
      }
    }
    this.unclosed.add(opener);
    return undefined;
  }
}
