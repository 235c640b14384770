// Classes, modules, constants and methods. A module is a class here, and a base of those that mix it in.

import { assign, BLOCK, constant, evaluate, member, name, opaque } from '../../../code/ir/build';
import type { ClassDefinition, Expression, FunctionDefinition, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { finishController } from '../frameworks/controllers';
import { addValidations } from '../frameworks/validations';
import { lastPart } from '../inflections';
import { forwarded } from './calls';
import type { Context, Owner } from './context';
import { lowerExpression, self } from './expressions';
import { FORWARDED, lowerFunction, methodOf } from './functions';
import { bodyOf, type CallNode, callAt, isConstant, isWrittenBlock, textOf, textsOf } from './nodes';
import { lowerBody } from './statements';

export function lowerClass(context: Context, node: SyntaxNode): Expression {
  const title = node.field('name') ?? node;
  const owner = openClass(context, title, context.qualified(title.text));
  const [base] = node.field('superclass')?.children ?? [];
  if (base && !addMembers(owner, base)) {
    // A class is not yet there when its base is looked up.
    const isNamesake = base.text === owner.definition.name;
    owner.definition.bases.push(isNamesake ? name(base, `::${base.text}`) : lowerExpression(context, base));
  }
  fillClass(context, owner, title, bodyOf(node));
  return opaque(node);
}

/** A file may open a class several times. */
export function openClass(context: Context, at: Span, qualified: string): Owner {
  const known = context.classes.get(qualified);
  const definition: ClassDefinition = known ?? {
    name: lastPart(qualified),
    bases: [],
    methods: [],
    fields: [],
  };
  if (!known) {
    context.classes.set(qualified, definition);
    context.namespaces.add(qualified);
    context.hoist(at, qualified, { kind: 'class', start: at.start, end: at.end, definition });
  }
  return {
    name: qualified,
    definition,
    isStatic: false,
    isPublic: true,
    filters: [],
    used: new Set(),
    prefix: '',
  };
}

/** What is left of the body runs as a static method, which starts with the class's name so that rules can go by it. */
function fillClass(context: Context, owner: Owner, at: Span, nodes: readonly SyntaxNode[]): void {
  const outer = context.owner;
  context.owner = owner;
  context.within('body', ({ locals }) => {
    const statements = lowerBody(context, nodes).filter(
      (part) =>
        part.kind !== 'expression' || part.expression.kind !== 'opaque' || part.expression.from.length > 0,
    );
    if (statements.length > 0) {
      const body = [evaluate(constant(at, owner.name.slice(-40))), ...statements];
      owner.definition.methods.push({
        start: at.start,
        end: at.end,
        name: '%body',
        parameters: [],
        body,
        locals: [...locals],
        role: 'static',
      });
    }
  });
  addValidations(context, nodes);
  finishController(owner);
  context.owner = outer;
}

/** True for `Struct.new(:a, :b)` and `Data.define(:a, :b)`, whose members become fields. */
function addMembers({ definition }: Owner, node: SyntaxNode): boolean {
  const isRecord = node.type === 'call' && /^(?:Struct\.new|Data\.define)\b/.test(node.text);
  for (const field of isRecord ? callAt(node).positional : []) {
    definition.fields.push({ ...field.span, name: textOf(field) ?? '' });
  }
  return isRecord;
}

export function lowerConstant(
  context: Context,
  node: SyntaxNode,
  target: SyntaxNode,
  value: SyntaxNode | undefined,
): Expression {
  const qualified = context.qualified(target.text);
  if (value?.type === 'call' && /^(?:(?:Struct|Class|Module)\.new|Data\.define)\b/.test(value.text)) {
    const { positional, block } = callAt(value);
    const owner = openClass(context, target, qualified);
    if (!addMembers(owner, value)) {
      owner.definition.bases.push(...positional.map((base) => lowerExpression(context, base)));
    }
    fillClass(context, owner, target, bodyOf(block));
    return opaque(node);
  }
  // Its value is computed apart from the body, so the variables that it makes are its own.
  const { locals, result } = context.within('method', (scope) => ({
    result: lowerExpression(context, value, node),
    locals: [...scope.locals],
  }));
  const body = locals.map((own) => ({ kind: 'declare' as const, at: node.span, name: own }));
  context.hoist(node, qualified, body.length > 0 ? { kind: 'block', ...node.span, body, result } : result);
  return opaque(node);
}

export function lowerSingleton(context: Context, node: SyntaxNode): Expression {
  return lowerPart(context, node, { isStatic: true, isPublic: true });
}

/** A part of a class's body that is written in a block. */
export function lowerPart(context: Context, node: SyntaxNode, changes: Partial<Owner> = {}): Expression {
  const outer = context.owner;
  context.owner = outer && { ...outer, ...changes };
  const body = lowerBody(context, bodyOf(node));
  context.owner = outer;
  return { kind: 'block', ...node.span, body, result: opaque(node) };
}

export function lowerMethod(context: Context, node: SyntaxNode): Expression {
  const title = node.field('name') ?? node;
  const definition = lowerFunction(context, node, { title: title.text, at: title, isMethod: true });
  addMethod(context, definition, node.type === 'singleton_method');
  return opaque(node);
}

export function addMethod(context: Context, definition: FunctionDefinition, isStatic = false): void {
  const { owner } = context;
  if (!owner) {
    context.hoist(definition, definition.name, {
      kind: 'function',
      start: definition.start,
      end: definition.end,
      definition,
    });
    return;
  }
  const [, property] = /^(\w+)=$/.exec(definition.name) ?? [];
  const role =
    isStatic || owner.isStatic ? 'static' : definition.name === 'initialize' ? 'constructor' : undefined;
  owner.definition.methods.push({
    ...definition,
    name: property ?? definition.name,
    role: property === undefined ? role : 'setter',
    isPublic: isStatic || owner.isPublic,
  });
}

export function lowerAlias(
  context: Context,
  at: Span,
  title: SyntaxNode | undefined,
  original: SyntaxNode | undefined,
): Expression {
  const [own, other] = [title, original].map((part) => part?.text.replace(/^:|['"]/g, '') ?? '');
  addMethod(context, forwarding(at, own ?? '', name(at, other ?? '')));
  return opaque(at);
}

export function forwarding(at: Span, title: string, callee: Expression): FunctionDefinition {
  return methodOf(
    at,
    title,
    { kind: 'call', start: at.start, end: at.end, callee, args: forwarded(at), mayRead: true },
    [
      { name: FORWARDED.positional, rest: 'positional' },
      { name: FORWARDED.keyword, rest: 'keyword' },
      { name: BLOCK },
    ],
  );
}

/** The calls in a class's body by which Ruby and Active Support shape the class. */
export function lowerMacro(
  context: Context,
  { node, method, positional, options, block }: CallNode,
): Expression | undefined {
  const { owner } = context;
  if (!owner) {
    return undefined;
  }
  const names = textsOf(positional);
  if (/^(?:include|prepend|extend|helpers|register)$/.test(method) && positional.length > 0) {
    // They come before the base, and the last before the first.
    owner.definition.bases.unshift(...positional.filter(isConstant).map((mixin) => name(mixin, mixin.text)));
  } else if (/^(?:private|protected|public|private_class_method|module_function)$/.test(method)) {
    const isPublic = /^(?:public|module_function)$/.test(method);
    const known = owner.definition.methods.length;
    lowerBody(context, positional);
    owner.isPublic = positional.length === 0 ? isPublic : owner.isPublic;
    for (const [position, own] of owner.definition.methods.entries()) {
      own.isPublic = position >= known || names.includes(own.name) ? isPublic : own.isPublic;
    }
  } else if (/^(?:attr|[cm]?attr_(?:reader|writer|accessor))$/.test(method)) {
    addAccessors(context, node, names, method);
  } else if (method === 'alias_method') {
    lowerAlias(context, node, positional[0], positional[1]);
  } else if (method === 'delegate' && textOf(options.get('to')) !== undefined && !options.has('prefix')) {
    const target = textOf(options.get('to')) ?? '';
    for (const title of names) {
      const holder: Expression = target.startsWith('@')
        ? member(node, self(node), target)
        : { kind: 'call', ...node.span, callee: name(node, target), args: [], mayRead: true };
      addMethod(context, forwarding(node, title, member(node, holder, title)));
    }
  } else if (method === 'define_method' && names[0] !== undefined && isWrittenBlock(block)) {
    addMethod(context, lowerFunction(context, block, { title: names[0], at: positional[0], isMethod: true }));
  } else {
    const isPart =
      /^(?:included|prepended|class_methods|concerning|helpers)$/.test(method) && isWrittenBlock(block);
    return isPart ? lowerPart(context, block, { isStatic: method === 'class_methods' }) : undefined;
  }
  return opaque(node);
}

function addAccessors(context: Context, at: Span, names: readonly string[], macro: string): void {
  for (const title of names) {
    const field = (): Expression => member(at, self(at), `@${title}`);
    const isStatic = !macro.startsWith('attr');
    if (!macro.endsWith('writer')) {
      addMethod(context, methodOf(at, title, field()), isStatic);
    }
    if (/writer|accessor/.test(macro)) {
      addMethod(
        context,
        methodOf(at, `${title}=`, assign(at, field(), name(at, '%value')), [{ name: '%value' }]),
        isStatic,
      );
    }
  }
}
