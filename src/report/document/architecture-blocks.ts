import { formatCount, plural } from '../../base/format';
import { firstFew } from '../../base/text';
import type { ArchitectureDetails } from '../details/architecture';
import type { Depth } from '../details/depth';
import { describePart } from '../details/parts';
import { type Block, list, section, table } from './blocks';

const LIST_LIMIT = 20;
const FILES_NAMED = 5;
const COLUMN_KEY =
  'Level 0 is the foundation, and higher levels build on lower ones. Instability runs from 0 (only used by others) to 1 (only uses others).';

export function architectureBlocks(details: ArchitectureDetails): Block[] {
  const { components, depth } = details;
  const nameOf = (path: string): string =>
    components.find((component) => component.path === path)?.name ?? path;
  const hasRoles = components.some(({ role }) => role !== '');
  return [
    ...section(
      'Parts',
      list(
        (details.parts.length > 1 ? details.parts : []).map(
          (part) => `${part.name}: ${describePart(part)} (${part.folder || './'})`,
        ),
        LIST_LIMIT,
      ),
    ),
    ...section(
      'Components, top level first',
      table(
        [
          'Component',
          'Level',
          'Files',
          'Lines',
          'Used by',
          'Uses',
          'Instability',
          ...(hasRoles ? ['Role (from the model)'] : []),
        ],
        components
          .toSorted((a, b) => b.level - a.level)
          .map(({ name, level, files, lines, fanIn, fanOut, instability, role }) => [
            name,
            ...[level, files, lines, fanIn, fanOut].map(formatCount),
            instability.toFixed(2),
            ...(hasRoles ? [role] : []),
          ]),
      ),
      { kind: 'text', tone: 'quiet', text: components.length > 0 ? COLUMN_KEY : '' },
    ),
    ...section(
      'Strongest dependencies',
      list(
        details.dependencies
          .toSorted((a, b) => b.imports - a.imports)
          .map(({ from, to, imports }) => `${nameOf(from)} → ${nameOf(to)} (${plural(imports, 'import')})`),
        LIST_LIMIT,
      ),
    ),
    ...section(
      'Calls of the project’s own endpoints',
      list(
        details.requests.map(
          ({ from, line, method, path, to, toLine }) =>
            `${from}:${line} → ${method} ${path} (${to}:${toLine})`,
        ),
        LIST_LIMIT,
      ),
    ),
    ...section(
      'Cycles',
      list(
        details.cycles.map(({ steps, typeOnly, deferred }) => {
          const route = steps.map(({ from, line }) => `${from}:${line}`).join(' → ');
          return `${route}${typeOnly ? ' (type-only)' : ''}${deferred ? ' (deferred)' : ''}`;
        }),
        LIST_LIMIT,
      ),
    ),
    ...section(
      'Communication (from the model, quotes checked)',
      list(
        details.communication.map(
          ({ from, to, kind, description, evidence }) =>
            `${nameOf(from)} → ${nameOf(to)}, ${kind}: ${description} (${evidence.file}:${evidence.line})`,
        ),
      ),
    ),
    ...section('Data flow (from the model)', { kind: 'markdown', text: details.dataFlow }),
    ...section('State (from the model)', { kind: 'markdown', text: details.state }),
    ...section('Separation of concerns (from the model)', { kind: 'markdown', text: details.separation }),
    ...section(
      'Patterns (from the model)',
      list(details.patterns.map(({ name, fit, description }) => `${name}, ${fit} fit: ${description}`)),
    ),
    ...section('Orphans (files that nothing imports)', list(details.orphans, LIST_LIMIT)),
    ...section(
      'Unresolved imports',
      list(
        details.unresolved.map(({ file, line, specifier }) => `${specifier} (${file}:${line})`),
        LIST_LIMIT,
      ),
    ),
    ...depthBlocks(depth),
  ];
}

function depthBlocks({ languages, partlyParsed }: Depth): Block[] {
  const at = (wanted: string): string =>
    languages
      .filter(({ depth }) => depth === wanted)
      .map(({ name, files }) => `${name} (${formatCount(files)})`)
      .join(', ');
  const lines = [
    at('syntax') && `Parsed: ${at('syntax')}`,
    at('text') && `Read as text only: ${at('text')}`,
    partlyParsed.length > 0 ? `Parsed in part: ${firstFew(partlyParsed, FILES_NAMED)}` : '',
  ];
  return section('How the code was read', list(lines.filter(Boolean)));
}
