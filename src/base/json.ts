/** A longer list is written this many items at a time. */
const ITEMS_AT_ONCE = 250;
const PIECE_LENGTH = 64 * 1024;

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) {
      return undefined;
    }
    throw error;
  }
}

/** The JSON of plain data, in pieces that are each quick to make. */
export function* jsonPieces(value: unknown): Generator<string> {
  let piece = '';
  for (const fragment of fragmentsOf(value)) {
    piece += fragment;
    if (piece.length >= PIECE_LENGTH) {
      yield piece;
      piece = '';
    }
  }
  yield piece;
}

function* fragmentsOf(value: unknown): Generator<string> {
  if (Array.isArray(value)) {
    yield* listFragments(value);
  } else if (typeof value === 'object' && value !== null) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    yield '{';
    for (const [index, [name, field]] of fields.entries()) {
      yield `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
      yield* fragmentsOf(field);
    }
    yield '}';
  } else {
    yield JSON.stringify(value ?? null);
  }
}

function* listFragments(items: readonly unknown[]): Generator<string> {
  const isLong = items.length > ITEMS_AT_ONCE;
  yield '[';
  for (let index = 0; index < items.length; index += isLong ? ITEMS_AT_ONCE : 1) {
    yield index > 0 ? ',' : '';
    if (isLong) {
      yield JSON.stringify(items.slice(index, index + ITEMS_AT_ONCE)).slice(1, -1);
    } else {
      yield* fragmentsOf(items[index]);
    }
  }
  yield ']';
}
