import { remember } from '../../base/collections';

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const ASCII_WORD = /[A-Za-z_$][\w$]*/g;

/** For a decorator such as `@app.get(…)`, also `@.get`. */
export function wordsIn(text: string): Set<string> {
  // The first pattern is several times slower.
  const words = new Set(text.match(/[^\0-\x7f]/.test(text) ? WORD : ASCII_WORD));
  for (const [, step] of text.includes('@') ? text.matchAll(/@[\w.]{1,99}(\.\w+)\(/g) : []) {
    words.add(`@${step}`);
  }
  return words;
}

export function holdsBare(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1 && word !== ''; at = text.indexOf(word, at + 1)) {
    if (!/[.\w]/.test(text.charAt(at - 1)) && !/\w/.test(text.charAt(at + word.length))) {
      return true;
    }
  }
  return false;
}

/** Which files hold each word. It only says which files are worth parsing: what they declare, the parse says. */
export class WordIndex {
  private readonly files = new Map<string, string[]>();
  /** The texts that are not in it yet. A run that finds everything saved needs few of them. */
  private readonly waiting = new Map<string, string>();

  replace(path: string, before: string | undefined, after: string | undefined): void {
    for (const word of before === undefined || this.waiting.delete(path) ? [] : wordsIn(before)) {
      const paths = this.files.get(word) ?? [];
      paths.splice(paths.lastIndexOf(path), 1);
    }
    if (after !== undefined) {
      this.waiting.set(path, after);
    }
  }

  wordsOf(path: string, text: string): Set<string> {
    const words = wordsIn(text);
    for (const word of this.waiting.delete(path) ? words : []) {
      remember(this.files, word, () => []).push(path);
    }
    return words;
  }

  filesWith(word: string): readonly string[] {
    for (const [path, text] of this.waiting) {
      this.wordsOf(path, text);
    }
    return this.files.get(word) ?? [];
  }
}
