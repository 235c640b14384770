declare const maskedBrand: unique symbol;

/** A value whose text holds no detected secret. Runtimes and the store accept nothing else. */
export type Masked<T> = T & { readonly [maskedBrand]: true };
export type MaskedText = Masked<string>;

/** Stands in for each character of a secret, so masking keeps every position. */
export const MASK_CHARACTER = '*';

/**
 * Vouches for a value without scanning it. Only for the masker itself, for text of our own, and for
 * values put together from masked parts.
 */
export function assumeMasked<T>(value: T): Masked<T> {
  return value as Masked<T>;
}

/** Template tag: our own literal text around parts that are already masked. */
export function masked(literals: TemplateStringsArray, ...parts: (MaskedText | number)[]): MaskedText {
  return assumeMasked(String.raw({ raw: literals }, ...parts));
}

export function joinMasked(parts: readonly MaskedText[], separator: '\n' | '\n\n' | ', '): MaskedText {
  return assumeMasked(parts.join(separator));
}

export function sliceMasked(text: MaskedText, start: number, end?: number): MaskedText {
  return assumeMasked(text.slice(start, end));
}
