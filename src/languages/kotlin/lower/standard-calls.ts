// Functions that are as good as syntax. Those that run a lambda are written out where they are called, as the
// compiler does, because a `return` in that lambda leaves the function around it.
import {
  binary,
  block,
  conditional,
  constant,
  declare,
  EXTENDED,
  element,
  evaluate,
  list,
  member,
  name,
  not,
  opaque,
  openList,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerArguments, lowerPlainCall, methodCall, type WrittenCall } from './calls';
import { lowerExpression, lowerThis } from './expressions';
import { bindLambda, lowerLambda, parametersOf, statementsOf } from './functions';
import type { Finish, Scope } from './scope';
import { collecting, lowerBody, valueOfBody } from './statements';

/** How each hands its subject to its lambda, and what it gives. */
const SCOPE_FUNCTIONS = new Map<string, { as: 'it' | 'this'; gives: 'result' | 'subject' | 'if' | 'unless' }>(
  [
    ['let', { as: 'it', gives: 'result' }],
    ['use', { as: 'it', gives: 'result' }],
    ['run', { as: 'this', gives: 'result' }],
    ['with', { as: 'this', gives: 'result' }],
    ['also', { as: 'it', gives: 'subject' }],
    ['apply', { as: 'this', gives: 'subject' }],
    ['takeIf', { as: 'it', gives: 'if' }],
    ['takeUnless', { as: 'it', gives: 'unless' }],
  ],
);
/** They run their lambda at once, and give its result. */
const RUNS =
  /^(run|synchronized|withLock|withPermit|with(Context|Timeout|TimeoutOrNull)|(coroutine|supervisor)Scope|runBlocking|runInterruptible)$/;
/** The same, with a receiver that rules know by the call. */
const RUNS_IN = /^(transaction|newSuspendedTransaction|suspendTransaction)$/;
const BUILDS_LIST = /^(build(List|Set)|sequence|iterator|flow|channelFlow)$/;
const LIST_OF =
  /^(\w*[lL]istOf(NotNull)?|\w*[sS]etOf(NotNull)?|\w*[aA]rrayOf|(sequence|flow)Of|empty(List|Set|Array|Sequence)|Pair|Triple)$/;
const MAP_OF = /^(\w*[mM]apOf|emptyMap)$/;
/** Interfaces of the JDK that a lambda is converted to by name. */
const FUNCTIONAL =
  /^(Runnable|Callable|Supplier|(Bi)?(Consumer|Function|Predicate)|(Unary|Binary)Operator|Comparator|suspend)$/;

/** Undefined for any other call. */
export function lowerStandardCall(written: WrittenCall, scope: Scope): Expression | undefined {
  const { word, receiver, lambda } = written;
  if (scope.functions.has(word) || (!receiver && scope.find(word)?.isPlain === false)) {
    return undefined;
  }
  return (
    lowerScopeFunction(written, scope) ??
    (lambda && lowerRunner(written, lambda, scope)) ??
    (receiver || scope.imported.has(word) || scope.find(word) ? undefined : lowerPrelude(written, scope))
  );
}

function newObject(at: Span, specifier: string, args: readonly Expression[] = []): Expression {
  const { start, end } = at;
  const callee = member(
    at,
    { kind: 'import', start, end, specifier: specifier.replace(/\.\w+$/, '') },
    specifier.replace(/.*\./, ''),
  );
  return { kind: 'call', start, end, callee, args: args.map((value) => ({ value })), construct: true };
}

/** The value of a lambda that is written out here. `first` is its parameter, or with `as` its receiver. */
function inlined(
  { label }: WrittenCall,
  lambda: SyntaxNode,
  outer: Scope,
  first?: Expression,
  as = 'it',
): Expression {
  const variable = temporary(lambda, 'this');
  const hasReceiver = first !== undefined && as === 'this';
  const scope = hasReceiver
    ? outer.withReceiver({ variable, label, isCertain: true, isUsed: true })
    : outer.inner();
  const opening = hasReceiver ? [declare(lambda, variable, first)] : bindLambda(lambda, first, scope);
  const statements = statementsOf(lambda);
  if (!lambda.text.includes(`return@${label}`)) {
    return block(lambda, opening, valueOfBody(lambda, statements, scope));
  }
  const exit = temporary(lambda, 'lambda');
  return collecting(lambda, (keep) => {
    const leave: Finish = (value) => [...keep(value), { kind: 'break', label: exit }];
    scope.exits = new Map([...scope.exits, [label, leave]]);
    return [{ kind: 'block', label: exit, body: [...opening, ...lowerBody(statements, scope, keep)] }];
  });
}

