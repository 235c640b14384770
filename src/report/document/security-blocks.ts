import { formatCount } from '../../base/format';
import { advisoriesLine } from '../dependency-wording';
import { PROFILE_ADVICE, profileTitle } from '../details/security';
import { endpointName } from '../endpoint-wording';
import { needsNoSignIn } from '../finding';
import { fixFirst, type Lead } from '../fix-first';
import type { ReportOf } from '../report';
import { describeOthers, describeUncheckedParts, isGapNotice, summaryWithoutGaps } from '../security-wording';
import { describeConfidence, describeProblem } from '../wording';
import { type Block, list, section, table } from './blocks';
import { lookupBlock } from './dependencies-blocks';
import { endpointChangeBlocks } from './endpoints-blocks';

type Security = ReportOf<'security'>;

/** What stands above the findings of a scan: what to mend, what was not looked at, and the counts. */
export function scanOpening(report: Security): Block[] {
  const { findings, notices, details } = report;
  const gaps = [describeUncheckedParts(details), ...notices.filter(isGapNotice).map(describeProblem)];
  const isLookedUp = details.advisories?.state === 'checked';
  return [
    ...section('Fix first', list(fixFirst(findings).map(inOneLine))),
    ...section('Not covered', list(gaps.filter(Boolean)), ...(isLookedUp ? [] : advisories(report))),
    ...section(
      'Summary',
      { kind: 'markdown', text: summaryWithoutGaps(report) },
      ...(isLookedUp ? advisories(report) : []),
    ),
  ];
}

export function scanTables({ details }: Security): Block[] {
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
    ...section(
      'The application',
      list((details.profile ?? []).map((entry) => `${profileTitle(entry)}: ${entry.text}`)),
      { kind: 'text', tone: 'quiet', text: details.profile ? PROFILE_ADVICE : '' },
    ),
  ];
}

/** A pull-request comment goes on with what is new, so it has no "Fix first". */
export function reviewBlocks(report: Security): Block[] {
  return [...advisories(report), ...endpointChangeBlocks(report.details.changes?.endpoints)];
}

function advisories({ details, startedAt }: Security): Block[] {
  return details.advisories ? [lookupBlock(advisoriesLine(details.advisories, Date.parse(startedAt)))] : [];
}

function inOneLine(lead: Lead): string {
  const { finding } = lead;
  const { severity, title, file, line, known, endpoints: [endpoint] = [] } = finding;
  const facts = [
    `${file}:${line}`,
    endpoint && endpointName(endpoint),
    needsNoSignIn(finding) && 'no sign-in needed',
    describeConfidence(finding),
    known && 'known',
  ];
  const others = describeOthers(lead);
  return `${severity.toUpperCase()}: ${title} (${facts.filter(Boolean).join(', ')})${others && `, and ${others}`}`;
}
