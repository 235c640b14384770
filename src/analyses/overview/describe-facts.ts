import { formatShare, plural } from '../../base/format';
import {
  OVERVIEW_SECTION_KEYS,
  OVERVIEW_SECTIONS,
  type OverviewDetails,
} from '../../report/details/overview';
import { describePart } from '../../report/details/parts';
import { assumeMasked, type MaskedText } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { FileOutline } from './file-outline';

type Listing = [title: string, items: readonly string[]];

export function measuredSummary({ projectType, totals, outline }: OverviewDetails): string {
  if (outline) {
    const size = `${plural(totals.lines, 'line')} and ${plural(outline.symbols.length, 'symbol')}`;
    const place = `imports ${plural(outline.imports.length, 'local file')} and is imported by ${plural(outline.importers.length, 'file')}`;
    return `${projectType} of ${size}. It ${place}.`;
  }
  return `${projectType}: ${plural(totals.lines, 'line')} in ${plural(totals.files, 'file')}.`;
}

/** Built from paths, counts, masked files and our own tables. */
export function describeFacts(measured: OverviewDetails, maxTokens: number): MaskedText {
  const { outline, routes, environment, hotspots } = measured;
  const listings: Listing[] = [
    ...(outline ? fileListings(outline) : projectListings(measured)),
    ['Hotspots (complex and often changed)', hotspots.slice(0, 8).map(({ file }) => file)],
    ['Environment variables', environment.map(({ name }) => name)],
    ['HTTP routes', routes.map(({ method, path }) => `${method} ${path}`)],
  ];
  // Short lists go first, and leave what they do not need to the long ones.
  const waiting = listings
    .filter(([, items]) => items.length > 0)
    .sort(([, a], [, b]) => estimateTokens(a.join()) - estimateTokens(b.join()));
  const lines = [measuredSummary(measured)];
  for (const [index, listing] of waiting.entries()) {
    lines.push(describeListing(listing, (maxTokens - estimateTokens(...lines)) / (waiting.length - index)));
  }
  return assumeMasked(lines.filter((line) => line !== '').join('\n'));
}

function projectListings(measured: OverviewDetails): Listing[] {
  return [
    ['Languages', measured.languages.map(({ name, share }) => `${name} ${formatShare(share)}`)],
    ['Parts', measured.parts.map((part) => `${part.folder || './'} (${describePart(part)})`)],
    ['Data models', measured.dataModels.map(({ name }) => name)],
    ['Folders', measured.folders.map(({ path }) => path)],
    ...OVERVIEW_SECTION_KEYS.map(
      (section): Listing => [
        OVERVIEW_SECTIONS[section],
        measured[section].map(({ name, files }) => `${name} (${files.join(', ')})`),
      ],
    ),
    [
      'Commands',
      measured.commands.map(({ command, folder }) => (folder ? `${command} (in ${folder})` : command)),
    ],
    [
      'Packages',
      measured.packages
        .toSorted((a, b) => b.dependents.length - a.dependents.length)
        .map(({ name, folder, dependents }) => `${name} (${folder || './'}, used by ${dependents.length})`),
    ],
  ];
}

function fileListings({ symbols, imports, externalPackages, importers }: FileOutline): Listing[] {
  return [
    ['Symbols', symbols.map(({ name, line }) => `${name}:${line}`)],
    ['Imports', imports.map(({ file }) => file)],
    ['Outside packages', externalPackages],
    ['Imported by', importers.map(({ file, line }) => `${file}:${line}`)],
  ];
}

function describeListing([title, items]: Listing, maxTokens: number): string {
  const shown: string[] = [];
  let left = maxTokens - estimateTokens(title, ': ; and 0000 more');
  for (const item of items) {
    left -= estimateTokens(item, '; ');
    if (left < 0) {
      break;
    }
    shown.push(item);
  }
  const more = shown.length < items.length ? `; and ${items.length - shown.length} more` : '';
  return shown.length > 0 ? `${title}: ${shown.join('; ')}${more}` : '';
}
