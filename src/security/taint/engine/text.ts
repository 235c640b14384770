import { safetyFor } from '../../rules/safety';
import { deepTaints } from './fields';
import type { Frame } from './frame';
import { mergeTaints, NO_TAINTS, sanitize } from './taint';
import { constantValue, limitTexts, textsOf, UNKNOWN, UNKNOWN_TEXT, type Value } from './value';

const MAX_TEXT_LENGTH = 300;
const NO_LONGER_AN_OBJECT = safetyFor(['nosql-operator']);
const CANNOT_CHOOSE_HOST = safetyFor(['ssrf', 'open-redirect']);
/** After this much of a URL the host is settled: `https://host/`, `/path`, `page?` or a base and a path. */
const HOST_IS_SETTLED = /^(?:redirect:)?(?:[a-z]+:\/\/[^/?#]+[/?#]|\/[^/\\…]|[^:/]*[?#]|[^:/]+\/)/i;
const PLACEHOLDER = /%(?:\(\w+\)|\[\d+\]|\d+\$)?[-+# 0-9.]*[a-zA-Z]|\{[^{}]*\}/g;
const NUMERIC_PLACEHOLDER = /^%.*[dfegoxXbt]$/;

export function concatenate(frame: Frame, parts: readonly Value[]): Value {
  let taints = NO_TAINTS;
  let texts: readonly string[] = [''];
  let isHostSettled = false;
  for (const part of parts) {
    const own = deepTaints(frame, part);
    if (own.length > 0) {
      // Text that the data itself supplied settles nothing.
      isHostSettled ||= texts.every((text) => HOST_IS_SETTLED.test(text)) && taints.length === 0;
      taints = mergeTaints(
        taints,
        sanitize(own, NO_LONGER_AN_OBJECT | (isHostSettled ? CANNOT_CHOOSE_HOST : 0)),
      );
    }
    texts = limitTexts(texts.flatMap((before) => textsOf(part).map((after) => shortened(before + after))));
  }
  const [only = ''] = texts;
  if (parts.every(({ constant }) => constant !== undefined) && only.length < MAX_TEXT_LENGTH) {
    return constantValue(only);
  }
  return { taints, things: UNKNOWN.things, texts };
}

function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? text.slice(0, MAX_TEXT_LENGTH - 1) + UNKNOWN_TEXT : text;
}

/** Fills a `printf` or `{}` format. Where values and places do not pair up, any value may be in any place. */
export function format(frame: Frame, pattern: Value, values: readonly Value[]): Value {
  if (typeof pattern.constant !== 'string') {
    return concatenate(frame, [pattern, ...values]);
  }
  const places = pattern.constant.match(PLACEHOLDER) ?? [];
  const isInOrder =
    places.length === values.length && places.every((place) => !/[[$(]|^\{[^:!}]/.test(place));
  const anyValue = concatenate(frame, [...values, UNKNOWN]);
  const parts = pattern.constant.split(PLACEHOLDER).flatMap((literal, position) => {
    const place = places[position];
    const value = (isInOrder && values[position]) || anyValue;
    if (place === undefined) {
      return [constantValue(literal)];
    }
    const asNumber = { ...UNKNOWN, taints: value.taints.filter(({ kind }) => kind !== 'input') };
    return [constantValue(literal), NUMERIC_PLACEHOLDER.test(place) ? asNumber : value];
  });
  return concatenate(frame, parts);
}

const FOLDS: Record<string, (text: string, args: readonly unknown[]) => string | number | undefined> = {
  charAt: (text, [position]) => (typeof position === 'number' ? text.charAt(position) : undefined),
  length: (text) => text.length,
  toLowerCase: (text) => text.toLowerCase(),
  toUpperCase: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  trim: (text) => text.trim(),
  toString: (text: string) => text,
};

/** The result of a simple method of a constant string. */
export function foldMethod(receiver: Value, method: string, args: readonly Value[]): Value | undefined {
  if (typeof receiver.constant !== 'string' || !Object.hasOwn(FOLDS, method)) {
    return undefined;
  }
  const result = FOLDS[method]?.(
    receiver.constant,
    args.map(({ constant }) => constant),
  );
  return result === undefined ? undefined : constantValue(result);
}
