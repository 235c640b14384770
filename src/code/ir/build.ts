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

/** The variable that collects what a generator yields. */
export const YIELDED = '%yielded';

/** A generator is taken to be the list of all that it yields. */
export function generatorBody(at: Span, body: Statement[]): Statement[] {
  // As clean-up, this result also replaces that of a `return` on the way.
  const result: Statement = { kind: 'return', value: name(at, YIELDED) };
  return [declare(at, YIELDED, list(at, [])), { kind: 'try', body, handlers: [], cleanup: [result] }];
}

/** A pattern takes a record apart by position, through methods of these names that its class is given. */
export function componentName(position: number): string {
  return `%component ${position} `;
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
