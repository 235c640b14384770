import {
  assign,
  binary,
  constant,
  declare,
  derived,
  element,
  index,
  list,
  member,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerAll, lowerExpression, lowerPart } from './expressions';
import type { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';
import { lowerBlock } from './statements';
import { itemAt } from './targets';
import { dottedExpression } from './types';

/** A chain of `if`s, so that a `break` in a case still belongs to the loop around it. */
export function lowerMatch(node: SyntaxNode, names: Namespace): Statement[] {
  const subjects = lowerAll(node.fields('subject'), names);
  const [only] = subjects;
  const holder = temporary(node, 'subject');
  const subject = name(node, holder);

  const cases = partsOf(node.field('body')).map((clause) => {
    const patterns = clause.children.filter(({ type }) => type === 'case_pattern');
    const [first] = patterns;
    const fits =
      first && patterns.length === 1 ? testOf(first, subject, names) : sequenceTest(patterns, subject, names);
    const guard = clause.field('guard');
    const test = guard ? binary(clause, 'and', fits, lowerPart(guard, names)) : fits;
    return { test, ifTrue: lowerBlock(clause.field('consequence'), names) };
  });
  return [
    declare(node, holder, only && subjects.length === 1 ? only : list(node, subjects)),
    ...cases.reduceRight(
      (ifFalse: Statement[], branch): Statement[] => [{ kind: 'if', ...branch, ifFalse }],
      [],
    ),
  ];
}

/** An expression that is true if the value fits the pattern, and binds the pattern's names on the way. */
function testOf(pattern: SyntaxNode, value: Expression, names: Namespace): Expression {
  const parts = partsOf(pattern);
  const [first, second] = parts;
  if (pattern.tokens.includes('-') && pattern.type !== 'dict_pattern') {
    return opaque(pattern);
  }
  switch (pattern.type) {
    case 'case_pattern':
    case 'splat_pattern':
      return first ? testOf(first, value, names) : constant(pattern, true);
    case 'identifier':
      return capture(pattern, value, names);
    case 'dotted_name':
      return second
        ? binary(pattern, '==', value, dottedExpression(pattern, pattern.text))
        : capture(pattern, value, names);
    case 'union_pattern':
      return parts.reduce(
        (any, part) => binary(pattern, 'or', any, testOf(part, value, names)),
        constant(pattern, pattern.tokens.includes('_')),
      );
    case 'as_pattern':
      return parts.reduce(
        (all, part) => binary(pattern, 'and', all, testOf(part, value, names)),
        constant(pattern, true),
      );
    case 'list_pattern':
    case 'tuple_pattern':
      return sequenceTest(parts, value, names);
    case 'dict_pattern':
      return mappingTest(pattern, value, names);
    case 'class_pattern':
      return classTest(pattern, value, names);
    default:
      return binary(pattern, '==', value, lowerExpression(pattern, names));
  }
}

function capture(target: SyntaxNode, value: Expression, names: Namespace): Expression {
  names.bind(target.text);
  const expression = assign(target, name(target, target.text), value);
  return {
    kind: 'block',
    ...target.span,
    body: [{ kind: 'expression', expression }],
    result: constant(target, true),
  };
}

/** The value's shape may differ too, so the outcome is never certainly true. */
function allOf(value: Expression, tests: readonly Expression[]): Expression {
  return tests.reduce((all, test) => binary(value, 'and', all, test), opaque(value));
}

function sequenceTest(parts: readonly SyntaxNode[], value: Expression, names: Namespace): Expression {
  return allOf(
    value,
    parts.map((part, position) => testOf(part, itemAt(value, parts, position), names)),
  );
}

function mappingTest(pattern: SyntaxNode, value: Expression, names: Namespace): Expression {
  const keys = pattern.fields('key');
  const entries = pattern.fields('value').map((part, position) => {
    const key = keys[position];
    const held =
      key?.type === 'string' ? index(part, value, lowerExpression(key, names)) : element(part, value);
    return testOf(part, held, names);
  });
  const rest = pattern.child('splat_pattern');
  return allOf(value, rest ? [...entries, testOf(rest, derived(rest, [value]), names)] : entries);
}

function classTest(pattern: SyntaxNode, value: Expression, names: Namespace): Expression {
  const tests = partsOf(pattern)
    .slice(1)
    .map((part) => {
      const inner = firstPart(part);
      const [field, expected] = inner?.type === 'keyword_pattern' ? partsOf(inner) : [];
      return field && expected
        ? testOf(expected, member(part, value, field.text), names)
        : testOf(part, derived(part, [value]), names);
    });
  return allOf(value, tests);
}
