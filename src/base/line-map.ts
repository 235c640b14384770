/** Lines and columns start at 1, and the end is exclusive. */
export interface TextRange {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Converts between offsets and lines in one text. Lines end at `\n`, `\r\n` or `\r`, as in the editor. */
export class LineMap {
  private readonly starts: number[] = [0];

  constructor(private readonly text: string) {
    for (const lineBreak of text.matchAll(/\r\n?|\n/g)) {
      this.starts.push(lineBreak.index + lineBreak[0].length);
    }
  }

  /** A final line break starts no further line. */
  get lineCount(): number {
    return this.starts.at(-1) === this.text.length ? this.starts.length - 1 : this.starts.length;
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.starts[middle] ?? 0) <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low + 1;
  }

  startOf(line: number): number {
    return this.starts[Math.max(line, 1) - 1] ?? this.text.length;
  }

  /** The offset just before the line's break. */
  endOf(line: number): number {
    const next = this.starts[Math.max(line, 1)];
    if (next === undefined) {
      return this.text.length;
    }
    return this.text.startsWith('\r\n', next - 2) && next >= 2 ? next - 2 : next - 1;
  }

  offsetOf(line: number, column: number): number {
    return Math.min(this.startOf(line) + column - 1, this.endOf(line));
  }

  rangeOf(start: number, end: number): TextRange {
    const line = this.lineAt(start);
    const endLine = this.lineAt(end);
    return {
      line,
      column: start - this.startOf(line) + 1,
      endLine,
      endColumn: end - this.startOf(endLine) + 1,
    };
  }
}
