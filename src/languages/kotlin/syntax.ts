// The grammar misreads some everyday code, often without an error. So it never sees a file as it is written.
import { asName, asSpaces } from '../../code/syntax/grammar-gaps';
import type { Syntax } from '../../code/syntax/parse';
import { closingOf, type Token, tokensOf } from './tokens';

/** Words that are modifiers before a declaration, and names anywhere else. */
const MODIFIER =
  /^(public|private|protected|internal|abstract|final|open|override|lateinit|vararg|noinline|crossinline|external|suspend|inline|infix|tailrec|sealed|reified|out|dynamic|data|enum|inner|value|const|actual|expect|operator|annotation|companion)$/;
/** The grammar prefers to take these for names, so others of their length stand in. */
const STAND_INS: Record<number, string> = {
  4: 'open',
  5: 'final',
  6: 'public',
  8: 'abstract',
  10: 'final open',
};
const TAKEN_FOR_NAME = /^(data|enum|inner|value|const|actual|expect|operator|annotation)$/;
const DECLARES = /^(class|interface|object|fun|val|var|typealias|constructor|init)$/;
/** At the start of a line, the grammar goes by a word's first letters to join it to the line before. */
const JOINS_LINES = /^(else|in|instanceof|get|set|constructor|by|as|where)(?![a-zA-Z])/;
const OPERATOR = /^([-+*/%<>]|[=!]==?|&&|\|\||\?:|to)$/;
const IN_TYPE = /^([.,?*<>():]|->)$/;
const MAX_TYPE_TOKENS = 60;
/** The grammar's scanner would look for the end of this annotation for ever. */
const LAST_ANNOTATION = /@(?=\S*$|[^\s(]*\([^\n]*$)/g;

export const syntax: Syntax = {
  read: (_path, text) => ({ text, input: new Mender(text).mended(), grammar: 'kotlin' }),
};

class Mender {
  private readonly tokens: Token[];
  private readonly characters: string[];
  /** For each depth, the position of the last token at it, which for those further in is their bracket. */
  private readonly openings: number[] = [];
  private readonly classBodies = new Set<number>();
  /** The tokens up to this one are blanked. */
  private skipped = -1;

  constructor(private readonly text: string) {
    this.tokens = tokensOf(text);
    this.characters = text.split('');
  }

  mended(): string {
    for (const [at, token] of this.tokens.entries()) {
      this.openings[token.depth] = at;
      if (at <= this.skipped || (token.kind !== 'content' && this.characters[token.start] === ' ')) {
        continue;
      }
      if (token.kind === 'content') {
        this.put(token.start, token.text.replace(/[^\n]/g, 'x'));
      } else if (token.kind === 'quote') {
        this.put(token.start, token.text.replaceAll('$', ' '));
      } else if (token.kind === 'name') {
        this.mendWord(token, at);
      } else if (token.text === '@') {
        this.mendAnnotation(token, at);
      } else if (token.text === '[' && this.textAt(at + 1) === ']') {
        this.blank(at, at + 1);
        this.put(token.start, '_');
      }
    }
    const mended = this.characters.join('');
    const lastLine = mended.lastIndexOf('\n') + 1;
    const isOpen = !/\)[^(]*\s[^@(]*$|^[^(]*\s[^@(]*$/.test(mended.slice(lastLine));
    return isOpen ? mended.slice(0, lastLine) + mended.slice(lastLine).replace(LAST_ANNOTATION, ' ') : mended;
  }

  private textAt(at: number): string {
    const token = this.tokens[at];
    return token && token.kind !== 'content' ? token.text : '';
  }

  private put(start: number, text: string): void {
    for (let at = 0; at < text.length; at++) {
      this.characters[start + at] = text.charAt(at);
    }
  }

  private blank(first: number, last: number): void {
    const start = this.tokens[first]?.start ?? 0;
    this.put(start, asSpaces(this.text.slice(start, this.tokens[last]?.end ?? start)));
  }

  /** Takes out the line breaks before a token. */
  private join(at: number): void {
    const [before, token] = [this.tokens[at - 1], this.tokens[at]];
    if (before && token?.startsLine) {
      this.put(before.end, ' '.repeat(token.start - before.end));
    }
  }

  private mendWord(token: Token, at: number): void {
    const { text, start, startsLine } = token;
    const [before, after] = [this.textAt(at - 1), this.textAt(at + 1)];
    if (after === '<' && (/^[a-z]/.test(text) || OPERATOR.test(before)) && !DECLARES.test(text)) {
      this.dropTypeArguments(at + 1);
    }
    if (before === '@' || /^(\.|\?\.|::)$/.test(before)) {
      return;
    }
    if (/^(class|interface|object)$/.test(text)) {
      this.mendClass(at);
    } else if (/^(catch|finally)$/.test(text) && before === '}') {
      this.join(at);
    } else if (text === 'if' && after !== '(') {
      // The guard of a branch of `when` becomes a further condition.
      this.put(start, ', ');
    } else if (
      text === 'context' &&
      after === '(' &&
      this.isBeforeDeclaration(closingOf(this.tokens, at + 1))
    ) {
      this.blank(at, closingOf(this.tokens, at + 1));
    } else if (MODIFIER.test(text)) {
      this.mendModifier(token, at);
    } else if (startsLine && JOINS_LINES.test(text) && !this.isKeyword(at)) {
      this.put(start, asName(text));
    }
  }

  private isBeforeDeclaration(at: number): boolean {
    let next = at + 1;
    while (MODIFIER.test(this.textAt(next))) {
      next++;
    }
    return /^(fun|class)$/.test(this.textAt(next));
  }

  private mendModifier({ text, start }: Token, at: number): void {
    const next = this.tokens[at + 1];
    const isModifier = next !== undefined && !next.startsLine && next.kind === 'name';
    if (TAKEN_FOR_NAME.test(text)) {
      const declares = isModifier && (DECLARES.test(next.text) || MODIFIER.test(next.text));
      this.put(start, declares ? (STAND_INS[text.length] ?? '') : '');
    } else if (next?.kind === 'mark' && next.text !== '@' && !(text === 'suspend' && next.text === '(')) {
      this.put(start, asName(text));
    }
  }

  /** Whether the word does go on from the line before. */
  private isKeyword(at: number): boolean {
    const [word, after] = [this.textAt(at), this.textAt(at + 1)];
    if (word === 'get' || word === 'set') {
      const end = closingOf(this.tokens, at + 1);
      const isDeclared = word === 'get' ? end === at + 2 : this.tokens[at + 2]?.kind === 'name';
      return after === '(' && isDeclared && /^[={:]$/.test(this.textAt(end + 1));
    }
    return /^(else|in|constructor|as)$/.test(word) || (/^(by|where)$/.test(word) && /^\w/.test(after));
  }

  /** After an operator, they would be read as comparisons. The lowering takes them from the text. */
  private dropTypeArguments(first: number): void {
    let depth = 0;
    for (let at = first; at < first + MAX_TYPE_TOKENS; at++) {
      const text = this.textAt(at);
      depth += text === '<' ? 1 : text === '>' ? -1 : 0;
      if (depth === 0) {
        const isDeclared = this.textAt(first - 2) === 'fun';
        if (/^[({]$/.test(this.textAt(at + 1)) && !isDeclared && this.isType(first + 1, at)) {
          this.blank(first, at);
        }
        return;
      }
      if (this.tokens[at]?.kind !== 'name' && !IN_TYPE.test(text)) {
        return;
      }
    }
  }

  private isType(first: number, end: number): boolean {
    return this.tokens.slice(first, end).some(({ text }) => /^[A-Z*]/.test(text));
  }

  /** The position of the last token of the annotation that starts here. */
  private endOfAnnotation(at: number): number {
    let last = at + 1;
    while (/^[.:]$/.test(this.textAt(last + 1))) {
      last += 2;
    }
    const hasArguments =
      this.textAt(last + 1) === '(' && this.tokens[last + 1]?.start === this.tokens[last]?.end;
    return hasArguments ? closingOf(this.tokens, last + 1) : last;
  }

  /**
   * Where a statement may stand, `@A(b) fun c() {}` is read as an expression. So at the top level an annotation becomes
   * a statement of its own, which is told by its `@`, and in a function it goes.
   */
  private mendAnnotation({ start, depth }: Token, at: number): void {
    const [before, last] = [this.tokens[at - 1], this.endOfAnnotation(at)];
    let next = last + 1;
    while (this.textAt(next) === '@' || MODIFIER.test(this.textAt(next))) {
      next = this.textAt(next) === '@' ? this.endOfAnnotation(next) + 1 : next + 1;
    }
    const isLabel = before?.kind === 'name' && before.end === start;
    if (
      isLabel ||
      this.textAt(at + 1) === 'file' ||
      !/^(class|interface|object|fun|va[lr]|typealias)$/.test(this.textAt(next))
    ) {
      return;
    }
    const opening = this.openings[depth - 1] ?? -1;
    if (depth === 0) {
      this.put(start, this.textAt(at + 2) === ':' ? `_${this.textAt(at + 1)}.` : '_');
      this.put(this.tokens[last]?.end ?? 0, this.tokens[last + 1]?.startsLine ? '' : ';');
    } else if (this.textAt(opening) === '{' && !this.classBodies.has(opening)) {
      this.blank(at, last);
      this.skipped = last;
    }
  }

  private mendClass(keyword: number): void {
    const depth = this.tokens[keyword]?.depth ?? 0;
    let delegate: number | undefined;
    for (let at = keyword + 1; ; at++) {
      const token = this.tokens[at];
      if (token && token.depth > depth) {
        continue;
      }
      const text = this.textAt(at);
      const isNext = token?.startsLine && (DECLARES.test(text) || MODIFIER.test(text) || text === '@');
      const isOver = !token || token.depth < depth || text === ';' || (isNext && !this.isConstructor(at));
      // The body would be taken for a lambda that the delegate is called with.
      if (delegate !== undefined && (isOver || text === ',' || text === '{')) {
        this.blank(delegate, at - 1);
        delegate = undefined;
      }
      delegate = text === 'by' ? at : delegate;
      if (isOver || text === '{') {
        this.classBodies.add(isOver ? -1 : at);
        this.endLastMember(isOver ? undefined : closingOf(this.tokens, at));
        return;
      }
    }
  }

  private isConstructor(first: number): boolean {
    return [0, 1, 2, 3].some((step) => this.textAt(first + step) === 'constructor');
  }

  /** The grammar wants a line break or a semicolon before the end of a class. */
  private endLastMember(closing: number | undefined): void {
    const token = closing === undefined ? undefined : this.tokens[closing];
    const before = this.textAt((closing ?? 0) - 1);
    if (token && !token.startsLine && !/^[{;]$/.test(before) && this.text[token.start - 1] === ' ') {
      this.put(token.start - 1, ';');
    }
  }
}
