import {
  type Node,
  type Point,
  Query,
  type QueryCapture,
  type Tree,
  type Range as TreeRange,
} from 'web-tree-sitter';
import { LineMap } from '../../base/line-map';
import type { Range } from '../../report/finding';
import { withUnixLineEnds } from '../../workspace/text';
import type { Language, Languages } from '../language';
import { Deadline, PARSE_DEADLINE_MS } from './deadline';
import { closeGaps, type Gap } from './grammar-gaps';
import { loadedParser, parserFor } from './grammars';

/** One error can hide the next. */
const MAX_READINGS = 4;

/** What the parser is given of a file. */
export interface Reading {
  /** As long as the file and with its line breaks. What is not code is blanked. */
  text: string;
  /** As long again, for code that the grammar would read wrongly without an error. Nodes keep their own text. */
  input?: string;
  grammar: string;
  /** For a second try, should the first grammar meet errors. */
  otherGrammar?: string;
  /** Gaps that only this kind of file has. */
  gaps?: readonly Gap[];
}

/** How a language's files get to its grammars. */
export interface Syntax {
  read?(path: string, text: string): Reading;
  /** After errors: replaces valid code that the grammar does not know with text of the same length that it does. */
  withoutGaps?(text: string, grammar: string, tree: Tree): string;
}

const loadedSyntax = new Map<Language, Syntax>();

export interface Parsed {
  readonly path: string;
  readonly tree: Tree;
  readonly rootNode: Node;
  readonly language: Language;
  readonly grammar: string;
  /**
   * What offsets refer to: the file with `\n` line endings, and only the scripts of a page or component.
   * Lines and columns are those of the file as it is.
   */
  readonly text: string;
  readonly hasErrors: boolean;
  /** The captures of a tree-sitter query, in source order. Each query is compiled once. */
  captures(query: string): QueryCapture[];
  /** For long work on the tree. Throws a `DeadlineError` once the file's time is up. */
  checkDeadline(): void;
}

/**
 * Parses a file for the duration of `use`, which must keep no node. It blocks, so it belongs in a worker.
 * Rejects with a `DeadlineError` if parsing and queries take too long.
 */
export async function withTree<T>(
  languages: Languages,
  path: string,
  fileText: string,
  use: (parsed: Parsed) => T,
  deadlineMs: number = PARSE_DEADLINE_MS,
): Promise<T> {
  await loadGrammarsFor(languages, path, fileText);
  return withTreeNow(languages, path, fileText, use, deadlineMs);
}

/** Does nothing for a file that is not parsed. */
export async function loadGrammarsFor(languages: Languages, path: string, text: string): Promise<void> {
  const language = languages.of(path, text);
  if (!language) {
    return;
  }
  const syntax = loadedSyntax.get(language) ?? (await language.syntax?.()) ?? {};
  loadedSyntax.set(language, syntax);
  const { grammar, otherGrammar = grammar } = readingOf(language, syntax, path, text);
  await parserFor(grammar);
  await parserFor(otherGrammar);
}

function readingOf({ grammars = [] }: Language, syntax: Syntax, path: string, text: string): Reading {
  return syntax.read?.(path, text) ?? { text, grammar: grammars[0] ?? '' };
}

/** For work that cannot wait. `loadGrammarsFor` must have been given the file. */
export function withTreeNow<T>(
  languages: Languages,
  path: string,
  fileText: string,
  use: (parsed: Parsed) => T,
  deadlineMs: number = PARSE_DEADLINE_MS,
): T {
  const language = languages.of(path, fileText);
  const syntax = language && loadedSyntax.get(language);
  if (!language || !syntax) {
    throw new Error(`${path} is not in a language that has been loaded.`);
  }
  const reading = readingOf(language, syntax, path, withUnixLineEnds(fileText));
  const { text } = reading;
  const { tree, grammar, deadline } = bestTree(reading, syntax, deadlineMs);
  try {
    const { rootNode } = tree;
    const captures = (query: string): QueryCapture[] => {
      const found = compiled(query, grammar, tree).captures(rootNode, {
        progressCallback: () => deadline.hasPassed(),
      });
      deadline.check();
      return found;
    };
    const checkDeadline = (): void => deadline.check();
    return use({
      path,
      tree,
      rootNode,
      language,
      grammar,
      text,
      hasErrors: rootNode.hasError,
      captures,
      checkDeadline,
    });
  } finally {
    tree.delete();
  }
}

export function rangeOf({ startPosition, endPosition }: Node): Range {
  return {
    line: startPosition.row + 1,
    column: startPosition.column + 1,
    endLine: endPosition.row + 1,
    endColumn: endPosition.column + 1,
  };
}

interface Attempt {
  tree: Tree;
  grammar: string;
  deadline: Deadline;
  /** What the parser read. */
  input: string;
}

/** A file with errors gets further readings where one may help, each kept only if it is better. */
function bestTree(
  { text, input: first = text, grammar, otherGrammar, gaps = [] }: Reading,
  syntax: Syntax,
  deadlineMs: number,
): Attempt {
  let best = parse(first, text, grammar, deadlineMs);
  for (let round = 0; round < MAX_READINGS && best.tree.rootNode.hasError; round++) {
    const next = otherGrammar ?? grammar;
    const closed = closeGaps(best.input, gaps);
    const input = syntax.withoutGaps?.(closed, next, best.tree) ?? closed;
    if (input === best.input && next === best.grammar) {
      break;
    }
    let loser = best;
    try {
      const other = parse(input, text, next, deadlineMs);
      if (errorLength(other.tree) >= errorLength(best.tree)) {
        loser = other;
        return { ...best, deadline: other.deadline };
      }
      best = other;
    } finally {
      loser.tree.delete();
    }
  }
  return best;
}

function errorLength({ rootNode }: Tree): number {
  const errors = rootNode.hasError ? rootNode.descendantsOfType('ERROR') : [];
  return errors.reduce((sum, error) => sum + error.endIndex - error.startIndex, Number(rootNode.hasError));
}

/** The parser reads `input`; afterwards the nodes' text comes from `original`, which is as long. */
function parse(input: string, original: string, grammar: string, deadlineMs: number): Attempt {
  const parser = loadedParser(grammar);
  const deadline = new Deadline(deadlineMs);
  let current = input;
  const tree = parser.parse((index) => current.slice(index), null, {
    includedRanges: input === original ? undefined : rangesKeepingLines(input, original),
    progressCallback: () => deadline.hasPassed(),
  });
  current = original;
  if (!tree) {
    // Otherwise the next file would resume this one.
    parser.reset();
    throw deadline.error();
  }
  return { tree, grammar, deadline, input };
}

/** Where `input` has lost a line break, a new range tells the parser which line it is on. */
function rangesKeepingLines(input: string, original: string): TreeRange[] {
  const lines = new LineMap(original);
  const lost = [...original.matchAll(/\n/g)].filter(({ index }) => input[index] !== '\n');
  const bounds = [0, ...lost.map(({ index }) => index + 1), original.length];
  const pointAt = (index: number): Point => {
    const line = lines.lineAt(index);
    return { row: line - 1, column: index - lines.startOf(line) };
  };
  return bounds.slice(1).map((endIndex, position) => {
    const startIndex = bounds[position] ?? 0;
    return { startIndex, endIndex, startPosition: pointAt(startIndex), endPosition: pointAt(endIndex) };
  });
}

const queries = new Map<string, Query>();

function compiled(source: string, grammar: string, tree: Tree): Query {
  const key = `${grammar} ${source}`;
  const query = queries.get(key) ?? new Query(tree.language, source);
  queries.set(key, query);
  return query;
}
