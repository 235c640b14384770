import { type Mode, modeFor, type Place } from './lexer-modes';

/** It ends where the next one starts. */
export interface Region extends Place {
  start: number;
}

const patterns = new WeakMap<Mode, RegExp>();

/** Where a file can hold a comment. It needs no parser, so that it serves every language and half-typed code. */
export class Regions {
  private readonly first: Region;
  private readonly all: Region[];

  constructor(path: string, text: string) {
    let mode = modeFor(path);
    const outer: Mode[] = [];
    this.first = { ...mode.place, start: 0 };
    this.all = [this.first];
    for (let token = nextToken(mode, text, 0); token; token = nextToken(mode, text, token.end)) {
      const { action, start, end } = token;
      if (action === 'skip') {
        continue;
      }
      if (action === 'leave') {
        mode = outer.pop() ?? mode;
      } else if (typeof action === 'object') {
        if (!action.replaces) {
          outer.push(mode);
        }
        mode = action.enter();
      }
      const kind = action === 'string' ? action : 'unbroken';
      this.all.push({ kind, start }, { ...mode.place, start: end });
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

interface Token {
  action: Mode['rules'][number][1];
  start: number;
  end: number;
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
  return match && rule ? { action: rule[1], start: match.index, end: pattern.lastIndex } : undefined;
}
