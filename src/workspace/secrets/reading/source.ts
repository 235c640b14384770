import type { FileContext } from '../file-context';
import { findKeywords, type Keywords, type Mention } from './keywords';
import { lineEnd, type Span } from './literals';
import { markupOutlineOf, type Outline, outlineOf } from './outline';

const SHORTEST_RUN = 20;
const IN_TOKENS = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w+/=.:~-]/.test(String.fromCharCode(code))),
);

/** A text that is being searched. Its outlines are made only if a rule asks, which for most files none does. */
export class Source {
  private nesting: Outline | undefined;
  private elements: Outline | undefined;
  private mentioned: Map<Keywords, Mention[]> | undefined;
  private runs: Span[] | undefined;
  private runText: string | undefined;

  constructor(
    readonly text: string,
    readonly context: FileContext,
  ) {}

  mentionsOf(words: Keywords): readonly Mention[] {
    this.mentioned ??= findKeywords(this.text);
    return this.mentioned.get(words) ?? [];
  }

  mentions(words: Keywords): boolean {
    return this.mentionsOf(words).length > 0;
  }

  /** Each line that holds one of the words, with the place of the first. */
  *linesMentioning(words: Keywords): Generator<Span & { mention: number }> {
    const { text } = this;
    let end = 0;
    for (const { start: mention } of this.mentionsOf(words)) {
      if (mention >= end) {
        const start = text.lastIndexOf('\n', mention) + 1;
        end = lineEnd(text, mention);
        yield { start, value: text.slice(start, end), mention };
      }
    }
  }

  get outline(): Outline {
    this.nesting ??= outlineOf(this.text);
    return this.nesting;
  }

  get markup(): Outline {
    this.elements ??= markupOutlineOf(this.text);
    return this.elements;
  }

  /** The long runs as one text, to ask quickly whether any holds something. */
  get longRunText(): string {
    this.runText ??= this.longRuns.map(({ value }) => value).join(' ');
    return this.runText;
  }

  /** The only places where a token or base64 can be. They are a small part of most texts. */
  get longRuns(): readonly Span[] {
    this.runs ??= longRunsIn(this.text);
    return this.runs;
  }
}

function isInToken(code: number): boolean {
  return code < IN_TOKENS.length && IN_TOKENS[code] === 1;
}

/** Looks only at every twentieth character until one could be in a run, which a regular expression cannot do. */
function longRunsIn(text: string): Span[] {
  const runs: Span[] = [];
  let start = 0;
  while (start + SHORTEST_RUN <= text.length) {
    let position = start + SHORTEST_RUN - 1;
    while (position >= start && isInToken(text.charCodeAt(position))) {
      position--;
    }
    if (position < start) {
      position = start + SHORTEST_RUN;
      while (position < text.length && isInToken(text.charCodeAt(position))) {
        position++;
      }
      runs.push({ start, value: text.slice(start, position) });
    }
    start = position + 1;
  }
  return runs;
}
