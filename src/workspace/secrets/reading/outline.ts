import { lineEnd, matchAt } from './literals';

/** A field, a list item, a pair of brackets, or an element or attribute of markup. */
export interface Entry {
  kind: 'field' | 'item' | 'brackets' | 'element' | 'attribute';
  /** Empty where there is no name. */
  key: string;
  start: number;
  valueAt: number;
  /** Lines that are indented further than this belong to it. */
  column: number;
  isInBrackets: boolean;
  parent: Entry | undefined;
  /** Its place among its parent's children. */
  index: number;
  children: Entry[];
}

/**
 * How a text nests. Parsers would not do: templates, diffs and pasted fragments are no valid YAML, JSON or XML,
 * and they hold secrets all the same.
 */
export class Outline {
  private readonly entries: Entry[] = [];
  private readonly root: Entry = {
    kind: 'field',
    key: '',
    start: -1,
    valueAt: -1,
    column: -2,
    isInBrackets: false,
    parent: undefined,
    index: 0,
    children: [],
  };
  /** The innermost entry that is still open. */
  top = this.root;

  open(kind: Entry['kind'], key: string, start: number, valueAt: number, column = 0): void {
    const parent = this.top;
    const isInBrackets = parent.isInBrackets || parent.kind === 'brackets';
    const index = parent.children.length;
    this.top = { kind, key, start, valueAt, column, isInBrackets, parent, index, children: [] };
    parent.children.push(this.top);
    this.entries.push(this.top);
  }

  close(): void {
    this.top = this.top.parent ?? this.root;
  }

  closeWhile(isOver: (entry: Entry) => boolean): void {
    while (this.top !== this.root && isOver(this.top)) {
      this.close();
    }
  }

  /** The last entry that starts at or before a position. */
  at(position: number): Entry {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.entries[middle]?.start ?? 0) <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return this.entries[low - 1] ?? this.root;
  }
}

/** What an entry holds, with or without brackets around it. */
export function membersOf(entry: Entry): Entry[] {
  return entry.children.flatMap((child) =>
    child.kind === 'brackets' && !child.key ? child.children : child,
  );
}

/** The names of the nearest entries around one, from the inside out. */
export function keysAbove(entry: Entry, reach = 8): string[] {
  const { parent } = entry;
  if (!parent || reach === 0) {
    return [];
  }
  return [...(parent.key ? [parent.key] : []), ...keysAbove(parent, reach - 1)];
}

const INDENT = /[ \t]*/y;
const DASH = /-(?:[ \t]+|$)/my;
const SECTION = /^\[\[?([\w. "-]{1,120})\]\]?\s*$/;
const REMARK = /^(?:#|\/\/|\{\{|\{%|$)/;
const TOKEN =
  /(?:("[^"\\]*(?:\\.[^"\\]*){0,1000}"|(?<![A-Za-z]{2})'[^']*')|([\p{L}\d_.$@/+-]+))([ \t]{0,80}(?:=>|:=|:(?![:/])|=(?!=)))?|\\.|[[\]{}(),]/gu;

/** Reads indentation, list dashes, sections and brackets: YAML, JSON, HCL, TOML, INI, and data in code. */
export function outlineOf(text: string): Outline {
  const outline = new Outline();
  for (let start = 0; start < text.length; start = lineEnd(text, start) + 1) {
    const column = matchAt(INDENT, text, start)?.[0].length ?? 0;
    const line = text.slice(start + column, lineEnd(text, start));
    const section = column === 0 ? SECTION.exec(line) : null;
    if (section || line.startsWith('---')) {
      outline.closeWhile(() => true);
      outline.open('field', section?.[1] ?? '', start, start + line.length, -1);
    } else if (!REMARK.test(line)) {
      readLine(outline, line, start + column, column);
    }
  }
  return outline;
}

function readLine(outline: Outline, line: string, offset: number, column: number): void {
  const dash = matchAt(DASH, line, 0)?.[0] ?? '';
  outline.closeWhile((entry) => {
    // A YAML list may be as far left as its key. Brackets that were never closed end with their indentation.
    const mayBeLevel =
      entry.kind === 'brackets' || (entry.kind === 'field' && (dash !== '' || line[0] === '{'));
    return mayBeLevel ? entry.column > column : entry.column >= column;
  });
  if (dash) {
    outline.open('item', '', offset, offset + dash.length, column);
  }
  let word = '';
  let isTyped = false;
  TOKEN.lastIndex = dash.length;
  for (let match = TOKEN.exec(line); match; match = TOKEN.exec(line)) {
    const [sign, quoted, bare, separator] = match;
    const start = offset + match.index;
    const { top } = outline;
    // The braces of a template nest nothing.
    if (line.startsWith('{{', match.index) && /[\s.-]/.test(line.charAt(match.index + 2))) {
      const closed = line.indexOf('}}', match.index);
      TOKEN.lastIndex = closed < 0 ? line.length : closed + 2;
      continue;
    }
    const isAfterKey = top.kind === 'field' && top.start >= offset;
    if (separator) {
      // In `name: Type = value` the type is no name.
      if (!(isAfterKey && isTyped && separator.endsWith('='))) {
        const isFirst = top.start < offset && !dash;
        const key = bare ?? quoted?.slice(1, -1) ?? '';
        outline.open('field', key, start, start + sign.length, column + (isFirst ? 0 : match.index));
      }
      isTyped = separator.endsWith(':');
    } else if (top.kind === 'brackets' && (quoted || bare)) {
      outline.open('item', '', start, start, column);
      outline.close();
    } else if ('[{('.includes(sign)) {
      outline.open('brackets', sign === '{' && !isAfterKey ? word : '', start, start + 1, column);
    } else if (']}),'.includes(sign) && (top.isInBrackets || top.kind === 'brackets')) {
      outline.closeWhile(({ kind }) => kind !== 'brackets');
      if (sign !== ',') {
        outline.close();
      }
    }
    word = bare ?? '';
  }
}

const TAG =
  /<(\/?)([A-Za-z_][\w.:-]{0,80})((?:\s(?:[^<>"']|"[^"<]{0,4096}"|'[^'<]{0,4096}'){0,2000}?)?)(\/?)>/dg;
const ATTRIBUTE = /(?<=\s)([\w.:@-]{1,80})\s{0,8}=\s{0,8}("[^"]*"|'[^']*')/g;

/** Reads elements and their attributes, which become children alike. */
export function markupOutlineOf(text: string): Outline {
  const outline = new Outline();
  for (const tag of text.matchAll(TAG)) {
    const [whole, closes, name = '', attributes = '', isEmpty] = tag;
    if (closes) {
      outline.close();
      continue;
    }
    outline.open('element', name, tag.index, tag.index + whole.length);
    for (const { 0: pair, 1: key = '', 2: value = '', index } of attributes.matchAll(ATTRIBUTE)) {
      const start = (tag.indices?.[3]?.[0] ?? 0) + index;
      outline.open('attribute', key, start, start + pair.length - value.length);
      outline.close();
    }
    if (isEmpty || /^(?:input|meta|br|hr|img)$/i.test(name)) {
      outline.close();
    }
  }
  return outline;
}
