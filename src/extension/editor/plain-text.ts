import type { Progress } from '../../report/progress';
import { formatCount } from '../../report/wording';

/** Notifications turn `[text](command:…)` into a link, and a file's name can have that shape. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** Quick picks draw `$(name)` as an icon. A space of no width keeps it text. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

export function describeProgress({ message, done, total }: Progress): string {
  return done === undefined || !total ? message : `${message} ${formatCount(done)}/${formatCount(total)}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function shorten(text: string, longest: number): string {
  const line = oneLine(text);
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
