import { html, nothing } from 'lit';
import { plural } from '../../base/format';
import type { Depth } from '../../report/details/depth';
import { type Content, icon } from '../common/controls';
import { section } from '../common/sections';
import type { Navigable } from '../navigation';
import { fileList } from './file-lists';

/** Says which languages were parsed, so that a missing import is not taken for independence. */
export function depthSection(
  view: Navigable,
  { languages, partlyParsed }: Depth,
  parsedLabel = 'Symbols and imports',
): Content {
  if (languages.length === 0) {
    return nothing;
  }
  const depths = [
    { depth: 'syntax', label: parsedLabel, iconName: 'check-all' },
    { depth: 'text', label: 'As text only', iconName: 'check' },
  ];
  const rows = depths.map(({ depth, label, iconName }) => {
    const names = languages
      .filter((language) => language.depth === depth)
      .map(({ name, files }) => `${name} (${plural(files, 'file')})`);
    return names.length > 0
      ? html`<dt class="row">${icon(iconName)}${label}</dt><dd>${names.join(' · ')}</dd>`
      : nothing;
  });
  return section(
    'How the code was read',
    html`<dl class="coverage">${rows}</dl>${fileList(view, 'Files parsed only in part', partlyParsed)}`,
  );
}
