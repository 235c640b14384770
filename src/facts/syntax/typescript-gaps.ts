/** Stands in for an `import('x')` type. The tree then has a name there, whose text is the original's. */
const asName = (found: string): string => '_'.repeat(found.length);
const asSpaces = (found: string): string => ' '.repeat(found.length);

const GAPS: readonly [RegExp, (found: string) => string][] = [
  [/(?<=\btypeof )import\((['"])[^'"\n]*\1\)/g, asName],
  [/\bimport\((['"])[^'"\n]*\1\)(?=\.(?!then\b|catch\b|finally\b)[\w$])/g, asName],
  [/(?<=\bexport )type(?= \*)/g, asSpaces],
  [/(?<=\bimport )defer(?= \*)/g, asSpaces],
  [/(?<=[<,] ?)(?:in out|in|out)(?= [A-Z]\w*(?:[,>]| extends | = ))/g, asSpaces],
];

/** Replaces valid TypeScript that the grammar does not know with text of the same length that it does. */
export function withoutTypeScriptGaps(text: string): string {
  return GAPS.reduce((current, [gap, replace]) => current.replace(gap, replace), text);
}
