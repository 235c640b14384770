// Standard functions that stand for syntax: they read a member, test a type, import, or call another function.

import { assign, binary, call, constant, element, list, member, name, opaque } from '../../../code/ir/build';
import type { Argument, Expression, ExpressionOf, Span } from '../../../code/ir/ir';
import type { Namespace } from './namespace';

type Call = ExpressionOf<'call'>;

const TYPE_NAMES = new Map([
  ['int', 'number'],
  ['float', 'number'],
  ['bool', 'boolean'],
  ['str', 'string'],
]);
/** The position of the function that they run with the arguments after it. */
const RUNNERS = new Map([
  ['to_thread', 0],
  ['run_in_threadpool', 0],
  ['add_task', 0],
  ['submit', 0],
  ['run_in_executor', 1],
]);

export function lowerBuiltIn(original: Call, names: Namespace): Expression | undefined {
  const { callee } = original;
  if (callee.kind !== 'name' && callee.kind !== 'member') {
    return undefined;
  }
  const isBuiltIn = callee.kind === 'name' && names.isBuiltIn(callee.name);
  return (isBuiltIn ? lowerGlobal(original, callee.name) : undefined) ?? lowerCaller(original, callee.name);
}

/** `Path(text).name` is the same as `os.path.basename(text)`. */
export function baseNameOf({ start, end }: Span, path: Expression): Expression | undefined {
  const isPath =
    path.kind === 'call' && 'name' in path.callee && /^(Pure)?(Posix|Windows)?Path$/.test(path.callee.name);
  return isPath
    ? call({ start, end }, { kind: 'import', start, end, specifier: 'os.path', member: 'basename' }, [path])
    : undefined;
}

function lowerGlobal(original: Call, called: string): Expression | undefined {
  const { start, end, args } = original;
  const [first, second, third] = args.map(({ value }) => value);
  if (called === 'dict' && args.every((argument) => argument.name !== undefined || argument.spread)) {
    const entries = args.map(({ name: key, value }) =>
      key ? { key: constant(value, key), value } : { value },
    );
    return { kind: 'record', start, end, entries };
  }
  if (!first || args.some((argument) => argument.spread || argument.name)) {
    return undefined;
  }
  const field = second?.kind === 'constant' && typeof second.value === 'string' ? second.value : undefined;
  switch (called) {
    case 'getattr':
      return field ? orElse(member(original, first, field), third) : undefined;
    case 'setattr':
      return field && third ? assign(original, member(original, first, field), third) : undefined;
    case 'isinstance': {
      const type = second?.kind === 'name' ? TYPE_NAMES.get(second.name) : undefined;
      const typeOf: Expression = { kind: 'typeof', start, end, operand: first };
      return type ? binary(original, '==', typeOf, constant(original, type)) : undefined;
    }
    case 'map':
      return second && !third
        ? list(original, [call(original, first, [element(second, second)])])
        : undefined;
    case '__import__':
      return first.kind === 'constant' ? importOf(original, String(first.value), true) : undefined;
    default:
      return undefined;
  }
}

function lowerCaller(original: Call, called: string): Expression | undefined {
  const { args } = original;
  const first = args[0]?.value;
  const position = RUNNERS.get(called);
  if (position !== undefined) {
    const run = args[position];
    return run && isFunction(run)
      ? { ...original, callee: run.value, args: args.slice(position + 1) }
      : undefined;
  }
  switch (called) {
    case 'import_module':
      return first?.kind === 'constant' ? importOf(original, String(first.value), false) : undefined;
    case 'partial':
      return args[0] && isFunction(args[0]) ? partialOf(original, args[0].value) : undefined;
    case 'Thread':
    case 'Process':
      return threadOf(original);
    default:
      return undefined;
  }
}

function isFunction({ value, name: keyword, spread }: Argument): boolean {
  return !keyword && !spread && ['name', 'member', 'function'].includes(value.kind);
}

function orElse(value: Expression, fallback: Expression | undefined): Expression {
  const { start, end } = value;
  return fallback
    ? { kind: 'conditional', start, end, test: opaque(value), ifTrue: value, ifFalse: fallback }
    : value;
}

function importOf({ start, end }: Call, specifier: string, givesTop: boolean): Expression {
  return { kind: 'import', start, end, specifier, up: givesTop ? specifier.split('.').length - 1 : 0 };
}

function partialOf(original: Call, callee: Expression): Expression {
  const { start, end } = original;
  const parameters = (['positional', 'keyword'] as const).map((rest) => ({
    start,
    end,
    name: `%${rest}`,
    rest,
  }));
  const later = parameters.map((parameter) => ({ spread: true, value: name(original, parameter.name) }));
  const value = { ...original, callee, args: [...original.args.slice(1), ...later] };
  const definition = { start, end, name: '', parameters, keepsSelf: true };
  return { kind: 'function', start, end, definition: { ...definition, body: [{ kind: 'return', value }] } };
}

/** A thread is taken to run as soon as it is made, and its maker goes on whatever it does. */
function threadOf(original: Call): Expression | undefined {
  const target = original.args.find((argument) => argument.name === 'target');
  const given = original.args.filter((argument) => argument.name === 'args' || argument.name === 'kwargs');
  const args = given.map(({ value }) => ({ spread: true, value }));
  return target && orElse(opaque(original, [{ ...original, callee: target.value, args }]), opaque(original));
}
