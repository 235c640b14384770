import {
  OVERVIEW_SECTION_KEYS,
  OVERVIEW_SECTIONS,
  type OverviewDetails,
  type OverviewItem,
} from '../details/overview';
import type { Report, ReportOf } from '../report';
import { formatCount, formatShare } from '../wording';
import { type Block, list, section, table } from './blocks';

/** The part of a document that is particular to its analysis. */
export function detailsBlocks(report: Report): Block[] {
  switch (report.type) {
    case 'security':
      return securityBlocks(report);
    case 'overview':
      return overviewBlocks(report.details);
    case 'ask':
      return [];
  }
}

function securityBlocks({ details, findings }: ReportOf<'security'>): Block[] {
  const first = details.fixFirst.flatMap((id) => findings.find((finding) => finding.id === id) ?? []);
  return [
    ...section(
      'By OWASP category',
      table(
        ['Category', 'Findings'],
        details.byOwasp.map(({ id, name, count }) => [`${id} ${name}`, formatCount(count)]),
      ),
    ),
    ...section(
      'Secrets',
      table(
        ['Type', 'Place'],
        details.secrets.map(({ type, file, line }) => [type, `${file}:${line}`]),
      ),
    ),
    ...section('Fix first', list(first.map(({ title, file, line }) => `${title} (${file}:${line})`))),
  ];
}

function overviewBlocks(details: OverviewDetails): Block[] {
  const hasPurposes = details.folders.some((folder) => folder.purpose !== '');
  return [
    ...section(
      'Languages',
      table(
        ['Language', 'Share', 'Lines', 'Files'],
        details.languages.map(({ name, share, lines, files }) => [
          name,
          formatShare(share),
          formatCount(lines),
          formatCount(files),
        ]),
      ),
    ),
    ...OVERVIEW_SECTION_KEYS.flatMap((key) =>
      section(OVERVIEW_SECTIONS[key], list(details[key].map(describeItem))),
    ),
    ...section('Data flow', { kind: 'markdown', text: details.dataFlow }),
    ...section(
      'Folders',
      table(
        ['Folder', 'Files', 'Lines', ...(hasPurposes ? ['Purpose'] : [])],
        details.folders.map(({ path, files, lines, purpose }) => [
          path,
          formatCount(files),
          formatCount(lines),
          ...(hasPurposes ? [purpose] : []),
        ]),
      ),
    ),
  ];
}

function describeItem({ name, description, files, origin }: OverviewItem): string {
  const sources = [...files, ...(origin === 'model' ? ['from the model'] : [])].join(', ');
  return `${name}${description ? `: ${description}` : ''}${sources ? ` (${sources})` : ''}`;
}
