import type { Severity } from '../finding';

/** A report as a plain document, which the Markdown and terminal writers both render. All text is untrusted. */
export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3; text: string; severity?: Severity }
  | { kind: 'text'; text: string; tone?: 'quiet' | 'good' | 'bad' | 'warning' }
  | { kind: 'markdown'; text: string; label?: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'table'; header: string[]; rows: string[][] }
  | { kind: 'code'; text: string; firstLine?: number };

/** Nothing at all if there is no content. */
export function section(title: string, ...content: Block[]): Block[] {
  const filled = content.filter((block) => !isEmpty(block));
  return filled.length > 0 ? [{ kind: 'heading', level: 2, text: title }, ...filled] : [];
}

export function list(items: readonly string[], limit = Number.POSITIVE_INFINITY): Block {
  const more = items.length > limit ? [`and ${items.length - limit} more`] : [];
  return { kind: 'list', items: [...items.slice(0, limit), ...more] };
}

export function table(header: string[], rows: string[][]): Block {
  return { kind: 'table', header, rows };
}

export function isEmpty(block: Block): boolean {
  if (block.kind === 'list') {
    return block.items.length === 0;
  }
  return block.kind === 'table' ? block.rows.length === 0 : block.text.trim() === '';
}
