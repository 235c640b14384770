import { synonymsOf } from './synonyms';
import { stemOf, wordsAndPairsOf, wordsOf } from './words';

export interface Term {
  stem: string;
  /** As it was asked for, to show why something matches. */
  word: string;
  weight: number;
  /** Two neighbouring words, joined. */
  isPair: boolean;
  /** For a synonym, the stem that was asked for. */
  standsFor?: string;
}

const MAX_WORDS = 32;
const MAX_WORD_LENGTH = 60;
const WEAK_WEIGHT = 0.3;
const PAIR_WEIGHT = 0.6;
const WIDENED_WEIGHT = 0.6;
const SYNONYM_WEIGHT = 0.7;

const QUESTION_WORDS = new Set(
  `a about an and any are as at be been being by can could did do does doing done for from has have how i if in
  into is it its me my of on or our should so that the their them there these they this those to us was we were
  what when where whether which who whom why will with would you your`.split(/\s+/),
);

/** The same in Chinese and Japanese. Hiragana writes mostly endings and particles. */
const UNSPACED_QUESTION_WORDS =
  /在?哪[里裡儿个些]?|是?怎[么麼样樣]|如何|为?什[么麼]|是否|[的吗嗎呢]|\p{sc=Hiragana}+/gu;
const PHRASAL = /^(log|sign|up$|out$)/;
const PARTICLES = ['in', 'on', 'up', 'out'];

/** Words with which people ask about code. They are seldom what is looked for, but can be. */
const WEAK_STEMS = new Set(
  `code class defined file find function get handled happens implemented located logic made method place show
  used work after before many much too someone something go goes`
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
  for (const term of phraseTerms(question, 1).filter(({ weight }) => weight > WEAK_WEIGHT)) {
    for (const stem of synonymsOf(term.stem).filter((other) => !terms.has(other))) {
      terms.set(stem, { ...term, stem, weight: term.weight * SYNONYM_WEIGHT, standsFor: term.stem });
    }
  }
  return [...terms.values()];
}

/** Finds a stem in plain text, also where it is written as two words. Stems hold only letters and digits. */
export function patternOf(stem: string): string {
  return Array.from(stem).join('[-_ ]?');
}

function phraseTerms(phrase: string, weight: number): Term[] {
  const all = wordsOf(phrase).filter((word) => word.length <= MAX_WORD_LENGTH);
  const telling = wordsOf(phrase.replace(UNSPACED_QUESTION_WORDS, ' ')).filter(
    (word) => word.length <= MAX_WORD_LENGTH && !/^\w$/.test(word) && !QUESTION_WORDS.has(word),
  );
  const words = (telling.length > 0 ? telling : all).slice(0, MAX_WORDS);
  const singles = words.map((word): Term => {
    const stem = stemOf(word);
    return { stem, word, weight: WEAK_STEMS.has(stem) ? weight * WEAK_WEIGHT : weight, isPair: false };
  });

  const adjacent = new Set(wordsAndPairsOf(phrase));
  const pairs = all.flatMap((first, index): Term[] => {
    const second = all[index + 1] ?? '';
    const isParticle = PARTICLES.includes(second);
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
  // In "log in" and "sign up", the first word alone means something else.
  const bound = new Set(
    pairs.filter((pair) => pair.weight === weight).flatMap(({ word }) => word.split(' ')),
  );
  const weakened = singles.map((term) =>
    bound.has(term.word) && PHRASAL.test(term.word) ? { ...term, weight: weight * WEAK_WEIGHT } : term,
  );
  return [...weakened, ...pairs];
}
