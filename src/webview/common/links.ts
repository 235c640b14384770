import { html, nothing, type TemplateResult } from 'lit';
import { printable } from '../../base/printable';
import { isWebUrl } from '../../base/text';
import type { Excerpt, Location } from '../../report/finding';
import type { ViewMessage } from '../../report/messages';
import { host } from '../host';
import type { Content } from './controls';

export function hostLink(label: string, message: ViewMessage): TemplateResult {
  if (!host().handles(message.type)) {
    return html`<span class="path">${label}</span>`;
  }
  return html`<a class="path" href="#" @click=${sendOnClick(message)}>${printable(label)}</a>`;
}

/** `folder` is the workspace folder's position, which only the sidebar needs. */
export function fileLink(file: string, folder?: number): TemplateResult {
  return hostLink(file, { type: 'openFile', file, folder });
}

type Quoted = Location & { snippet?: string; excerpt?: Excerpt };

interface LinkOptions {
  label?: string;
  folder?: number;
  /** Text that the line holds. It leads to the line after edits that the host has not seen. */
  quote?: string;
  isFromTurn?: boolean;
}

/** Named `file:line`, unless it is given a label. */
export function lineLink(
  { file, line }: { file: string; line: number },
  options?: LinkOptions,
): TemplateResult {
  return locationLink({ file, line, column: 1, endLine: line, endColumn: 1 }, options);
}

export function locationLink(
  place: Quoted,
  { label = `${place.file}:${place.line}`, quote = firstLineOf(place), ...rest }: LinkOptions = {},
): TemplateResult {
  const { file, line, column, endLine, endColumn } = place;
  const location = { file, line, column, endLine, endColumn };
  return hostLink(label, { type: 'openLocation', location, quote, ...rest });
}

/** What an import of this file has in it, in any language: the module's name, or else its folder's. */
export function importedName(file: string): string | undefined {
  return file
    .replace(/(?:\/(?:index|__init__)\.\w+|\/[^/]*\.go|\.\w+)$/, '')
    .split('/')
    .at(-1);
}

function firstLineOf({ line, snippet, excerpt }: Quoted): string | undefined {
  return (excerpt?.text.split('\n')[line - excerpt.line] ?? snippet?.split('\n')[0])?.trim();
}

export function fileLinks(files: readonly string[]): Content {
  return files.length > 0 ? html`<p class="row">${files.map((file) => fileLink(file))}</p>` : nothing;
}

/** Give a label only to a link that Pollux chose. Any other link must show where it leads. */
export function webLink(url: string, label = url): TemplateResult {
  if (!isWebUrl(url)) {
    return html`<span>${url}</span>`;
  }
  const follow = host().handles('openLink') ? sendOnClick({ type: 'openLink', url }) : nothing;
  return html`<a href=${url} title=${url} @click=${follow}>${label}</a>`;
}

function sendOnClick(message: ViewMessage): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    // VS Code follows every link click that reaches the body, even a prevented one.
    event.stopPropagation();
    host().post(message);
  };
}
