import { remember } from '../../base/collections';
import type { LineMap } from '../../base/line-map';
import { digest } from '../../platform/hash';

// An id is made of the text alone, and of whole lines, so it holds whichever engine or model finds the flaw.
// It has three parts: the flaw, its file, and, only where one function has the same code twice, its surroundings.
const FLAW_LENGTH = 12;
const FILE_LENGTH = 8;
const SURROUNDINGS_LENGTH = 6;
const ID = new RegExp(
  `^([\\da-f]{${FLAW_LENGTH}})([\\da-f]{${FILE_LENGTH}})([\\da-f]{${SURROUNDINGS_LENGTH}})?$`,
);

/** Of a line that is longer, only this much on either side of the flaw counts. */
const REACH = 500;
const HEADER_LENGTH = 300;

/** What formatters change. */
const FORMATTING = /[\s'"`,;()]+/g;
const COMMENT_LINE = /^(?:\/\/|\/\*|\*|#(?!\[)|--|<!--)/;
const STRING = /(?<!\\)(["'`])(?:(?!\1)[^\\]|\\.){0,500}\1/g;
const TRAILING_COMMENT = /(?:^|\s|(?<=;))(?:\/\/|#|\{?\/\*|--\s|<!--).*/;
/** Such a line goes on with the statement above it. */
const CONTINUATION = /^(?:[)\]{]|\}[),\]]|>)/;
const CONTROL =
  /^(?:\}\s*)?(?:async\s+)?(?:if|else|elif|elsif|unless|for|foreach|while|do|try|catch|except|finally|rescue|begin|with|using|switch|match|case|default|when|select|synchronized|return\s*\($)\b/;
/** A declared or called name, with the string that a call starts with, such as a route's path. */
const LABEL = /^[^=({:]*?([\p{L}_$][\p{L}\p{N}_$-]*)["']?\s*(?:<[^()]*>)?(?:\(\s*(["'`][^"'`\n]*)|[=({:]|$)/u;
const TYPE = /^[^=({]*?\b(?:class|interface|enum|record|struct|object|module|trait) ([\p{L}\p{N}_$]+)/u;
const GO_RECEIVER = /^func\s*\([^)]*\)/;

export interface Span {
  start: number;
  end: number;
}

export interface IdParts {
  flaw: string;
  file: string;
  surroundings?: string;
}

/** Where a piece of code is, in terms that moved lines do not change. */
export interface Place {
  /** Its lines, and the names of the functions, classes and routes around them. */
  key: string;
  /** The conditions around it and the line before it. */
  surroundings: string;
  hasTwin: boolean;
}

export function idOf(kind: readonly unknown[], file: string, place: Place): string {
  return joinId({
    flaw: digest(kind, place.key),
    file: fileDigest(file),
    surroundings: place.hasTwin ? place.surroundings : undefined,
  });
}

/** The id of another kind of flaw at the same place. */
export function withKind(id: string, kind: string): string {
  return digest(kind, id.slice(0, FLAW_LENGTH)).slice(0, FLAW_LENGTH) + id.slice(FLAW_LENGTH);
}

/** Undefined for an id that names no place in code, such as an advisory's. */
export function partsOf(id: string): IdParts | undefined {
  const [, flaw, file, surroundings] = ID.exec(id) ?? [];
  return flaw && file ? { flaw, file, surroundings } : undefined;
}

export function fileDigest(path: string): string {
  return digest(path.normalize()).slice(0, FILE_LENGTH);
}

function joinId({ flaw, file, surroundings = '' }: IdParts): string {
  return flaw.slice(0, FLAW_LENGTH) + file + surroundings;
}

interface Line {
  indent: number;
  /** Without formatting and comments. */
  code: string;
  /** The line that opens the block around it. */
  parent: number | undefined;
  previous: number | undefined;
}

/** The blocks that are open at a line. Braces count first, so that half-indented code keeps its place. */
class OpenBlocks {
  /** `depth` is that of the brace that the block is inside, if it has one. */
  private readonly blocks: { line: number; indent: number; depth?: number }[] = [];
  private depth = 0;

  get innermost(): number | undefined {
    return this.blocks.at(-1)?.line;
  }

  /** Gives the line that opens the block around this one. */
  enter(line: number, indent: number, code: string): number | undefined {
    const { blocks } = this;
    const starts = !CONTINUATION.test(code);
    for (let last = blocks.at(-1); last; last = blocks.at(-1)) {
      // Less indentation ends any block, which also mends a brace that was miscounted.
      const isOver =
        last.depth === undefined ? last.indent >= indent + Number(!starts) : starts && last.indent > indent;
      if (!isOver) {
        break;
      }
      blocks.pop();
    }
    const parent = this.innermost;
    if (starts) {
      blocks.push({ line, indent });
    }
    this.countBraces(line, code.replace(STRING, '').replace(TRAILING_COMMENT, '').trimEnd());
    return parent;
  }

  private countBraces(line: number, code: string): void {
    const { blocks } = this;
    let hasClosed = false;
    for (const [brace] of code.matchAll(/[{}]/g)) {
      this.depth += brace === '{' ? 1 : -1;
      const closed = blocks.findIndex(({ depth }) => depth !== undefined && depth > this.depth);
      blocks.length = closed === -1 ? blocks.length : closed + 1;
      const last = blocks.at(-1);
      if (last && (closed !== -1 || (brace === '{' && last.depth === undefined))) {
        last.depth = brace === '{' ? this.depth : undefined;
        hasClosed = brace === '}' && last.line < line;
      }
    }
    // After `},` or `}):` the statement goes on.
    if (hasClosed && /[;)}]$/.test(code)) {
      blocks.pop();
    }
  }
}

/** A file's blocks, as braces and indentation show them in any language. */
export class Outline {
  private readonly rows = new Map<number, Line>();
  private readonly byCode = new Map<string, number[]>();
  private readonly scopes = new Map<number, string>();
  private readonly twins = new Map<string, Map<number, string>>();
  private readonly isJava: boolean;

  constructor(
    file: string,
    private readonly text: string,
    private readonly lines: LineMap,
  ) {
    this.isJava = file.endsWith('.java');
    const blocks = new OpenBlocks();
    let previous: number | undefined;
    for (let line = 1; line <= lines.lineCount; line++) {
      const whole = text.slice(lines.startOf(line), lines.endOf(line));
      const trimmed = whole.trimStart();
      const indent = whole.length - trimmed.length;
      const isCode = trimmed !== '' && !COMMENT_LINE.test(trimmed);
      const statement = isCode ? trimmed.replace(TRAILING_COMMENT, '') : trimmed;
      const code = statement.replace(FORMATTING, '');
      const parent = isCode ? blocks.enter(line, indent, trimmed) : blocks.innermost;
      this.rows.set(line, { indent, code, parent, previous });
      remember(this.byCode, code, () => []).push(line);
      previous = isCode ? line : previous;
    }
  }

  placeOf({ start, end }: Span): Place {
    const { lines, text } = this;
    const first = lines.lineAt(start);
    const from = Math.max(lines.startOf(first), start - REACH);
    const to = Math.min(lines.endOf(lines.lineAt(Math.max(start, end - 1))), end + REACH);
    const [head = '', ...rest] = text.slice(from, end).split(/\r\n?|\n/);
    const inner = rest.filter((line) => !COMMENT_LINE.test(line.trimStart()));
    const code = [head, ...inner, text.slice(end, to).replace(TRAILING_COMMENT, '')].join('');
    const twins = this.twinsOf(first);
    return {
      key: `${this.scopeOf(first)}\n${code.replace(FORMATTING, '')}`,
      surroundings: twins.get(first) ?? '',
      hasTwin: twins.size > 1,
    };
  }

  /** The surroundings of each line that reads like this one in the same scope. */
  private twinsOf(line: number): Map<number, string> {
    const code = this.rows.get(line)?.code ?? '';
    const scope = this.scopeOf(line);
    return remember(this.twins, `${scope}\n${code}`, () => {
      const seen = new Map<string, number>();
      const twins = (this.byCode.get(code) ?? [line]).filter((other) => this.scopeOf(other) === scope);
      return new Map(
        twins.map((twin) => {
          const { parent = 0, previous = 0 } = this.rows.get(twin) ?? {};
          const around = [parent, previous].map((other) => this.rows.get(other)?.code).join('\n');
          seen.set(around, (seen.get(around) ?? 0) + 1);
          return [twin, digest(around, seen.get(around)).slice(0, SURROUNDINGS_LENGTH)];
        }),
      );
    });
  }

  private scopeOf(line: number): string {
    const parent = this.rows.get(line)?.parent;
    return parent === undefined
      ? ''
      : remember(this.scopes, parent, () => this.scopeOf(parent) + this.labelOf(parent));
  }

  /** Empty for a block that has no name, so that wrapping code in a `try` leaves it the same flaw. */
  private labelOf(line: number): string {
    const start = this.lines.startOf(line) + (this.rows.get(line)?.indent ?? 0);
    const header = this.text.slice(start, start + HEADER_LENGTH).replace(GO_RECEIVER, '');
    const [firstLine = ''] = header.split(/[\r\n]/, 1);
    const written = firstLine.endsWith('(') ? header : firstLine.replace(TRAILING_COMMENT, '').trimEnd();
    const type = TYPE.exec(firstLine);
    const [, name = '', argument = ''] = type ?? ((!CONTROL.test(header) && LABEL.exec(written)) || []);
    // Java's outermost class is renamed with its file.
    const isFileName = this.isJava && this.rows.get(line)?.parent === undefined;
    return isFileName || ['', 'async', 'function', 'return'].includes(name)
      ? ''
      : `/${name} ${argument.slice(1)}`;
  }
}
