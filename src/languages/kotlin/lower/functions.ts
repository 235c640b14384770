import {
  conditional,
  declare,
  extendedName,
  isExtended,
  member,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { plain } from '../tokens';
import { bareCallee, lowerArguments, methodCall, type WrittenCall } from './calls';
import { lowerExpression, lowerName, lowerPart } from './expressions';
import { type Local, partsOf, type Receiver, readReceiver, type Scope } from './scope';
import { bindPattern, lowerBody, lowerBranch, RETURN } from './statements';
import { castTo, dotted, isType, localOfType, lowerType } from './types';

/** Methods of collections, streams and results, whose lambdas have no receiver. */
const GIVES_IT =
  /^(map|flatMap|filter|forEach|onEach|find|first|last|single|any|all|none|count|sum|m(in|ax)(By|Of|With)|sort|group|associate|partition|distinct|(take|drop)While|fold|reduce|joinTo|indexOf|getOr|remove|ifPresent|orElse|collect|on(Success|Failure)|recover|then|doOn|subscribe|zip|replace|useLines)(?![a-z])|^sorted/;
/** Their members are referred to without an instance. */
const VALUE_TYPE = /^(String|CharSequence|Any|Int|Long|Char|File|Path|List|Map\.Entry|Pair)$/;
const ARGUMENTS = '%arguments';

export function hasModifier(declaration: SyntaxNode, modifier: string): boolean {
  return declaration.child('modifiers')?.children.some(({ text }) => text === modifier) ?? false;
}

export function lowerAnnotations(modifiers: SyntaxNode | undefined, scope: Scope): Expression[] {
  return (modifiers?.children ?? []).flatMap((mark): Expression[] => {
    // Rules go by `override` as they do by Java's annotation.
    const [, title] = /^(?:@(?:\w+:)?|(?=override$))([\w.]+)/.exec(mark.text) ?? [];
    const callee = dotted(mark, title?.split('.') ?? []);
    const values = (mark.child('constructor_invocation') ?? mark).child('value_arguments')?.children ?? [];
    return callee ? [{ kind: 'call', ...mark.span, callee, args: lowerArguments(values, scope) }] : [];
  });
}

/** Declares it in the scope. A default may use those before it. */
export function lowerParameter(
  node: SyntaxNode,
  modifiers: SyntaxNode | undefined,
  fallback: SyntaxNode | undefined,
  scope: Scope,
): Parameter {
  const type = node.children.find(isType);
  const isVariadic = modifiers?.children.some(({ text }) => text === 'vararg');
  const parameter: Parameter = {
    start: Math.min(node.start, modifiers?.start ?? node.start),
    end: type?.end ?? node.end,
    name: plain(node.child('identifier')?.text ?? ''),
    type: isVariadic ? undefined : lowerType(type),
    fallback: fallback && lowerExpression(fallback, scope),
    rest: isVariadic ? 'positional' : undefined,
    annotations: lowerAnnotations(modifiers, scope),
  };
  scope.declare(parameter.name, localOfType(type));
  return parameter;
}

/** The grammar lists each parameter's modifiers and default beside it. */
export function lowerParameters(owner: SyntaxNode, scope: Scope): Parameter[] {
  const parts = partsOf(owner.child('function_value_parameters'));
  return parts.flatMap((part, position) => {
    const [before, after] = [parts[position - 1], parts[position + 1]];
    const modifiers = before?.type === 'parameter_modifiers' ? before : undefined;
    return part.type === 'parameter'
      ? lowerParameter(part, modifiers, after?.type.startsWith('parameter') ? undefined : after, scope)
      : [];
  });
}

/** A scope for the body of a function. An extension's receiver is its first parameter. */
export function openFunction(
  receiverType: SyntaxNode | undefined,
  label: string,
  outer: Scope,
): { scope: Scope; parameters: Parameter[] } {
  const scope = outer.inner({ exits: new Map() });
  if (!receiverType) {
    return { scope, parameters: [] };
  }
  const receiver = { variable: extendedName(receiverType), label, isCertain: true, isUsed: true };
  const parameter = {
    start: receiverType.start,
    end: receiverType.end,
    name: receiver.variable,
    type: lowerType(receiverType),
  };
  return { scope: scope.withReceiver(receiver), parameters: [parameter] };
}

export function lowerFunctionBody(owner: SyntaxNode, scope: Scope): Statement[] | undefined {
  const body = owner.child('function_body');
  return body && lowerBranch(body.children.at(-1), scope, body.tokens.includes('=') ? RETURN : undefined);
}

export function lowerFunction(node: SyntaxNode, outer: Scope): FunctionDefinition {
  const title = node.field('name');
  const word = plain(title?.text ?? '');
  const bracket = node.child('function_value_parameters')?.start ?? node.end;
  const receiverType = node.children.find((part) => isType(part) && part.start < bracket);
  const { scope, parameters } = openFunction(receiverType, word, outer);
  parameters.push(...lowerParameters(node, scope));
  const body = lowerFunctionBody(node, scope);
  const declared = node.children.find((part) => isType(part) && part.start > bracket);
  const { start, end } = title ?? { start: node.start, end: node.start + 'fun'.length };
  return {
    start,
    end,
    name: word,
    parameters,
    body,
    annotations: lowerAnnotations(node.child('modifiers'), outer),
    returnType: declared ? lowerType(declared) : impliedType(node, body),
    isPublic:
      !['private', 'internal', 'protected'].some((modifier) => hasModifier(node, modifier)) || undefined,
  };
}

/** `fun page() = "…"` returns text, which decides how a framework sends it. */
function impliedType({ end }: Span, body: readonly Statement[] | undefined): Expression | undefined {
  const isText = (value: Expression | undefined): boolean =>
    value?.kind === 'text' ||
    (value?.kind === 'constant' && typeof value.value === 'string') ||
    (value?.kind === 'binary' &&
      (value.operator === '+' || value.operator === '??') &&
      (isText(value.left) || isText(value.right))) ||
    (value?.kind === 'call' &&
      value.callee.kind === 'member' &&
      /^(trim(Indent|Margin)?|format|toString|joinToString)$/.test(value.callee.name));
  const last = body?.at(-1);
  return last?.kind === 'return' && isText(last.value) ? name({ start: end, end }, 'String') : undefined;
}

function closure(
  { start, end }: Span,
  definition: Pick<FunctionDefinition, 'parameters' | 'body'>,
): Expression {
  return {
    kind: 'function',
    start,
    end,
    definition: { start, end, name: '', ...definition, keepsSelf: true },
  };
}

/** Its receiver comes last, as a lambda's does. */
export function lowerAnonymousFunction(node: SyntaxNode, scope: Scope): Expression {
  const definition = lowerFunction(node, scope);
  const parameters = definition.parameters.toSorted((a, b) => Number(isExtended(a)) - Number(isExtended(b)));
  return closure(node, { ...definition, parameters });
}

export function lowerLocalFunction(node: SyntaxNode, scope: Scope): Statement {
  const word = plain(node.field('name')?.text ?? '');
  const receiver = node.children.find(
    (part) => isType(part) && part.start < (node.field('name')?.start ?? 0),
  );
  const parameters = node
    .child('function_value_parameters')
    ?.children.filter(({ type }) => type === 'parameter');
  scope.declare(
    word,
    receiver ? { takes: { receiver: lowerType(receiver), parameters: parameters?.length ?? 0 } } : {},
  );
  return declare(node, word, lowerAnonymousFunction(node, scope));
}

// Lambdas

export function parametersOf(lambda: SyntaxNode): readonly SyntaxNode[] {
  return lambda.child('lambda_parameters')?.children ?? [];
}

export function statementsOf(lambda: SyntaxNode): SyntaxNode[] {
  return partsOf(lambda).filter(({ type }) => type !== 'lambda_parameters');
}

/** For a lambda that is written out in its caller: its last parameter gets the value, and any before it a number. */
export function bindLambda(lambda: SyntaxNode, value: Expression | undefined, scope: Scope): Statement[] {
  const parameters = parametersOf(lambda);
  if (parameters.length > 0 || !value) {
    return parameters.flatMap((part) =>
      bindPattern(part, part === parameters.at(-1) ? value : opaque(part), scope),
    );
  }
  scope.declare('it');
  return [{ kind: 'declare', at: lambda.span, name: 'it', value, isSilent: true }];
}

/**
 * Only the function that is given a lambda says whether it has a receiver, and whether `it` is its own. So it takes
 * `it` if it uses that, and a receiver, last of all, if any of its names could be that one's.
 */
export function lowerLambda(
  node: SyntaxNode,
  outer: Scope,
  user?: WrittenCall,
  type?: Expression,
): Expression {
  const isPlain = user?.receiver !== undefined && GIVES_IT.test(user.word);
  const receiver: Receiver = {
    variable: extendedName(node),
    label: user?.label ?? '',
    isCertain: false,
    isUsed: false,
  };
  const scope = (isPlain ? outer : outer.withReceiver(receiver)).inner({ exits: new Map() });
  const written = parametersOf(node);
  const opening: Statement[] = [];
  const parameters = written.map((part): Parameter => {
    if (part.type === 'variable_declaration') {
      const parameter = lowerParameter(part, undefined, undefined, scope);
      return { ...parameter, type: parameter.type ?? (part === written[0] ? type : undefined) };
    }
    const whole = temporary(part, 'parameter');
    opening.push(...bindPattern(part, name(part, whole), scope));
    return { start: part.start, end: part.end, name: whole };
  });
  const own: Local = {};
  // A builder such as `li { +it }` leaves `it` as it is.
  const mayBeOuter =
    user !== undefined &&
    !user.receiver &&
    !type &&
    outer.find('it') !== undefined &&
    !outer.find('it')?.isDoubtful;
  if (written.length === 0) {
    scope.declare(
      'it',
      Object.assign(own, {
        variable: mayBeOuter ? temporary(node, 'it') : undefined,
        isDoubtful: !user?.receiver && !mayBeOuter && !type,
      }),
    );
  }
  const body = lowerBody(statementsOf(node), scope, RETURN);
  const at = { start: node.start, end: node.start + 1 };
  if (own.isUsed && own.variable) {
    // Its one parameter is then whichever of the two it is given.
    const either = conditional(at, opaque(at), readReceiver(at, receiver), lowerName(at, 'it', outer));
    opening.push(declare(at, own.variable, either));
  } else if (own.isUsed || (type && written.length === 0)) {
    parameters.push({ ...at, name: 'it', type });
  }
  if (receiver.isUsed) {
    parameters.push({ ...at, name: receiver.variable });
  }
  return closure(node, { parameters, body: [...opening, ...body] });
}

// References

export function lowerReference(node: SyntaxNode, scope: Scope): Expression {
  const word = plain(node.text.slice(node.text.lastIndexOf('::') + 2).trim());
  const written = node.text.startsWith('::') ? undefined : node.children[0];
  const owner = written && lowerOwner(written, scope);
  const isOfType = owner !== undefined && 'name' in owner && /^[A-Z]/.test(owner.name);
  if (word === 'class') {
    return owner && isOfType
      ? member(node, owner, word)
      : methodCall(node, owner ?? opaque(node), 'getClass', []);
  }
  if (!owner && scope.find(word)) {
    return lowerName(node, word, scope);
  }
  if (owner && VALUE_TYPE.test(written?.text ?? '')) {
    const value = methodCall(node, castTo(owner, name(node, '%first')), word, []);
    return closure(node, { parameters: [{ ...node.span, name: '%first' }], body: RETURN(value) });
  }
  const value: Expression = {
    kind: 'call',
    ...node.span,
    callee: owner ? member(node, owner, word) : bareCallee(node, word, scope),
    args: [{ value: name(node, ARGUMENTS), spread: true }],
    construct: /^[A-Z]/.test(word) || undefined,
  };
  return closure(node, {
    parameters: [{ ...node.span, name: ARGUMENTS, rest: 'positional' }],
    body: RETURN(value),
  });
}

/** The grammar takes a dotted name before `::` for a type. */
function lowerOwner(node: SyntaxNode, scope: Scope): Expression {
  const [first = '', ...rest] = node.text.replace(/<.*>|\?/g, '').split('.');
  if (!isType(node)) {
    return lowerPart(node, node, scope);
  }
  return /^[A-Z]/.test(rest.at(-1) ?? first)
    ? (dotted(node, [first, ...rest]) ?? opaque(node))
    : rest.reduce((object, step) => member(node, object, step), lowerName(node, first, scope));
}
