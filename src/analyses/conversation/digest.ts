import { shorten } from '../../base/text';
import type { Block } from '../../report/document/blocks';
import { detailsBlocks } from '../../report/document/details-blocks';
import { compareFindings, type Finding } from '../../report/finding';
import { ANALYSIS_TITLES, type Report } from '../../report/report';
import { isPrivate } from '../../report/skip';
import { describeOutcome, describeScope } from '../../report/wording';
import type { Digest } from '../../store/conversation-store';
import { namesWithheld } from '../dependencies/withheld-packages';

const MAX_FINDINGS = 30;
const MAX_ROWS = 12;
const MAX_LINE_LENGTH = 300;
const MAX_SUMMARY_LENGTH = 3000;
const MAX_DETAILS_LENGTH = 4000;

/** What a model needs to know of a report, most important first. It leaves out the quoted code. */
export function digestOf(report: Report, isIgnored: (path: string) => boolean = () => false): Digest {
  if (!report.modelFiles.some(isIgnored)) {
    return { ...wholeDigestOf(report), sources: report.modelFiles };
  }
  // Any of the model's words may tell of that file.
  const findings = report.findings.filter(({ origin }) => origin !== 'model');
  const { lines } = wholeDigestOf({ ...report, summary: '', findings, recommendations: [] }, []);
  return withFiles(
    lines,
    findings.map(({ file }) => file),
  );
}

function wholeDigestOf(
  report: Report,
  blocks: readonly Block[] = detailsBlocks(withoutUnmapped(report)),
): Digest {
  const { details } = report;
  const isWithheld = withheldIn(report);
  const findings = report.findings.filter((finding) => !isWithheld(headingOf(finding))).sort(compareFindings);
  const more = findings.length - MAX_FINDINGS;
  const detailLines = blocks.flatMap(linesOf).filter((line) => !isWithheld(line));
  const lines = [
    `${ANALYSIS_TITLES[report.type]} report on ${describeScope(report.scope)}. ${describeOutcome(report)}`,
    ...('question' in details ? [shorten(`Asked: ${details.question}`, MAX_SUMMARY_LENGTH)] : []),
    ...shorten(report.summary, MAX_SUMMARY_LENGTH).split('\n'),
    ...findings.slice(0, MAX_FINDINGS).map((finding) => `- ${headingOf(finding)}`),
    ...(more > 0 ? [`- and ${more} more findings`] : []),
    ...recommendationsOf(report),
    ...shorten(detailLines.join('\n'), MAX_DETAILS_LENGTH).split('\n'),
  ].filter((line) => line.trim() !== '');
  return withFiles(lines, [...report.analyzedFiles, ...findings.map(({ file }) => file)]);
}

/** An answer in full, with the places of its evidence. */
export function digestOfAnswer(report: Report): Digest {
  const lines = [
    ...report.summary.split('\n'),
    ...report.findings.map(({ file, line, title }) => `- Evidence at ${file}:${line}: ${title}`),
    ...recommendationsOf(report),
  ];
  return withFiles(lines, report.analyzedFiles);
}

export function withFiles(lines: string[], paths: readonly string[]): Digest {
  const text = lines.join('\n');
  return { lines, files: [...new Set(paths)].filter((path) => text.includes(path)) };
}

export function headingOf({ severity, title, file, line, dismissal, verdict }: Finding): string {
  const marks = [severity, dismissal && 'dismissed', verdict === 'disputed' && verdict].filter(Boolean);
  return `${shorten(title, MAX_LINE_LENGTH)} (${marks.join(', ')}) at ${file}:${line}`;
}

/** Whether a line tells of a manifest that was read only as an ignored file. */
function withheldIn(report: Report): (line: string) => boolean {
  if (report.type !== 'dependencies') {
    return () => false;
  }
  const analyzed = new Set(report.analyzedFiles);
  const ignored = new Set(report.skippedFiles.filter(isPrivate).map(({ file }) => file));
  return namesWithheld(report.details, (file) => !analyzed.has(file) || ignored.has(file));
}

/** Coverage reports tend to be ignored files, as do their paths that match nothing. */
function withoutUnmapped(report: Report): Report {
  return report.type === 'coverage'
    ? { ...report, details: { ...report.details, unmapped: [], reports: [] } }
    : report;
}

function recommendationsOf({ recommendations }: Report): string[] {
  return recommendations.slice(0, MAX_ROWS).map(({ title }) => `- Recommended: ${title}`);
}

function linesOf(block: Block): string[] {
  const short = (lines: string[]): string[] =>
    lines.slice(0, MAX_ROWS).map((line) => shorten(line, MAX_LINE_LENGTH));
  switch (block.kind) {
    case 'code':
      return [];
    case 'list':
      return short(block.items.map((item) => `- ${item}`));
    case 'table':
      return short([block.header, ...block.rows].map((cells) => cells.join(' | ')));
    default:
      return short([block.text]);
  }
}
