import { assign, declare, derived, evaluate, name, opaque, temporary } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { castTo, lowerExpression, lowerField } from './expressions';
import { lowerStatement } from './statements';

/** Both the variable and the label of a switch expression. An inner one hides an outer one, as `yield` needs. */
const YIELDED = '%yield';

export function lowerSwitchExpression(node: SyntaxNode): Expression {
  const body: Statement[] = [
    declare(node, YIELDED),
    { kind: 'block', label: YIELDED, body: lowerSwitch(node, true) },
  ];
  return { kind: 'block', ...node.span, body, result: name(node, YIELDED) };
}

export function lowerYield(node: SyntaxNode): Statement[] {
  const value = node.children[0] ? lowerExpression(node.children[0]) : opaque(node);
  return [evaluate(assign(node, name(node, YIELDED), value)), { kind: 'break', label: YIELDED }];
}

export function lowerSwitch(node: SyntaxNode, givesValue = false): Statement[] {
  const groups = node.field('body')?.children ?? [];
  const held = temporary(node, 'subject');
  const subject = name(node, held);
  const cases = groups.flatMap((group) => {
    const labels = group.children.filter(({ type }) => type === 'switch_label');
    const choices = labels.flatMap(({ children }) => children);
    const isDefault = labels.some(({ text }) => /\bdefault$/.test(text));
    const tests = choices.filter((choice) => !isPatternPart(choice)).map(lowerExpression);
    const bindings = choices.filter(isPatternPart).flatMap((part) => bindPattern(part, subject));
    const body = [...bindings.map(evaluate), ...lowerCaseBody(group, givesValue)];
    // Whether a type matches is unknown and proves nothing about the data, just as with a default.
    return { tests: isDefault || choices.some(isPatternPart) ? [] : tests, body };
  });
  return [declare(node, held, lowerField(node, 'condition')), { kind: 'switch', subject, cases }];
}

function isPatternPart({ type }: SyntaxNode): boolean {
  return type.endsWith('pattern') || type === 'guard';
}

function lowerCaseBody(group: SyntaxNode, givesValue: boolean): Statement[] {
  const statements = group.children.filter(({ type }) => type !== 'switch_label');
  if (group.type !== 'switch_rule') {
    return statements.flatMap(lowerStatement);
  }
  const [only] = statements;
  return givesValue && only?.type === 'expression_statement'
    ? lowerYield(only)
    : [...statements.flatMap(lowerStatement), { kind: 'break' }];
}

/** Assignments to the variables of a type or record pattern. Assigning to a new name declares it. */
export function bindPattern(node: SyntaxNode, subject: Expression): Expression[] {
  const variable = node.children.at(-1);
  switch (node.type) {
    case 'type_pattern':
    case 'record_pattern_component':
      return variable?.type === 'identifier'
        ? [assign(node, name(variable, variable.text), castTo(node.children.at(-2), subject))]
        : [];
    case 'record_pattern_body':
      return node.children.flatMap((part) => bindPattern(part, derived(part, [subject])));
    case 'guard':
      return node.children.map(lowerExpression);
    default:
      return node.children.flatMap((part) => bindPattern(part, subject));
  }
}
