// The methods that stand for a property, where one language has properties and another of its family has none.
import { capitalise } from '../../base/text';

/** `getName` for `name`, and `isOpen` for `isOpen`. */
export function getterName(property: string): string {
  return /^is[A-Z]/.test(property) ? property : `get${capitalise(property)}`;
}

export function setterName(property: string): string {
  return `set${capitalise(property.replace(/^is(?=[A-Z])/, ''))}`;
}

/** `name` for `getName` and `setName`. */
export function propertyOf(method: string): string | undefined {
  return /^[gs]et[A-Z]/.test(method) ? method.charAt(3).toLowerCase() + method.slice(4) : undefined;
}

/** The word, and the methods that it may stand for. */
export function withAccessors(word: string): string[] {
  return /^[a-z]/.test(word) ? [word, getterName(word), setterName(word)] : [word];
}
