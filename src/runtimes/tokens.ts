/** Source code in ASCII has 2.9 to 3.8 characters a token, so this errs on the high side. */
export const CHARACTERS_PER_TOKEN = 3;

const BEYOND_ASCII = /[\u0080-\uffff]+/g;

/**
 * How many ASCII characters cost as much as one UTF-16 unit. Tokenizers work on UTF-8, where Greek and Cyrillic
 * take two bytes. A Chinese, Japanese or Korean character takes three, and often more than one token.
 */
function weightOf(unit: number): number {
  if (unit < 0x80) {
    return 1;
  }
  return unit < 0x800 ? 2 : 4;
}

/** The length of an ASCII text with as many tokens. */
export function weighedLength(text: string): number {
  let length = text.length;
  for (const run of text.match(BEYOND_ASCII) ?? []) {
    for (let index = 0; index < run.length; index++) {
      length += weightOf(run.charCodeAt(index)) - 1;
    }
  }
  return length;
}

export function estimateTokens(...texts: (string | undefined)[]): number {
  const characters = texts.reduce((sum, text) => sum + weighedLength(text ?? ''), 0);
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

/** How much of a text's start has at most this many tokens. It never ends inside a surrogate pair. */
export function lengthWithin(text: string, tokens: number): number {
  let left = Math.round(tokens * CHARACTERS_PER_TOKEN);
  let length = 0;
  for (const character of text) {
    left -= weightOf(character.charCodeAt(0)) * character.length;
    if (left < 0) {
      break;
    }
    length += character.length;
  }
  return length;
}

const REPLY_SHARE = 0.25;
const MAX_REPLY_TOKENS = 16_384;

/** The part of a model's window that is kept for its reply. */
export function replyTokens(contextWindow: number): number {
  return Math.min(Math.floor(contextWindow * REPLY_SHARE), MAX_REPLY_TOKENS);
}
