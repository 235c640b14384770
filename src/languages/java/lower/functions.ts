import { call, member, name, opaque } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { construct, lowerExpression, lowerField } from './expressions';
import { lowerBody } from './statements';
import { hasModifier, lowerType, typeOfVariable } from './types';

const ARGUMENTS = '%arguments';
/** In `User::getName` the first argument is the receiver; in `Encode::forHtml` it is an argument. */
const ACCESSOR = /^(get|is)[A-Z]|^(toString|name|id|value)$/;

export function lowerAnnotations(declaration: SyntaxNode): Expression[] {
  const marks = declaration.child('modifiers')?.children ?? [];
  return marks.map((mark): Expression => {
    const callee = lowerType(mark.field('name')) ?? opaque(mark);
    const args = (mark.field('arguments')?.children ?? []).map((argument) =>
      argument.type === 'element_value_pair'
        ? { name: argument.field('key')?.text, value: lowerField(argument, 'value') }
        : { value: lowerExpression(argument) },
    );
    return { kind: 'call', ...mark.span, callee, args };
  });
}

export function lowerParameters(node: SyntaxNode | undefined): Parameter[] {
  const parameters = node?.type === 'identifier' ? [node] : (node?.children ?? []);
  return parameters.flatMap((parameter): Parameter[] => {
    const common = { ...parameter.span, annotations: lowerAnnotations(parameter) };
    switch (parameter.type) {
      case 'identifier':
        return [{ ...common, name: parameter.text }];
      case 'formal_parameter':
        return [{ ...common, name: parameter.field('name')?.text ?? '', type: typeOfVariable(parameter) }];
      case 'spread_parameter': {
        const variable = parameter.child('variable_declarator')?.field('name');
        return [{ ...common, name: variable?.text ?? '', rest: 'positional' }];
      }
      default:
        return [];
    }
  });
}

export function lowerMethod(node: SyntaxNode): FunctionDefinition {
  const title = node.field('name') ?? node;
  const body = node.field('body');
  return {
    ...title.span,
    name: title.text,
    parameters: lowerParameters(node.field('parameters')),
    body: body && lowerBody(body),
    annotations: lowerAnnotations(node),
    returnType: typeOfVariable(node),
    role: hasModifier(node, 'static') ? 'static' : undefined,
  };
}

export function lowerLambda(node: SyntaxNode): Expression {
  const body = node.field('body');
  return closure(
    node,
    lowerParameters(node.field('parameters')),
    body?.type === 'block' ? lowerBody(body) : [{ kind: 'return', value: lowerField(node, 'body') }],
  );
}

export function lowerMethodReference(node: SyntaxNode): Expression {
  const [ownerNode, ...rest] = node.children;
  const owner = ownerNode ? lowerExpression(ownerNode) : opaque(node);
  const method = rest.at(-1)?.text ?? '';
  const first = name(node, '%first');
  const withFirst = (value: Expression): Expression =>
    closure(node, [{ ...node.span, name: '%first' }], [{ kind: 'return', value }]);

  if (node.tokens.includes('new')) {
    return withFirst(construct(node, owner, [first]));
  }
  if (/(^|\.)[A-Z]\w*[a-z]\w*$/.test(ownerNode?.text ?? '') && ACCESSOR.test(method)) {
    const receiver: Expression = { kind: 'cast', ...node.span, type: owner, value: first };
    return withFirst(call(node, member(node, receiver, method), []));
  }
  const { parameters, value } = forwardingTo(node, member(node, owner, method));
  return closure(node, parameters, [{ kind: 'return', value }]);
}

/** The parts of a function that hands all its arguments on. */
export function forwardingTo(
  { start, end }: Span,
  callee: Expression,
): { parameters: Parameter[]; value: Expression } {
  const args = [{ value: name({ start, end }, ARGUMENTS), spread: true }];
  return {
    parameters: [{ start, end, name: ARGUMENTS, rest: 'positional' }],
    value: { kind: 'call', start, end, callee, args },
  };
}

function closure({ span }: SyntaxNode, parameters: Parameter[], body: Statement[]): Expression {
  return { kind: 'function', ...span, definition: { ...span, name: '', parameters, body, keepsSelf: true } };
}
