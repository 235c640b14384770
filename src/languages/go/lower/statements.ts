import {
  assign,
  binary,
  block,
  constant,
  declare,
  derived,
  element,
  evaluate,
  isOfType,
  KEYS,
  member,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span, Statement, StatementOf } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import {
  lowerConstants,
  lowerDataType,
  lowerReturn,
  lowerType,
  lowerTypes,
  lowerVariables,
  zeroValue,
} from './declarations';
import { lowerAll, lowerExpression, lowerField, noteStoredFunction, operate } from './expressions';
import type { Context } from './lower-go';
import { copied, itemTypeOf, lowerValues, noteTypes, typeOf } from './values';

/** Past this many in one block, a deferred call or a label no longer wraps the statements after it. */
const MAX_WRAPS = 16;
const SEND = /[\w)\]] <- /;
/** The variable that holds what `recover()` gives. */
export const RECOVERED = '%recovered';
const DATA_NAME =
  /(name|file|path|dir|base|ext|rest|after|suffix|tail|value|key|host|query|url|text|data|body)$/i;
const COUNTER_NAME = /^(_|i|j|n|idx|index)$/;

export function lowerStatements(children: readonly SyntaxNode[], context: Context, wraps = 0): Statement[] {
  const nodes = children.flatMap((child) => (child.type === 'statement_list' ? child.children : child));
  const statements: Statement[] = [];
  const starts: number[] = [];
  const goroutines: SyntaxNode[] = [];
  for (const [position, node] of nodes.entries()) {
    starts.push(statements.length);
    const label = node.type === 'labeled_statement' ? node.field('label')?.text : undefined;
    const jumpsHere = (other: SyntaxNode): boolean => other.text.includes(`goto ${label}`);
    const firstJump = label === undefined ? -1 : nodes.slice(0, position).findIndex(jumpsHere);
    if (firstJump !== -1) {
      // A `goto` may not pass a declaration, so the block hides none.
      const body = statements.splice(starts[firstJump] ?? 0);
      statements.push({ kind: 'block', label: `before ${label}`, body });
    }

    const rest = (): Statement[] => lowerStatements(nodes.slice(position + 1), context, wraps + 1);
    if (wraps < MAX_WRAPS && label !== undefined && nodes.slice(position).some(jumpsHere)) {
      const body: Statement[] = [...lowerStatement(node, context), ...rest(), { kind: 'break' }];
      return [...statements, { kind: 'loop', label: `after ${label}`, atLeastOnce: true, body }];
    }
    if (wraps < MAX_WRAPS && node.type === 'defer_statement') {
      return [...statements, ...lowerDefer(node, rest, context)];
    }
    statements.push(...lowerStatement(node, context));
    if (node.type === 'go_statement') {
      goroutines.push(node);
    }
    if (goroutines.length > 0 && node === nodes.findLast(({ text }) => SEND.test(text))) {
      // A goroutine also sees what is sent to it after it has started.
      statements.push(
        ...goroutines.flatMap((earlier) => (earlier === node ? [] : lowerStatement(earlier, context))),
      );
    }
  }
  return statements;
}

/** The arguments are evaluated where the statement stands, and the call is made after the `rest` of its block. */
function lowerDefer(node: SyntaxNode, rest: () => Statement[], context: Context): Statement[] {
  const { early, call } = withArgumentsHeld(node, context);
  const { body } = context;
  // In an inner block, it also sees what the function does after that.
  const isInner =
    call.kind === 'call' &&
    call.callee.kind === 'function' &&
    !(body?.child('statement_list') ?? body)?.children.includes(node);
  const cleanup: Statement[] = [isInner ? { kind: 'spawn', call } : evaluate(call)];
  if (!node.text.includes('recover()')) {
    return [...early, { kind: 'try', body: rest(), handlers: [], cleanup }];
  }
  const keep = evaluate(assign(node, name(node, RECOVERED), name(node, '%panic')));
  const handlers = [{ name: '%panic', body: [keep, { kind: 'return' } as const] }];
  return [...early, declare(node, RECOVERED, opaque(node)), { kind: 'try', body: rest(), handlers, cleanup }];
}

function withArgumentsHeld(node: SyntaxNode, context: Context): { early: Statement[]; call: Expression } {
  const [call = opaque(node)] = lowerAll(node, context);
  const early: Statement[] = [];
  for (const argument of call.kind === 'call' ? call.args : []) {
    const { value } = argument;
    if (value.kind !== 'constant') {
      early.push(declare(value, temporary(value, 'deferred'), value));
      argument.value = name(value, temporary(value, 'deferred'));
    }
  }
  return { early, call };
}

