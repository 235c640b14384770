import { html, nothing, svg } from 'lit';
import { formatShare, plural } from '../../base/format';
import type { OverviewDetails } from '../../report/details/overview';
import type { Content } from './controls';

type Language = OverviewDetails['languages'][number];

const COLOURS = 6;

/** Drawn as SVG, because the content security policy allows no inline widths. */
export function languageBar(languages: readonly Language[]): Content {
  if (languages.length === 0) {
    return nothing;
  }
  const shown = foldSmallest(languages);
  let start = 0;
  const segments = shown.map(({ share }, index) => {
    const segment = svg`<rect class="series-${index}" x="${start * 100}%" width="${share * 100}%" height="100%" />`;
    start += share;
    return segment;
  });
  return html`<div class="languages">
    <svg aria-hidden="true">${segments}</svg>
    <ul class="row" aria-label="Languages">
      ${shown.map(
        ({ name, share, files, lines }, index) => html`<li
          class="series-${index}"
          title="${plural(lines, 'line')} in ${plural(files, 'file')}"
        >
          ${name} <span class="muted">${formatShare(share)}</span>
        </li>`,
      )}
    </ul>
  </div>`;
}

/** The class that gives a language the colour it has in the bar. */
export function seriesOf(languages: readonly Language[], name: string): string {
  const index = languages.findIndex((language) => language.name === name);
  return `series-${index === -1 ? COLOURS - 1 : Math.min(index, COLOURS - 1)}`;
}

function foldSmallest(languages: readonly Language[]): readonly Language[] {
  if (languages.length <= COLOURS) {
    return languages;
  }
  const rest = languages.slice(COLOURS - 1);
  const sum = (field: 'files' | 'lines' | 'share'): number =>
    rest.reduce((total, language) => total + language[field], 0);
  const others = {
    name: `${rest.length} others`,
    files: sum('files'),
    lines: sum('lines'),
    share: sum('share'),
  };
  return [...languages.slice(0, COLOURS - 1), others];
}
