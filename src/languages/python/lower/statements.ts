import { assign, call, evaluate, name } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { decoratorsOf, lowerClass } from './classes';
import { lowerAll, lowerExpression, lowerField, lowerPart } from './expressions';
import { lowerFunction } from './functions';
import { lowerImport } from './imports';
import { lowerLoop } from './loops';
import { lowerMatch } from './match';
import type { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';
import { bindTarget } from './targets';

export function lowerBlock(node: SyntaxNode | undefined, names: Namespace): Statement[] {
  return partsOf(node).flatMap((child) => lowerStatement(child, names));
}

function lowerStatement(node: SyntaxNode, names: Namespace): Statement[] {
  switch (node.type) {
    case 'expression_statement':
      return lowerAll(partsOf(node), names)
        .filter(({ kind }) => kind !== 'constant')
        .map(evaluate);
    case 'return_statement':
      return [{ kind: 'return', value: firstPart(node) && lowerPart(node, names) }];
    case 'raise_statement':
      return [{ kind: 'throw', value: lowerPart(node, names) }];
    case 'assert_statement':
      return [{ kind: 'if', test: lowerPart(node, names), ifTrue: [], ifFalse: [{ kind: 'throw' }] }];
    case 'break_statement':
      return [{ kind: 'break', label: names.breakLabel }];
    case 'continue_statement':
      return [{ kind: 'continue' }];
    case 'if_statement':
      return lowerIf(node, names);
    case 'for_statement':
    case 'while_statement':
      return lowerLoop(node, names);
    case 'try_statement':
      return [lowerTry(node, names)];
    case 'with_statement':
      return lowerWith(node, names);
    case 'match_statement':
      return lowerMatch(node, names);
    case 'import_statement':
    case 'import_from_statement':
      return lowerImport(node, names);
    case 'function_definition':
    case 'class_definition':
    case 'decorated_definition':
      return lowerDefinition(node.field('definition') ?? node, decoratorsOf(node), names);
    case 'global_statement':
    case 'nonlocal_statement':
      bindOutside(node, names);
      return [];
    case 'print_statement':
    case 'exec_statement':
      return [evaluate(call(node, name(node, node.tokens[0] ?? ''), lowerAll(partsOf(node), names)))];
    case 'pass_statement':
    case 'delete_statement':
    case 'future_import_statement':
    case 'type_alias_statement':
      return [];
    case 'ERROR':
    case 'block':
      return lowerBlock(node, names);
    default:
      return [evaluate(lowerExpression(node, names))];
  }
}

function lowerIf(node: SyntaxNode, names: Namespace): Statement[] {
  const branches = [node, ...node.children.filter(({ type }) => type === 'elif_clause')].map((branch) => ({
    test: lowerField(branch, 'condition', names),
    ifTrue: lowerBlock(branch.field('consequence'), names),
  }));
  return branches.reduceRight(
    (ifFalse, branch): Statement[] => [{ kind: 'if', ...branch, ifFalse }],
    lowerBlock(node.child('else_clause')?.field('body'), names),
  );
}

function lowerTry(node: SyntaxNode, names: Namespace): Statement {
  const body = lowerBlock(node.field('body'), names);
  const handlers = node.children
    .filter(({ type }) => type.startsWith('except_'))
    .map((clause) => ({
      name: (clause.child('as_pattern') ?? clause).field('alias')?.text,
      body: lowerBlock(clause.child('block'), names),
    }));
  return {
    kind: 'try',
    body: [...body, ...lowerBlock(node.child('else_clause')?.field('body'), names)],
    handlers,
    cleanup: lowerBlock(node.child('finally_clause')?.child('block'), names),
  };
}

/** A context manager is taken to give itself. */
function lowerWith(node: SyntaxNode, names: Namespace): Statement[] {
  const items = partsOf(node.child('with_clause')).flatMap((item) => {
    const written = firstPart(item) ?? item;
    const manager = (written.type === 'parenthesized_expression' && firstPart(written)) || written;
    const target = manager.field('alias');
    return target
      ? bindTarget(target, lowerPart(manager, names), names)
      : evaluate(lowerExpression(manager, names));
  });
  const body = lowerBlock(node.field('body'), names);
  const swallows = /\b(suppress|raises|assertRaises)\(/.test(node.child('with_clause')?.text ?? '');
  return swallows
    ? [...items, { kind: 'try', body, handlers: [{ body: [] }], cleanup: [] }]
    : [...items, ...body];
}

/** Decorators are taken to leave the function as it is. Those with arguments are run, since they hold settings. */
function lowerDefinition(node: SyntaxNode, decorators: SyntaxNode[], names: Namespace): Statement[] {
  const title = node.field('name');
  if (!title) {
    return [];
  }
  names.bind(title.text);
  const value: Expression =
    node.type === 'class_definition'
      ? lowerClass(node, decorators, names)
      : { kind: 'function', ...node.span, definition: lowerFunction(node, decorators, names) };
  const annotations = 'definition' in value ? (value.definition.annotations ?? []) : [];
  const settings = annotations.filter(({ kind }) => kind === 'call');
  return [...settings, assign(title, name(title, title.text), value)].map(evaluate);
}

function bindOutside(node: SyntaxNode, names: Namespace): void {
  for (const { text } of partsOf(node)) {
    names.bindOutside(text);
    if (node.type === 'global_statement') {
      names.module.bind(text);
    }
  }
}
