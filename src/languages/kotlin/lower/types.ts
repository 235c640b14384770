import { member, name, opaque } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { plain } from '../tokens';
import type { Local } from './scope';

const TYPE = /^(user|nullable|non_nullable|function|parenthesized)_type$/;
const CONTAINER =
  /(List|Set|Map|Queue|Deque)$|^(Collection|Iterable|Iterator|Sequence|Array|Optional|Stream|Mono|Flux|Flow|Deferred|Result)$/;
/** They say nothing about the value itself. */
const VAGUE = /^(Any|Unit|Nothing|ByteArray|CharArray)$/;
const PLAIN = /^(String|Int|Long|Boolean|Double|(Mutable)?(List|Set|Map))$/;

export function isType({ type }: SyntaxNode): boolean {
  return TYPE.test(type);
}

function bare(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node && /^(nullable|non_nullable|parenthesized)_type$/.test(node.type)
    ? bare(node.children.find(isType))
    : node;
}

/** Undefined for a function's type, and where the type says nothing. */
export function lowerType(written: SyntaxNode | undefined, isBase = false): Expression | undefined {
  const node = bare(written);
  const steps = node?.type === 'user_type' ? node.children.filter(({ type }) => type === 'identifier') : [];
  const type =
    node &&
    dotted(
      node,
      steps.map(({ text }) => plain(text)),
    );
  if (type?.kind !== 'name' || !(isBase || CONTAINER.test(type.name))) {
    return type;
  }
  const given = node?.child('type_arguments')?.children ?? [];
  return { ...type, holds: given.map((part) => lowerType(part.children.find(isType)) ?? opaque(part)) };
}

export function dotted(at: Span, [first, ...rest]: readonly string[]): Expression | undefined {
  return first === undefined || VAGUE.test(first)
    ? undefined
    : rest.reduce((outer, step) => member(at, outer, step), name(at, first));
}

/** The first type argument in a text such as ` <List<User>>`, which the parser has not seen. */
export function typeArgumentIn(at: Span, text: string): Expression | undefined {
  const [, outer, item] = /^\s*<\s*([\w.]+)(?:<([\w.]+)\??>)?/.exec(text) ?? [];
  const type = dotted(at, outer?.split('.') ?? []);
  const held = dotted(at, item?.split('.') ?? []);
  return type?.kind === 'name' && held && CONTAINER.test(type.name) ? { ...type, holds: [held] } : type;
}

/** What a variable's declared type says about calling it. */
export function localOfType(written: SyntaxNode | undefined): Local {
  const node = bare(written);
  if (node?.type !== 'function_type') {
    return { isPlain: PLAIN.test(node?.child('identifier')?.text ?? '') };
  }
  const parameters = node.child('function_type_parameters');
  const receiver = node.children.find((part) => isType(part) && part.start < (parameters?.start ?? 0));
  return receiver
    ? { takes: { receiver: lowerType(receiver), parameters: parameters?.children.length ?? 0 } }
    : {};
}

export function castTo(type: Expression | undefined, value: Expression): Expression {
  return type ? { kind: 'cast', start: value.start, end: value.end, type, value } : value;
}
