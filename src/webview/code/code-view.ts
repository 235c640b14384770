import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { printable } from '../../base/printable';
import { type ExcerptLine, excerptLines, type Quoted } from './excerpt-lines';
import { type CodeToken, highlight, languageOf } from './highlight';

export function codeBlock(code: string, language: string): TemplateResult {
  return html`<pre class="code block">${renderTokens(highlight(code, language))}</pre>`;
}

export function inlineCode(code: string, file: string): TemplateResult {
  return html`<span class="path">${renderTokens(highlight(code, languageOf(file)))}</span>`;
}

export function excerptView(finding: Quoted): TemplateResult {
  return html`<div class="code excerpt">${guard([finding], () => excerptLines(finding).map(renderLine))}</div>`;
}

function renderLine(line: ExcerptLine): TemplateResult {
  const isMarked = line.marked.length > 0;
  const text = [
    line.isCut ? '…' : nothing,
    renderTokens(line.before),
    isMarked ? html`<mark>${renderTokens(line.marked)}</mark>` : nothing,
    renderTokens(line.after),
  ];
  return html`<span class="line-number ${isMarked ? 'marked' : ''}">${line.number}</span>
    <span class="line-text">${text}</span>`;
}

function renderTokens(tokens: readonly CodeToken[]): (TemplateResult | string)[] {
  return tokens.map(({ text, classes }) =>
    classes ? html`<span class=${classes}>${printable(text)}</span>` : printable(text),
  );
}
