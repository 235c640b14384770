// A property is a field, unless it has accessors of its own. Java knows either by `getName` and `setName`.
import { accessor, assign, evaluate, member, name } from '../../../code/ir/build';
import type { Expression, FieldDefinition, FunctionDefinition, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { getterName, setterName } from '../../../code/model/properties';
import { plain } from '../tokens';
import { hasModifier, lowerAnnotations, lowerFunctionBody, openFunction } from './functions';
import type { Scope } from './scope';
import { initialValueOf } from './statements';
import { isType, lowerType } from './types';

export interface Members {
  fields: FieldDefinition[];
  methods: FunctionDefinition[];
}

export function ownField({ start, end }: Span, field: string): Expression {
  return member({ start, end }, { kind: 'self', start, end }, field);
}

function nameOf(node: SyntaxNode): string {
  return plain(node.child('variable_declaration')?.child('identifier')?.text ?? '');
}

function writtenType(node: SyntaxNode): SyntaxNode | undefined {
  return node.child('variable_declaration')?.children.find(isType);
}

function hasAccessors(node: SyntaxNode): boolean {
  return [node.child('getter'), node.child('setter')].some((part) => part?.child('function_body'));
}

function fieldNameOf(node: SyntaxNode): string {
  return hasAccessors(node) ? `${nameOf(node)} field` : nameOf(node);
}

/** What a constructor does for an instance's property. */
export function initialiseProperty(node: SyntaxNode, scope: Scope): Statement[] {
  const value = initialValueOf(node, scope);
  const type = lowerType(writtenType(node));
  const at = { start: node.child('variable_declaration')?.start ?? node.start, end: value?.end ?? node.end };
  const typed = value && type ? ({ kind: 'cast', ...at, type, value } as const) : value;
  return typed ? [evaluate(assign(at, ownField(at, fieldNameOf(node)), typed))] : [];
}

export function javaGetter({ name: field, type, isStatic, start, end }: FieldDefinition): FunctionDefinition {
  return {
    ...accessor({ start, end }, getterName(field), field, type),
    role: isStatic ? 'static' : undefined,
  };
}

export function lowerProperty(node: SyntaxNode, outer: Scope, isStatic: boolean): Members {
  const receiver = node.children.find(isType);
  if (receiver) {
    return { fields: [], methods: lowerAccessors(node, outer, isStatic, receiver) };
  }
  const value = isStatic ? initialValueOf(node, outer) : undefined;
  // Any code may have changed a shared flag or counter by the time that it is read.
  const isSetting =
    node.tokens.includes('var') && value?.kind === 'constant' && typeof value.value !== 'string';
  const { start, end } = node.child('variable_declaration') ?? node;
  const field: FieldDefinition = {
    start,
    end: value?.end ?? end,
    name: fieldNameOf(node),
    type: lowerType(writtenType(node)),
    value: isSetting ? undefined : value,
    isStatic,
    annotations: lowerAnnotations(node.child('modifiers'), outer),
  };
  const isHidden = hasModifier(node, 'private') || hasModifier(node, 'const');
  return {
    fields: [field],
    methods: [
      ...(hasAccessors(node) ? lowerAccessors(node, outer, isStatic) : []),
      ...(isHidden ? [] : [javaGetter({ ...field, name: nameOf(node) })]),
    ],
  };
}

/** Those of an extension are plain functions, which take the receiver first. */
function lowerAccessors(
  node: SyntaxNode,
  outer: Scope,
  isStatic: boolean,
  receiver?: SyntaxNode,
): FunctionDefinition[] {
  const [word, field] = [nameOf(node), fieldNameOf(node)];
  return (['getter', 'setter'] as const).flatMap((role): FunctionDefinition[] => {
    const part = node.child(role);
    const { start, end } = part ?? node.child('variable_declaration') ?? node;
    const at = { start, end: Math.min(end, start + 'get'.length) };
    const { scope, parameters } = openFunction(receiver, word, outer.inner({ backingField: field }));
    const given = plain(part?.child('identifier')?.text ?? 'value');
    if (role === 'setter') {
      scope.declare(given);
      parameters.push({ ...at, name: given, type: lowerType(writtenType(node)) });
    }
    const usual: Statement =
      role === 'getter'
        ? { kind: 'return', value: ownField(at, field) }
        : evaluate(assign(at, ownField(at, field), name(at, given)));
    const body = part && lowerFunctionBody(part, scope);
    if (!body && (receiver || (role === 'setter' && !node.tokens.includes('var')))) {
      return [];
    }
    const returnType = role === 'getter' ? lowerType(writtenType(node)) : undefined;
    const own = { ...at, name: word, parameters, body: body ?? [usual], returnType, role };
    const forJava = {
      name: role === 'getter' ? getterName(word) : setterName(word),
      role: isStatic ? ('static' as const) : undefined,
    };
    if (receiver) {
      return [{ ...own, ...forJava }];
    }
    const setting = [evaluate(assign(at, ownField(at, word), name(at, given)))];
    return role === 'getter'
      ? [own]
      : [own, { ...at, ...forJava, parameters: [{ ...at, name: given }], body: setting }];
  });
}