function lowerStatement(node: SyntaxNode | undefined, context: Context, label?: string): Statement[] {
  switch (node?.type) {
    case undefined:
    case 'empty_statement':
    case 'fallthrough_statement':
      return [];
    case 'expression_statement':
      return node.children.map((child) => evaluate(lowerExpression(child, context)));
    case 'short_var_declaration':
    case 'assignment_statement':
      return lowerAssignment(node, context);
    case 'receive_statement':
      return bindLeft(node, [lowerField(node, 'right', context)], context);
    case 'inc_statement':
    case 'dec_statement': {
      const token = node.type === 'inc_statement' ? '+' : '-';
      return node.children.map((target) => update(node, target, token, constant(node, 1), context));
    }
    case 'send_statement': {
      const channel = element(node, lowerField(node, 'channel', context));
      return [evaluate(assign(node, channel, lowerField(node, 'value', context)))];
    }
    case 'var_declaration':
      return lowerVariables(node, context);
    case 'const_declaration':
      return lowerConstants(node, context);
    case 'type_declaration':
      return lowerTypes(node);
    case 'return_statement':
      return lowerReturn(node, context);
    case 'go_statement':
    case 'defer_statement': {
      const { early, call } = withArgumentsHeld(node, context);
      return [...early, { kind: 'spawn', call }];
    }
    case 'block':
      return [{ kind: 'block', body: lowerStatements(node.children, context) }];
    case 'if_statement':
      return withInitializer(node, context, lowerIf(node, context));
    case 'for_statement':
      return lowerFor(node, context, label);
    case 'expression_switch_statement':
      return withInitializer(node, context, [lowerSwitch(node, context, label)]);
    case 'type_switch_statement':
      return withInitializer(node, context, lowerTypeSwitch(node, context, label));
    case 'select_statement':
      return [lowerSelect(node, context, label)];
    case 'labeled_statement':
      return lowerStatement(node.children[1], context, node.field('label')?.text);
    case 'break_statement':
      return [{ kind: 'break', label: node.children[0]?.text }];
    case 'continue_statement':
      return [{ kind: 'continue', label: node.children[0]?.text }];
    case 'goto_statement':
      // Only one of the two has a target, according to where the label is.
      return [
        { kind: 'break', label: `before ${node.children[0]?.text}` },
        { kind: 'continue', label: `after ${node.children[0]?.text}` },
      ];
    case 'ERROR':
      return lowerStatements(node.children, context);
    default:
      return node ? [evaluate(lowerExpression(node, context))] : [];
  }
}

function withInitializer(node: SyntaxNode | undefined, context: Context, body: Statement[]): Statement[] {
  const initializer = node?.field('initializer');
  return initializer ? [{ kind: 'block', body: [...lowerStatement(initializer, context), ...body] }] : body;
}

function lowerIf(node: SyntaxNode, context: Context): Statement[] {
  const test = lowerField(node, 'condition', context);
  const ifTrue = lowerStatements(node.field('consequence')?.children ?? [], context);
  return [{ kind: 'if', test, ifTrue, ifFalse: lowerStatement(node.field('alternative'), context) }];
}

function lowerFor(node: SyntaxNode, context: Context, label: string | undefined): Statement[] {
  const header = node.children.find((child) => child.role !== 'body');
  const lowerBody = (): Statement[] => lowerStatements(node.field('body')?.children ?? [], context);
  if (header?.type === 'range_clause') {
    const holder = temporary(header, 'range');
    const whole = lowerField(header, 'right', context);
    const type = typeOf(header.field('right'), context);
    const itemType = itemTypeOf(type);
    const bindings = bindLeft(header, rangeValues(header, name(header, holder), type), context);
    for (const [position, { text }] of (header.field('left')?.children ?? []).entries()) {
      context.types.set(text, position === 1 ? itemType : undefined);
    }
    // A channel's items come in the first variable, which must see them all.
    const over = header.field('left')?.children.length === 2 ? name(header, holder) : undefined;
    return [
      declare(header, holder, whole),
      { kind: 'loop', label, over, body: [...bindings, ...lowerBody()] },
    ];
  }
  const body = lowerBody();
  const condition = header?.type === 'for_clause' ? header.field('condition') : header;
  const test = condition ? lowerExpression(condition, context) : constant(node, true);
  const step = lowerStatement(header?.field('update'), context);
  return withInitializer(header, context, [{ kind: 'loop', label, test, body, update: step }]);
}

