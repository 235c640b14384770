/** Valid code that a grammar does not know, and text of the same length that it does. */
export type Gap = [found: RegExp, replace: (found: string) => string];

/** The tree then has a name there, whose text is the original's. */
export const asName = (found: string): string => '_'.repeat(found.length);
export const asSpaces = (found: string): string => found.replace(/[^\n]/g, ' ');
export const as =
  (word: string) =>
  (found: string): string =>
    word.padEnd(found.length);

export function closeGaps(text: string, gaps: readonly Gap[]): string {
  return gaps.reduce((current, [gap, replace]) => current.replace(gap, replace), text);
}
