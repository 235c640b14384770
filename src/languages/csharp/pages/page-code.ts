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
  /** Each is written into the first blanks from its offset on, once all code is in place. */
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
    this.kept.push({ start, end });
  }

  close(offset: number, text: string): void {
    this.closers.push([offset, text]);
  }

  /** `value` is an expression that needs no parentheses, and the `+` takes the place of the character at `start`. */
  use(start: number, value: Span, use: Use): void {
    this.write(start, '+');
    this.copy(value.start, value.end);
    this.close(value.end, ';');
    this.uses.set(start, use);
  }

  private readonly kept: Span[] = [];

  get code(): string {
    const characters = [...this.characters];
    const starts = new Set(this.kept.map(({ start }) => start));
    const isFree = (at: number): boolean => characters[at] === ' ' && !starts.has(at);
    for (const [offset, text] of this.closers) {
      let at = offset;
      for (const character of text) {
        while (characters[at] === '\n') {
          at++;
        }
        if (isFree(at)) {
          characters[at++] = character;
        } else if (at >= characters.length) {
          // No offset of the file lies beyond its end.
          characters[at++] = character;
        }
      }
    }
    return characters.join('');
  }
}
