// Works out HCL's expressions as far as the files tell. Undefined stands for `null`.
import type { Span } from '../../../code/findings/identity';
import type { Deadline } from '../../../code/syntax/deadline';
import { withJsonRead } from '../readers/documents';
import {
  borrowed,
  entriesOf,
  fieldOf,
  HOLE,
  listAt,
  mapAt,
  textAt,
  textOf,
  unknownAt,
  type Value,
} from '../values';
import { applyFunction, isWhole, MAX_TEXT_LENGTH, TRANSPARENT } from './functions';
import { childrenOf, type Syntax } from './hcl';

export interface Scope {
  /** Gives `var.name` and `local.name`. Any other is unknown. */
  lookUp(root: string, name: string, at: Span): Value | undefined;
  /** `each`, `count`, and the variables of loops. */
  bindings: ReadonlyMap<string, Value>;
  deadline: Deadline;
}

const OPERATORS = new Set(['==', '!=', '&&', '||', '>', '>=', '<', '<=', '+', '-', '*', '/', '%']);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

export function withBindings(scope: Scope, bindings: [string, Value][]): Scope {
  return { ...scope, bindings: new Map([...scope.bindings, ...bindings]) };
}

/** The keys and values that a loop goes through. Of an unknown collection, one unknown pair stands for all. */
export function pairsOf(collection: Value | undefined): [Value, Value][] {
  if (collection?.kind === 'map') {
    return entriesOf(collection).map(([key, value]) => [textAt(value, key), value]);
  }
  if (collection?.kind === 'list') {
    return collection.items.map((item, index) => [textAt(item, index), item]);
  }
  return collection ? [[unknownAt(collection), unknownAt(collection)]] : [];
}

export function evaluate(node: Syntax | undefined, scope: Scope): Value | undefined {
  if (!node) {
    return undefined;
  }
  const { children } = node;
  const operands = childrenOf(node, 'expression');
  switch (node.type) {
    case 'expression':
      scope.deadline.check();
      return term(children, node, scope);
    case 'literal_value':
    case 'collection_value':
    case 'template_expr':
    case 'operation':
    case 'for_expr':
      return evaluate(children[0], scope);
    case 'null_lit':
      return undefined;
    case 'numeric_lit':
    case 'bool_lit':
      return textAt(node, node.text);
    case 'string_lit':
    case 'quoted_template':
    case 'heredoc_template':
      return template(node, scope);
    case 'tuple':
      return listAt(
        node,
        operands.flatMap((item) => evaluate(item, scope) ?? []),
      );
    case 'object':
      return mapAt(
        node,
        childrenOf(node, 'object_elem').map((element) => field(element, scope)),
      );
    case 'conditional': {
      const holds = textOf(evaluate(operands[0], scope));
      return holds === 'true' || holds === 'false'
        ? evaluate(operands[holds === 'true' ? 1 : 2], scope)
        : unknownAt(node);
    }
    case 'unary_operation': {
      const text = textOf(term(children.slice(1), node, scope));
      return text === undefined
        ? unknownAt(node)
        : textAt(node, children[0]?.type === '!' ? text !== 'true' : -Number(text));
    }
    case 'binary_operation':
      return binary(node, scope);
    case 'function_call':
      return call(node, scope);
    case 'for_tuple_expr':
    case 'for_object_expr':
      return loop(node, scope);
    default:
      return unknownAt(node);
  }
}

/** The grammar lists a value and the steps into it side by side. */
function term(parts: readonly Syntax[], at: Span, scope: Scope): Value | undefined {
  const isWrapped = parts[0]?.type === '(';
  const head = parts[isWrapped ? 1 : 0];
  const keys = parts.slice(isWrapped ? 3 : 1).map((step) => keyOf(step, scope));
  const isName = head?.type === 'variable_expr';
  let value = isName
    ? (scope.bindings.get(head.text) ?? scope.lookUp(head.text, keys.shift() ?? '', at))
    : evaluate(head, scope);
  for (const key of keys) {
    if (key === undefined || value?.kind === 'unknown') {
      return unknownAt(at);
    }
    value = value?.kind === 'list' ? value.items[Number(key)] : fieldOf(value, key);
  }
  return value && (isName || keys.length > 0) ? borrowed(value, at) : value;
}

function keyOf(step: Syntax, scope: Scope): string | undefined {
  const [index] = childrenOf(step, 'new_index');
  if (index) {
    const key = evaluate(childrenOf(index, 'expression')[0], scope);
    return isWhole(key) ? textOf(key) : undefined;
  }
  return step.type === 'splat' ? undefined : step.text.trim().slice(1).trim();
}

