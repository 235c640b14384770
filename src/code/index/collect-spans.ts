import type { Node } from 'web-tree-sitter';
import type { Parsed } from '../syntax/parse';
import type { Spans } from './file-facts';

/** The names of a grammar's nodes. */
interface SpanTypes {
  comments: readonly string[];
  strings: readonly string[];
  /** Tells the strings that only document. */
  isDocstring?: (node: Node) => boolean;
}

export function collectSpans(parsed: Parsed, { comments, strings, isDocstring }: SpanTypes): Spans {
  const spans: Spans = { comments: [], strings: [] };
  let end = 0;
  for (const node of parsed.rootNode.descendantsOfType([...comments, ...strings])) {
    // A keyword can have a literal's name, as TypeScript's `string` has.
    if (node.startIndex >= end && node.isNamed) {
      parsed.checkDeadline();
      end = node.endIndex;
      const isComment = comments.includes(node.type) || isDocstring?.(node);
      spans[isComment ? 'comments' : 'strings'].push(node.startIndex, end);
    }
  }
  return spans;
}
