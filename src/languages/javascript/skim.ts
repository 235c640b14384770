import type { Skimmer } from '../../code/index/fact-readers';
import type { ImportFacts, ImportStatement } from '../../code/index/file-facts';
import { MAY_IMPORT } from './imports';
import { grammarOf } from './syntax';
import { onlyQuotesImports } from './typescript-quotes';

const NAME = String.raw`(?!(?:type|typeof|from|as|import|require)\b)[A-Za-z_$][\w$]*`;
const MEMBER = String.raw`(?:type\s+)?${NAME}(?:\s+as\s+${NAME})?`;
const LIST = String.raw`\{\s*(?:${MEMBER}\s*(?:,\s*|(?=\})))*\}`;
const ALL = String.raw`\*\s+as\s+${NAME}`;
const IMPORTED = String.raw`${LIST}|${ALL}|${NAME}(?:\s*,\s*(?:${LIST}|${ALL}))?`;
/** Not a URL or a query, which has to be masked. */
const SPECIFIER = String.raw`(?<quote>['"])(?<specifier>(?:node:)?[\w@$#~+./-]+)\k<quote>`;
/** Without a semicolon, the next line could still belong to the statement. */
const END = String.raw`(?:;|(?=\r?\n\s*(?:import|export|const|function|class)\s))`;
const CLAUSE = String.raw`import\s+(?:type\s+)?(?:${IMPORTED})|export\s+(?:type\s+)?${LIST}|export\s+(?:${ALL}|\*)`;

const STATEMENT = new RegExp(String.raw`(?:import\s+|(?<clause>${CLAUSE})\s+from\s+)${SPECIFIER}${END}`, 'y');
/** White space or one comment. `///` may be a reference. */
const GAP = /[ \t\r\n]+|\/\/(?!\/)[^\r\n\u2028\u2029]*|\/\*[\s\S]*?\*\//y;
const ONLY_TYPES = /^\w+\s+(?:type\s|\{\s*(?:type\s[^,}]*(?:,\s*|(?=\})))+\})/;
/** A longer statement is left to the parser, which has a deadline. */
const MAX_STATEMENT_LENGTH = 4000;

export const skimmer: Skimmer = {
  imports(path, text) {
    const grammar = grammarOf(path, text);
    return grammar ? plainImports(text, grammar !== 'typescript') : undefined;
  },
  head: (path, text) => (grammarOf(path, text) ? javascriptHead(text) : undefined),
};

/**
 * Most scripts open with ordinary import statements and have no others, and reading those takes no parser.
 * Undefined for any other script.
 */
export function plainImports(text: string, mayHoldJsx = true): ImportFacts | undefined {
  const statements: ImportStatement[] = [];
  const placeOf = placeFinder(text);
  let offset = skipGaps(text, 0);
  for (let found = statementAt(text, offset); found; found = statementAt(text, offset)) {
    const { clause = '', specifier = '' } = found.groups ?? {};
    const end = offset + found[0].length;
    const { line, column } = placeOf(offset);
    const { line: endLine, column: endColumn } = placeOf(end);
    statements.push({
      specifier,
      kind: clause.startsWith('export') ? 'reexport' : 'import',
      typeOnly: ONLY_TYPES.test(clause),
      names: [],
      deferred: false,
      line,
      column,
      endLine,
      endColumn,
    });
    offset = skipGaps(text, end);
  }
  const isAll = !MAY_IMPORT.test(text.slice(offset)) || (!mayHoldJsx && onlyQuotesImports(text, offset));
  return isAll ? { statements } : undefined;
}

function statementAt(text: string, offset: number): RegExpExecArray | undefined {
  const piece = text.slice(offset, offset + MAX_STATEMENT_LENGTH);
  STATEMENT.lastIndex = 0;
  return STATEMENT.exec(piece) ?? undefined;
}

function skipGaps(text: string, start: number): number {
  let offset = start;
  GAP.lastIndex = start;
  while (GAP.test(text)) {
    offset = GAP.lastIndex;
  }
  return offset;
}

/** For offsets in rising order. It counts lines as the parser does, and looks no further than it is asked. */
function placeFinder(text: string): (offset: number) => { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    while (lineEnd !== -1 && lineEnd < offset) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    return { line, column: offset - lineStart + 1 };
  };
}

const IMPORT_ENDS = new RegExp(MAY_IMPORT.source, 'g');
/** A line that starts a new statement, or else is inside something that the cut leaves unfinished. */
const NEXT_STATEMENT = /\n(?=(?:export|const|let|var|function|class|interface|enum|namespace|describe)\b|@)/;

/**
 * The start of a script, up to a statement after which there can be no import. It stands for the whole script
 * only if it parses without errors. Undefined if there is no such place.
 */
export function javascriptHead(text: string): string | undefined {
  const last = [...text.matchAll(IMPORT_ENDS)].at(-1);
  if (!last) {
    return '';
  }
  const length = text.slice(last.index).search(NEXT_STATEMENT);
  if (length < 0) {
    return undefined;
  }
  const head = text.slice(0, last.index + length + 1);
  // The parser could take the start of an unfinished comment for a regular expression.
  const opened = head.lastIndexOf('/*');
  return opened < 0 || head.includes('*/', opened + 2) ? head : undefined;
}
