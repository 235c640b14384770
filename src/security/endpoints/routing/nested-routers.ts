// Where a router is itself a handler: finds it inside all that wraps it.
import {
  argumentsOf,
  flatten,
  force,
  type Held,
  type ObjectValue,
  optionsOf,
  type Value,
} from '../evaluator/values';
import type { Router } from './router';

export interface Nested {
  router: Router;
  /** The router as the code holds it. A request that reaches it has passed the wrappers. */
  inner: ObjectValue;
  /** Outermost first. Each of a library's stands alone, and the first of the project's own holds all the rest. */
  wrappers: Value[];
}

const MAX_NESTING = 12;

export function routerInside(
  held: Held,
  routerOf: (value: Value) => Router | undefined,
  depth = 0,
): Nested | undefined {
  const value = force(held);
  if (value.kind === 'object') {
    const router = routerOf(value);
    if (router) {
      return { router, inner: value, wrappers: [] };
    }
  }
  for (const part of depth < MAX_NESTING ? flatten(partsOf(value), 1) : []) {
    const found = routerInside(part, routerOf, depth + 1);
    if (found) {
      const isLibrary = value.kind === 'object' && value.type === undefined;
      const alone = isLibrary && value.made ? [{ ...value, made: { ...value.made, args: [] } }] : [];
      return { ...found, wrappers: isLibrary ? [...alone, ...found.wrappers] : [value] };
    }
  }
  return undefined;
}

function partsOf(value: Value): readonly Held[] {
  switch (value.kind) {
    case 'function':
      return value.wraps ? [value.wraps] : [];
    case 'choice':
      return optionsOf(value);
    case 'object':
      // The method by which a router serves is as good as the router.
      return value.made
        ? argumentsOf(value.made)
        : value.parent?.kind === 'object' && value.parent.router
          ? [value.parent]
          : [];
    default:
      return [];
  }
}