/**
 * The first variable is a position, a key or a channel's item. A member that nothing can have written gives just
 * that: what the collection carries as a whole, without what is stored under known keys.
 */
function rangeValues(header: SyntaxNode, collection: Expression, type: SyntaxNode | undefined): Expression[] {
  const [key, item] = header.field('left')?.children ?? [];
  if (!key) {
    return [];
  }
  const first =
    COUNTER_NAME.test(key.text) && type?.type !== 'map_type' ? opaque(key) : member(key, collection, KEYS);
  return item ? [first, copied(item, element(item, collection), itemTypeOf(type))] : [first];
}

// Switches

type Case = StatementOf<'switch'>['cases'][number];

function lowerSwitch(node: SyntaxNode, context: Context, label: string | undefined): Statement {
  const cases = clausesOf(node).map((clause) => ({
    tests: lowerAll(clause.field('value'), context),
    body: caseBody(clause, [], context),
  }));
  const value = node.field('value');
  if (value && value.type !== 'true') {
    return { kind: 'switch', label, subject: lowerExpression(value, context), cases };
  }
  // As a chain of conditions, each case also knows that those before it were false.
  return { kind: 'switch', label, subject: opaque(node), cases: [{ tests: [], body: asConditions(cases) }] };
}

function asConditions(cases: readonly Case[]): Statement[] {
  const bodies = cases.map(({ body }) => body);
  for (let position = bodies.length - 2; position >= 0; position--) {
    const body = bodies[position] ?? [];
    if (body.at(-1)?.kind !== 'break') {
      bodies[position] = [...body, ...(bodies[position + 1] ?? [])];
    }
  }
  const conditions = cases.flatMap(({ tests }, position): Statement[] =>
    tests.length === 0
      ? []
      : [{ kind: 'if', test: anyOf(tests), ifTrue: bodies[position] ?? [], ifFalse: [] }],
  );
  return [...conditions, ...(bodies[cases.findIndex(({ tests }) => tests.length === 0)] ?? [])];
}

function anyOf(tests: readonly Expression[]): Expression {
  return tests.reduce((left, right) => binary(right, 'or', left, right));
}

function lowerTypeSwitch(node: SyntaxNode, context: Context, label: string | undefined): Statement[] {
  const holder = temporary(node, 'subject');
  const alias = node.field('alias');
  const cases = clausesOf(node).map((clause): Case => {
    const types = clause.fields('type');
    const type = types.length === 1 ? lowerDataType(types[0]) : undefined;
    const binding = alias ? [declare(alias, alias.text, name(alias, holder), type)] : [];
    const mayBe = (each: SyntaxNode): Expression =>
      isOfType(each, name(node, holder), lowerType(each) ?? opaque(each));
    return { tests: types.map(mayBe), body: caseBody(clause, binding, context) };
  });
  return [
    declare(node, holder, lowerField(node, 'value', context)),
    { kind: 'switch', label, subject: constant(node, true), cases },
  ];
}

/** One case always runs, so the last stands in for a default. */
function lowerSelect(node: SyntaxNode, context: Context, label: string | undefined): Statement {
  const cases = clausesOf(node).map(
    (clause, position, clauses): Case => ({
      tests: position === clauses.length - 1 ? [] : [opaque(clause)],
      body: caseBody(clause, lowerStatement(clause.field('communication'), context), context),
    }),
  );
  return { kind: 'switch', label, subject: opaque(node), cases };
}

function clausesOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter((child) => child.type.endsWith('_case'));
}

function caseBody(clause: SyntaxNode, first: readonly Statement[], context: Context): Statement[] {
  const nodes = (clause.child('statement_list') ?? clause).children.filter(({ role }) => role === undefined);
  const block: Statement = { kind: 'block', body: [...first, ...lowerStatements(nodes, context)] };
  return nodes.at(-1)?.type === 'fallthrough_statement' ? [block] : [block, { kind: 'break' }];
}

// Assignments

interface Values {
  /** Must run before the values are read. */
  setup: Statement[];
  values: Expression[];
}

