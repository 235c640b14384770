// Those of Terraform's functions that commonly stand between a variable and a setting.
import type { Span } from '../../../code/findings/identity';
import {
  entriesOf,
  fieldOf,
  HOLE,
  itemsOf,
  listAt,
  mapAt,
  textAt,
  textOf,
  unknownAt,
  type Value,
} from '../values';

const MAX_ITEMS = 10_000;
export const MAX_TEXT_LENGTH = 100_000;

/** The rules see no difference between their results and their arguments. */
export const TRANSPARENT: ReadonlySet<string> = new Set(
  'jsonencode jsondecode yamlencode toset tolist tomap tostring tonumber tobool sensitive nonsensitive distinct compact sort trimspace chomp'.split(
    ' ',
  ),
);

/** Undefined stands for `null`, in the operands and in the result. */
export function applyFunction(
  name: string,
  operands: readonly (Value | undefined)[],
  at: Span,
): Value | undefined {
  const [first, second, third] = operands;
  const unknown = unknownAt(at);
  const listOf = (items: Value[]): Value => (items.length > MAX_ITEMS ? unknown : listAt(at, items));
  const text = (result: string): Value => (result.length > MAX_TEXT_LENGTH ? unknown : textAt(at, result));
  if (name === 'concat') {
    return listOf(operands.flatMap(itemsOf));
  }
  if (first?.kind === 'unknown') {
    return unknown;
  }
  switch (name) {
    case 'try':
      return operands.find((operand) => operand !== undefined);
    case 'coalesce':
    case 'coalescelist':
      return operands.find((operand) => textOf(operand) !== '' && itemsOf(operand).length > 0);
    case 'flatten':
      return listOf(itemsOf(first).flatMap(itemsOf));
    case 'merge':
      return operands.some((operand) => operand?.kind === 'unknown')
        ? unknown
        : mapAt(at, operands.flatMap(entriesOf));
    case 'lookup':
      return second?.kind === 'text' ? (fieldOf(first, second.text) ?? third) : unknown;
    case 'element':
      return itemsOf(first)[Number(textOf(second)) % itemsOf(first).length] ?? unknown;
    case 'values':
      return listOf(entriesOf(first).map(([, value]) => value));
    case 'length':
      return isWhole(first)
        ? textAt(
            at,
            textOf(first)?.length ?? (first?.kind === 'map' ? first.fields.size : itemsOf(first).length),
          )
        : unknown;
    case 'contains':
      return second?.kind === 'text' && isWhole(first)
        ? textAt(at, itemsOf(first).map(textOf).includes(second.text))
        : unknown;
    case 'lower':
    case 'upper':
      return text(
        name === 'lower' ? (textOf(first) ?? '').toLowerCase() : (textOf(first) ?? '').toUpperCase(),
      );
    case 'split':
      return second?.kind === 'text'
        ? listOf(second.text.split(textOf(first) ?? '').map((part) => textAt(at, part)))
        : unknown;
    case 'join':
      return second?.kind === 'list'
        ? text(second.items.map((item) => textOf(item) ?? HOLE).join(textOf(first)))
        : unknown;
    case 'format': {
      let next = 1;
      return text((textOf(first) ?? '').replace(/%[sdv]/g, () => textOf(operands[next++]) ?? HOLE));
    }
    default:
      return unknown;
  }
}

/** Whether nothing is unknown of a text, or of a list's items. */
export function isWhole(value: Value | undefined): boolean {
  return itemsOf(value).every((item) => item.kind !== 'unknown' && !textOf(item)?.includes(HOLE));
}
