// Short ways to write the intermediate form, for the modules that lower a language to it.
import type { BinaryOperator, Constant, Expression, FunctionDefinition, Span, Statement } from './ir';

export function constant({ start, end }: Span, value: Constant): Expression {
  return { kind: 'constant', start, end, value };
}

export function name({ start, end }: Span, identifier: string): Expression {
  return { kind: 'name', start, end, name: identifier };
}

export function member({ start, end }: Span, object: Expression, field: string): Expression {
  return { kind: 'member', start, end, object, name: field };
}

export function index({ start, end }: Span, object: Expression, key: Expression): Expression {
  return { kind: 'index', start, end, object, index: key };
}

export function element({ start, end }: Span, of: Expression): Expression {
  return { kind: 'element', start, end, of };
}

export function call({ start, end }: Span, callee: Expression, args: readonly Expression[]): Expression {
  return { kind: 'call', start, end, callee, args: args.map((value) => ({ value })) };
}

export function not({ start, end }: Span, operand: Expression): Expression {
  return { kind: 'not', start, end, operand };
}

export function binary(
  { start, end }: Span,
  operator: BinaryOperator,
  left: Expression,
  right: Expression,
): Expression {
  return { kind: 'binary', start, end, operator, left, right };
}

export function assign({ start, end }: Span, target: Expression, value: Expression): Expression {
  return { kind: 'assign', start, end, target, value };
}

export function list({ start, end }: Span, items: readonly Expression[]): Expression {
  return { kind: 'list', start, end, items: items.map((value) => ({ value })) };
}

export function derived({ start, end }: Span, from: Expression[]): Expression {
  return { kind: 'derived', start, end, from };
}

export function opaque({ start, end }: Span, from: Expression[] = []): Expression {
  return { kind: 'opaque', start, end, from };
}

export function block({ start, end }: Span, body: Statement[], result: Expression): Expression {
  return { kind: 'block', start, end, body, result };
}

export function conditional(
  { start, end }: Span,
  test: Expression,
  ifTrue: Expression,
  ifFalse: Expression,
): Expression {
  return { kind: 'conditional', start, end, test, ifTrue, ifFalse };
}

/** `++` and `--`, as subtractions, because `+` could also join text. */
export function increment(at: Span, target: Expression, step: number, isPostfix: boolean): Expression {
  const updated = assign(at, target, binary(at, '-', target, constant(at, -step)));
  return isPostfix ? binary(at, '-', updated, constant(at, step)) : updated;
}

export function evaluate(expression: Expression): Statement {
  return { kind: 'expression', expression };
}

export function declare(
  { start, end }: Span,
  identifier: string,
  value?: Expression,
  type?: Expression,
): Statement {
  return { kind: 'declare', at: { start, end }, name: identifier, value, type };
}

/** The member in which a map keeps its keys, so that a look-up does not answer with them. */
export const KEYS = '%keys';

/** Start the keys of an object's own getters and setters. */
export const ACCESSORS = { getter: '%get ', setter: '%set ' } as const;

/** The keyword under which a call gives a block, and the parameter that takes it. */
export const BLOCK = '%block';

/** The keyword under which a call gives a function the `self` that it runs with, in place of the one around it. */
export const RECEIVER = '%receiver';

/** The keyword for a receiver that a function has beside `self`. */
export const EXTENDED = '%extended';

/** Names the parameter that takes it, which is an extension's first and a closure's last. */
export function extendedName(at: Span): string {
  return `${EXTENDED}${at.start}`;
}

export function isExtended(parameter: { name: string } | undefined): boolean {
  return parameter?.name.startsWith(EXTENDED) ?? false;
}

/** Where an object keeps the one that has the methods which its class leaves out. */
export const DELEGATE = '%delegate';
/** The function that holds what a file runs when it is asked for or included. Its one parameter holds the variables. */
export const PAGE = '%page';

/** The variable that collects what a generator yields. */
export const YIELDED = '%yielded';

/** The members in which a generator keeps what it returns, and the way in for what is sent to it. */
export const GENERATOR = { returned: '%returned', sent: '%sent' } as const;

/** A generator is taken to be the list of all that it yields. `receives` says that it uses what is sent to it. */
export function generatorBody(at: Span, body: Statement[], receives: boolean): Statement[] {
  const sent: Expression = { kind: 'sent', start: at.start, end: at.end };
  const opening = receives ? [evaluate(assign(at, member(at, name(at, YIELDED), GENERATOR.sent), sent))] : [];
  // As clean-up, this result also replaces that of a `return` on the way.
  const result: Statement = { kind: 'return', value: name(at, YIELDED) };
  keepReturns(body);
  return [
    declare(at, YIELDED, list(at, [])),
    ...opening,
    { kind: 'try', body, handlers: [], cleanup: [result] },
  ];
}

function keepReturns(body: readonly Statement[]): void {
  for (const part of body) {
    if (part.kind === 'return' && part.value) {
      const { value } = part;
      part.value = assign(value, member(value, name(value, YIELDED), GENERATOR.returned), value);
    }
    bodiesOf(part).forEach(keepReturns);
  }
}

function bodiesOf(statement: Statement): Statement[][] {
  switch (statement.kind) {
    case 'if':
      return [statement.ifTrue, statement.ifFalse];
    case 'switch':
      return statement.cases.map(({ body }) => body);
    case 'try':
      return [statement.body, ...statement.handlers.map(({ body }) => body), statement.cleanup];
    default:
      return 'body' in statement ? [statement.body] : [];
  }
}

/** With `delegates`, it yields each item of another generator, and gives what that returns. */
export function yielding(at: Span, value: Expression, delegates: boolean): Expression {
  const { start, end } = at;
  if (!delegates) {
    const next: Expression = { kind: 'element', start, end, of: name(at, YIELDED), isNext: true };
    return block(at, [evaluate(assign(at, next, value))], { kind: 'sent', start, end });
  }
  const inner = temporary(at, 'inner');
  const all = assign(at, element(at, name(at, YIELDED)), element(at, name(at, inner)));
  return block(
    at,
    [declare(at, inner, value), evaluate(all)],
    member(at, name(at, inner), GENERATOR.returned),
  );
}

/** A list with any number of each of these items. */
export function openList({ start, end }: Span, items: readonly Expression[] = []): Expression {
  return { kind: 'list', start, end, items: items.map((value) => ({ value })), isOpenEnded: true };
}

export function isOfType({ start, end }: Span, value: Expression, type: Expression): Expression {
  return { kind: 'is', start, end, value, type };
}

/** A pattern takes a record apart by position, through methods of these names that its class is given. */
export function componentName(position: number): string {
  return `%component ${position} `;
}

/** Names the method that a field's input goes through when the field is read. */
export function checkName(field: string): string {
  return `%check ${field} `;
}

export function accessor(
  { start, end }: Span,
  title: string,
  field: string,
  type?: Expression,
): FunctionDefinition {
  const value = member({ start, end }, { kind: 'self', start, end }, field);
  return { start, end, name: title, parameters: [], body: [{ kind: 'return', value }], returnType: type };
}

/** A name that no program can use. Traces leave such variables out. */
export function temporary(at: Span, purpose: string): string {
  return `%${purpose}${at.start}`;
}

/** Where an object keeps the one in which it finds the members that it lacks. */
export const PROTOTYPE = '%prototype';

/** The variable that holds `self`, and so the start of its key. */
export const SELF = '%self';
