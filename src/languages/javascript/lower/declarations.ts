import { assign, declare, evaluate, member, name, opaque } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerClass, lowerInterface } from './classes';
import type { Context } from './context';
import { cast, lowerExpression, lowerKey } from './expressions';
import { decoratorsOf } from './functions';
import { lowerExportedValue, lowerImport } from './modules';
import { bindPattern } from './patterns';
import { lowerStatements } from './statements';
import { lowerType } from './types';

const NAMESPACES = new Set(['internal_module', 'module']);
const FUNCTIONS = new Set(['function_declaration', 'generator_function_declaration']);
export const TYPES = new Set(['interface_declaration', 'type_alias_declaration']);
/** They are hoisted, or do nothing when the program runs. */
const SILENT = new Set([
  ...FUNCTIONS,
  ...TYPES,
  'import_statement',
  'ambient_declaration',
  'function_signature',
  'hash_bang_line',
]);

/** Looks through an `export`, and through the statement that the grammar puts around a namespace. */
function declarationIn(node: SyntaxNode): SyntaxNode {
  if (node.type === 'export_statement') {
    return node.field('declaration') ?? node;
  }
  return (node.type === 'expression_statement' && node.child('internal_module')) || node;
}

/** A namespace, a type and a value can share a name. They come in that order, so that the value wins. */
export function hoistedBy(nodes: readonly SyntaxNode[], context: Context): Statement[] {
  const namespaces: Statement[] = [];
  const types: Statement[] = [];
  const values: Statement[] = [];
  for (const written of nodes) {
    const node = declarationIn(written);
    const named = node.field('name');
    if (node.type === 'import_statement') {
      values.push(...lowerImport(node));
    } else if (named && FUNCTIONS.has(node.type)) {
      values.push(declare(named, named.text, lowerExpression(node, context)));
    } else if (named && NAMESPACES.has(node.type)) {
      namespaces.push(declare(named, named.text, { kind: 'record', ...named.span, entries: [] }));
    } else if (named && TYPES.has(node.type)) {
      const isAlias = node.type === 'type_alias_declaration';
      const value = isAlias ? lowerType(node.field('value')) : lowerInterface(node, context);
      const lazy = value?.kind !== 'class';
      types.push(
        ...(value ? [{ kind: 'declare', at: named.span, name: named.text, value, lazy } as const] : []),
      );
    }
  }
  return [...namespaces, ...types, ...values];
}

/** What a declaration does where it stands. Undefined for any other statement. */
export function lowerDeclaration(written: SyntaxNode, context: Context): Statement[] | undefined {
  const node = declarationIn(written);
  const named = node.field('name') ?? node;
  switch (node.type) {
    case 'lexical_declaration':
    case 'using_declaration':
    case 'variable_declaration':
      return node.children.flatMap((part) =>
        lowerVariable(part, node.type === 'variable_declaration', context),
      );
    case 'class_declaration':
    case 'abstract_class_declaration': {
      const outerMarks = written === node ? [] : decoratorsOf(written, context);
      return [declare(named, named.text, lowerClass(node, context, '', outerMarks))];
    }
    case 'enum_declaration':
      return [declare(named, named.text, lowerEnum(node, context))];
    case 'internal_module':
    case 'module':
      return [lowerNamespace(node, named, context)];
    case 'import_alias': {
      const [alias = node, original] = node.children;
      return [declare(alias, alias.text, lowerType(original))];
    }
    case 'export_statement':
      return lowerExportedValue(node, context);
    default:
      return SILENT.has(node.type) ? [] : undefined;
  }
}

function lowerVariable(node: SyntaxNode, isVar: boolean, context: Context): Statement[] {
  const target = node.field('name') ?? node;
  const written = node.field('value');
  const isPlain = target.type === 'identifier';
  const value = written && lowerExpression(written, context, isPlain ? target.text : '');
  if (isVar && !value) {
    context.locals.add(target.text);
    return [];
  }
  if (value && !isVar && isImported(value)) {
    return bindPattern(target, value, 'lazy', context);
  }
  if (isPlain && !isVar) {
    return [declare(target, target.text, value, lowerType(node.field('type')))];
  }
  return bindPattern(
    target,
    cast(node, value ?? opaque(node), node.field('type')),
    isVar ? 'var' : 'let',
    context,
  );
}

function isImported(value: Expression): boolean {
  return value.kind === 'import' || (value.kind === 'member' && isImported(value.object));
}

function lowerEnum(node: SyntaxNode, context: Context): Expression {
  const entries = (node.field('body')?.children ?? []).map((item) => {
    const value = item.field('value');
    return {
      key: lowerKey(item.field('name') ?? item, context),
      value: value ? lowerExpression(value, context) : opaque(item),
    };
  });
  return { kind: 'record', ...node.span, entries };
}

function lowerNamespace(node: SyntaxNode, named: SyntaxNode, context: Context): Statement {
  const inner = node.field('body')?.children ?? [];
  const published = inner
    .flatMap((statement) => (statement.type === 'export_statement' && statement.field('declaration')) || [])
    .filter(({ type }) => !TYPES.has(type))
    .flatMap(namesDeclaredBy)
    .map((at) => evaluate(assign(at, member(at, name(named, named.text), at.text), name(at, at.text))));
  return { kind: 'block', body: [...lowerStatements(inner, context), ...published] };
}

export function namesDeclaredBy(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'ambient_declaration') {
    return [];
  }
  if (/identifier(_pattern)?$/.test(node.type)) {
    return [node];
  }
  const isPair = node.type === 'pair_pattern';
  const target = node.field(isPair ? 'value' : 'name') ?? node.field('left');
  return (target ? [target] : node.children).flatMap(namesDeclaredBy);
}
