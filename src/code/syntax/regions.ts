import { blank } from '../../base/text';
import { CODE_IN_MARKUP, type Mode, modeFor, type Place, type Rule } from './lexer-modes';

/** It ends where the next one starts. */
export interface Region extends Place {
  start: number;
}

const patterns = new WeakMap<Mode, RegExp>();

/**
 * Where a file can hold a comment. This is the one lexer, for what has no parse: languages without a grammar, text
 * that is being typed in the host, and a model's quotes.
 */
export class Regions {
  private readonly first: Region;
  private readonly all: Region[];

  constructor(path: string, text: string) {
    const mode = modeFor(path, text);
    this.first = { ...mode.place, start: 0 };
    this.all = [this.first];
    for (const {
      rule: [, action],
      start,
      end,
      after,
    } of tokensOf(mode, text)) {
      if (action !== 'skip') {
        this.all.push(
          { kind: action === 'string' ? action : 'unbroken', start },
          { ...after.place, start: end },
        );
      }
    }
  }

  at(offset: number): Region {
    let low = 0;
    let high = this.all.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.all[middle]?.start ?? 0) <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return this.all[low] ?? this.first;
  }

  /** What a new line would be a part of, if it were put above the line that starts here. */
  above(lineStart: number): Region {
    return lineStart === 0 ? this.first : this.at(lineStart - 1);
  }

  startingIn(start: number, end: number): Region[] {
    return this.all.filter((region) => start <= region.start && region.start <= end);
  }
}

/** The text with spaces in place of its comments, so that every position stays. */
export function withoutComments(path: string, text: string): string {
  return blankComments(modeFor(path, text), text);
}

/** The same for a piece from anywhere in a file. */
export function pieceWithoutComments(path: string, fileText: string, piece: string): string {
  const mode = modeFor(path, fileText);
  const rest = blankComments(mode, piece);
  return mode.isMarkup ? blankComments(CODE_IN_MARKUP, rest) : rest;
}

function blankComments(mode: Mode, text: string): string {
  let result = '';
  for (const {
    rule: [, , isComment],
    start,
    end,
  } of tokensOf(mode, text)) {
    if (isComment) {
      result += text.slice(result.length, start) + blank(text.slice(start, end));
    }
  }
  return result + text.slice(result.length);
}

interface Token {
  rule: Rule;
  start: number;
  end: number;
}

function* tokensOf(first: Mode, text: string): Generator<Token & { after: Mode }> {
  let mode = first;
  const outer: Mode[] = [];
  for (let token = nextToken(mode, text, 0); token; token = nextToken(mode, text, token.end)) {
    const [, action] = token.rule;
    if (action === 'leave') {
      mode = outer.pop() ?? mode;
    } else if (typeof action === 'object') {
      if (!action.replaces) {
        outer.push(mode);
      }
      mode = action.enter();
    }
    yield { ...token, after: mode };
  }
}

function nextToken(mode: Mode, text: string, from: number): Token | undefined {
  const pattern =
    patterns.get(mode) ??
    new RegExp(
      mode.rules.map(([{ source }], index) => `(?<rule${index}>${source})`).join('|'),
      mode.ignoresCase ? 'gmi' : 'gm',
    );
  patterns.set(mode, pattern);
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  const rule = match && mode.rules.find((_, index) => match.groups?.[`rule${index}`] !== undefined);
  return match && rule ? { rule, start: match.index, end: pattern.lastIndex } : undefined;
}
