// The path that a configuration file puts before all routes of its application.
import { callValue } from '../evaluator/calls';
import { type Call, force, type Held, optionsOf, textOf } from '../evaluator/values';

const MAX_NESTING = 6;

/** A configuration may be a function, or be inside the wrappers of plugins. A setting with no default counts as unset. */
export function basePathIn(configuration: Held, key: string, like: Call): string | undefined {
  const textsIn = (held: Held, depth: number): string[] =>
    (depth < MAX_NESTING ? optionsOf(force(held)) : []).flatMap((value) => {
      if (value.kind === 'function') {
        return textsIn(callValue(value, like), depth + 1);
      }
      const { fields, made } = value.kind === 'object' ? value : {};
      const own = fields?.get(key);
      return own
        ? optionsOf(force(own)).flatMap((option) => textOf(option) || [])
        : (made?.args ?? []).flatMap((part) => textsIn(part, depth + 1));
    });
  return textsIn(configuration, 0)[0];
}
