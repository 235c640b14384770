/** Without the indentation that all lines share. Trimming alone would nest a list under its first item. */
export function dedent(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const shared = indents.reduce((least, indent) => Math.min(least, indent.length), text.length);
  return text.replace(/^[ \t]+/gm, (indent) => indent.slice(shared)).trim();
}
