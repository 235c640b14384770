const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const ASCII_WORD = /[A-Za-z_$][\w$]*/g;
/** A line that is only a comment in any language. One that could hold code, or be filled in as text, is none. */
const COMMENT_LINE = /^[ \t]*(?:\/\/+|\/?\*+|#+|>>>) (?![^\n]*?(?:\{(?!@)|<%|\*\/[^\n]*\S))[^\n]*/gm;

/** Without the lines of comments. For a decorator such as `@app.get(…)`, also `@.get`. */
export function wordsIn(whole: string): Set<string> {
  const text = whole.replace(COMMENT_LINE, '');
  // The first pattern is several times slower.
  const words = new Set(text.match(/[^\0-\x7f]/.test(text) ? WORD : ASCII_WORD));
  // Nearly always it starts a placeholder in text.
  if (words.has('$') && !/\$[(.]/.test(text)) {
    words.delete('$');
  }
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

/**
 * What `usesOf` says besides the names of members. An alias, a pattern or a key can lead to any member. What is
 * `listed` follows a comma, as a parameter other than the first does.
 */
export const USE = { member: '.', aliased: '=', passed: '()', listed: ',' };
const USED_AFTER =
  /(?:\s[\w ]{1,30}\))?[!?]?\s*\.\s*([\w$]+)|(\[|\?\.\[)|\s*([,)](?!\s*(?:=>|\{|->))|;|\n|$)|\b/y;
const USED_BEFORE = /[=:(,|?](?=\s*(?:[\w$]+\.)*$)/;
const MAX_BEFORE = 80;

/** How a variable is used, as far as the characters around its word tell. */
export function usesOf(text: string, word: string): string[] {
  const uses = new Set<string>();
  for (let at = text.indexOf(word); at !== -1 && word !== ''; at = text.indexOf(word, at + 1)) {
    USED_AFTER.lastIndex = at + word.length;
    const [found, member, key, end] = (!/[\w$]/.test(text.charAt(at - 1)) && USED_AFTER.exec(text)) || [];
    if (member !== undefined || key) {
      uses.add(USE.member).add(member ?? USE.aliased);
    } else if (found !== undefined) {
      const [before = ''] = USED_BEFORE.exec(text.slice(Math.max(0, at - MAX_BEFORE), at)) ?? [];
      if (before === ',') {
        uses.add(USE.listed);
      }
      if (before !== '' && end !== undefined) {
        uses.add(/[(,]/.test(before) ? USE.passed : USE.aliased);
      }
    }
  }
  return [...uses];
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
      const paths = this.files.get(word);
      if (paths) {
        paths.push(path);
      } else {
        this.files.set(word, [path]);
      }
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
