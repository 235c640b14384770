import { formatCount, plural } from '../../base/format';
import {
  casesByGap,
  describeAge,
  describeGap,
  describePath,
  describeStanding,
  formatCoverage,
  formatStatements,
  formatTally,
  hasNoFacts,
  isBelow,
  yardstickOf,
} from '../coverage-wording';
import type { CoverageDetails, Tally, TestSuite } from '../details/coverage';
import type { ReportOf } from '../report';
import { type Block, list, section, table } from './blocks';

const LIST_LIMIT = 20;

interface Measured {
  name: string;
  lines: Tally;
  branches: Tally | null;
  statements?: Tally | undefined;
}

export function coverageBlocks(report: ReportOf<'coverage'>): Block[] {
  if (hasNoFacts(report)) {
    return [];
  }
  const { details, startedAt } = report;
  return [
    ...(details.measured ? measuredBlocks(details) : unmeasuredBlocks(details.tests)),
    ...gapBlocks(details),
    ...section(
      'Test quality (from the model)',
      ...details.advice.quality.map(
        ({ aspect, rating, remark }): Block => ({
          kind: 'markdown',
          label: `${aspect}, ${rating}`,
          text: remark,
        }),
      ),
    ),
    ...suiteBlocks(details.tests),
    ...section(
      'Coverage reports',
      list(
        details.reports.map(
          ({ file, format, writtenAt, mappedFiles }) =>
            `${file} (${format}, ${plural(mappedFiles, 'file')}), written ${describeAge(writtenAt, startedAt)}`,
        ),
        LIST_LIMIT,
      ),
    ),
    ...section('Paths that match no file here', list(details.unmapped, LIST_LIMIT)),
    ...section('Files in no report, and so in no total', list(details.unreported, LIST_LIMIT)),
  ];
}

function unmeasuredBlocks({ commands }: TestSuite): Block[] {
  return section(
    'How to measure coverage',
    ...commands.flatMap(({ folder, command }): Block[] => [
      { kind: 'text', text: `Run this in ${folder || 'the root folder'}:` },
      { kind: 'code', text: command },
    ]),
  );
}

function measuredBlocks(details: CoverageDetails): Block[] {
  const { totals, threshold, files, folders, pathToThreshold } = details;
  const { unit, title, of, format } = yardstickOf(details);
  const total = (name: string, tally: Tally | null, formatShare = formatCoverage): Block[] => {
    if (!tally || tally.total === 0) {
      return [];
    }
    const text = `${name}: ${describe(tally, formatShare)}. ${describeStanding(tally, threshold)}.`;
    return [{ kind: 'text', tone: isBelow(tally, threshold) ? 'warning' : 'good', text }];
  };
  const below = files
    .filter(
      (entry) => isBelow(of(entry), threshold) || (entry.branches && isBelow(entry.branches, threshold)),
    )
    .map((entry) => ({ ...entry, name: entry.stale ? `${entry.file} (stale)` : entry.file }));
  return [
    ...section(
      'Measured coverage',
      ...total(title, totals && of(totals), format),
      ...total('Branches', totals?.branches ?? null),
    ),
    ...section(
      'Folders, most uncovered lines first',
      ...worstFirst(
        'Folder',
        withoutRepeats(folders).map((entry) => ({ ...entry, name: entry.folder })),
      ),
    ),
    ...section('Files below the threshold, most uncovered lines first', ...worstFirst('File', below)),
    ...(pathToThreshold
      ? section(
          'Shortest path to the threshold',
          { kind: 'text', text: describePath(pathToThreshold, threshold, unit) },
          list(
            pathToThreshold.steps.map((step) => `${placeOf(step, step.symbol)}: ${plural(step.lines, unit)}`),
            LIST_LIMIT,
          ),
        )
      : []),
  ];
}

/** Leaves out a folder whose lines are all in one folder inside it. In sorted order, that one comes next. */
function withoutRepeats(folders: CoverageDetails['folders']): CoverageDetails['folders'] {
  return folders.filter(({ folder, lines }, index) => {
    const next = folders[index + 1];
    return !(next?.folder.startsWith(folder) && next.lines.total === lines.total);
  });
}

function worstFirst(title: string, entries: readonly Measured[]): Block[] {
  const uncovered = ({ lines }: Measured): number => lines.total - lines.covered;
  const hasBranches = entries.some(({ branches }) => branches !== null);
  const hasStatements = entries.some(({ statements }) => statements);
  const rows = entries
    .toSorted((a, b) => uncovered(b) - uncovered(a))
    .slice(0, LIST_LIMIT)
    .map(({ name, lines, branches, statements }) => [
      name,
      describe(lines),
      ...(hasStatements ? [describe(statements ?? null, formatStatements)] : []),
      ...(hasBranches ? [describe(branches)] : []),
    ]);
  const rest = entries.length - rows.length;
  return [
    table(
      [title, 'Lines', ...(hasStatements ? ['Statements'] : []), ...(hasBranches ? ['Branches'] : [])],
      rows,
    ),
    { kind: 'text', tone: 'quiet', text: rest > 0 ? `and ${formatCount(rest)} more` : '' },
  ];
}

function gapBlocks(details: CoverageDetails): Block[] {
  const { gaps } = details;
  const cases = casesByGap(details);
  const described = gaps.map((gap) =>
    [`${placeOf(gap, gap.symbol)}: ${describeGap(gap)}`, ...gap.reasons].join('. '),
  );
  const proposed = gaps.flatMap((gap, position): Block[] => {
    const own = cases.get(position) ?? [];
    const heading: Block = { kind: 'heading', level: 3, text: placeOf(gap, gap.symbol) };
    const texts = own.flatMap(({ name, description }): Block[] => [
      { kind: 'text', text: `Case: ${name}` },
      { kind: 'markdown', text: description },
    ]);
    return own.length > 0 ? [heading, ...texts] : [];
  });
  return [
    ...section('Gaps, riskiest first', list(described, LIST_LIMIT)),
    ...section('Proposed test cases (from the model)', ...proposed),
  ];
}

function suiteBlocks(tests: TestSuite): Block[] {
  const named = (cases: TestSuite['skipped']): Block =>
    list(
      cases.map((entry) => placeOf(entry, entry.name)),
      LIST_LIMIT,
    );
  const facts = {
    Frameworks: tests.frameworks,
    Layout: tests.layout.map((entry) => `${entry.place} (${plural(entry.files, 'file')})`),
    Kinds: tests.kinds.map((entry) => `${entry.kind} (${plural(entry.files, 'file')})`),
  };
  const files = plural(tests.files, 'test file');
  const size = tests.cases > 0 ? `${plural(tests.cases, 'test')} in ${files}.` : `${files}.`;
  return [
    ...section(
      'Test suite',
      { kind: 'text', text: tests.files === 0 ? 'No test files were found.' : size },
      list(
        Object.entries(facts).flatMap(([name, values]) =>
          values.length > 0 ? `${name}: ${values.join(', ')}` : [],
        ),
      ),
    ),
    ...section('Skipped tests', named(tests.skipped)),
    ...section('Tests that assert nothing', named(tests.withoutAssertion)),
    ...section('Files that no test imports', list(tests.notImported, LIST_LIMIT)),
  ];
}

function describe(tally: Tally | null, format = formatCoverage): string {
  return tally && tally.total > 0 ? `${format(tally)} (${formatTally(tally)})` : '–';
}

function placeOf({ file, line }: { file: string; line: number }, name: string | null): string {
  return name ? `${name} (${file}:${line})` : `${file}:${line}`;
}
