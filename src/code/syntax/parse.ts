import {
  type Node,
  type Point,
  Query,
  type QueryCapture,
  type Tree,
  type Range as TreeRange,
} from 'web-tree-sitter';
import { LineMap } from '../../base/line-map';
import { DeadlineError } from '../../platform/workers/job';
import type { Range } from '../../report/finding';
import { withUnixLineEnds } from '../../workspace/text';
import type { SyntaxLanguage } from '../index/file-facts';
import { componentScripts } from './component-scripts';
import { withoutGaps } from './grammar-gaps';
import { loadedParser, parserFor } from './grammars';
import { type Grammar, grammarOf, PARSE_DEADLINE_MS, syntaxLanguageOf } from './syntax-language';

/** One error can hide the next. */
const MAX_READINGS = 4;
const FLOW_TYPES = /@flow\b|^import type\b/m;

export interface Parsed {
  readonly tree: Tree;
  readonly rootNode: Node;
  readonly language: SyntaxLanguage;
  readonly grammar: Grammar;
  /**
   * What offsets refer to: the file with `\n` line endings, and only the scripts of a Vue or Svelte file.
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
  path: string,
  fileText: string,
  use: (parsed: Parsed) => T,
  deadlineMs: number = PARSE_DEADLINE_MS,
): Promise<T> {
  await loadGrammarsFor(path, fileText);
  return withTreeNow(path, fileText, use, deadlineMs);
}

export async function loadGrammarsFor(path: string, text: string): Promise<void> {
  const kind = grammarOf(path);
  const grammar = kind === 'component' ? componentScripts(text).grammar : kind;
  if (grammar) {
    await parserFor(grammar);
  }
  if (grammar === 'javascript' && FLOW_TYPES.test(text)) {
    await parserFor('tsx');
  }
}

/** For work that cannot wait. The file's grammars must have been loaded. */
export function withTreeNow<T>(
  path: string,
  fileText: string,
  use: (parsed: Parsed) => T,
  deadlineMs: number = PARSE_DEADLINE_MS,
): T {
  const language = syntaxLanguageOf(path);
  const kind = grammarOf(path);
  if (!language || !kind) {
    throw new Error(`${path} is not in a language that is parsed.`);
  }
  const unixText = withUnixLineEnds(fileText);
  const source = kind === 'component' ? componentScripts(unixText) : { text: unixText, grammar: kind };
  const { text } = source;
  const { tree, grammar, deadline } = bestTree(text, source.grammar, deadlineMs);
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

class Deadline {
  private readonly end: number;

  constructor(private readonly allowedMs: number) {
    this.end = Date.now() + allowedMs;
  }

  hasPassed(): boolean {
    return Date.now() >= this.end;
  }

  check(): void {
    if (this.hasPassed()) {
      throw this.error();
    }
  }

  error(): DeadlineError {
    return new DeadlineError(`Parsing took longer than ${this.allowedMs} ms.`);
  }
}

interface Attempt {
  tree: Tree;
  grammar: Grammar;
  deadline: Deadline;
  /** What the parser read. */
  input: string;
}

/** A file with errors gets further readings where one may help, each kept only if it is better. */
function bestTree(text: string, grammar: Grammar, deadlineMs: number): Attempt {
  let best = parse(text, text, grammar, deadlineMs);
  for (let round = 0; round < MAX_READINGS && best.tree.rootNode.hasError; round++) {
    // Type annotations in a .js file are Flow's, and mostly read as TypeScript.
    const next = best.grammar === 'javascript' && FLOW_TYPES.test(text) ? 'tsx' : best.grammar;
    const input = withoutGaps(best.input, next, best.tree);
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
function parse(input: string, original: string, grammar: Grammar, deadlineMs: number): Attempt {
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

function compiled(source: string, grammar: Grammar, tree: Tree): Query {
  const key = `${grammar} ${source}`;
  const query = queries.get(key) ?? new Query(tree.language, source);
  queries.set(key, query);
  return query;
}
