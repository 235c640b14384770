import { assign, call, evaluate, member, name } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerArguments } from './expressions';
import { lowerParameters } from './functions';
import { lowerStatement } from './statements';

export interface ConstructorContext {
  className: string;
  /** Instance initializer blocks, which run after the base's constructor. */
  initializers: Statement[];
  /** A record's components. */
  components: Parameter[];
}

export function ownField({ start, end }: Span, field: string): Expression {
  return member({ start, end }, { kind: 'self', start, end }, field);
}

export function lowerConstructors(
  owner: SyntaxNode,
  members: readonly SyntaxNode[],
  context: ConstructorContext,
): FunctionDefinition[] {
  const { className, components, initializers } = context;
  const nodes = members.filter(({ type }) => type.endsWith('constructor_declaration'));
  const constructors = nodes.map((node) => lowerConstructor(node, context));
  const isImplicit =
    components.length > 0
      ? !constructors.some(({ parameters }) => parameters.length === components.length)
      : constructors.length === 0 && initializers.length > 0;
  if (isImplicit) {
    const body = [...initializers, ...storeComponents(components)];
    constructors.push({ ...owner.span, name: className, parameters: components, body, role: 'constructor' });
  }

  // The intermediate form cannot name a class's own constructors, so `this(…)` calls copies that are methods.
  const delegates = nodes.some((node) => chainedCall(node)?.field('constructor')?.type === 'this');
  const copies = delegates ? constructors : [];
  return [...constructors, ...copies.map((copy) => ({ ...copy, name: `new ${className}`, role: undefined }))];
}

function chainedCall(node: SyntaxNode): SyntaxNode | undefined {
  return node.field('body')?.child('explicit_constructor_invocation');
}

function lowerConstructor(node: SyntaxNode, context: ConstructorContext): FunctionDefinition {
  const { className, components, initializers } = context;
  const title = node.field('name') ?? node;
  const chained = chainedCall(node);
  const delegates = chained?.field('constructor')?.type === 'this';
  const callee: Expression = delegates
    ? ownField(title, `new ${className}`)
    : { kind: 'super', ...title.span };
  const statements = (node.field('body')?.children ?? []).filter((statement) => statement !== chained);
  const isCompact = node.type === 'compact_constructor_declaration';
  return {
    ...title.span,
    name: className,
    role: 'constructor',
    parameters: isCompact ? components : lowerParameters(node.field('parameters')),
    body: [
      evaluate(call(chained ?? title, callee, chained ? lowerArguments(chained) : [])),
      ...(delegates ? [] : initializers),
      ...statements.flatMap(lowerStatement),
      ...(isCompact ? storeComponents(components) : []),
    ],
  };
}

function storeComponents(components: readonly Parameter[]): Statement[] {
  return components.map((part) => evaluate(assign(part, ownField(part, part.name), name(part, part.name))));
}