function field(element: Syntax, scope: Scope): [string, Value | undefined] {
  const [key, expression] = childrenOf(element, 'expression');
  const isBare = key?.children.length === 1 && key.children[0]?.type === 'variable_expr';
  const value = evaluate(expression, scope);
  return [
    isBare ? key.text : (textOf(evaluate(key, scope)) ?? HOLE),
    value && { ...value, start: element.start, end: element.end },
  ];
}

function template(node: Syntax, scope: Scope): Value | undefined {
  const isHeredoc = node.type === 'heredoc_template';
  const inner = node.children.slice(isHeredoc ? 2 : 1, -1);
  const inserted = (part: Syntax): Value | undefined => evaluate(childrenOf(part, 'expression')[0], scope);
  if (inner.some(({ type }) => type === 'template_directive')) {
    return unknownAt(node);
  }
  if (!isHeredoc && inner.length === 1 && inner[0]?.type === 'template_interpolation') {
    return inserted(inner[0]);
  }
  let position = node.children[isHeredoc ? 1 : 0]?.end ?? node.start;
  const upTo = (end: number): string => {
    const written = node.text.slice(position - node.start, end - node.start);
    return isHeredoc ? written : written.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
  };
  let text = '';
  for (const part of childrenOf(node, 'template_interpolation')) {
    text += upTo(part.start) + (textOf(inserted(part)) ?? HOLE);
    position = part.end;
  }
  text += upTo(node.children.at(-1)?.start ?? node.end);
  return text.length > MAX_TEXT_LENGTH ? unknownAt(node) : withJsonRead(textAt(node, text));
}

function binary(node: Syntax, scope: Scope): Value {
  const middle = node.children.findIndex(({ type }) => OPERATORS.has(type));
  const operator = node.children[middle]?.type;
  const sides = [node.children.slice(0, middle), node.children.slice(middle + 1)].map((side) =>
    term(side, node, scope),
  );
  const [left, right] = sides.map(textOf);
  const decisive = operator === '&&' ? 'false' : operator === '||' ? 'true' : undefined;
  if (decisive && (left === decisive || right === decisive)) {
    return textAt(node, decisive);
  }
  if (!sides.every(isWhole) || sides.every((side) => side && side.kind !== 'text')) {
    return unknownAt(node);
  }
  const isEqual = left === right && sides[0]?.kind === sides[1]?.kind;
  const [a, b] = [Number(left), Number(right)];
  const results: Record<string, boolean | number> = {
    '==': isEqual,
    '!=': !isEqual,
    '&&': true,
    '||': false,
    '>': a > b,
    '>=': a >= b,
    '<': a < b,
    '<=': a <= b,
    '+': a + b,
    '-': a - b,
    '*': a * b,
  };
  const result = results[operator ?? ''];
  return result === undefined ? unknownAt(node) : textAt(node, result);
}

function call(node: Syntax, scope: Scope): Value | undefined {
  const name = node.children[0]?.text ?? '';
  const [list] = childrenOf(node, 'function_arguments');
  const operands = childrenOf(list, 'expression').map((operand) => evaluate(operand, scope));
  if (TRANSPARENT.has(name)) {
    return operands[0];
  }
  const result =
    childrenOf(list, 'ellipsis').length > 0 ? unknownAt(node) : applyFunction(name, operands, node);
  return result && borrowed(result, node);
}

function loop(node: Syntax, scope: Scope): Value {
  const [intro] = childrenOf(node, 'for_intro');
  const [valueName = '', keyName = ''] = childrenOf(intro, 'identifier')
    .map(({ text }) => text)
    .reverse();
  const [condition] = childrenOf(childrenOf(node, 'for_cond')[0], 'expression');
  const [first, second] = childrenOf(node, 'expression');
  const collection = evaluate(childrenOf(intro, 'expression')[0], scope);
  const rounds = pairsOf(collection).map(([key, value]) => {
    const inner = withBindings(scope, [
      [keyName, key],
      [valueName, value],
    ]);
    return { inner, holds: condition ? textOf(evaluate(condition, inner)) : 'true' };
  });
  if (collection?.kind === 'unknown' || rounds.some(({ holds }) => holds === undefined)) {
    return unknownAt(node);
  }
  const kept = rounds.filter(({ holds }) => holds === 'true');
  return second
    ? mapAt(
        node,
        kept.map(({ inner }, index) => [
          textOf(evaluate(first, inner)) ?? `${HOLE}${index}`,
          evaluate(second, inner),
        ]),
      )
    : listAt(
        node,
        kept.flatMap(({ inner }) => evaluate(first, inner) ?? []),
      );
}
