import type { Location } from '../report/finding';
import { locatorOf } from './project-files';

/** `path` is a key's, or a key's followed by a string in its value. `length` cuts the location short. */
export type TomlPlaces = (path: readonly string[], length?: number) => Location;

/** No reader asks for a deeper key, and each level lengthens all that lie below it. */
const MAX_DEPTH = 16;
const TOKEN = /#.*|"""(?:\\.|\\\n|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\w-]+|[^ \t]/g;

/** Where things stand in valid TOML, which the parser does not say. What is not found gets its table's place. */
export function tomlPlacesOf(file: string, text: string): TomlPlaces {
  const scan = new Scan();
  for (const match of text.matchAll(TOKEN)) {
    scan.take(match[0], match.index);
  }
  const locate = locatorOf(file, text);
  return (path, length) => {
    for (let depth = path.length; depth > 0; depth--) {
      const span = scan.spans.get(path.slice(0, depth).join('\0'));
      if (span) {
        return locate(span.offset, Math.min(length ?? span.length, span.length));
      }
    }
    return locate(0, 0);
  };
}

class Scan {
  readonly spans = new Map<string, { offset: number; length: number }>();
  private expects: 'key' | 'header' | 'value' = 'key';
  private table: string[] = [];
  private path: string[] = [];
  private readonly open: { bracket: string; path: string[] }[] = [];

  take(token: string, offset: number): void {
    if (/^["']/.test(token)) {
      this.takeWord(token.slice(1, -1), offset + 1);
    } else if (/^[\w-]/.test(token)) {
      this.takeWord(token, offset);
    } else {
      this.takeMark(token);
    }
  }

  private takeWord(word: string, offset: number): void {
    if (this.path.length >= MAX_DEPTH) {
      return;
    }
    const path = [...this.path, word.replaceAll('\\"', '"')];
    const key = path.join('\0');
    if (!this.spans.has(key)) {
      this.spans.set(key, { offset, length: word.length });
    }
    if (this.expects !== 'value') {
      this.path = path;
    }
  }

  private takeMark(mark: string): void {
    const inner = this.open.at(-1);
    if (mark === '\n' && !inner) {
      this.table = this.expects === 'header' ? this.path : this.table;
      this.moveTo('key', this.table);
    } else if (mark === '[' && this.expects !== 'value') {
      this.moveTo('header', []);
    } else if (mark === '=') {
      this.expects = 'value';
    } else if (mark === '[' || mark === '{') {
      this.open.push({ bracket: mark, path: this.path });
      this.expects = mark === '{' ? 'key' : 'value';
    } else if (inner && mark === ',') {
      this.moveTo(inner.bracket === '{' ? 'key' : 'value', inner.path);
    } else if (inner && (mark === ']' || mark === '}')) {
      this.open.pop();
      this.moveTo('value', inner.path);
    }
  }

  private moveTo(expects: Scan['expects'], path: string[]): void {
    this.expects = expects;
    this.path = path;
  }
}
