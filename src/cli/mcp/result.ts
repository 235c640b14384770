import { isPackageFile } from '../../analyses/dependencies/projects';
import { plural } from '../../base/format';
import { oneLine, printable } from '../../base/printable';
import type { Block } from '../../report/document/blocks';
import type { Problem, Report } from '../../report/report';
import { SKIP_REASONS } from '../../report/skip';
import { describeOutcome, describeScope } from '../../report/wording';
import { isHidden } from './withhold';

const FILES_NAMED = 5;

/** An entry stays on one page. A section without a title is running text. */
export interface Section {
  title: string;
  entries: string[];
}

export interface Result {
  /** How far the result can be relied on. Every page repeats it. */
  standing: string[];
  sections: Section[];
}

/** Puts what every report has to say about itself around a tool's own part. */
export function framed(report: Report, own: Result): Result {
  return {
    standing: [
      `Outcome: ${report.outcome}. Scope: ${oneLine(describeScope(report.scope))}. ${describeOutcome(report)}`,
      ...own.standing.map(oneLine),
    ],
    sections: [
      listed('Errors', report.errors.map(describeProblem)),
      listed('Notices', report.notices.map(describeProblem)),
      ...own.sections,
      listed('Not analysed', describeSkips(report)),
    ],
  };
}

export function listed(title: string, items: readonly string[]): Section {
  return { title, entries: items.map((item) => `- ${oneLine(item)}`) };
}

/** A document without padding or wrapping. All that follows a third-level heading is one entry. */
export function sectionsOf(blocks: readonly Block[]): Section[] {
  let section: Section = { title: '', entries: [] };
  const sections = [section];
  let inEntry = false;
  for (const block of blocks) {
    const lines = linesOf(block);
    if (block.kind === 'heading' && block.level < 3) {
      const title = oneLine(block.text);
      section = { title, entries: [] };
      sections.push(section);
      inEntry = false;
    } else if (block.kind === 'heading') {
      section.entries.push(...lines);
      inEntry = true;
    } else if (inEntry) {
      section.entries.push([section.entries.pop(), ...lines].join('\n'));
    } else {
      section.entries.push(...lines);
    }
  }
  return sections;
}

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case 'heading':
      return [`### ${block.severity ? `${block.severity.toUpperCase()}: ` : ''}${oneLine(block.text)}`];
    case 'list':
      return block.items.map((item) => `- ${oneLine(item)}`);
    case 'table':
      return [block.header, ...block.rows].map((cells) => oneLine(cells.join(' | ')));
    case 'code':
      return block.text === '' ? [] : [numbered(block.text, block.firstLine)];
    case 'markdown':
      return block.text === '' ? [] : [oneLine(block.label ? `${block.label}: ${block.text}` : block.text)];
    case 'text':
      return block.text === '' ? [] : [oneLine(block.text)];
  }
}

/** The margin also keeps a project's text from passing for Pollux's own lines. */
function numbered(code: string, firstLine: number | undefined): string {
  return printable(code)
    .split('\n')
    .map((line, index) => `${firstLine === undefined ? '' : firstLine + index}| ${line}`)
    .join('\n');
}

/** A remedy that names a flag of another command is of no use to an agent. */
function describeProblem({ message, remedy = '' }: Problem): string {
  return /\s--\w/.test(remedy) ? message : `${message} ${remedy}`.trimEnd();
}

function describeSkips({ skippedFiles }: Report): string[] {
  // Nobody expects an image to be analysed, and lockfiles are read although they count as generated.
  const worthTelling = skippedFiles.filter(
    ({ file, reason }) =>
      !isHidden(reason) && reason !== 'binary' && !(reason === 'generated' && isPackageFile(file)),
  );
  return [...new Set(worthTelling.map(({ reason }) => reason))].map((reason) => {
    const files = worthTelling.filter((skip) => skip.reason === reason).map(({ file }) => file);
    const more = files.length > FILES_NAMED ? ` and ${plural(files.length - FILES_NAMED, 'other')}` : '';
    return `${SKIP_REASONS[reason]}: ${files.slice(0, FILES_NAMED).join(', ')}${more}`;
  });
}
