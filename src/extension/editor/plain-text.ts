import { formatCount } from '../../base/format';
import { printable } from '../../base/printable';
import { collapseSpaces, shorten } from '../../base/text';
import type { Progress } from '../../report/progress';

/** Notifications turn `[text](command:…)` into a link, and a file's name can have that shape. */
export function withoutLinks(text: string): string {
  return printable(text).replaceAll('](', '] (');
}

/** Quick picks and the status bar draw `$(name)` as an icon. A space of no width keeps it text. */
export function withoutIcons(text: string): string {
  return plainLine(text).replaceAll('$(', '$\u200b(');
}

/** A quick pick's row, whose text shows as it is written. */
export function plainRow<T extends { label: string; description?: string; detail?: string }>(row: T): T {
  const plain = (text = ''): string | undefined => withoutIcons(text) || undefined;
  const label = withoutIcons(row.label);
  return { ...row, label, description: plain(row.description), detail: plain(row.detail) };
}

export function describeProgress({ message, done, total }: Progress): string {
  return done === undefined || !total ? message : `${message} ${formatCount(done)}/${formatCount(total)}`;
}

export function plainLine(text: string): string {
  return printable(collapseSpaces(text));
}

export function shortLine(text: string, longest: number): string {
  return shorten(plainLine(text), longest);
}
