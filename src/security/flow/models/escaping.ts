// Escaping that protects data only in some places: between quotes, or in a page's text.

import type { LibraryModel } from '../../rules/rule-types';
import { DOUBT } from '../heap/doubts';
import { SAFE, type Safety, safetyOf, type Taint, UNSAFE } from '../heap/taint';
import { ESCAPED, type RuleBook } from '../rule-book';

/** Data that lacks this is safe in a page's text. */
const MARKUP = '<';
/** A quote that opens a value, though the text before it may be unknown. */
const OPENS_VALUE = /(?:[=(,]|\b(?:like|where|and|or|set)\s)\s*['"]%?$/i;

function changed(taint: Taint, gained: Safety, lost: Safety): Taint {
  return taint.safety === SAFE
    ? taint
    : { ...taint, safety: (taint.safety & ~lost) | gained | taint.lasting };
}

/** Comes before the model's `sanitizes`. */
export function escaped(
  book: RuleBook,
  { sanitizes, onlyInText, leavesQuotes, escapesQuotes }: LibraryModel,
  taint: Taint,
): Taint {
  const [forText, quotes] = [book.safetyFor([ESCAPED.forText]), book.safetyFor([ESCAPED.quotes])];
  const markup = book.safetyWithout(MARKUP);
  const isFirst = onlyInText && (taint.safety & markup) === UNSAFE;
  const isForPage = (book.safetyFor(sanitizes) & markup) !== UNSAFE;
  const isWhole = isForPage && !onlyInText;
  const ofAttribute = leavesQuotes
    ? isFirst
      ? [ESCAPED.tags]
      : []
    : isForPage
      ? [ESCAPED.forAttribute]
      : [];
  return changed(
    taint,
    (isFirst ? forText : UNSAFE) | book.safetyFor(ofAttribute) | (escapesQuotes ? quotes : UNSAFE),
    (isWhole ? forText : UNSAFE) | (escapesQuotes === false ? quotes : UNSAFE),
  );
}

/** In a script, a handler or a tag. */
export function placedInCode(book: RuleBook, taint: Taint): Taint {
  const forText = book.safetyFor([ESCAPED.forText]);
  const lost = (taint.safety & forText) === UNSAFE ? UNSAFE : forText | book.safetyWithout(MARKUP);
  return changed(taint, UNSAFE, lost | DOUBT.encoded);
}

/** In an attribute's value or a script's string, which this quote ends. A browser does not encode `'` in a path. */
export function placedInQuotes(book: RuleBook, taint: Taint, quote: string): Taint {
  const tags = book.safetyFor([ESCAPED.tags]);
  const hasQuotes = (taint.safety & (tags | book.safetyFor([ESCAPED.forAttribute, ESCAPED.quotes]))) === tags;
  const lost = hasQuotes ? tags | book.safetyWithout(MARKUP) : UNSAFE;
  return changed(taint, UNSAFE, lost | (quote === "'" ? DOUBT.encoded : UNSAFE));
}

/** True if its quotes are escaped, and it follows one that is open. */
export function isEscapedInQuotes(book: RuleBook, taint: Taint, before: readonly string[]): boolean {
  const isOpen = (text: string): boolean =>
    OPENS_VALUE.test(text) || [/'/g, /"/g].some((quote) => (text.match(quote)?.length ?? 0) % 2 === 1);
  return (safetyOf(taint) & book.safetyFor([ESCAPED.quotes])) !== UNSAFE && before.every(isOpen);
}
