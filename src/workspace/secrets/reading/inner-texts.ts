import { withUnixLineEnds } from '../../text';
import { contextOf, type FileContext } from '../file-context';
import { decodeBase64 } from '../values';
import { keywords } from './keywords';
import { endOf, lineEnd } from './literals';
import type { Source } from './source';

/** A text that is written inside another one, such as a string with escapes or the files of a diff. */
export class InnerText {
  text = '';
  /** For each piece, where it starts here, and where it starts and ends in the outer text. */
  private readonly pieces: { at: number; start: number; end: number; isCopy: boolean }[] = [];

  constructor(readonly context: FileContext) {}

  /** Adds `text`, which stands for the outer text from `start` to `end`. */
  add(text: string, start: number, end = start + text.length): void {
    if (text !== '') {
      this.pieces.push({ at: this.text.length, start, end, isCopy: text.length === end - start });
      this.text += text;
    }
  }

  /** Adds `text`, of which no part has a place of its own in the outer text. */
  addWhole(text: string, start: number, end: number): void {
    this.pieces.push({ at: this.text.length, start, end, isCopy: false });
    this.text += text;
  }

  outerRange(start: number, end: number): { start: number; end: number } {
    return { start: this.placeOf(start).start, end: this.placeOf(end - 1).end };
  }

  private placeOf(position: number): { start: number; end: number } {
    let low = 0;
    let high = this.pieces.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if ((this.pieces[middle]?.at ?? 0) <= position) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    const { at = 0, start = 0, end = 0, isCopy } = this.pieces[low] ?? {};
    return isCopy ? { start: start + position - at, end: start + position - at + 1 } : { start, end };
  }
}

export function innerTextsOf(source: Source): InnerText[] {
  const { name, syntax } = source.context;
  return [
    escapedLines(source),
    base64Texts(source),
    ...(name.endsWith('.ipynb') ? notebookCells(source) : []),
    ...(syntax === 'prose' ? [...diffedFiles(source), ...fencedBlocks(source), withoutMargins(source)] : []),
  ].filter(({ text }) => text !== '');
}

const PROSE = contextOf();

/** What is inside keeps the nature of its file, such as being a template, and has a syntax of its own. */
function within({ context }: Source, path?: string): InnerText {
  const { isTemplate, isTranslation, isBuild } = context;
  const own = path === undefined ? PROSE : contextOf(path);
  return new InnerText({
    ...own,
    isTemplate: isTemplate || own.isTemplate,
    isTranslation: isTranslation || own.isTranslation,
    isBuild: isBuild || own.isBuild,
  });
}

