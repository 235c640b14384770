import { declare, list, name } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerExpression, lowerField, lowerPart } from './expressions';
import { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';
import { lowerBlock } from './statements';
import { lowerType } from './types';

/** The variable that collects what a generator yields. */
export const YIELDED = '%yielded';
const RESTS: Record<string, Parameter['rest']> = {
  list_splat_pattern: 'positional',
  dictionary_splat_pattern: 'keyword',
};

/** `bases` are those of its class, as written, and are given only for a method. */
export function lowerFunction(
  node: SyntaxNode,
  decorators: readonly SyntaxNode[],
  outer: Namespace,
  bases?: readonly string[],
): FunctionDefinition {
  const names = new Namespace(outer);
  const title = node.field('name') ?? node;
  const marks = decorators.map(({ text }) => text).join('\n');
  const parameters = lowerParameters(node, outer, names).map((parameter) => withConverter(parameter, marks));
  const takesSelf = bases && !/^@staticmethod/m.test(marks) && !parameters[0]?.rest;
  const receiver = takesSelf ? parameters.shift() : undefined;
  names.method = receiver && bases && { receiver: receiver.name, bases };
  names.yields = /contextmanager$/m.test(marks) ? 'one' : undefined;

  const body = lowerBlock(node.field('body'), names);
  const start = receiver ? [declare(receiver, receiver.name, { kind: 'self', ...title.span })] : [];
  const isAbstract = /abstractmethod$/m.test(marks) && body.every(({ kind }) => kind === 'throw');
  return {
    ...title.span,
    // A setter has the name of its property, and would hide it.
    name: /\.(setter|deleter)$/m.test(marks) ? `set ${title.text}` : (node.field('name')?.text ?? ''),
    parameters,
    body: isAbstract ? undefined : [...start, ...names.imports, ...asGenerator(node, body, names)],
    locals: names.locals,
    keepsSelf: !bases,
    annotations: decorators.map((decorator) => lowerPart(decorator, outer)),
    returnType: names.yields ? undefined : lowerType(node.field('return_type'), outer).type,
    role: bases && roleOf(title.text, marks),
  };
}

export function lowerLambda(node: SyntaxNode, outer: Namespace): Expression {
  const names = new Namespace(outer);
  const parameters = lowerParameters(node, outer, names);
  const body = asGenerator(node, [{ kind: 'return', value: lowerField(node, 'body', names) }], names);
  const definition = { ...node.span, name: '', parameters, body, locals: names.locals, keepsSelf: true };
  return { kind: 'function', ...node.span, definition };
}

function roleOf(method: string, marks: string): FunctionDefinition['role'] {
  if (method === '__init__') {
    return 'constructor';
  }
  if (/^@(static|class)method/m.test(marks)) {
    return 'static';
  }
  return /property$/m.test(marks) ? 'getter' : undefined;
}

function asGenerator(node: SyntaxNode, body: Statement[], { yields }: Namespace): Statement[] {
  if (!yields) {
    return body;
  }
  // As clean-up, this result also replaces that of a `return` on the way.
  const result: Statement = { kind: 'return', value: name(node.field('name') ?? node, YIELDED) };
  return [declare(node, YIELDED, list(node, [])), { kind: 'try', body, handlers: [], cleanup: [result] }];
}

function lowerParameters(owner: SyntaxNode, outer: Namespace, names: Namespace): Parameter[] {
  const written = partsOf(owner.field('parameters')).filter(({ type }) => !type.endsWith('_separator'));
  return written.map((node) => {
    const head =
      node.field('name') ?? (node.type === 'typed_parameter' ? firstPart(node) : undefined) ?? node;
    const rest = RESTS[head.type];
    const identifier = (rest && firstPart(head)) || head;
    const { type, marks } = lowerType(node.field('type'), outer);
    const fallback = node.field('value');
    names.bind(identifier.text);
    return {
      ...identifier.span,
      name: identifier.text,
      type: rest ? undefined : type,
      annotations: marks,
      fallback: fallback && lowerExpression(fallback, outer),
      rest,
    };
  });
}

/** A route such as `/users/<int:id>` declares its parameter's type. */
function withConverter(parameter: Parameter, marks: string): Parameter {
  const converters = [...marks.matchAll(/<(int|float|uuid)(?:\([^()]*\))?:(\w+)>/g)];
  const isConverted =
    converters.some((converter) => converter[2] === parameter.name) && !marks.includes(`<${parameter.name}>`);
  return isConverted ? { ...parameter, type: name(parameter, 'int') } : parameter;
}
