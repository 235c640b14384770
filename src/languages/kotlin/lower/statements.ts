import {
  assign,
  binary,
  block,
  conditional,
  constant,
  declare,
  element,
  evaluate,
  member,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { plain } from '../tokens';
import { methodCall } from './calls';
import { isClass, lowerClass } from './classes';
import { lowerExpression, lowerPart, lowerTest } from './expressions';
import { lowerLocalFunction } from './functions';
import { type Finish, partsOf, type Scope } from './scope';
import { isType, localOfType, lowerType } from './types';

const CHOICE = /^(if|when|try)_expression$/;
const NO_VALUE = /_(statement|declaration)$|^(assignment|type_alias|block)$/;
const NOT_A_VALUE =
  /^(modifiers|type_parameters|type_constraints|getter|setter|property_delegate)$|variable_declaration$/;
/** Their result is the value that a property stands for. */
const GIVES_VALUE = /^(inject|instance)\b/;

export const RETURN: Finish = (value) => [{ kind: 'return', value }];

/** The grammar takes `break` and `continue` for names. */
export function isJump(node: SyntaxNode): boolean {
  const word = node.type === 'labeled_expression' ? node.children[0] : node.type === 'identifier' && node;
  return word ? /^(break|continue)@?$/.test(word.text) : /^(return|throw)_expression$/.test(node.type);
}

/** With `finish`, the last statement gives the body's value. */
export function lowerBody(nodes: readonly SyntaxNode[], outer: Scope, finish?: Finish): Statement[] {
  const scope = outer.inner();
  return nodes.flatMap((node, position) =>
    lowerStatement(node, scope, position === nodes.length - 1 ? finish : undefined),
  );
}

export function lowerBranch(node: SyntaxNode | undefined, scope: Scope, finish?: Finish): Statement[] {
  return lowerBody(node?.type === 'block' ? partsOf(node) : node ? [node] : [], scope, finish);
}

/** The value that the statements keep. */
export function collecting(at: Span, lower: (keep: Finish) => Statement[]): Expression {
  const variable = temporary(at, 'result');
  const body = lower((value) => [evaluate(assign(value, name(value, variable), value))]);
  return block(at, [declare(at, variable, constant(at, null)), ...body], name(at, variable));
}

export function valueOfBody(at: Span, nodes: readonly SyntaxNode[], outer: Scope): Expression {
  const scope = outer.inner();
  const last = nodes.at(-1);
  const gives = last !== undefined && !NO_VALUE.test(last.type);
  const body = (gives ? nodes.slice(0, -1) : nodes).flatMap((node) => lowerStatement(node, scope));
  return block(at, body, gives ? lowerExpression(last, scope) : opaque(at));
}

/** Undefined unless it is a statement, or a choice that is used for its value. */
export function lowerAsValue(node: SyntaxNode, scope: Scope): Expression | undefined {
  const [test, ifTrue, ifFalse] = node.children;
  if (node.type === 'if_expression' && test && ifTrue && ifFalse) {
    const side = (branch: SyntaxNode): Expression =>
      branch.type === 'block' ? valueOfBody(branch, partsOf(branch), scope) : lowerExpression(branch, scope);
    return conditional(node, lowerExpression(test, scope), side(ifTrue), side(ifFalse));
  }
  return CHOICE.test(node.type) || NO_VALUE.test(node.type)
    ? collecting(node, (keep) => lowerStatement(node, scope.inner(), keep))
    : undefined;
}

export function lowerStatement(node: SyntaxNode, scope: Scope, finish?: Finish): Statement[] {
  const [first, second, third] = node.children;
  if (isJump(node)) {
    return lowerJump(node, scope);
  }
  if (isClass(node)) {
    const value = lowerClass(node, scope);
    return [declare(node, value.definition.name, value)];
  }
  switch (node.type) {
    case 'property_declaration':
      return lowerVariable(node, scope);
    case 'function_declaration':
      return [lowerLocalFunction(node, scope)];
    case 'if_expression': {
      const test = lowerPart(first, node, scope);
      return [
        {
          kind: 'if',
          test,
          ifTrue: lowerBranch(second, scope, finish),
          ifFalse: lowerBranch(third, scope, finish),
        },
      ];
    }
    case 'when_expression':
      return [{ kind: 'block', body: lowerWhen(node, scope.inner(), finish) }];
    case 'try_expression':
      return [lowerTry(node, scope, finish)];
    case 'for_statement':
      return lowerFor(node, scope.inner());
    case 'while_statement':
    case 'do_while_statement':
      return [lowerWhile(node, scope)];
    case 'block':
      return [{ kind: 'block', body: lowerBranch(node, scope) }];
    case 'assignment':
      return [evaluate(lowerExpression(node, scope))];
    default:
      // Nothing else that is declared has code of its own.
      return NO_VALUE.test(node.type)
        ? []
        : (finish ?? ((value) => [evaluate(value)]))(lowerExpression(node, scope));
  }
}

function lowerJump(node: SyntaxNode, scope: Scope): Statement[] {
  const label = node.field('label');
  const operand = node.children.find((child) => child !== label);
  if (node.type === 'throw_expression') {
    return [{ kind: 'throw', value: lowerPart(operand, node, scope) }];
  }
  if (node.type !== 'return_expression') {
    return [{ kind: node.text.startsWith('break') ? 'break' : 'continue', label: node.children[1]?.text }];
  }
  const leave = scope.exits.get(label?.text ?? '');
  if (!operand) {
    return leave?.(opaque(node)) ?? [{ kind: 'return' }];
  }
  const finish = leave ?? RETURN;
  return CHOICE.test(operand.type)
    ? [...lowerStatement(operand, scope, finish), ...(leave?.(opaque(node)) ?? [{ kind: 'return' }])]
    : finish(lowerExpression(operand, scope));
}

// Variables

/** The first value of a variable or a property. That of a delegate stands for all that it will give. */
export function initialValueOf(node: SyntaxNode, scope: Scope): Expression | undefined {
  const [delegate] = node.child('property_delegate')?.children ?? [];
  if (!delegate) {
    const written = node.children.findLast((part) => !NOT_A_VALUE.test(part.type) && !isType(part));
    return written && lowerExpression(written, scope);
  }
  const value = lowerExpression(delegate, scope);
  if (value.kind === 'record') {
    return value.entries[0]?.value ?? member(delegate, value, 'value');
  }
  const property = constant(delegate, node.child('variable_declaration')?.child('identifier')?.text ?? '');
  return value.kind === 'cast' || GIVES_VALUE.test(delegate.text)
    ? value
    : methodCall(delegate, value, 'getValue', [opaque(delegate), property]);
}

function lowerVariable(node: SyntaxNode, scope: Scope): Statement[] {
  const target = node.child('variable_declaration') ?? node.child('multi_variable_declaration');
  const value = initialValueOf(node, scope);
  return target ? bindPattern(target, value, scope, node) : value ? [evaluate(value)] : [];
}

/** Declares one variable, or several that take a value apart. */
export function bindPattern(
  target: SyntaxNode,
  value: Expression | undefined,
  scope: Scope,
  at: Span = target,
): Statement[] {
  if (target.type === 'multi_variable_declaration') {
    const whole = temporary(target, 'whole');
    return [
      declare(at, whole, value),
      ...target.children.flatMap((part, position) =>
        bindPattern(part, methodCall(part, name(part, whole), `component${position + 1}`, []), scope),
      ),
    ];
  }
  const variable = plain(target.child('identifier')?.text ?? '');
  const type = target.children.find(isType);
  const isPlain = value?.kind === 'constant' || value?.kind === 'text' || value?.kind === 'list';
  scope.declare(variable, type ? localOfType(type) : { isPlain });
  if (value?.kind === 'function' && value.definition.name === '') {
    value.definition.name = variable;
  }
  return [declare({ start: target.start, end: at.end }, variable, value, lowerType(type))];
}

// Choices and loops

function lowerWhen(node: SyntaxNode, scope: Scope, finish: Finish | undefined): Statement[] {
  const head = node.child('when_subject');
  const variable = head?.child('variable_declaration');
  const held = temporary(node, 'subject');
  const opening = head
    ? [
        declare(head, held, lowerPart(head.children.at(-1), head, scope)),
        ...(variable ? bindPattern(variable, name(head, held), scope) : []),
      ]
    : [];
  const testOf = (condition: SyntaxNode): Expression => {
    if (condition.type === 'type_test' || condition.type === 'range_test') {
      return lowerTest(condition, name(condition, held), condition.children[0], scope);
    }
    const value = lowerExpression(condition, scope);
    return head ? binary(condition, '==', name(condition, held), value) : value;
  };
  const branches = partsOf(node)
    .filter(({ type }) => type === 'when_entry')
    .map((entry) => {
      let test: Expression | undefined;
      for (const condition of entry.fields('condition')) {
        const isGuard = /\bif\s*$/.test(scope.source.slice(test?.end ?? condition.start, condition.start));
        const own = isGuard ? lowerExpression(condition, scope) : testOf(condition);
        test = test
          ? binary({ start: entry.start, end: condition.end }, isGuard ? 'and' : 'or', test, own)
          : own;
      }
      const body = entry.children.findLast(({ role }) => role !== 'condition');
      return { test, body: lowerBranch(body, scope, finish) };
    });
  const chain = branches.reduceRight<Statement[]>(
    (ifFalse, { test, body }) => (test ? [{ kind: 'if', test, ifTrue: body, ifFalse }] : body),
    [],
  );
  return [...opening, ...chain];
}

function lowerTry(node: SyntaxNode, scope: Scope, finish: Finish | undefined): Statement {
  const handlers = node.children
    .filter(({ type }) => type === 'catch_block')
    .map((clause) => {
      const variable = plain(clause.child('identifier')?.text ?? '');
      const written = clause.children.find(isType);
      const type = /^(Exception|Throwable)$/.test(written?.text ?? '') ? undefined : lowerType(written);
      const inner = scope.inner();
      inner.declare(variable, { isPlain: true });
      return {
        name: variable,
        types: type && [type],
        body: lowerBranch(clause.child('block'), inner, finish),
      };
    });
  const cleanup = lowerBranch(node.child('finally_block')?.child('block'), scope);
  return { kind: 'try', body: lowerBranch(node.child('block'), scope, finish), handlers, cleanup };
}

function labelOf(loop: SyntaxNode): string | undefined {
  return loop.child('label')?.text.slice(0, -1);
}

function lowerFor(node: SyntaxNode, scope: Scope): Statement[] {
  const [target = node, over, body] = node.children.filter(
    ({ type }) => type !== 'label' && type !== 'annotation',
  );
  const items = temporary(node, 'items');
  const all = declare(node, items, lowerPart(over, node, scope));
  const opening = bindPattern(target, element(target, name(node, items)), scope);
  return [
    all,
    {
      kind: 'loop',
      label: labelOf(node),
      over: name(node, items),
      body: [...opening, ...lowerBranch(body, scope)],
    },
  ];
}

function lowerWhile(node: SyntaxNode, scope: Scope): Statement {
  const body = node.children.find(({ type, role }) => type !== 'label' && role !== 'condition');
  return {
    kind: 'loop',
    label: labelOf(node),
    test: lowerPart(node.field('condition'), node, scope),
    body: lowerBranch(body, scope),
    atLeastOnce: node.type === 'do_while_statement',
  };
}