const ESCAPE = String.raw`\\u[\da-fA-F]{4}|\\.|&(?:quot|lt|gt|amp|apos|#\d{2});|%[2-7][\dA-F]|\x1b\[[\d;]{0,20}m`;
const ESCAPE_OR_QUOTE = new RegExp(`${ESCAPE}|"`, 'g');
const BACKSLASH_ESCAPE = /\\u[\da-fA-F]{4}|\\./g;
const HAS_ESCAPE = /\\["n]|\\u002[27]|&quot;|&lt;|&#3[49];|%3[AD]|\p{Cc}\[\d/u;
const SECRET_WORDS = keywords(
  'passw|_pass|pwd|secret|token|apikey|_key|-key|credential|login|authorization|%40',
);
const MEANINGS: Record<string, string> = {
  '\\n': '\n',
  '\\r': '',
  '\\t': '\t',
  '&quot;': '"',
  '&apos;': "'",
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
  // The quotes around a string are no part of what it holds.
  '"': '\n',
};

function meaningOf(sequence: string): string {
  const code = /^(?:\\u(?=.{4})|%)(.+)|^&#(\d+)/.exec(sequence);
  if (code) {
    return String.fromCharCode(code[1] ? Number.parseInt(code[1], 16) : Number(code[2]));
  }
  return MEANINGS[sequence] ?? (sequence.startsWith('\\') ? sequence.slice(1) : '');
}

function addDecoded(inner: InnerText, text: string, offset: number, escapes: RegExp): void {
  let position = 0;
  for (const { 0: sequence, index } of text.matchAll(escapes)) {
    inner.add(text.slice(position, index), offset + position);
    position = index + sequence.length;
    inner.add(meaningOf(sequence), offset + index, offset + position);
  }
  inner.add(text.slice(position), offset + position);
}

/** Lines with backslash escapes, entities, percent signs or terminal colours, as they read without them. */
function escapedLines(source: Source): InnerText {
  const inner = within(source);
  for (const { start, value: line } of source.linesMentioning(SECRET_WORDS)) {
    const end = start + line.length;
    const match = HAS_ESCAPE.exec(line);
    if (match && !(source.context.name.endsWith('.ipynb') && isCellLine(line))) {
      addDecoded(inner, line, start, match[0].startsWith('\x1b') ? new RegExp(ESCAPE, 'g') : ESCAPE_OR_QUOTE);
      inner.add('\n\n', end, end);
    }
  }
  return inner;
}

function isCellLine(line: string): boolean {
  return /^\s*"[^"\\]*(?:\\.[^"\\]*){0,1000}",?$/.test(line);
}

const CELL = /"(source|text|text\/plain)":\s{0,80}\[?/g;
const CELL_LINE = /\s{0,200}"([^"\\\n]*(?:\\.[^"\\\n]*){0,5000})"(?!:),?/dy;

/** A notebook keeps each line of a cell, and of its output, in a string of its own. */
function notebookCells(source: Source): InnerText[] {
  const { text } = source;
  const code = within(source, 'cell.py');
  const output = within(source);
  for (const cell of text.matchAll(CELL)) {
    const inner = cell[1] === 'source' ? code : output;
    let end = cell.index + cell[0].length;
    CELL_LINE.lastIndex = end;
    for (let line = CELL_LINE.exec(text); line; line = CELL_LINE.exec(text)) {
      addDecoded(inner, line[1] ?? '', line.indices?.[1]?.[0] ?? 0, BACKSLASH_ESCAPE);
      end = CELL_LINE.lastIndex;
    }
    inner.add('\n\n', end, end);
  }
  return [code, output];
}

/** Adds the lines from `start` to `end`, each without what `margin` matches at its start. */
function addLines(inner: InnerText, text: string, start: number, end: number, margin: RegExp): InnerText {
  for (let line = start; line < end; line = lineEnd(text, line) + 1) {
    const whole = text.slice(line, Math.min(end, lineEnd(text, line) + 1));
    const width = margin.exec(whole)?.[0].length ?? 0;
    inner.add(whole.slice(width), line + width);
  }
  return inner;
}

const IS_DIFF = /^(?:@@ -\d|\+[^\s+]|\+ {2}|-[\w"']+ ?[:=])/m;
const DIFF_HEADER = /^--- "?([^\t\n"]{1,400})[^\n]*\n\+\+\+ "?([^\t\n"]{1,400})[^\n]*\n/gm;
const DIFF_MARGIN = /^(?:(?:@@|diff |index |\\ No |(?:new|deleted) file mode)[^\n]*|[ +-])/;

/** Each file of a diff, old and new lines alike, read as its path says. */
function diffedFiles(source: Source): InnerText[] {
  const { text } = source;
  if (!IS_DIFF.test(text)) {
    return [];
  }
  const headers = [...text.matchAll(DIFF_HEADER)];
  if (headers.length === 0) {
    return [addLines(within(source), text, 0, text.length, DIFF_MARGIN)];
  }
  return headers.map(({ 0: header, 1: old, 2: current, index }, number) => {
    const inner = within(source, current === '/dev/null' ? old : current);
    return addLines(
      inner,
      text,
      index + header.length,
      headers[number + 1]?.index ?? text.length,
      DIFF_MARGIN,
    );
  });
}

const FENCE = /^[ \t]{0,20}(?:```|~~~)(\w{0,20})[^\n]*/gm;
const SETTINGS_LANGUAGE = /^(?:ya?ml|ini|toml|properties|(?:dot)?env|conf|sh|bash|zsh|shell|dockerfile|csv)$/;

/** Blocks of settings in Markdown, where a bare word is a value. Those of one language are read together. */
function fencedBlocks(source: Source): InnerText[] {
  const { text } = source;
  const byLanguage = new Map<string, InnerText>();
  const fences = [...text.matchAll(FENCE)];
  for (const [number, { 0: fence, 1: label = '', index }] of fences.entries()) {
    const language = label.toLowerCase();
    if (SETTINGS_LANGUAGE.test(language)) {
      const inner = byLanguage.get(language) ?? within(source, `block.${language}`);
      const end = fences[number + 1]?.index ?? text.length;
      inner.add(text.slice(index + fence.length, end), index + fence.length);
      inner.add('\n---\n', end, end);
      byLanguage.set(language, inner);
    }
  }
  return [...byLanguage.values()];
}

/** A line number, a quotation mark, a container's name, grep's `path:line:`, or a log's time. */
const MARGIN =
  /^(?: {0,8}\d{1,7}(?: ?\||:(?!\d)|\t)|> ?|[\w.-]{1,60} {1,30}\| |[\w./-]{1,200}\.\w{1,12}[:-]\d{1,7}[:-]|\d{4}-\d\d-\d\dT[\d:.]{8,20}Z )/;
const HAS_MARGIN = new RegExp(MARGIN.source, 'm');

function withoutMargins(source: Source): InnerText {
  const { text } = source;
  const inner = within(source);
  const isWorthIt = source.mentions(SECRET_WORDS) && HAS_MARGIN.test(text);
  return isWorthIt ? addLines(inner, text, 0, text.length, MARGIN) : inner;
}

/** Long enough for `password=x`. */
const BASE64_START = /(?<![\w+/])[I-Za-fCD][A-Za-z\d+/]{19}/g;
/** With the lines that follow a full one. */
const BASE64 = /[A-Za-z\d+/]+(?:(?<=[A-Za-z\d+/]{60})\n[ \t]{0,80}[A-Za-z\d+/]+(?=[=\n"']|$)){0,5000}={0,2}/y;

/** The texts that a source holds in base64. Any place in one of them stands for its whole encoded run. */
function base64Texts(source: Source): InnerText {
  const inner = within(source);
  let end = 0;
  for (const run of source.longRuns) {
    BASE64_START.lastIndex = 0;
    for (let head = BASE64_START.exec(run.value); head; head = BASE64_START.exec(run.value)) {
      const start = run.start + head.index;
      // The start alone rules out long names and binary data.
      if (
        start >= end &&
        !/^[A-Z]?[a-z]{3,}[A-Z][a-z]{3}/.test(head[0]) &&
        /^[ -~\t\r\n]+$/.test(atob(head[0]))
      ) {
        end = endOf(BASE64, source.text, start) ?? start;
        const decoded = decodeBase64(source.text.slice(start, end));
        if (decoded) {
          inner.addWhole(`${withUnixLineEnds(decoded)}\n---\n`, start, end);
        }
      }
    }
  }
  return inner;
}
