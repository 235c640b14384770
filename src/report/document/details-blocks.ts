import { formatCount } from '../../base/format';
import { advisoriesLine } from '../dependency-wording';
import type { CustomDetails, Delegation } from '../details/custom';
import { PROFILE_ADVICE, profileTitle } from '../details/security';
import { type Finding, needsNoSignIn } from '../finding';
import type { Report, ReportOf } from '../report';
import { architectureBlocks } from './architecture-blocks';
import { type Block, list, section, table } from './blocks';
import { coverageBlocks } from './coverage-blocks';
import { dependenciesBlocks, lookupBlock } from './dependencies-blocks';
import { endpointChangeBlocks, endpointsBlocks } from './endpoints-blocks';
import { overviewBlocks } from './overview-blocks';
import { searchBlocks } from './search-blocks';
import { teachBlocks } from './teach-blocks';
import { verifyBlocks } from './verify-blocks';

/** The part of a document that is particular to its analysis. */
export function detailsBlocks(report: Report): Block[] {
  switch (report.type) {
    case 'security':
      return securityBlocks(report);
    case 'endpoints':
      return endpointsBlocks(report.details);
    case 'overview':
      return overviewBlocks(report.details);
    case 'architecture':
      return architectureBlocks(report.details);
    case 'dependencies':
      return dependenciesBlocks(report);
    case 'coverage':
      return coverageBlocks(report);
    case 'search':
      return searchBlocks(report.details);
    case 'verify':
      return verifyBlocks(report.details);
    case 'teach':
      return teachBlocks(report.details);
    case 'custom':
      return customBlocks(report.details);
    case 'ask':
      return [];
  }
}

function securityBlocks({ details, findings, startedAt }: ReportOf<'security'>): Block[] {
  const advisories = details.advisories
    ? [lookupBlock(advisoriesLine(details.advisories, Date.parse(startedAt)))]
    : [];
  // A pull-request comment opens with what is new.
  if (details.changes) {
    return [...advisories, ...endpointChangeBlocks(details.changes.endpoints)];
  }
  const first = details.fixFirst.flatMap((id) => findings.find((finding) => finding.id === id) ?? []);
  return [
    ...advisories,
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
    ...section('Fix first', list(first.map(inOneLine))),
    ...section(
      'The application',
      list((details.profile ?? []).map((entry) => `${profileTitle(entry)}: ${entry.text}`)),
      { kind: 'text', tone: 'quiet', text: details.profile ? PROFILE_ADVICE : '' },
    ),
  ];
}

function inOneLine(finding: Finding): string {
  const { title, file, line } = finding;
  return `${title} (${file}:${line}${needsNoSignIn(finding) ? ', no sign-in needed' : ''})`;
}

function customBlocks({ delegations }: CustomDetails): Block[] {
  return section('Delegated questions', ...delegations.flatMap(delegationBlocks));
}

function delegationBlocks({ title, question, answer, evidence }: Delegation): Block[] {
  return [
    { kind: 'heading', level: 3, text: `${title}: ${question}` },
    answer === null
      ? { kind: 'text', text: 'The question was not answered.', tone: 'warning' }
      : { kind: 'markdown', text: answer },
    list(evidence.map((quote) => `${quote.title} (${quote.file}:${quote.line}, quote checked)`)),
  ];
}
