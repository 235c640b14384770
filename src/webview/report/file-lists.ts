import { html, type TemplateResult } from 'lit';
import { isGap, SKIP_REASONS, type SkippedFile } from '../../report/skip';
import type { Content } from '../common/controls';
import { fileLink } from '../common/links';
import { pagedList } from '../common/paging';
import { disclosure } from '../common/sections';
import type { Navigable } from '../navigation';

export function fileList(view: Navigable, title: string, files: readonly string[]): Content {
  const key = `files:${title}`;
  return disclosure(view, {
    key,
    title,
    count: files.length,
    body: () => pagedList(view, key, files, (file) => fileLink(file)),
  });
}

/** Files that should have been covered come first, and open the list. */
export function skippedList(view: Navigable, title: string, skipped: readonly SkippedFile[]): Content {
  const key = `skipped:${title}`;
  return disclosure(view, {
    key,
    title,
    count: skipped.length,
    startsOpen: skipped.some(isGap),
    body: () =>
      pagedList(
        view,
        key,
        skipped.toSorted((a, b) => Number(isGap(b)) - Number(isGap(a))),
        renderSkip,
      ),
  });
}

function renderSkip({ file, reason, detail }: SkippedFile): TemplateResult {
  return html`<div class="pair">
    <span class="path">${file}</span>
    <span class="muted">${SKIP_REASONS[reason]}${detail ? ` (${detail})` : ''}</span>
  </div>`;
}
