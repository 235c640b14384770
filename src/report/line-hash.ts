const WINDOW = 100;

/**
 * GitHub's `primaryLocationLineHash` of a line: a polynomial hash of the next 100 characters without spaces and tabs,
 * and which line with that hash it is. Its upload action computes the same, and warns of any other value.
 */
export function lineHasher(text: string): (line: number) => string | undefined {
  const dense = `${text.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '')}\uffff`;
  const starts = [0, ...[...dense.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return (line) => {
    const start = starts[line - 1];
    if (start === undefined) {
      return undefined;
    }
    const window = dense.slice(start, start + WINDOW);
    let hash = 0n;
    for (let index = 0; index < WINDOW; index++) {
      hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(index) || 0));
    }
    const occurrence = starts.slice(0, line).filter((earlier) => dense.startsWith(window, earlier)).length;
    return `${hash.toString(16)}:${occurrence}`;
  };
}
