import type { Node } from 'web-tree-sitter';
import { type Parsed, rangeOf } from '../syntax/parse';
import type { Call } from './file-facts';

export interface Callee {
  name: Node | null | undefined;
  receiver?: Node | null;
}

const MAX_RECEIVER_LENGTH = 200;
const DOTTED_NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$.#]*$/u;
const NAME = /^[\p{ID_Start}_$#][\p{ID_Continue}$]*$/u;

/** `query` captures whole calls. A call of something that has no name, such as `f()()`, is left out. */
export function collectCalls(parsed: Parsed, query: string, calleeOf: (call: Node) => Callee): Call[] {
  const calls: Call[] = [];
  for (const { node } of parsed.captures(query)) {
    parsed.checkDeadline();
    const callee = calleeOf(node);
    const name = callee.name?.text;
    if (name !== undefined && NAME.test(name)) {
      const receiver = callee.receiver && dottedName(callee.receiver);
      calls.push({ name, ...(receiver ? { receiver } : {}), ...rangeOf(node) });
    }
  }
  return calls;
}

/** Splits a member access by its two fields. Any other node is taken as the name itself. */
export function splitMember(node: Node | null | undefined, object: string, member: string): Callee {
  const name = node?.childForFieldName(member);
  return name ? { name, receiver: node?.childForFieldName(object) } : { name: node };
}

function dottedName(node: Node): string | undefined {
  if (node.endIndex - node.startIndex > MAX_RECEIVER_LENGTH) {
    return undefined;
  }
  const name = node.text.replace(/\s*[?!]?\.\s*/g, '.').replace(/!$/, '');
  return DOTTED_NAME.test(name) ? name : undefined;
}