/** Takes a single call apart if it must give several values. */
export function spreadResults(given: Expression[], count: number): Values {
  const [only] = given;
  if (!only || given.length > 1 || count <= 1) {
    return { setup: [], values: given };
  }
  const { start, end } = only;
  const holder = temporary(only, 'results');
  const values = Array.from(
    { length: count },
    (_, position): Expression => ({
      kind: 'result',
      start,
      end,
      of: name(only, holder),
      position,
      isLast: position === count - 1,
    }),
  );
  const whole = only.kind === 'index' ? { ...only, withPresence: true } : only;
  return { setup: [declare(only, holder, whole)], values };
}

/** All values are computed before any is stored, as in `a, b = b, a`. */
export function valuesFor(given: Expression[], count: number): Values {
  if (given.length <= 1) {
    return spreadResults(given, count);
  }
  return {
    setup: given.map((value) => declare(value, temporary(value, 'value'), value)),
    values: given.map((value) =>
      value.kind === 'constant' ? value : name(value, temporary(value, 'value')),
    ),
  };
}

export function declareVariable(
  identifier: SyntaxNode,
  type: SyntaxNode | undefined,
  given: Expression | undefined,
  context: Context,
): Statement {
  const { text } = identifier;
  if (text === '_') {
    return evaluate(given ?? opaque(identifier));
  }
  const value = given && namedAfter(given, text);
  if (!context.addressed.has(text)) {
    return declare(identifier, text, value ?? zeroValue(type), lowerType(type));
  }
  // Only a value with an identity can be written to through a pointer. Any type gives it one.
  const initial = value?.kind === 'constant' ? undefined : value;
  return declare(identifier, text, initial, lowerType(type) ?? opaque(identifier));
}

export function namedAfter(value: Expression, target: string): Expression {
  if (value.kind === 'function') {
    value.definition.name ||= target;
  }
  return value;
}

/** Gives values to the `left` of an assignment, a short declaration, a range or a receive. */
function bindLeft(node: SyntaxNode, given: Expression[], context: Context): Statement[] {
  const targets = node.field('left')?.children ?? [];
  const { setup, values } = valuesFor(given, targets.length);
  const isDeclaration = node.tokens.includes(':=');
  const stores = targets.map((target, position) => {
    const value = asNamed(values[position] ?? opaque(target), target, given);
    return isDeclaration || target.text === '_'
      ? declareVariable(target, undefined, value, context)
      : store(node, target, value, context);
  });
  return targets.length > 0 ? [...setup, ...stores] : given.map(evaluate);
}

/** A library's last result is taken for an error or a flag, unless its variable is named like data. */
function asNamed(value: Expression, { text }: SyntaxNode, [given]: readonly Expression[]): Expression {
  // What `Split` gives last is a bare file name, which rules could not tell from its folder.
  const isCall = given?.kind === 'call' && !('name' in given.callee && given.callee.name === 'Split');
  const isData = value.kind === 'result' && isCall && DATA_NAME.test(text);
  return isData ? { ...value, isLast: false } : value;
}

function lowerAssignment(node: SyntaxNode, context: Context): Statement[] {
  const given = lowerValues(node.field('right'), context);
  const [token = '='] = node.tokens;
  if (token === ':=') {
    noteTypes(node.field('left')?.children ?? [], undefined, node.field('right'), context);
  }
  const [target] = node.field('left')?.children ?? [];
  return token === '=' || token === ':=' || !target || !given[0]
    ? bindLeft(node, given, context)
    : [update(node, target, token.slice(0, -1), given[0], context)];
}

function update(
  at: Span,
  target: SyntaxNode,
  token: string,
  operand: Expression,
  context: Context,
): Statement {
  return store(at, target, operate(at, token, lowerExpression(target, context), operand), context);
}

function store(at: Span, node: SyntaxNode, value: Expression, context: Context): Statement {
  const isThroughPointer = node.type === 'unary_expression' && node.tokens[0] === '*';
  const target = isThroughPointer
    ? element(node, lowerField(node, 'operand', context))
    : lowerExpression(node, context);
  if (target.kind === 'member') {
    noteStoredFunction({ name: target.name, value }, context);
  }
  const isNamed = target.kind === 'name' || target.kind === 'member';
  if (target.kind === 'name' && value.kind !== 'function' && context.addressed.has(target.name)) {
    // A pointer that was taken earlier sees the new value too.
    const held = temporary(node, 'stored');
    const seen = assign(at, element(node, target), derived(at, [name(node, held)]));
    const body = [declare(node, held, value), evaluate(seen)];
    return evaluate(assign(at, target, block(at, body, name(node, held))));
  }
  return evaluate(assign(at, target, isNamed ? namedAfter(value, target.name) : value));
}
