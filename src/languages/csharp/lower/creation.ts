// Expressions that make an object or a collection.
import {
  assign,
  block,
  call,
  constant,
  declare,
  evaluate,
  index,
  list,
  member,
  name,
  opaque,
  openList,
  temporary,
} from '../../../code/ir/build';
import type { Argument, Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerArguments } from './calls';
import { type Context, flattened, libraryName, record } from './context';
import { lowerExpression, lowerPart } from './expressions';
import { afterSetting } from './frameworks';
import { itemType, lowerType, simpleName, typeArguments, unwrapped } from './types';

const LIST =
  /^(?:I?(?:ReadOnly)?(?:List|Collection)|IEnumerable|ArrayList|(?:Hash|Sorted|I)Set|(?:Concurrent)?(?:Queue|Stack|Bag)|LinkedList|ObservableCollection)$/;
const MAP =
  /^(?:(?:I|Sorted|Concurrent|Ordered|String)?Dictionary|SortedList|Hashtable|NameValueCollection|ExpandoObject)$/;
/** A new array with more items than this is as one of unknown length. */
const MAX_LISTED_ITEMS = 8;
/** rules/csharp/allocation.yml makes it a sink. */
const ALLOCATES = '%array';

export function tupleKey(position: number): string {
  return `Item${position + 1}`;
}

export function lowerCreation(
  context: Context,
  node: SyntaxNode,
  written: SyntaxNode | undefined,
): Expression {
  const type = unwrapped(written);
  const title = simpleName(type);
  const args = lowerArguments(context, node.child('argument_list'));
  const made = newCollection(node, type, args) ?? {
    kind: 'call',
    ...node.span,
    callee: lowerType(type) ?? libraryName(node, 'Object'),
    args,
    construct: true,
  };
  const initializer = node.child('initializer_expression');
  if (!initializer) {
    return made;
  }
  const held = temporary(node, 'made');
  const body = initialise(context, name(node, held), initializer, itemType(type), MAP.test(title));
  return block(node, [declare(node, held, made), ...body], name(node, held));
}

/** The standard ones are written as literals, so that all that they hold is known. */
function newCollection(
  node: SyntaxNode,
  type: SyntaxNode | undefined,
  args: readonly Argument[],
): Expression | undefined {
  const title = simpleName(type);
  // A capacity or a comparer adds no items.
  const sources = args
    .map(({ value }) => value)
    .filter(
      (value) =>
        value.kind !== 'constant' &&
        !(value.kind === 'member' && /^(?:Count|Length|Ordinal\w*|\w*Culture\w*)$/.test(value.name)),
    );
  if (MAP.test(title)) {
    return record(
      node,
      sources.map((value) => ({ value })),
    );
  }
  const isList = LIST.test(title) && (typeArguments(type).length > 0 || title === 'ArrayList');
  if (isList) {
    const items = sources.map((value) => ({ value, spread: true }));
    return {
      kind: 'list',
      ...node.span,
      items,
      isOpenEnded: (/Set$|Bag$/.test(title) && items.length === 0) || undefined,
    };
  }
  return title === 'KeyValuePair'
    ? entry(node, args[0]?.value ?? opaque(node), args[1]?.value ?? opaque(node))
    : undefined;
}

export function entry(at: SyntaxNode, key: Expression, value: Expression): Expression {
  return record(at, [
    { key: constant(at, 'Key'), value: key },
    { key: constant(at, 'Value'), value },
  ]);
}

function initialise(
  context: Context,
  object: Expression,
  initializer: SyntaxNode,
  items: SyntaxNode | undefined,
  isMap: boolean,
): Statement[] {
  return flattened(initializer.children).flatMap((part): Statement[] => {
    const [left, right] =
      part.type === 'assignment_expression' ? [part.field('left'), part.field('right')] : [];
    if (left) {
      const [key] = left.type === 'element_binding_expression' ? left.children : [];
      const target = key
        ? index(left, object, lowerExpression(context, key))
        : member(left, object, simpleName(left));
      return right?.type === 'initializer_expression'
        ? initialise(context, target, right, undefined, false)
        : [evaluate(afterSetting(assign(part, target, lowerPart(context, part, right, key && items))))];
    }
    const given = part.type === 'initializer_expression' ? part.children : [part];
    const values = given.map((value) => lowerExpression(context, value, items));
    const [key, value] = values;
    return [
      evaluate(
        isMap && key && value
          ? assign(part, index(part, object, key), value)
          : call(part, member(part, object, 'Add'), values),
      ),
    ];
  });
}

