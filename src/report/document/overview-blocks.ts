import { formatCount, formatShare, plural } from '../../base/format';
import {
  OVERVIEW_SECTION_KEYS,
  OVERVIEW_SECTIONS,
  type OverviewDetails,
  type OverviewItem,
} from '../details/overview';
import { describePart } from '../details/parts';
import { type Block, list, section, table } from './blocks';

const MAX_ROWS = 25;
const MAX_RANKED = 10;
const MAX_NAMES = 3;

export function overviewBlocks(details: OverviewDetails): Block[] {
  const described = [
    ...OVERVIEW_SECTION_KEYS.flatMap((key) =>
      section(OVERVIEW_SECTIONS[key], list(details[key].map(describeItem))),
    ),
    ...section('Data flow (from the model)', { kind: 'markdown', text: details.dataFlow }),
  ];
  if (details.outline) {
    return [...described, ...outlineBlocks(details.outline), ...interfaceBlocks(details)];
  }
  return [
    ...tableSection(
      'Parts',
      ['Part', 'Is', 'Folder', 'Lines'],
      (details.parts.length > 1 ? details.parts : []).map((part) => [
        part.name,
        describePart(part),
        part.folder || './',
        part.lines > 0 ? formatCount(part.lines) : '',
      ]),
    ),
    ...tableSection(
      'Languages',
      ['Language', 'Share', 'Lines', 'Files'],
      details.languages.map(({ name, share, lines, files }) => [
        name,
        formatShare(share),
        formatCount(lines),
        formatCount(files),
      ]),
    ),
    ...section('Reading order', list(details.readingOrder.map(({ file, reason }) => `${file}: ${reason}`))),
    ...tableSection(
      'Commands',
      ['To', 'Command', 'In', 'Source'],
      details.commands.map((each) => [each.purpose, each.command, each.folder, placeOf(each)]),
    ),
    ...described,
    ...structureBlocks(details),
    ...interfaceBlocks(details),
  ];
}

function structureBlocks({
  folders,
  packages,
  centralFiles,
  hotspots,
  commitsRead,
}: OverviewDetails): Block[] {
  return [
    ...tableSection(
      'Packages',
      ['Package', 'Folder', 'Lines', 'Used by', 'Purpose'],
      packages
        .toSorted((a, b) => b.dependents.length - a.dependents.length || b.lines - a.lines)
        .map(({ name, folder, lines, dependents, purpose }) => [
          name,
          folder || './',
          formatCount(lines),
          dependents.length > MAX_NAMES ? plural(dependents.length, 'package') : dependents.join(', '),
          purpose,
        ]),
    ),
    ...tableSection(
      'Folders',
      ['Folder', 'Files', 'Lines', 'Purpose'],
      folders.map(({ path, files, lines, purpose }) => [
        path,
        formatCount(files),
        formatCount(lines),
        purpose,
      ]),
      folders.length,
    ),
    ...tableSection(
      'Central files',
      ['File', 'Importers'],
      centralFiles.slice(0, MAX_RANKED).map(({ file, importers }) => [file, formatCount(importers)]),
    ),
    ...tableSection(
      `Hotspots in the last ${plural(commitsRead, 'commit')}`,
      ['File', 'Complexity', 'Commits'],
      hotspots
        .slice(0, MAX_RANKED)
        .map(({ file, complexity, commits }) => [file, formatCount(complexity), formatCount(commits)]),
    ),
  ];
}

function interfaceBlocks({ dataModels, routes, environment }: OverviewDetails): Block[] {
  return [
    ...tableSection(
      'Data models',
      ['Name', 'Kind', 'Source'],
      dataModels.map((model) => [model.name, model.kind, placeOf(model)]),
    ),
    ...tableSection(
      'HTTP routes',
      ['Method', 'Path', 'Source'],
      routes.map((route) => [route.method, route.path, placeOf(route)]),
    ),
    ...tableSection(
      'Environment variables',
      ['Name', 'Source'],
      environment.map(({ name, uses }) => {
        const more = uses.length > 1 ? ` and ${uses.length - 1} more` : '';
        return [name, `${uses.slice(0, 1).map(placeOf).join()}${more}`];
      }),
    ),
  ];
}

function outlineBlocks(outline: NonNullable<OverviewDetails['outline']>): Block[] {
  return [
    ...tableSection(
      'Symbols',
      ['Name', 'Kind', 'Visibility', 'Line', 'Complexity'],
      outline.symbols.map(({ name, kind, visibility, line, complexity }) => [
        name,
        kind,
        visibility,
        String(line),
        complexity > 0 ? String(complexity) : '',
      ]),
      MAX_ROWS * 2,
    ),
    ...section(
      'Imports',
      list(
        outline.imports.map(({ file }) => file),
        MAX_ROWS,
      ),
    ),
    ...section('Outside packages', list(outline.externalPackages, MAX_ROWS)),
    ...section('Imported by', list(outline.importers.map(placeOf), MAX_ROWS)),
  ];
}

/** Columns with nothing in them are dropped, and rows beyond the limit are counted. */
function tableSection(title: string, header: string[], rows: string[][], limit = MAX_ROWS): Block[] {
  const shown = rows.slice(0, limit);
  const filled = (cells: string[]): string[] => cells.filter((_, column) => shown.some((row) => row[column]));
  const more =
    rows.length > limit ? `And ${formatCount(rows.length - limit)} more, which the JSON report lists.` : '';
  return section(title, table(filled(header), shown.map(filled)), {
    kind: 'text',
    tone: 'quiet',
    text: more,
  });
}

function placeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

function describeItem({ name, description, files, origin }: OverviewItem): string {
  const sources = [...files, ...(origin === 'model' ? ['from the model'] : [])].join(', ');
  return `${name}${description ? `: ${description}` : ''}${sources ? ` (${sources})` : ''}`;
}
