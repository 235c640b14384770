import type { Token } from 'markdown-it';
import type { Requirement } from '../../report/details/verify';
import type { MaskedText } from '../../report/masked';
import { withMarkdownLists } from './pasted-list';

export type Listed = Pick<Requirement, 'text' | 'under'>;

export interface SpecList {
  /** None if the claim holds no list. */
  items: Listed[];
  /** Paragraphs and tables that are neither in a list nor introduce one. */
  passedOver: number;
}

interface OpenItem {
  text: string;
  parents: OpenItem[];
  lead: string[];
  hasChildren: boolean;
}

const FRONT_MATTER = /^---\r?\n\w[\w-]*:[\s\S]*?\n---(?=\r?\n)/;
const TASK_BOX = /^\[[ xX]\](\s+|$)/;
/** Not a longer run of asterisks, which is a masked secret. */
const BOLD = /(?<![*\w])\*\*([^*]+)\*\*(?![*\w])/g;
const TEXT_TOKENS = new Set(['inline', 'fence', 'code_block']);

/** Every list item is a requirement, but for one that ends in a colon and only introduces those under it. */
export async function readSpecList(claim: MaskedText): Promise<SpecList> {
  // Loaded late, since no other analysis needs it.
  const { default: MarkdownIt } = await import('markdown-it');
  const source = withMarkdownLists(claim.replace(FRONT_MATTER, ''));
  const tokens = new MarkdownIt({ html: true }).parse(source, {});

  const items: OpenItem[] = [];
  const open: OpenItem[] = [];
  let heading = '';
  let introduction = '';
  let passedOver = 0;
  for (const [index, token] of tokens.entries()) {
    const item = open.at(-1);
    if (token.type === 'list_item_open') {
      const opened = { text: '', parents: [...open], lead: [heading, introduction], hasChildren: false };
      items.push(opened);
      open.push(opened);
      if (item) {
        item.hasChildren = true;
      }
    } else if (token.type === 'list_item_close') {
      open.pop();
    } else if (item) {
      item.text += TEXT_TOKENS.has(token.type) ? ` ${token.content}` : '';
    } else if (token.type === 'heading_open') {
      heading = contentAfter(tokens, index);
      introduction = '';
    } else if (token.type === 'paragraph_open' || token.type === 'table_open') {
      introduction = introductionAt(tokens, index);
      passedOver += introduction === '' ? 1 : 0;
    }
  }
  return { items: items.flatMap(requirementOf), passedOver };
}

function introductionAt(tokens: readonly Token[], index: number): string {
  const text = contentAfter(tokens, index);
  const listFollows = tokens[index + 3]?.type.endsWith('_list_open');
  return listFollows && text.endsWith(':') ? text : '';
}

function contentAfter(tokens: readonly Token[], index: number): string {
  return tidy(tokens[index + 1]?.content ?? '');
}

function requirementOf(item: OpenItem): Listed[] {
  const text = tidy(item.text);
  if (text === '' || (item.hasChildren && text.endsWith(':'))) {
    return [];
  }
  const above = [...item.lead, ...item.parents.map((parent) => tidy(parent.text))];
  return [{ text, under: above.filter(Boolean).map((label) => label.replace(/:$/, '')) }];
}

function tidy(markdown: string): string {
  return markdown.trim().replace(TASK_BOX, '').replace(BOLD, '$1').replace(/\s+/g, ' ');
}
