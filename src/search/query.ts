import { stemOf, wordsAndPairsOf, wordsOf } from './words';

export interface Term {
  stem: string;
  /** As it was asked for, to show why something matches. */
  word: string;
  weight: number;
  /** Two neighbouring words, joined. */
  isPair: boolean;
}

const MAX_WORDS = 24;
const MAX_WORD_LENGTH = 60;
const WEAK_WEIGHT = 0.3;
const PAIR_WEIGHT = 0.6;
const WIDENED_WEIGHT = 0.6;

const QUESTION_WORDS = new Set(
  `a about an and any are as at be been being by can could did do does doing done for from has have how i if in
  into is it its me my of on or our should so that the their them there these they this those to us was we were
  what when where whether which who whom why will with would you your`.split(/\s+/),
);

/** Words with which people ask about code. They are seldom what is looked for, but can be. */
const WEAK_STEMS = new Set(
  `code class defined file find function get handled happens implemented located logic made method place show
  used work`
    .split(/\s+/)
    .map(stemOf),
);

/** What to look for. `widenedWith` counts for less than the question's own words. */
export function termsOf(question: string, widenedWith: readonly string[] = []): Term[] {
  const terms = new Map<string, Term>();
  const all = [
    ...phraseTerms(question, 1),
    ...widenedWith.flatMap((phrase) => phraseTerms(phrase, WIDENED_WEIGHT)),
  ];
  for (const term of all) {
    terms.set(term.stem, terms.get(term.stem) ?? term);
  }
  return [...terms.values()];
}

function phraseTerms(phrase: string, weight: number): Term[] {
  const all = wordsOf(phrase).filter((word) => word.length <= MAX_WORD_LENGTH);
  const telling = all.filter((word) => word.length > 1 && !QUESTION_WORDS.has(word));
  const words = (telling.length > 0 ? telling : all).slice(0, MAX_WORDS);
  const singles = words.map((word): Term => {
    const stem = stemOf(word);
    return { stem, word, weight: WEAK_STEMS.has(stem) ? weight * WEAK_WEIGHT : weight, isPair: false };
  });

  const adjacent = new Set(wordsAndPairsOf(phrase));
  const pairs = all.flatMap((first, index): Term[] => {
    const second = all[index + 1] ?? '';
    const isParticle = second === 'in' || second === 'on';
    const isPhrase = words.includes(first) && (words.includes(second) || isParticle);
    if (!isPhrase || !adjacent.has(first + second)) {
      return [];
    }
    // "Logged in" is written `login` as often as `loggedIn`.
    const spellings = isParticle ? [first + second, stemOf(first) + second] : [first + second];
    return spellings.map((joined) => ({
      stem: stemOf(joined),
      word: `${first} ${second}`,
      weight: isParticle ? weight : weight * PAIR_WEIGHT,
      isPair: true,
    }));
  });
  return [...singles, ...pairs];
}
