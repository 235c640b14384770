import { formatCount } from './format';

/** Joins the parts that are there. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** Such as "a, b and 3 more". */
export function firstFew(names: readonly string[], most: number): string {
  const more = names.length > most ? ` and ${formatCount(names.length - most)} more` : '';
  return names.slice(0, most).join(', ') + more;
}

/** At most `maxLength` long, with its ellipsis. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) {
    return text;
  }
  // Never half of a surrogate pair.
  return `${text.slice(0, Math.max(0, maxLength - 1)).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Trimmed, and with one space for each run of white space. */
export function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Without the indentation that all lines share. Trimming alone would nest a list under its first item. */
export function dedent(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const shared = indents.reduce((least, indent) => Math.min(least, indent.length), text.length);
  return text.replace(/^[ \t]+/gm, (indent) => indent.slice(shared)).trim();
}

/** True for an `https:` address. One with a user name is refused: `https://bank.example@evil.example` misleads. */
export function isWebUrl(text: string): boolean {
  if (!text.startsWith('https://') || !URL.canParse(text)) {
    return false;
  }
  const url = new URL(text);
  return url.username === '' && url.password === '';
}

export function countLines(text: string): number {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
  let lines = 0;
  for (let at = text.indexOf(lineBreak); at !== -1; at = text.indexOf(lineBreak, at + 1)) {
    lines += 1;
  }
  return text === '' || text.endsWith(lineBreak) ? lines : lines + 1;
}

/** Spaces in place of all but the line breaks, so that every position stays. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length));
}
