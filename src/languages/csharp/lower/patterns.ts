// A pattern is lowered to the test that it stands for, which assigns its variables on the way.
import {
  assign,
  binary,
  block,
  conditional,
  constant,
  element,
  evaluate,
  index,
  isOfType,
  member,
  not,
  opaque,
} from '../../../code/ir/build';
import { C_OPERATORS } from '../../../code/ir/c-operators';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { type Context, declareAhead, holding } from './context';
import { tupleKey } from './creation';
import { lowerExpression, lowerPart, takenApart } from './expressions';
import { castTo, lowerType } from './types';

function all(at: SyntaxNode, tests: readonly Expression[]): Expression {
  return tests.length > 0 ? tests.reduce((a, b) => binary(at, 'and', a, b)) : constant(at, true);
}

/** A bare name may as well be a type's, and to be of a type proves nothing about a value. */
export function isConstantPattern(context: Context, pattern: SyntaxNode): boolean {
  const [value] = pattern.type === 'constant_pattern' ? pattern.children : [];
  if (value?.type === 'identifier') {
    return (
      context.locals.has(value.text) ||
      context.owner?.fields.has(value.text) === true ||
      !/[a-z]/.test(value.text)
    );
  }
  return value !== undefined && !/^(?:tuple|invocation)_expression$|^generic_name$/.test(value.type);
}

export function matching(context: Context, pattern: SyntaxNode, subject: Expression): Expression {
  const [first = pattern, second = pattern] = pattern.children;
  switch (pattern.type) {
    case 'discard':
      return constant(pattern, true);
    case 'constant_pattern':
      return isConstantPattern(context, pattern)
        ? binary(pattern, '==', subject, lowerExpression(context, first))
        : mistaken(context, first, subject);
    case 'parenthesized_pattern':
      return matching(context, first, subject);
    case 'negated_pattern':
      return not(pattern, matching(context, first, subject));
    case 'and_pattern':
    case 'or_pattern':
      return binary(
        pattern,
        pattern.type === 'or_pattern' ? 'or' : 'and',
        matching(context, first, subject),
        matching(context, second, subject),
      );
    case 'relational_pattern':
      return binary(
        pattern,
        C_OPERATORS[pattern.tokens[0] ?? ''] ?? '<',
        subject,
        lowerExpression(context, first),
      );
    case 'type_pattern':
    case 'var_pattern':
    case 'declaration_pattern':
    case 'recursive_pattern':
    case 'list_pattern':
      return structured(context, pattern, subject);
    default:
      return opaque(pattern);
  }
}

/** The grammar reads some patterns as the expressions that they look like. */
function mistaken(context: Context, node: SyntaxNode, subject: Expression): Expression {
  const type = lowerType(node);
  if (type) {
    return isOfType(node, subject, type);
  }
  const tests = ((node.type === 'tuple_expression' ? node : node.field('arguments'))?.children ?? []).flatMap(
    ({ children: [part] }, position) => {
      const own = member(node, castTo(node.field('function'), subject), tupleKey(position));
      if (part?.type === 'declaration_expression') {
        return block(part, [evaluate(assign(part, lowerExpression(context, part), own))], opaque(part));
      }
      return part?.type.endsWith('_literal') ? binary(part, '==', own, lowerExpression(context, part)) : [];
    },
  );
  return all(node, [...tests, opaque(node)]);
}

function structured(context: Context, pattern: SyntaxNode, subject: Expression): Expression {
  const typeNode = pattern.field('type');
  const type = lowerType(typeNode);
  const value = castTo(typeNode, subject);
  const [variable, parts] = [pattern.field('name'), pattern.child('parenthesized_variable_designation')];
  const target = variable && declareAhead(context, variable);
  const bindings = [
    ...(target?.kind === 'name' ? [evaluate(assign(pattern, target, value))] : []),
    ...(parts ? takenApart(context, parts, value) : []),
  ];
  const isAny = pattern.type === 'var_pattern' || typeNode?.type === 'implicit_type';
  const tests = [
    ...(isAny ? [] : [type ? isOfType(pattern, subject, type) : opaque(pattern)]),
    ...innerTests(context, pattern, value),
  ];
  return block(pattern, bindings, all(pattern, tests));
}

function innerTests(context: Context, pattern: SyntaxNode, value: Expression): Expression[] {
  if (pattern.type === 'list_pattern') {
    const slice = pattern.text.indexOf('..');
    return pattern.children
      .filter(({ role }) => role !== 'name')
      .map((item, position) => {
        const isPlaced = slice === -1 || item.start - pattern.start < slice;
        return matching(
          context,
          item,
          isPlaced ? index(item, value, constant(item, position)) : element(item, value),
        );
      });
  }
  return pattern.children
    .filter(({ type }) => type.endsWith('pattern_clause'))
    .flatMap((clause) =>
      clause.children.map((part, position) => {
        const path =
          clause.type === 'property_pattern_clause'
            ? (part.children[0]?.text.split('.') ?? [])
            : [tupleKey(position)];
        return matching(
          context,
          part.children.at(-1) ?? part,
          path.reduce((owner, step) => member(part, owner, step), value),
        );
      }),
    );
}

/** The test of a case or an arm, with its `when`. */
export function guarded(
  context: Context,
  pattern: SyntaxNode,
  clause: SyntaxNode | undefined,
  subject: Expression,
): Expression {
  const test = matching(context, pattern, subject);
  return clause ? binary(pattern, 'and', test, lowerPart(context, clause, clause.children[0])) : test;
}

export function lowerSwitchExpression(
  context: Context,
  node: SyntaxNode,
  expected: SyntaxNode | undefined,
): Expression {
  const arms = node.children.filter(({ type }) => type === 'switch_expression_arm');
  const given = lowerPart(
    context,
    node,
    node.children.find((child) => !arms.includes(child)),
  );
  return holding(node, given, (subject) =>
    arms
      .map((arm) => {
        const [pattern = arm, ...rest] = arm.children;
        const test = guarded(context, pattern, arm.child('when_clause'), subject);
        return {
          arm,
          test,
          value: lowerPart(
            context,
            arm,
            rest.findLast(({ type }) => type !== 'when_clause'),
            expected,
          ),
        };
      })
      .reduceRight(
        (otherwise, { arm, test, value }) => conditional(arm, test, value, otherwise),
        block(node, [{ kind: 'throw' }], opaque(node)),
      ),
  );
}
