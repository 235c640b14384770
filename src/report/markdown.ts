import { oneLine, printable } from '../base/printable';
import type { Block } from './document/blocks';
import { reportBlocks } from './document/report-blocks';
import type { Report } from './report';

const FENCED_CODE = /^[ \t]*```[^`\n]*\n([\s\S]*?)\n[ \t]*```[ \t]*$/m;
/** It would make a heading or a table of the line above it. */
const UNDERLINE = /^([ \t>]*)((?:=+|:?-+:?)[ \t]*)$/gm;
const SIMPLE_SPAN = /((?<!`)`[^`\n]+`(?!`))/;
const WORD = /[^\s`|\\*<>[\](){}"',;]+/g;
/**
 * What GitHub and GitLab act on after the Markdown is rendered, so that no backslash helps: mentions, mail
 * addresses, references to issues and merge requests, and bare links. They leave code alone.
 */
const LIVE = /@|[#!]\d|(?<![a-z\d])(?:gh-\d|www\.)|:\/\/|^\/\/\w/i;
/** At the start of a line it is a command to GitLab or a bot, such as `/merge`. */
const COMMAND = /^\/[a-z]/i;

export function toMarkdown(report: Report): string {
  return blocksToMarkdown(reportBlocks(report));
}

export function blocksToMarkdown(blocks: readonly Block[]): string {
  return `${blocks.map(render).join('\n\n')}\n`;
}

function render(block: Block): string {
  switch (block.kind) {
    case 'heading': {
      const severity = block.severity ? `${block.severity.toUpperCase()}: ` : '';
      return `${'#'.repeat(block.level)} ${severity}${plain(block.text)}`;
    }
    case 'text':
      return block.tone && block.tone !== 'quiet' ? `> ${plain(block.text)}` : plain(block.text);
    case 'markdown':
      return `${block.label ? `**${plain(block.label)}:** ` : ''}${tamed(block.text)}`;
    case 'list':
      return block.items.map((item) => `- ${plain(item)}`).join('\n');
    case 'table':
      return [
        block.header.map(plain),
        block.header.map(() => '---'),
        ...block.rows.map((row) => row.map(plain)),
      ]
        .map((cells) => `| ${cells.join(' | ')} |`)
        .join('\n');
    case 'code':
      return fenced(block.text);
  }
}

function plain(text: string): string {
  return inert(oneLine(text), /[\\`*_[\]<>|#~&]/g);
}

/** Puts each live word in a code span, and escapes the `special` characters of the rest. */
function inert(text: string, special: RegExp): string {
  let result = '';
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (LIVE.test(word) || (COMMAND.test(word) && (text[index - 1] ?? '\n') === '\n')) {
      const code = /[.:?!]$/.test(word) ? word.slice(0, -1) : word;
      result += `${text.slice(end, index).replace(special, '\\$&')}\`${code}\``;
      end = index + code.length;
    }
  }
  return result + text.slice(end).replace(special, '\\$&');
}

function fenced(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}\n${printable(code)}\n${fence}`;
}

/** Keeps emphasis, lists and code. HTML, images, links, mentions, tables and headings become text. */
function tamed(markdown: string): string {
  const parts = printable(markdown).split(FENCED_CODE);
  return parts
    .map((part, index) => (index % 2 === 1 ? `\n\n${fenced(part)}\n\n` : tamedProse(part.trim())))
    .join('')
    .trimEnd();
}

function tamedProse(prose: string): string {
  // Every backtick outside a simple span is escaped, so a renderer sees the same spans that we do.
  const pieces = prose
    .split(SIMPLE_SPAN)
    .map((piece, index) => (index % 2 === 1 ? piece : inert(piece, /[\\`[\]<|#~]|&(?=\w+;)/g)));
  // Spans that touched would be read as one.
  return pieces
    .map((piece, index) => (piece.startsWith('`') && pieces[index - 1]?.endsWith('`') ? ` ${piece}` : piece))
    .join('')
    .replace(UNDERLINE, '$1\\$2');
}
