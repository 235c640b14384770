import {
  assign,
  binary,
  constant,
  declare,
  element,
  evaluate,
  KEYS,
  member,
  name,
  opaque,
  temporary,
  yielding,
} from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { branchesOf, type Context, flattened, record } from './context';
import { entry, tupleKey } from './creation';
import { asNumber, lowerExpression, lowerField, lowerPart, takenApart } from './expressions';
import { lowerLocalFunction } from './functions';
import { lowerPageUse } from './pages';
import { guarded, isConstantPattern } from './patterns';
import { itemType, lowerType, simpleName } from './types';

export function isStatement({ type }: SyntaxNode): boolean {
  return type === 'block' || type.endsWith('_statement') || type.startsWith('preproc_');
}

/** A local function can be called before it is declared. */
export function lowerStatements(outer: Context, nodes: readonly SyntaxNode[]): Statement[] {
  const context = { ...outer, locals: new Map(outer.locals) };
  const functions = flattened(nodes).filter(({ type }) => type === 'local_function_statement');
  for (const node of functions) {
    context.locals.set(simpleName(node.field('name')), undefined);
  }
  const body = nodes.flatMap((node) => lowerStatement(context, node));
  return [...functions.map((node) => lowerLocalFunction(context, node)), ...body];
}

export function lowerBody(context: Context, node: SyntaxNode | undefined): Statement[] {
  return lowerStatements(context, node?.type === 'block' ? node.children : node ? [node] : []);
}

/** What its expressions declare outlives it, as after `if (!int.TryParse(text, out var id)) return;`. */
export function lowerStatement(outer: Context, node: SyntaxNode): Statement[] {
  const context = { ...outer, declared: [] };
  const lowered = lowerByType(context, node);
  return [...context.declared, ...lowered];
}

function lowerByType(context: Context, node: SyntaxNode): Statement[] {
  const [first] = node.children;
  switch (node.type) {
    case 'expression_statement':
      return (first && lowerPageUse(context, first)) ?? [evaluate(lowerPart(context, node, first))];
    case 'variable_declaration':
      return node.children
        .filter(({ type }) => type === 'variable_declarator')
        .flatMap((one) => lowerVariable(context, one, node.field('type')));
    case 'block':
      return [{ kind: 'block', body: lowerBody(context, node) }];
    case 'if_statement':
      return [
        {
          kind: 'if',
          test: lowerField(context, node, 'condition'),
          ifTrue: lowerBody(context, node.field('consequence')),
          ifFalse: lowerBody(context, node.field('alternative')),
        },
      ];
    case 'for_statement':
    case 'while_statement':
    case 'do_statement':
      return [lowerLoop(context, node)];
    case 'foreach_statement':
      return lowerForEach(context, node);
    case 'switch_statement':
      return lowerSwitch(context, node);
    case 'try_statement':
      return [lowerTry(context, node)];
    case 'using_statement':
    case 'fixed_statement':
      return [{ kind: 'block', body: lowerStatements(context, node.children) }];
    case 'return_statement':
      return [
        {
          kind: 'return',
          value:
            node.tokens.length + node.children.length > 2
              ? lowerPart(context, node, first, context.returnType)
              : undefined,
        },
      ];
    case 'yield_statement':
      context.body.yields = true;
      return node.tokens.includes('break')
        ? [{ kind: 'return' }]
        : [evaluate(yielding(node, lowerPart(context, node, first, itemType(context.returnType)), false))];
    case 'throw_statement':
      return [{ kind: 'throw', value: first && lowerExpression(context, first) }];
    case 'break_statement':
    case 'continue_statement':
      return [{ kind: node.type === 'break_statement' ? 'break' : 'continue' }];
    case 'labeled_statement':
      return node.children.slice(1).flatMap((child) => lowerStatement(context, child));
    case 'preproc_if':
      return lowerBranches(context, node);
    // A jump is taken to go on with what follows it.
    case 'goto_statement':
    case 'local_function_statement':
    case 'modifier':
      return [];
    default:
      if (isStatement(node) || node.type === 'ERROR') {
        return (node.type.startsWith('preproc_') ? [] : node.children).flatMap((child) =>
          lowerStatement(context, child),
        );
      }
      return [evaluate(lowerExpression(context, node))];
  }
}

export function initialValueOf(declarator: SyntaxNode): SyntaxNode | undefined {
  return declarator.tokens.includes('=') ? declarator.children.slice(1).at(-1) : undefined;
}

function lowerVariable(context: Context, declarator: SyntaxNode, type: SyntaxNode | undefined): Statement[] {
  const [variable = declarator] = declarator.children;
  const value = declarator.tokens.includes('=')
    ? lowerPart(context, declarator, initialValueOf(declarator), type)
    : undefined;
  if (variable.type === 'tuple_pattern') {
    return takenApart(context, variable, value ?? opaque(variable));
  }
  context.locals.set(simpleName(variable), type);
  return [
    declare(declarator, simpleName(variable), value && asNumber(declarator, type, value), lowerType(type)),
  ];
}

/** The branches of `#if` are no scopes, so what they declare is declared before them. */
function lowerBranches(context: Context, node: SyntaxNode): Statement[] {
  const branches = branchesOf(node).map((nodes) =>
    nodes
      .flatMap((child) => lowerStatement(context, child))
      .flatMap((statement) => {
        if (statement.kind !== 'declare') {
          return statement;
        }
        const { at, name: variable, value, type } = statement;
        context.declared.push(declare(at, variable, undefined, type));
        return value ? evaluate(assign(at, name(at, variable), value)) : [];
      }),
  );
  return branches.reduceRight((ifFalse, ifTrue) => [{ kind: 'if', test: opaque(node), ifTrue, ifFalse }]);
}