function lowerScopeFunction(written: WrittenCall, scope: Scope): Expression | undefined {
  const { at, word, receiver, values, lambda, isSafe } = written;
  const how = SCOPE_FUNCTIONS.get(word);
  const [subjectNode, given, further] = word === 'with' ? values : [receiver, ...values];
  // Libraries have methods of these names too, which take no function.
  const isFunction =
    given && (given.text.includes('::') || scope.find(given.text)?.takes || /^(let|also)$/.test(word));
  const isBareRun = word === 'run' && !receiver;
  if (
    !how ||
    further ||
    (lambda ? given : !isFunction) ||
    isBareRun ||
    (word === 'with' && (receiver || !subjectNode))
  ) {
    return undefined;
  }
  const variable = temporary(lambda ?? given ?? at, 'subject');
  const subject = (): Expression => name(at, variable);
  const [argument] = lowerArguments(subjectNode ? [subjectNode] : [], scope);
  const first = argument?.value ?? lowerThis(at, undefined, scope);
  const [passed] = lowerArguments(given ? [given] : [], scope);
  const keyword = how.as === 'this' && !given?.text.includes('::') ? EXTENDED : undefined;
  const result: Expression = lambda
    ? inlined(written, lambda, scope, subject(), how.as)
    : {
        kind: 'call',
        ...at.span,
        callee: member(at, passed?.value ?? opaque(at), 'invoke'),
        args: [{ name: keyword, value: subject() }],
      };
  const nothing = constant(at, null);
  const value = {
    result: () => result,
    subject: () => block(at, [evaluate(result)], subject()),
    if: () => conditional(at, result, subject(), nothing),
    unless: () => conditional(at, result, nothing, subject()),
  }[how.gives]();
  const guarded = isSafe
    ? conditional(at, binary(at, '==', subject(), constant(at, null)), constant(at, null), value)
    : value;
  return block(at, [declare(at, variable, first)], guarded);
}

function lowerRunner(written: WrittenCall, lambda: SyntaxNode, scope: Scope): Expression | undefined {
  const { at, word, receiver, values } = written;
  const before = (): Statement[] =>
    lowerArguments([...(receiver ? [receiver] : []), ...values], scope).map(({ value }) => evaluate(value));
  const result = (): Expression => inlined(written, lambda, scope);
  const built = (first: Expression): Expression => {
    const variable = temporary(lambda, 'built');
    const filled = inlined(written, lambda, scope, name(at, variable), 'this');
    return block(at, [declare(at, variable, first), evaluate(filled)], name(at, variable));
  };
  if (RUNS.test(word)) {
    return block(at, before(), result());
  }
  if (/^(forEach|forEachIndexed)$/.test(word) && receiver && values.length === 0) {
    return lowerForEach(written, receiver, lambda, scope);
  }
  // `(1..n).map { }` only repeats, and what its lambda gives may be wanted though it is given nothing.
  if (word === 'map' && receiver?.children[0]?.type === 'range_expression') {
    return block(at, before(), openList(at, [inlined(written, lambda, scope, opaque(at))]));
  }
  if (word === 'joinToString' && receiver) {
    const texts = methodCall(at, lowerExpression(receiver, scope), 'map', [
      lowerLambda(lambda, scope, written),
    ]);
    return { kind: 'call', ...at.span, callee: member(at, texts, word), args: lowerArguments(values, scope) };
  }
  switch (word) {
    case 'async':
      return block(at, before(), list(at, [result()]));
    case 'launch':
      return block(
        at,
        [...before(), { kind: 'if', test: opaque(at), ifTrue: [evaluate(result())], ifFalse: [] }],
        opaque(at),
      );
    case 'runCatching':
      return list(at, [
        collecting(at, (keep) => {
          const subject = receiver && lowerExpression(receiver, scope);
          const body = keep(inlined(written, lambda, scope, subject, 'this'));
          return [{ kind: 'try', body, handlers: [{ body: [] }], cleanup: [] }];
        }),
      ]);
    default:
  }
  if (receiver) {
    return undefined;
  }
  if (RUNS_IN.test(word)) {
    return inlined(written, lambda, scope, lowerPlainCall({ ...written, lambda: undefined }, scope), 'this');
  }
  switch (word) {
    case 'repeat':
      return block(
        at,
        [...before(), { kind: 'loop', body: [evaluate(inlined(written, lambda, scope, opaque(at)))] }],
        opaque(at),
      );
    case 'lazy':
      return { kind: 'record', ...at.span, entries: [{ key: constant(at, 'value'), value: result() }] };
    case 'buildString':
      return methodCall(at, built(newObject(at, 'java.lang.StringBuilder')), 'toString', []);
    case 'buildMap':
      return built(newObject(at, 'java.util.LinkedHashMap'));
    default:
      return BUILDS_LIST.test(word)
        ? built(list(at, []))
        : FUNCTIONAL.test(word)
          ? lowerLambda(lambda, scope)
          : undefined;
  }
}

