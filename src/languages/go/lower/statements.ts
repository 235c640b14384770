import {
  assign,
  constant,
  declare,
  element,
  evaluate,
  member,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { bindLeft, lowerAssignment, update } from './assignments';
import type { Context } from './context';
import { lowerConstants, lowerTypes, lowerVariables } from './declarations';
import { lowerExpression, lowerField } from './expressions';
import { lowerReturn } from './functions';
import { lowerSelect, lowerSwitch, lowerTypeSwitch } from './switches';

/** Past this many in one block, a deferred call or a label no longer wraps the statements after it. */
const MAX_WRAPS = 16;
const COUNTER_NAME = /^(_|i|j|n|idx|index)$/;

export function lowerStatements(children: readonly SyntaxNode[], context: Context, wraps = 0): Statement[] {
  const nodes = children.flatMap((child) => (child.type === 'statement_list' ? child.children : child));
  const statements: Statement[] = [];
  const starts: number[] = [];
  for (const [position, node] of nodes.entries()) {
    starts.push(statements.length);
    const label = node.type === 'labeled_statement' ? node.field('label')?.text : undefined;
    const jumpsHere = (other: SyntaxNode): boolean => other.text.includes(`goto ${label}`);
    const firstJump = label === undefined ? -1 : nodes.slice(0, position).findIndex(jumpsHere);
    if (firstJump !== -1) {
      // A `goto` may not pass a declaration, so the block hides none.
      const body = statements.splice(starts[firstJump] ?? 0);
      statements.push({ kind: 'block', label: `before ${label}`, body });
    }

    const own = lowerStatement(node, context);
    const rest = (): Statement[] => lowerStatements(nodes.slice(position + 1), context, wraps + 1);
    if (wraps < MAX_WRAPS && label !== undefined && nodes.slice(position).some(jumpsHere)) {
      const body: Statement[] = [...own, ...rest(), { kind: 'break' }];
      return [...statements, { kind: 'loop', label: `after ${label}`, atLeastOnce: true, body }];
    }
    if (wraps < MAX_WRAPS && runsLater(node, nodes)) {
      return [...statements, { kind: 'try', body: rest(), handlers: [], cleanup: own }];
    }
    statements.push(...own);
  }
  return statements;
}

/** A deferred closure sees variables as they end up, and a goroutine sees what is sent to it afterwards. */
function runsLater(node: SyntaxNode, siblings: readonly SyntaxNode[]): boolean {
  if (node.type === 'defer_statement') {
    return node.children[0]?.field('function')?.type === 'func_literal';
  }
  if (node.type !== 'go_statement') {
    return false;
  }
  const later = siblings.filter(({ start }) => start > node.start).map(({ text }) => text);
  return later.some((text) => /\w <- /.test(text)) && !later.some((text) => /<-\w|range /.test(text));
}

export function lowerStatement(node: SyntaxNode | undefined, context: Context, label?: string): Statement[] {
  switch (node?.type) {
    case undefined:
    case 'empty_statement':
    case 'fallthrough_statement':
      return [];
    case 'expression_statement':
      return node.children.map((child) => evaluate(lowerExpression(child, context)));
    case 'short_var_declaration':
    case 'assignment_statement':
      return lowerAssignment(node, context);
    case 'receive_statement':
      return bindLeft(node, [lowerField(node, 'right', context)], context);
    case 'inc_statement':
    case 'dec_statement': {
      const token = node.type === 'inc_statement' ? '+' : '-';
      return node.children.map((target) => update(node, target, token, constant(node, 1), context));
    }
    case 'send_statement': {
      const channel = element(node, lowerField(node, 'channel', context));
      return [evaluate(assign(node, channel, lowerField(node, 'value', context)))];
    }
    case 'var_declaration':
      return lowerVariables(node, context);
    case 'const_declaration':
      return lowerConstants(node, context);
    case 'type_declaration':
      return lowerTypes(node);
    case 'return_statement':
      return lowerReturn(node, context);
    case 'go_statement':
    case 'defer_statement': {
      // The code after it cannot count on its having run.
      const ifTrue = node.children.map((child) => evaluate(lowerExpression(child, context)));
      return [{ kind: 'if', test: opaque(node), ifTrue, ifFalse: [] }];
    }
    case 'block':
      return [{ kind: 'block', body: lowerStatements(node.children, context) }];
    case 'if_statement':
      return withInitializer(node, context, lowerIf(node, context));
    case 'for_statement':
      return lowerFor(node, context, label);
    case 'expression_switch_statement':
      return withInitializer(node, context, [lowerSwitch(node, context, label)]);
    case 'type_switch_statement':
      return withInitializer(node, context, lowerTypeSwitch(node, context, label));
    case 'select_statement':
      return [lowerSelect(node, context, label)];
    case 'labeled_statement':
      return lowerStatement(node.children[1], context, node.field('label')?.text);
    case 'break_statement':
      return [{ kind: 'break', label: node.children[0]?.text }];
    case 'continue_statement':
      return [{ kind: 'continue', label: node.children[0]?.text }];
    case 'goto_statement':
      // Only one of the two has a target, according to where the label is.
      return [
        { kind: 'break', label: `before ${node.children[0]?.text}` },
        { kind: 'continue', label: `after ${node.children[0]?.text}` },
      ];
    case 'ERROR':
      return lowerStatements(node.children, context);
    default:
      return node ? [evaluate(lowerExpression(node, context))] : [];
  }
}

function withInitializer(node: SyntaxNode | undefined, context: Context, body: Statement[]): Statement[] {
  const initializer = node?.field('initializer');
  return initializer ? [{ kind: 'block', body: [...lowerStatement(initializer, context), ...body] }] : body;
}

function lowerIf(node: SyntaxNode, context: Context): Statement[] {
  const test = lowerField(node, 'condition', context);
  const ifTrue = lowerStatements(node.field('consequence')?.children ?? [], context);
  return [{ kind: 'if', test, ifTrue, ifFalse: lowerStatement(node.field('alternative'), context) }];
}

function lowerFor(node: SyntaxNode, context: Context, label: string | undefined): Statement[] {
  const header = node.children.find((child) => child.role !== 'body');
  const body = lowerStatements(node.field('body')?.children ?? [], context);
  if (header?.type === 'range_clause') {
    const holder = temporary(header, 'range');
    const bindings = bindLeft(header, rangeValues(header, name(header, holder)), context);
    return [
      declare(header, holder, lowerField(header, 'right', context)),
      { kind: 'loop', label, body: [...bindings, ...body] },
    ];
  }
  const condition = header?.type === 'for_clause' ? header.field('condition') : header;
  const test = condition ? lowerExpression(condition, context) : constant(node, true);
  const step = lowerStatement(header?.field('update'), context);
  return withInitializer(header, context, [{ kind: 'loop', label, test, body, update: step }]);
}

/**
 * The first variable is a position, a key or a channel's item. A member that nothing can have written gives just
 * that: what the collection carries as a whole, without what is stored under known keys.
 */
function rangeValues(header: SyntaxNode, collection: Expression): Expression[] {
  const [key, item] = header.field('left')?.children ?? [];
  if (!key) {
    return [];
  }
  const first = COUNTER_NAME.test(key.text) ? opaque(key) : member(key, collection, '%key');
  return item ? [first, element(item, collection)] : [first];
}
