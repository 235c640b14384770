import { LineMap } from '../../base/line-map';
import type { Skimmer } from '../../code/index/fact-readers';
import type { ImportFacts, ImportStatement } from '../../code/index/file-facts';

/** What opens a comment or a string, nests, ends a line, or may import. */
const MARK = /[#'"()[\]{}\n\\]|\b(?:from|import|lambda|(?:importlib\.)?import_module|__import__)\b/g;
const STRING =
  /"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"""|'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*'''|"(?!"")[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'(?!'')[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/y;
const FORMAT_PREFIX = /(?<=\b(?:[ft]r?|r[ft]))/iy;
const INDENT = /[ \t\f]*/y;
const FUNCTION = /(?:async[ \t]+)?def\b/y;
const TYPE_CHECKING = /(?:el)?if[ \t]+(?:\w+\.)?TYPE_CHECKING[ \t]*:/y;
const STATEMENT_START = /(?<=(?:^|[\n;:])[ \t]*)/y;

const SPACE = String.raw`(?:[ \t]|\\\n)`;
const NAMES = String.raw`[\w.]+(?:${SPACE}+as${SPACE}+\w+)?(?:${SPACE}*,${SPACE}*[\w.]+(?:${SPACE}+as${SPACE}+\w+)?)*`;
const IN_BRACKETS = String.raw`\((?:[\w\s,]|#.*\n)*\)`;
const STATEMENT = new RegExp(
  String.raw`(?:from${SPACE}+(?<module>[\w.]+)${SPACE}+)?import${SPACE}+(?<list>\*|${IN_BRACKETS}|${NAMES})(?=[ \t]*(?:[#;\n]|$))`,
  'y',
);
/** The last group is empty where a comment or a continuation hides what follows the literal. */
const LITERAL_ARGUMENT = /\s*\(\s*(['"])([\w.]+)\1\s*(?:([,)])|[#\\])/y;
const BEFORE_ODD_CALL = /(?<=\*\s*|\.\s+)/y;

export const skimmer: Skimmer = { imports: (_, text) => new Skim(text).read() };

interface Block {
  indent: number;
  deferred: boolean;
  typeOnly: boolean;
}

/** Python imports anywhere, so this follows strings, brackets and indentation as far as the last import. */
class Skim {
  private readonly found: {
    start: number;
    end: number;
    specifier: string;
    rest: Partial<ImportStatement>;
  }[] = [];
  /** Only the functions and `if TYPE_CHECKING` around the present line. */
  private readonly blocks: Block[] = [];
  /** For each open bracket, the import that ends with it. */
  private readonly brackets: ({ end: number } | undefined)[] = [];
  private openingCall: { end: number } | undefined;
  private lineHasLambda = false;

  constructor(private readonly text: string) {}

  read(): ImportFacts | undefined {
    const last = this.text.lastIndexOf('import');
    let offset: number | undefined = this.startLine(0);
    while (offset !== undefined && (offset <= last || this.openingCall || this.brackets.length > 0)) {
      MARK.lastIndex = offset;
      const mark = MARK.exec(this.text);
      if (!mark) {
        break;
      }
      offset = this.pass(mark[0], mark.index);
    }
    if (offset === undefined || this.brackets.length > 0) {
      return undefined;
    }
    const lines = new LineMap(this.text);
    return {
      statements: this.found.map(({ start, end, specifier, rest }) => ({
        specifier,
        kind: 'import',
        typeOnly: false,
        names: [],
        deferred: false,
        ...lines.rangeOf(start, end),
        ...rest,
      })),
    };
  }

  /** Like the methods that it calls, it gives the offset to go on from, or undefined when in doubt. */
  private pass(mark: string, at: number): number | undefined {
    switch (mark) {
      case '(':
      case '[':
      case '{':
        this.brackets.push(this.openingCall);
        this.openingCall = undefined;
        return at + 1;
      case ')':
      case ']':
      case '}':
        return this.closeBracket(at);
      case '\n':
        return this.brackets.length > 0 ? at + 1 : this.startLine(at + 1);
      case '\\':
        return at + 2;
      case '#': {
        const end = this.text.indexOf('\n', at);
        return end < 0 ? this.text.length : end;
      }
      case '"':
      case "'":
        return this.passString(at);
      case 'lambda':
        this.lineHasLambda = true;
        return at + mark.length;
      case 'from':
      case 'import':
        return this.readStatement(mark, at);
      default:
        return this.readCall(at, at + mark.length);
    }
  }

  private startLine(start: number): number {
    const code = this.endOf(INDENT, start) ?? start;
    const first = this.text[code];
    if (first === '#' || first === '\n') {
      return code;
    }
    const indent = code - start;
    while ((this.blocks.at(-1)?.indent ?? -1) >= indent) {
      this.blocks.pop();
    }
    if (this.endOf(FUNCTION, code) !== undefined) {
      this.blocks.push({ ...this.place(), indent, deferred: true });
    } else if (this.endOf(TYPE_CHECKING, code) !== undefined) {
      this.blocks.push({ ...this.place(), indent, typeOnly: true });
    }
    this.lineHasLambda = false;
    return code;
  }

  private closeBracket(at: number): number | undefined {
    if (this.brackets.length === 0) {
      return undefined;
    }
    const call = this.brackets.pop();
    if (call) {
      call.end = at + 1;
    }
    return at + 1;
  }

  private passString(at: number): number | undefined {
    const end = this.endOf(STRING, at);
    const holdsCode = end !== undefined && this.endOf(FORMAT_PREFIX, at) !== undefined;
    return holdsCode && !hasPlainFields(this.text.slice(at, end)) ? undefined : end;
  }

  private readStatement(word: string, start: number): number | undefined {
    const isStart = this.brackets.length === 0 && this.endOf(STATEMENT_START, start) !== undefined;
    const match = isStart ? this.matchAt(STATEMENT, start) : undefined;
    if (!match) {
      // `yield from` and `raise … from`. Were it an import after all, its second word comes next.
      return word === 'from' && !isStart ? start + word.length : undefined;
    }
    const end = start + match[0].length;
    const { module, list = '' } = match.groups ?? {};
    const names = list
      .replace(/#.*/g, '')
      .split(',')
      .flatMap((item) => /[\w.*]+/.exec(item)?.[0] ?? []);
    if (module === undefined) {
      this.found.push(...names.map((specifier) => ({ start, end, specifier, rest: this.place() })));
    } else if (module !== '__future__') {
      this.found.push({ start, end, specifier: module, rest: { ...this.place(), names } });
    }
    return end;
  }

  private readCall(start: number, nameEnd: number): number | undefined {
    const [, , specifier, next] = this.matchAt(LITERAL_ARGUMENT, nameEnd) ?? [];
    if (specifier === undefined || this.text[start - 1] === '.') {
      return nameEnd;
    }
    if (!next || this.lineHasLambda || this.endOf(BEFORE_ODD_CALL, start) !== undefined) {
      return undefined;
    }
    // At the end of a statement, the name and the bracket on the next line have nothing to do with each other.
    if (this.text[nameEnd] !== '(') {
      return undefined;
    }
    const call = { start, end: nameEnd, specifier, rest: { ...this.place(), kind: 'dynamic' as const } };
    this.found.push(call);
    this.openingCall = call;
    return nameEnd;
  }

  private place(): Omit<Block, 'indent'> {
    const { deferred = false, typeOnly = false } = this.blocks.at(-1) ?? {};
    return { deferred, typeOnly };
  }

  private matchAt(sticky: RegExp, offset: number): RegExpExecArray | undefined {
    sticky.lastIndex = offset;
    return sticky.exec(this.text) ?? undefined;
  }

  private endOf(sticky: RegExp, offset: number): number | undefined {
    sticky.lastIndex = offset;
    return sticky.test(this.text) ? sticky.lastIndex : undefined;
  }
}

/** False if a field of an f-string may import, or is left open because it reuses the string's own quote. */
function hasPlainFields(literal: string): boolean {
  let depth = 0;
  for (const [brace] of literal.matchAll(/\{\{?|\}/g)) {
    if (brace === '}') {
      depth = Math.max(0, depth - 1);
    } else if (brace === '{' || depth > 0) {
      depth += brace.length;
    }
  }
  return depth === 0 && !/import_module|__import__/.test(literal);
}