function lowerForEach(
  written: WrittenCall,
  receiver: SyntaxNode,
  lambda: SyntaxNode,
  outer: Scope,
): Expression | undefined {
  const { at, word } = written;
  const parameters = parametersOf(lambda);
  const isIndexed = word === 'forEachIndexed';
  // With two, it is the method of Java's maps.
  if (parameters.length > 1 !== isIndexed) {
    return undefined;
  }
  const items = temporary(lambda, 'items');
  const turn = inlined(written, lambda, outer, element(lambda, name(lambda, items)));
  const body: Statement[] = [
    declare(receiver, items, lowerExpression(receiver, outer)),
    { kind: 'loop', over: name(receiver, items), body: [evaluate(turn)] },
  ];
  return block(at, body, opaque(at));
}

function lowerPrelude({ at, word, values, lambda }: WrittenCall, scope: Scope): Expression | undefined {
  const thrown = (type: string, message: readonly Expression[]): Statement => ({
    kind: 'throw',
    value: newObject(at, `java.lang.${type}`, message),
  });
  const isCheck = /^(require|check)(NotNull)?$/.test(word) && values.length === 1;
  const isKnown =
    isCheck || (!lambda && (LIST_OF.test(word) || MAP_OF.test(word) || /^(error|TODO)$/.test(word)));
  if (!isKnown) {
    return undefined;
  }
  const args = lowerArguments(values, scope);
  const given = args.map(({ value }) => value);
  const [first = opaque(at)] = given;
  if (isCheck) {
    const failure = thrown(
      word.startsWith('check') ? 'IllegalStateException' : 'IllegalArgumentException',
      [],
    );
    return word.endsWith('NotNull')
      ? binary(at, '??', first, block(at, [failure], opaque(at)))
      : block(at, [{ kind: 'if', test: not(at, first), ifTrue: [failure], ifFalse: [] }], opaque(at));
  }
  if (LIST_OF.test(word)) {
    return { kind: 'list', ...at.span, items: args };
  }
  return MAP_OF.test(word)
    ? newMap(at, given)
    : block(at, [thrown('IllegalStateException', given)], opaque(at));
}

function newMap(at: SyntaxNode, pairs: readonly Expression[]): Expression {
  const variable = temporary(at, 'map');
  const puts = pairs.flatMap((pair): Statement[] => {
    const held = temporary(pair, 'pair');
    const parts =
      pair.kind === 'list' && pair.items.length === 2
        ? pair.items.map(({ value }) => value)
        : ['component1', 'component2'].map((part) => methodCall(pair, name(pair, held), part, []));
    const put = evaluate(methodCall(pair, name(pair, variable), 'put', parts));
    return pair.kind === 'list' && pair.items.length === 2 ? [put] : [declare(pair, held, pair), put];
  });
  return block(
    at,
    [declare(at, variable, newObject(at, 'java.util.LinkedHashMap')), ...puts],
    name(at, variable),
  );
}
