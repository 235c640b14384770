import {
  assign,
  binary,
  call,
  constant,
  declare,
  evaluate,
  index,
  member,
  name,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression, lowerKey } from './expressions';
import { lowerTarget } from './operators';

/** `lazy` is `let` for an import, which loads its file only when the name is read. */
export type Binding = 'let' | 'lazy' | 'var' | 'assign';

export function isPattern({ type }: SyntaxNode): boolean {
  return type === 'object_pattern' || type === 'array_pattern';
}

/** Gives a value to a name, to a member, or to each part of a destructuring pattern. */
export function bindPattern(
  node: SyntaxNode | undefined,
  value: Expression,
  binding: Binding,
  context: Context,
): Statement[] {
  switch (node?.type) {
    case undefined:
      return [evaluate(value)];
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      return [bindName(node, node.text, value, binding, context)];
    case 'assignment_pattern':
    case 'object_assignment_pattern': {
      const fallback = lowerExpression(node.field('right'), context);
      return bindPattern(node.field('left'), binary(node, '??', value, fallback), binding, context);
    }
    case 'object_pattern':
    case 'array_pattern': {
      const holder = temporary(node, 'whole');
      const whole = name(node, holder);
      const parts =
        node.type === 'object_pattern' ? objectParts(node, whole, context) : arrayParts(node, whole);
      return [
        bindName(node, holder, value, binding === 'lazy' ? 'lazy' : 'let', context),
        ...parts.flatMap(([target, part]) => bindPattern(target, part, binding, context)),
      ];
    }
    default:
      return node ? [evaluate(assign(node, lowerTarget(node, context), value))] : [];
  }
}

function bindName(
  at: SyntaxNode,
  variable: string,
  value: Expression,
  binding: Binding,
  context: Context,
): Statement {
  if (binding === 'lazy') {
    return { kind: 'declare', at: at.span, name: variable, value, lazy: true };
  }
  if (binding === 'var') {
    context.locals.add(variable);
  }
  return binding === 'let' ? declare(at, variable, value) : evaluate(assign(at, name(at, variable), value));
}

type Part = [target: SyntaxNode | undefined, value: Expression];

function objectParts(pattern: SyntaxNode, whole: Expression, context: Context): Part[] {
  return pattern.children.map((node): Part => {
    if (node.type === 'rest_pattern') {
      return [node.children[0], { kind: 'record', ...node.span, entries: [{ value: whole }] }];
    }
    if (node.type !== 'pair_pattern') {
      return [node, member(node, whole, (node.field('left') ?? node).text)];
    }
    const key = lowerKey(node.field('key'), context);
    const part = key.kind === 'constant' ? member(node, whole, String(key.value)) : index(node, whole, key);
    return [node.field('value'), part];
  });
}

function arrayParts(pattern: SyntaxNode, whole: Expression): Part[] {
  const { text, start } = pattern;
  let position = 0;
  let gapStart = 0;
  return pattern.children.map((node): Part => {
    // A hole has no node, so the commas between the items give their positions.
    const gap = text.slice(gapStart, node.start - start).replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '');
    position += gap.split(',').length - 1;
    gapStart = node.end - start;
    const at = constant(node, position);
    return node.type === 'rest_pattern'
      ? [node.children[0], call(node, member(node, whole, 'slice'), [at])]
      : [node, index(node, whole, at)];
  });
}
