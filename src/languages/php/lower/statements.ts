import {
  assign,
  call,
  conditional,
  constant,
  declare,
  element,
  evaluate,
  name,
  opaque,
  openList,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { assignTo, lowerPlace } from './assignments';
import { declareClass, declareFunction, lowerType } from './declarations';
import { codeIn, lowerExpression } from './expressions';
import type { Scope } from './scope';
import { exit } from './standard-calls';

export function lowerStatements(scope: Scope, nodes: readonly SyntaxNode[]): Statement[] {
  const { isHtml } = scope.output;
  const statements = nodes.flatMap((node) => lowerStatement(scope, node));
  // What a branch says of its answer's type does not hold for the code after it.
  scope.output.isHtml = isHtml;
  return statements;
}

function lowerStatement(scope: Scope, node: SyntaxNode): Statement[] {
  const { file } = scope;
  const parts = codeIn(node);
  const all = (): Expression[] => parts.map((part) => lowerExpression(scope, part));
  switch (node.type) {
    case 'expression_statement':
      return (file.isEchoed(node) ? [scope.output.print(node, all())] : all()).map(evaluate);
    case 'echo_statement':
      return [
        evaluate(
          scope.output.print(
            node,
            parts.flatMap(sequenceOf).map((part) => lowerExpression(scope, part)),
          ),
        ),
      ];
    case 'exit_statement':
      return [evaluate(exit(scope, node, all()))];
    case 'compound_statement':
    case 'colon_block':
    case 'declare_statement':
    case 'ERROR':
      return lowerStatements(scope, parts);
    case 'if_statement':
      return lowerBranches(scope, [node, ...node.fields('alternative')]);
    case 'while_statement':
    case 'do_statement':
    case 'for_statement':
      return lowerLoop(scope, node);
    case 'foreach_statement':
      return lowerForeach(scope, node);
    case 'switch_statement':
      return [lowerSwitch(scope, node)];
    case 'try_statement':
      return [lowerTry(scope, node)];
    case 'return_statement':
      return [{ kind: 'return', value: all()[0] }];
    case 'break_statement':
    case 'continue_statement': {
      const target = scope.jumps.at(-(Number(parts[0]?.text) || 1));
      // In a switch, both leave it.
      return [
        {
          kind: node.type === 'continue_statement' && target?.isLoop ? 'continue' : 'break',
          label: target?.label,
        },
      ];
    }
    case 'unset_statement':
      return parts.flatMap((part) => unset(scope, part));
    case 'global_declaration':
      for (const { text } of parts) {
        scope.makeGlobal(text);
      }
      return [];
    case 'function_static_declaration':
      // An earlier call may have left anything in it.
      return parts.map((part) => {
        const value = conditional(
          part,
          opaque(part),
          lowerExpression(scope, part.field('value')),
          opaque(part),
        );
        return evaluate(scope.write(part, part.field('name')?.text ?? '', value));
      });
    case 'namespace_definition':
      file.names.enter(node.field('name')?.text ?? '');
      return lowerStatements(scope, node.fields('body'));
    case 'namespace_use_declaration':
      file.names.use(node.text);
      return [];
    case 'const_declaration':
      for (const [title, value] of parts.map(codeIn)) {
        if (title) {
          file.declareOwn('const', title, lowerExpression(scope, value));
        }
      }
      return [];
    case 'function_definition':
      declareFunction(file, node);
      return [];
    case 'class_declaration':
    case 'interface_declaration':
    case 'trait_declaration':
    case 'enum_declaration':
      declareClass(file, node);
      return [];
    default:
      // What is left of broken code may be an expression.
      return node.type.endsWith('_expression') ? [evaluate(lowerExpression(scope, node))] : [];
  }
}

function sequenceOf(node: SyntaxNode): SyntaxNode[] {
  return node.type === 'sequence_expression' ? codeIn(node).flatMap(sequenceOf) : [node];
}

function lowerBranches(scope: Scope, clauses: readonly SyntaxNode[]): Statement[] {
  const whole: Statement[] = [];
  let open = whole;
  for (const clause of clauses) {
    const condition = clause.field('condition');
    const test = condition && lowerExpression(scope, condition);
    const body = lowerStatements(scope, clause.fields('body'));
    const otherwise: Statement[] = [];
    open.push(...(test ? [{ kind: 'if', test, ifTrue: body, ifFalse: otherwise } as const] : body));
    open = otherwise;
  }
  return whole;
}

function withJump<T>(scope: Scope, isLoop: boolean, lower: (label: string) => T): T {
  const label = `%level ${scope.jumps.length}`;
  scope.jumps.push({ label, isLoop });
  const lowered = lower(label);
  scope.jumps.pop();
  return lowered;
}

function lowerLoop(scope: Scope, node: SyntaxNode): Statement[] {
  const lowered = (role: string): Expression[] =>
    node
      .fields(role)
      .flatMap(sequenceOf)
      .map((part) => lowerExpression(scope, part));
  const [start, test, update] = [lowered('initialize'), lowered('condition').at(-1), lowered('update')];
  const inside = codeIn(node).filter(({ role }) => role === 'body' || role === undefined);
  const loop = withJump(
    scope,
    true,
    (label): Statement => ({
      kind: 'loop',
      label,
      test: test ?? constant(node, true),
      body: lowerStatements(scope, inside),
      update: update.map(evaluate),
      atLeastOnce: node.type === 'do_statement',
    }),
  );
  return [...start.map(evaluate), loop];
}

function lowerForeach(scope: Scope, node: SyntaxNode): Statement[] {
  const [whole, target, ...inside] = codeIn(node);
  if (!whole || !target) {
    return [];
  }
  const items = temporary(node, 'items');
  const [key, item = target] = target.type === 'pair' ? codeIn(target) : [];
  const variable = item.type === 'by_ref' ? (codeIn(item)[0] ?? item) : item;
  const opening = declare(
    whole,
    items,
    scope.rows.fetched(/query\(/.test(whole.text) ? 'fetchAll' : '', lowerExpression(scope, whole)),
  );
  const keys = call(whole, name(whole, 'array_keys'), [name(whole, items)]);
  const taking = [
    ...(key ? [assignTo(scope, key, element(key, keys), key)] : []),
    assignTo(scope, variable, element(variable, name(whole, items)), variable),
  ];
  const changed = temporary(node, 'changed');
  // Through a reference the loop puts new items in the place of all.
  const isChanging =
    variable !== item && node.text.includes(`${variable.text} =`) && !whole.type.includes('call');
  const keeping = isChanging
    ? [evaluate(assign(item, element(item, name(item, changed)), lowerExpression(scope, variable)))]
    : [];
  const loop = withJump(
    scope,
    true,
    (label): Statement => ({
      kind: 'loop',
      label,
      over: key ? undefined : name(whole, items),
      body: [...taking.map(evaluate), ...lowerStatements(scope, inside)],
      update: keeping,
    }),
  );
  const body = isChanging
    ? [
        opening,
        declare(item, changed, openList(item)),
        loop,
        evaluate(assignTo(scope, whole, name(item, changed), whole)),
      ]
    : [opening, loop];
  return [{ kind: 'block', body }];
}

function lowerSwitch(scope: Scope, node: SyntaxNode): Statement {
  const subject = lowerExpression(scope, node.field('condition'));
  return withJump(scope, false, (label) => ({
    kind: 'switch',
    subject,
    label,
    cases: node
      .fields('body')
      .flatMap(codeIn)
      .map((branch) => ({
        tests: branch.fields('value').map((test) => lowerExpression(scope, test)),
        body: lowerStatements(
          scope,
          codeIn(branch).filter(({ role }) => role !== 'value'),
        ),
      })),
  }));
}

function lowerTry(scope: Scope, node: SyntaxNode): Statement {
  const body = lowerStatements(scope, node.fields('body'));
  const handlers = node.children
    .filter(({ type }) => type === 'catch_clause')
    .map((clause) => {
      const caught = temporary(clause, 'caught');
      const written = clause.fields('type').flatMap(codeIn);
      const isAll = written.some(({ text }) => /^\\?(Exception|Throwable)$/.test(text));
      const naming = clause
        .fields('name')
        .map((variable) => evaluate(scope.write(variable, variable.text, name(variable, caught))));
      return {
        name: caught,
        types: isAll ? undefined : written.flatMap((type) => lowerType(scope, type) ?? []),
        body: [...naming, ...lowerStatements(scope, clause.fields('body'))],
      };
    });
  return {
    kind: 'try',
    body,
    handlers,
    cleanup: lowerStatements(scope, node.child('finally_clause')?.fields('body') ?? []),
  };
}

function unset(scope: Scope, target: SyntaxNode): Statement[] {
  // That only ends the reference.
  if (scope.isReference(target.text)) {
    scope.refer(target.text);
    return [];
  }
  return [evaluate(assign(target, lowerPlace(scope, target), constant(target, null)))];
}
