// A page as the grammar reads it: its code in place, its markup blanked, and each output made a statement.
import { blank } from '../../../base/text';
import type { Span } from '../../../code/ir/ir';
import type { Place } from '../../template-engines/markup';

/** The name of the class that stands for a block of members, and of the variable that stands for a page's model. */
export const UNNAMED = '_';

/** What a statement `+value;` stands for. A form writes to one that is `bound`, and one that is `named` is a type. */
export type Use = Place | 'bound' | 'named';

export interface ServerControl extends Span {
  id: string;
  type: string;
}

export class PageCode {
  /** By the offset of the `+`. */
  readonly uses = new Map<number, Use>();
  readonly controls: ServerControl[] = [];
  /** The views that tags ask for, by the offset of the `+` before their model. */
  readonly partials = new Map<number, string>();
  private readonly characters: string[];
  /** Each is written into the blanks at its offset, once all code is in place. */
  private readonly closers: [offset: number, text: string][] = [];

  constructor(readonly text: string) {
    this.characters = blank(text).split('');
  }

  /** The line breaks stay where they are. */
  write(offset: number, code: string): void {
    for (const [position, character] of code.split('').entries()) {
      if (offset + position < this.text.length && this.text[offset + position] !== '\n') {
        this.characters[offset + position] = character;
      }
    }
  }

  copy(start: number, end: number): void {
    this.write(start, this.text.slice(start, end));
  }

  close(offset: number, text: string): void {
    this.closers.push([offset, text]);
  }

  /** `value` is an expression that needs no parentheses, and the `+` takes the place of the character at `start`. */
  use(start: number, value: Span, use: Use): void {
    this.write(start, '+');
    this.copy(value.start, value.end);
    // The sign binds tighter than `?.`, and what is left is no statement without the `!`.
    this.close(value.end, /\?[.[]/.test(this.text.slice(value.start, value.end)) ? '!;' : ';');
    this.uses.set(start, use);
  }

  /** A closer may take the place of a line break. The `text` has them all. */
  get reading(): { text: string; input: string } {
    const characters = [...this.characters];
    for (const [offset, text] of this.closers) {
      for (let at = offset; at < offset + text.length && /^\s?$/.test(characters[at] ?? ''); at++) {
        characters[at] = text.charAt(at - offset);
      }
    }
    return {
      input: characters.join(''),
      text: characters.map((character, at) => (this.text[at] === '\n' ? '\n' : character)).join(''),
    };
  }
}
