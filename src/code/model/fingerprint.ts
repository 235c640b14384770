// Code without its positions, so that a comment or a moved line changes no hash.

export interface Fingerprint {
  /** Can be asked once. It is large, and only its hash is kept. */
  takeText(): string;
  /** Numbers each distinct offset in the order that it is met. Saved results name a place by these numbers. */
  positions: Map<number, number>;
}

/** A function or class inside the part is named by its id. */
export function fingerprintOf(part: object): Fingerprint {
  const positions = new Map<number, number>();
  let text = '';
  const add = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null) {
      text += typeof value === 'string' ? `${value.length}"${value}` : `${String(value)},`;
      return;
    }
    if (value instanceof Set) {
      text += `[${[...value].join().replace(/(%\D*)\d+/g, '$1')}]`;
      return;
    }
    text += '{';
    for (const key in value) {
      const inner = (value as Record<string, unknown>)[key];
      if (inner === undefined || key === 'locals') {
        continue;
      }
      text += key;
      if ((key === 'start' || key === 'end') && typeof inner === 'number') {
        positions.set(inner, positions.get(inner) ?? positions.size);
        text += `@${positions.get(inner)}`;
      } else if (key === 'definition' && depth > 0) {
        add((inner as { id?: string }).id, depth);
      } else {
        // Made-up names hold their offset.
        const isMadeUp =
          (key === 'name' || key === 'label') && typeof inner === 'string' && inner.startsWith('%');
        add(isMadeUp ? inner.replace(/\d+$/, '') : inner, depth + 1);
      }
    }
    text += '}';
  };
  add(part, 0);
  const takeText = (): string => {
    const taken = text;
    text = '';
    return taken;
  };
  return { takeText, positions };
}
