import * as z from 'zod';
import { plural } from '../base/format';
import { oneLine, printable } from '../base/printable';
import type { Settings } from '../config/settings';
import type { Depth } from '../report/details/depth';
import type { Block } from '../report/document/blocks';
import type { AnalysisType, Report, ReportOf } from '../report/report';

/**
 * An analysis as a tool for coding agents, which runs with no model. Its name and arguments end up in users'
 * allow lists and prompts, so they must not change.
 */
export interface AgentTool<Type extends AnalysisType, Options, Args extends AgentArguments = AgentArguments> {
  name: string;
  title: string;
  description: string;
  /** True if it may ask a package service, given the user's consent. */
  looksUp?: boolean;
  args: z.ZodType<Args> & z.ZodObject;
  options(args: Args): Options;
  /** The settings for this call, if its arguments override some. */
  settings?(settings: Settings, args: Args): Settings;
  /** Takes out what a report may tell its user and not an agent. */
  withhold?(report: ReportOf<Type>): ReportOf<Type>;
  present(report: ReportOf<Type>, args: Args): Result;
}

/** The path is the scope. */
export interface AgentArguments {
  path?: string;
}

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

export const pathSchema = z.string().max(4096);
export const optionalPath = pathSchema
  .optional()
  .describe('A file or folder, relative to the project root. Default: the whole project.');

export function describeDepth({ languages, partlyParsed }: Depth, consequence: string): string[] {
  const unparsed = languages
    .filter(({ depth }) => depth === 'text')
    .map(({ name, files }) => `${name} (${plural(files, 'file')})`);
  return [
    ...(unparsed.length > 0 ? [`Not parsed, so ${consequence}: ${unparsed.join(', ')}.`] : []),
    ...(partlyParsed.length > 0 ? [`Parsed only in part: ${partlyParsed.join(', ')}.`] : []),
  ];
}

export function summaryOf({ summary }: Report): Block {
  return { kind: 'markdown', text: summary };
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