function lowerLoop(outer: Context, node: SyntaxNode): Statement {
  const context = { ...outer, locals: new Map(outer.locals) };
  const start = node.fields('initializer').flatMap((part) => lowerStatement(context, part));
  const loop: Statement = {
    kind: 'loop',
    test: node.field('condition') ? lowerField(context, node, 'condition') : constant(node, true),
    body: lowerBody(context, node.field('body')),
    update: node.fields('update').flatMap((part) => lowerStatement(context, part)),
    atLeastOnce: node.type === 'do_statement',
  };
  return { kind: 'block', body: [...start, loop] };
}

/** Nothing says whether it goes through a dictionary, but for how it uses each item. */
function lowerForEach(outer: Context, node: SyntaxNode): Statement[] {
  const items = temporary(node, 'items');
  const opening = declare(node, items, lowerField(outer, node, 'right'));
  const context = { ...outer, locals: new Map(outer.locals), declared: [] };
  const [variable = node, type, body] = [node.field('left'), node.field('type'), node.field('body')];
  const [key, item] = [member(variable, name(node, items), KEYS), element(variable, name(node, items))];
  let taken: Statement[];
  if (variable.type === 'identifier') {
    const isEntry =
      /^(?:KeyValuePair|DictionaryEntry)$/.test(simpleName(type)) ||
      (body?.text.includes(`${variable.text}.Key`) && body.text.includes(`${variable.text}.Value`));
    context.locals.set(variable.text, type);
    taken = [
      declare(
        variable,
        variable.text,
        isEntry ? entry(variable, key, item) : item,
        isEntry ? undefined : lowerType(type),
      ),
    ];
  } else {
    const isEntry =
      variable.children.length === 2 &&
      /^(?:k|\w*[kK]ey)$|\svalue\W*$/.test(variable.children[0]?.text.replace(/.* /, '') ?? '');
    const pair = record(
      variable,
      [key, item].map((value, position) => ({ key: constant(variable, tupleKey(position)), value })),
    );
    taken = takenApart(context, variable, isEntry ? pair : item);
  }
  const turn = [...context.declared, ...taken, ...lowerBody(context, body)];
  return [opening, { kind: 'loop', over: name(node, items), body: turn }];
}

function lowerTry(context: Context, node: SyntaxNode): Statement {
  const body = lowerBody(context, node.field('body'));
  const handlers = node.children
    .filter(({ type }) => type === 'catch_clause')
    .map((clause) => {
      const caught = clause.child('catch_declaration');
      const type =
        simpleName(caught?.field('type')) === 'Exception' ? undefined : lowerType(caught?.field('type'));
      const filter = clause.child('catch_filter_clause')?.children ?? [];
      const own = [...filter, ...(clause.field('body')?.children ?? [])];
      return {
        name: caught?.field('name')?.text,
        types: type && [type],
        body: lowerStatements(context, own),
      };
    });
  return {
    kind: 'try',
    body,
    handlers,
    cleanup: lowerBody(context, node.child('finally_clause')?.child('block')),
  };
}

interface Section {
  /** A `default` has none. */
  labels: { pattern: SyntaxNode | undefined; clause: SyntaxNode | undefined }[];
  body: SyntaxNode[];
}

/** The grammar gives each label a section of its own. */
function sectionsOf(node: SyntaxNode): Section[] {
  const sections: Section[] = [];
  for (const section of flattened(node.field('body')?.children ?? [])) {
    const label = {
      pattern: section.tokens.includes('case') ? section.children[0] : undefined,
      clause: section.child('when_clause'),
    };
    const body = section.children.filter(isStatement);
    const open = sections.at(-1)?.body.length === 0 ? sections.pop() : undefined;
    sections.push({ labels: [...(open?.labels ?? []), label], body });
  }
  return sections;
}

function lowerSwitch(context: Context, node: SyntaxNode): Statement[] {
  const held = temporary(node, 'subject');
  const opening = declare(node, held, lowerField(context, node, 'value'));
  const subject = name(node, held);
  const sections = sectionsOf(node);
  const isDefault = ({ labels }: Section): boolean => labels.some(({ pattern }) => !pattern);
  const isPlain = sections.every(({ labels }) =>
    labels.every(({ pattern, clause }) => !clause && (!pattern || isConstantPattern(context, pattern))),
  );
  const testsOf = (section: Section): Expression[] =>
    (isDefault(section) ? [] : section.labels).map(({ pattern = node, clause }) =>
      isPlain ? lowerPart(context, pattern, pattern.children[0]) : guarded(context, pattern, clause, subject),
    );
  const cases = sections.map((section) => ({
    tests: testsOf(section),
    body: lowerStatements(context, section.body),
  }));
  if (isPlain) {
    return [opening, { kind: 'switch', subject, cases }];
  }
  // Patterns are tried in turn, within a switch that a `break` can leave.
  const tried = cases
    .filter(({ tests }) => tests.length > 0)
    .map(
      ({ tests, body }): Statement => ({
        kind: 'if',
        test: tests.reduce((a, b) => binary(a, 'or', a, b)),
        ifTrue: body,
        ifFalse: [],
      }),
    );
  const otherwise = cases.find(({ tests }) => tests.length === 0)?.body ?? [];
  return [opening, { kind: 'switch', subject, cases: [{ tests: [], body: [...tried, ...otherwise] }] }];
}
