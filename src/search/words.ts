/** One word of an identifier or a sentence: `parseHTTPHeader` has three, and `userIDs` two. */
const WORD =
  /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\d+|(\p{sc=Han}+|[\p{sc=Katakana}ー]+|\p{sc=Hiragana}+|\p{sc=Hangul}+)|[\p{Lo}\p{Lm}\p{M}]+/gu;
const JOINER = /^[-_ ]?$/;
const MIN_STEM = 3;

/** Tried in order. Each leaves a prefix of the word, so a stem can be looked for in plain text. */
const ENDINGS = [
  /(?<=.{3})ies$|(?<![siu])s$/,
  /(?<=.{4})(ation|ator|ating|ated|ate|ment)$|(?<=.{3}[st])(ion|or)$|(?<=[aeiouy].*)(ing|ied|ier|ed)$|(?<=.{4})er$/,
  /(?<=.{4})ic$|[ey]$/,
  /(?<=([^aeiou\d]))\1$/,
];

/** The words of a text, in lower case. */
export function wordsOf(text: string): string[] {
  return [...text.matchAll(WORD)].flatMap(([word, unspaced]) =>
    unspaced ? bigramsOf(unspaced) : word.toLowerCase(),
  );
}

/** Chinese and Japanese have no spaces, and Korean joins its endings. Each two neighbouring characters stand for a word. */
function bigramsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.length === 1
    ? characters
    : characters.slice(1).map((second, at) => characters[at] + second);
}

/** The words, and each two neighbours joined, so that `logIn` meets `login` and phrases count for more. */
export function wordsAndPairsOf(text: string): string[] {
  const found: string[] = [];
  let previous = '';
  let previousEnd = 0;
  for (const match of text.matchAll(WORD)) {
    if (match[1]) {
      for (const bigram of bigramsOf(match[1])) {
        found.push(bigram);
      }
      continue;
    }
    const word = match[0].toLowerCase();
    found.push(word);
    if (previous !== '' && JOINER.test(text.slice(previousEnd, match.index))) {
      found.push(previous + word);
    }
    previous = word;
    previousEnd = match.index + match[0].length;
  }
  return found;
}

/** `limiter`, `limiting` and `limits` all give `limit`. */
export function stemOf(word: string): string {
  let stem = word;
  for (const ending of ENDINGS) {
    const shorter = stem.replace(ending, '');
    stem = shorter.length >= MIN_STEM ? shorter : stem;
  }
  return stem;
}