export function lowerAnonymous(context: Context, node: SyntaxNode): Expression {
  const entries: { key: Expression; value: Expression }[] = [];
  let title: SyntaxNode | undefined;
  for (const child of node.children) {
    if (
      !title &&
      child.type === 'identifier' &&
      /^\s*=(?![=>])/.test(node.text.slice(child.end - node.start, child.end - node.start + 40))
    ) {
      title = child;
    } else {
      entries.push({
        key: constant(title ?? child, title ? simpleName(title) : impliedName(child)),
        value: lowerExpression(context, child),
      });
      title = undefined;
    }
  }
  return record(node, entries);
}

function impliedName(value: SyntaxNode | undefined): string {
  return value?.type === 'identifier'
    ? value.text
    : (value?.type === 'member_access_expression' && value.field('name')?.text) || '';
}

/** A record that has each part under its position, and under its name too. */
export function lowerTuple(context: Context, node: SyntaxNode, expected: SyntaxNode | undefined): Expression {
  const declared = unwrapped(expected)?.type === 'tuple_type' ? (unwrapped(expected)?.children ?? []) : [];
  const held = (part: SyntaxNode): string => temporary(part, 'part');
  const entries = node.children.flatMap((part, position) => {
    const title =
      declared[position]?.field('name')?.text ?? part.field('name')?.text ?? impliedName(part.children[0]);
    return [tupleKey(position), title]
      .filter(Boolean)
      .map((key) => ({ key: constant(part, key), value: name(part, held(part)) }));
  });
  const body = node.children.map((part, position) =>
    declare(part, held(part), lowerExpression(context, part, declared[position]?.field('type'))),
  );
  return block(node, body, record(node, entries));
}

export function lowerCollection(
  context: Context,
  node: SyntaxNode,
  expected: SyntaxNode | undefined,
): Expression {
  const items = flattened(node.children).map((item): Argument => {
    const inner = item.text.startsWith('..') ? spreadIn(item) : undefined;
    return inner
      ? { value: lowerExpression(context, inner), spread: true }
      : { value: lowerExpression(context, item, itemType(expected)) };
  });
  return { kind: 'list', ...node.span, items };
}

/** The grammar takes `..items` for a range. Where it binds tighter than a call, the whole is left to be lowered. */
function spreadIn(item: SyntaxNode): SyntaxNode | undefined {
  const [first] = item.children;
  return item.type === 'argument' && first
    ? spreadIn(first)
    : item.type === 'range_expression'
      ? first
      : item;
}

export function lowerArray(context: Context, node: SyntaxNode): Expression {
  const initializer = node.child('initializer_expression');
  if (initializer) {
    return lowerCollection(context, initializer, node.field('type'));
  }
  const sizes = (node.field('type')?.field('rank')?.children ?? []).map((size) =>
    lowerExpression(context, size),
  );
  const [size, other] = sizes;
  const length = size?.kind === 'constant' && !other ? Number(size.value) : Number.NaN;
  const made =
    length <= MAX_LISTED_ITEMS
      ? list(
          node,
          Array.from({ length }, () => opaque(node)),
        )
      : openList(node);
  return block(node, [evaluate(call(node, name(node, ALLOCATES), sizes))], made);
}

/** `with`, on a record. */
export function lowerCopy(context: Context, node: SyntaxNode): Expression {
  const held = temporary(node, 'copy');
  const original = lowerPart(
    context,
    node,
    node.children.find(({ type }) => type !== 'with_initializer'),
  );
  const changes = node.children
    .filter(({ type }) => type === 'with_initializer')
    .map((change) => {
      const [title, value] = change.children;
      return evaluate(
        assign(
          change,
          member(change, name(node, held), simpleName(title)),
          lowerPart(context, change, value),
        ),
      );
    });
  const copy = call(node, member(node, original, 'MemberwiseClone'), []);
  return block(node, [declare(node, held, copy), ...changes], name(node, held));
}
