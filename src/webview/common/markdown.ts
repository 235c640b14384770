import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import MarkdownIt, { type Token } from 'markdown-it';
import { printable } from '../../base/printable';
import { codeBlock } from '../code/code-view';
import type { Content } from './controls';
import { webLink } from './links';

const parser = new MarkdownIt({ html: false, linkify: false });

/** Untrusted Markdown. Tokens choose among our own templates, so its text can only ever be text. */
export function markdown(source: string): Content {
  if (source.trim() === '') {
    return nothing;
  }
  return html`<div class="markdown">${guard([source], () => renderTokens(parser.parse(source, {})))}</div>`;
}

function renderTokens(tokens: readonly Token[]): unknown[] {
  const parents: { opener: Token; siblings: unknown[] }[] = [];
  let current: unknown[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      parents.push({ opener: token, siblings: current });
      current = [];
      continue;
    }
    const parent = token.nesting === -1 ? parents.pop() : undefined;
    if (parent) {
      parent.siblings.push(renderContainer(parent.opener, current));
      current = parent.siblings;
    } else {
      current.push(renderLeaf(token));
    }
  }
  return current;
}

function renderLeaf(token: Token): unknown {
  switch (token.type) {
    case 'inline':
    case 'image':
      // An image's children are its description. It is never loaded.
      return renderTokens(token.children ?? []);
    case 'code_inline':
      return html`<code>${printable(token.content)}</code>`;
    case 'fence':
    case 'code_block':
      return codeBlock(token.content.trimEnd(), token.info.trim().split(/\s/)[0] ?? '');
    case 'softbreak':
      return ' ';
    case 'hardbreak':
      return html`<br />`;
    case 'hr':
      return html`<hr />`;
    default:
      return printable(token.content);
  }
}

const CONTAINERS: Record<string, (children: unknown[], opener: Token) => TemplateResult> = {
  paragraph_open: (children) => html`<p>${children}</p>`,
  // Not a real heading, so that untrusted text cannot pose as a part of the report.
  heading_open: (children) => html`<p><strong>${children}</strong></p>`,
  blockquote_open: (children) => html`<blockquote>${children}</blockquote>`,
  bullet_list_open: (children) => html`<ul>${children}</ul>`,
  ordered_list_open: (children, opener) => html`<ol start=${opener.attrGet('start') ?? 1}>${children}</ol>`,
  list_item_open: (children) => html`<li>${children}</li>`,
  strong_open: (children) => html`<strong>${children}</strong>`,
  em_open: (children) => html`<em>${children}</em>`,
  s_open: (children) => html`<s>${children}</s>`,
  table_open: (children) => html`<table>${children}</table>`,
  thead_open: (children) => html`<thead>${children}</thead>`,
  tbody_open: (children) => html`<tbody>${children}</tbody>`,
  tr_open: (children) => html`<tr>${children}</tr>`,
  th_open: (children) => html`<th>${children}</th>`,
  td_open: (children) => html`<td>${children}</td>`,
  link_open: renderLink,
};

function renderContainer(opener: Token, children: unknown[]): unknown {
  return CONTAINERS[opener.type]?.(children, opener) ?? children;
}

/** Only the address is clickable, never the words chosen for it. */
function renderLink(children: unknown[], opener: Token): TemplateResult {
  const link = webLink(String(opener.attrGet('href') ?? ''));
  return opener.markup === 'autolink' ? link : html`${children} (${link})`;
}
