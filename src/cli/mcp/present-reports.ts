import { ignoredPackageFiles } from '../../analyses/dependencies/ignored-files';
import { formatCount, plural } from '../../base/format';
import { describeAge, describeGap } from '../../report/coverage-wording';
import {
  advisoriesLine,
  describeChain,
  describeFix,
  isOutdated,
  type LookupLine,
  lookupLines,
  packageLabel,
} from '../../report/dependency-wording';
import type { DependenciesDetails } from '../../report/details/dependencies';
import type { Depth } from '../../report/details/depth';
import type { Block } from '../../report/document/blocks';
import { coverageBlocks } from '../../report/document/coverage-blocks';
import { dependenciesBlocks } from '../../report/document/dependencies-blocks';
import { findingSections } from '../../report/document/finding-blocks';
import { overviewBlocks } from '../../report/document/overview-blocks';
import type { Report, ReportOf } from '../../report/report';
import { listed, type Result, sectionsOf } from './result';

const NO_ADVISORIES =
  'Advisories: not checked. No manifest is in the scope or among the changes, or the check is switched off.';

export function presentOverview(report: ReportOf<'overview'>): Result {
  return {
    standing: describeDepth(report.details.depth, 'their symbols, routes and imports are not known'),
    sections: sectionsOf([summaryOf(report), ...overviewBlocks(report.details)]),
  };
}

export function presentSearch(report: ReportOf<'search'>): Result {
  const matches = report.details.matches.flatMap(({ file, line, endLine, symbol, excerpt }): Block[] => [
    { kind: 'heading', level: 3, text: `${file}:${line}-${endLine} ${symbol ?? ''}`.trimEnd() },
    { kind: 'code', text: excerpt.text, firstLine: excerpt.line },
  ]);
  return { standing: [], sections: sectionsOf([summaryOf(report), ...matches]) };
}

export function presentSecurity(report: ReportOf<'security'>): Result {
  const { advisories, parts, depth } = report.details;
  const unchecked = parts.filter(({ checkedBy }) => checkedBy.length === 0).map(({ name }) => name);
  return {
    standing: [
      advisories ? describeLookup(advisoriesLine(advisories, Date.now())) : NO_ADVISORIES,
      ...describeUnread(report),
      ...(unchecked.length > 0 ? [`Not checked at all: ${unchecked.join(', ')}.`] : []),
      ...describeDepth(depth, 'no flows were traced in them'),
    ],
    sections: sectionsOf([summaryOf(report), ...findingSections(report)]),
  };
}

export function presentDependencies(report: ReportOf<'dependencies'>, name: string | undefined): Result {
  const { details } = report;
  const lookups = lookupLines(details, Date.now());
  const standing = [...lookups.map(describeLookup), ...describeUnread(report)];
  const rows = details.packages.map((entry, position) => ({ ...entry, position }));
  const describe = ({ position }: { position: number }): string => describePackage(details, position);
  if (name !== undefined) {
    const found = rows.filter((row) => row.name.toLowerCase().includes(name.toLowerCase())).map(describe);
    const none = `None among ${plural(rows.length, 'package')}.`;
    return { standing, sections: [listed('Matching packages', found.length > 0 ? found : [none])] };
  }
  const direct = rows.filter((row) => row.direct !== false).map(describe);
  // The document opens with the look-ups' state, which every page has already.
  const blocks = dependenciesBlocks(report).slice(lookups.length);
  return {
    standing,
    sections: [
      ...sectionsOf([summaryOf(report), ...blocks]),
      listed(`Packages (${formatCount(direct.length)}). For an indirect one, pass "package"`, direct),
    ],
  };
}

export function presentCoverage(report: ReportOf<'coverage'>): Result {
  const { details, startedAt } = report;
  const gaps = details.gaps.map((gap) => {
    const place = [`${gap.file}:${gap.line}`, gap.symbol].filter(Boolean).join(' ');
    return [`${place}: ${describeGap(gap)}`, ...gap.reasons].join('. ');
  });
  const [oldest] = details.reports.map(({ writtenAt }) => writtenAt).sort();
  const stale = details.files.filter((file) => file.stale).length;
  const measured = [
    `Coverage: measured, by a report written ${describeAge(oldest ?? '', startedAt)}.`,
    stale > 0 && `${plural(stale, 'file')} changed since, so run the tests again.`,
  ];
  // The document would cut the gaps short, and name the reports, which tend to be ignored files.
  const rest = coverageBlocks({ ...report, details: { ...details, gaps: [], reports: [] } });
  return {
    standing: [
      details.measured
        ? measured.filter(Boolean).join(' ')
        : 'Coverage: not measured. There is no usable report, so gaps are inferred from imports.',
    ],
    sections: [...sectionsOf([summaryOf(report)]), listed('Gaps, riskiest first', gaps), ...sectionsOf(rest)],
  };
}

export function describeDepth({ languages, partlyParsed }: Depth, consequence: string): string[] {
  const unparsed = languages
    .filter(({ depth }) => depth === 'text')
    .map(({ name, files }) => `${name} (${plural(files, 'file')})`);
  return [
    ...(unparsed.length > 0 ? [`Not parsed, so ${consequence}: ${unparsed.join(', ')}.`] : []),
    ...(partlyParsed.length > 0 ? [`Parsed only in part: ${partlyParsed.join(', ')}.`] : []),
  ];
}

function describeUnread({ skippedFiles }: Report): string[] {
  return ignoredPackageFiles(skippedFiles).length > 0
    ? ['Ignored manifests and lockfiles were not read, so packages and their advisories may be missing.']
    : [];
}

function summaryOf({ summary }: Report): Block {
  return { kind: 'markdown', text: summary };
}

/** A remedy that names a flag is for whoever starts the server. */
function describeLookup({ title, text }: LookupLine): string {
  const note = /--lookups|--offline/.test(text) ? ' That flag is the user’s to change.' : '';
  return `${title}. ${text}${note}`;
}

function describePackage({ packages, advisories }: DependenciesDetails, position: number): string {
  const entry = packages[position];
  if (!entry) {
    return packageLabel(entry);
  }
  const facts = [
    entry.ecosystem,
    entry.dev && 'development only',
    entry.license,
    entry.declared[0] && `declared at ${entry.declared[0].file}:${entry.declared[0].line}`,
    entry.chain.length > 0 && `through ${describeChain(packages, position)}`,
    isOutdated(entry) && `latest ${entry.latest}`,
    entry.deprecated !== undefined && 'deprecated',
    ...advisories
      .filter((advisory) => advisory.package === position)
      .map((advisory) => `${advisory.id} (${advisory.dismissal ? 'dismissed' : describeFix(advisory)})`),
  ];
  return `${packageLabel(entry)}: ${facts.filter(Boolean).join(', ')}`;
}
