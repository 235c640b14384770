import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './controls';
import { type Level, shortName, trailOf } from './file-groups';

/** The way back from an opened folder. It belongs inside an element of class `explorer`. */
export function breadcrumb(
  label: string,
  root: string,
  level: Level,
  go: (trail: string[]) => void,
): TemplateResult {
  const names = level.opened.map((group, depth) => shortName(group, level.opened[depth - 1]?.name ?? ''));
  const steps = [root, ...names].map((name, depth) =>
    depth === names.length
      ? html`<strong aria-current="location" tabindex="-1">${name}</strong>`
      : html`<button class="text-button" @click=${changeLevel(() => go(trailOf(level).slice(0, depth)))}>${name}</button>
          ${icon('chevron-right')}`,
  );
  const last = level.opened.findLast(({ kind }) => kind === 'folder')?.id ?? '';
  const skipped = level.folder.startsWith(last) ? level.folder.slice(last.length) : '';
  return html`<nav class="row breadcrumb" aria-label=${label}>
    ${steps} ${skipped ? html`<span class="muted">${skipped}</span>` : nothing}
  </nav>`;
}

/** The control that changes the level vanishes with it, so the focus moves to the breadcrumb. */
export function changeLevel(change: () => void): (event: Event) => void {
  return (event) => {
    const explorer = (event.currentTarget as Element).closest('.explorer');
    change();
    requestAnimationFrame(() => explorer?.querySelector<HTMLElement>('[aria-current]')?.focus());
  };
}
