// Checks a value of many megabytes without holding up the editor.
import * as z from 'zod';
import { paced, pacedMap } from './paced';

/** In a shorter list, each item is searched for long lists of its own. */
const LONG_LIST = 100;

interface LongList {
  path: PropertyKey[];
  items: unknown[];
  element: z.core.$ZodType;
}

/** `safeParse`, with each long list checked an item at a time. */
export async function pacedSafeParse<T>(
  schema: z.core.$ZodType<T>,
  value: unknown,
): Promise<z.ZodSafeParseResult<T>> {
  const lists: LongList[] = [];
  const rest = await paced(() => z.safeParse(schema, withoutLongLists(schema, value, [], lists)));
  let isValid = rest.success;
  for (const { path, items, element } of rest.success ? lists : []) {
    const list = path.reduce<unknown>((parent, key) => Reflect.get(Object(parent), key), rest.data);
    const checked = await pacedMap(items, (item) => z.safeParse(element, item));
    isValid &&= checked.every(({ success }) => success);
    Object.assign(
      Object(list),
      checked.map(({ data }) => data),
    );
  }
  // Only the whole gives each fault its true place.
  return isValid || lists.length === 0 ? rest : z.safeParse(schema, value);
}

/** It leaves whole what a check or a transform may look at. */
function withoutLongLists(
  schema: z.core.$ZodType,
  value: unknown,
  path: PropertyKey[],
  lists: LongList[],
): unknown {
  if (typeof value !== 'object' || value === null || schema._zod.def.checks?.length) {
    return value;
  }
  if (
    schema instanceof z.core.$ZodOptional ||
    schema instanceof z.core.$ZodNullable ||
    schema instanceof z.core.$ZodDefault
  ) {
    return withoutLongLists(schema._zod.def.innerType, value, path, lists);
  }
  if (schema instanceof z.core.$ZodDiscriminatedUnion) {
    const { discriminator, options } = schema._zod.def;
    const option = options.find(({ _zod }) =>
      _zod.propValues?.[discriminator]?.has(Reflect.get(value, discriminator)),
    );
    return option ? withoutLongLists(option, value, path, lists) : value;
  }
  if (schema instanceof z.core.$ZodArray && Array.isArray(value)) {
    const { element } = schema._zod.def;
    if (value.length < LONG_LIST) {
      return value.map((item, index) => withoutLongLists(element, item, [...path, index], lists));
    }
    lists.push({ path, items: value, element });
    return [];
  }
  if (schema instanceof z.core.$ZodObject && !Array.isArray(value)) {
    const { shape } = schema._zod.def;
    return Object.fromEntries(
      Object.entries(value).map(([key, field]) => {
        const inner = Object.hasOwn(shape, key) ? shape[key] : undefined;
        return [key, inner ? withoutLongLists(inner, field, [...path, key], lists) : field];
      }),
    );
  }
  return value;
}
