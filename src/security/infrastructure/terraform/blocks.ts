// Turns blocks into values, once for each round of their `count` or `for_each`.
import { groupBy } from '../../../base/collections';
import { listAt, mapAt, textAt, textOf, unknownAt, type Value } from '../values';
import { evaluate, pairsOf, type Scope, withBindings } from './evaluate';
import type { Block, Body, Syntax } from './hcl';

const MAX_COUNT = 16;

export function expressionOf({ attributes }: Body, name: string): Syntax | undefined {
  return attributes.find((attribute) => attribute.name === name)?.expression;
}

export function instancesOf(block: Block, scope: Scope): Value[] {
  const count = expressionOf(block, 'count');
  if (count) {
    const known = Number(textOf(evaluate(count, scope)));
    const indexes =
      Number.isInteger(known) && known <= MAX_COUNT
        ? Array.from({ length: known }, (_, index) => textAt(block, index))
        : [unknownAt(block)];
    return indexes.map((index) =>
      contentOf(block, withBindings(scope, [['count', mapAt(block, [['index', index]])]])),
    );
  }
  return roundsOf(block, 'each', scope).map((inner) => contentOf(block, inner));
}

function roundsOf(block: Block, name: string, scope: Scope): Scope[] {
  const expression = expressionOf(block, 'for_each');
  const collection = evaluate(expression, scope);
  if (!expression) {
    return [scope];
  }
  return pairsOf(collection).map(([key, value]) => {
    // A resource goes through a set, whose keys are its values.
    const isSet = name === 'each' && collection?.kind === 'list';
    return withBindings(scope, [
      [
        name,
        mapAt(block, [
          ['key', isSet ? value : key],
          ['value', value],
        ]),
      ],
    ]);
  });
}

/** Nested blocks of one type are a list. */
function contentOf(block: Block, scope: Scope): Value {
  const attributes = block.attributes.map(({ name, node, expression }): [string, Value | undefined] => {
    const value = evaluate(expression, scope);
    return [name, value && { ...value, start: node.start, end: node.end }];
  });
  const nested = groupBy(block.blocks, ({ type, labels }) =>
    type === 'dynamic' ? (labels[0] ?? type) : type,
  );
  const lists = [...nested].map(([name, blocks]): [string, Value] => [
    name,
    listAt(
      block,
      blocks.flatMap((inner) =>
        inner.type === 'dynamic' ? generated(inner, name, scope) : contentOf(inner, scope),
      ),
    ),
  ]);
  return mapAt(block, [...attributes, ...lists]);
}

function generated(block: Block, name: string, scope: Scope): Value[] {
  const rounds = roundsOf(block, expressionOf(block, 'iterator')?.text ?? name, scope);
  return rounds.flatMap((inner) => block.blocks.map((content) => contentOf(content, inner)));
}
