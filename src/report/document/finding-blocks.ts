import { formatCount } from '../../base/format';
import { describeReach } from '../endpoint-wording';
import { type Finding, isCounted, isDoubtful, needsNoSignIn, type TraceStep } from '../finding';
import { compareWithinSeverity } from '../fix-first';
import { isAdvisory } from '../package-findings';
import type { Report } from '../report';
import { describeConfidence, describeExpiry, describeNoFindings, describeProposals } from '../wording';
import { type Block, list, section } from './blocks';

const BRIEF_LIMIT = 20;
const MAX_REASON_LENGTH = 400;
const SHORT_COMMIT = 8;

/** Findings that need attention in full, and the rest in a line each. */
export function findingSections(report: Report): Block[] {
  if (report.type === 'ask') {
    return section('Evidence', ...report.findings.flatMap((finding) => findingBlocks(finding, true)));
  }
  const dismissed = report.findings.filter(({ dismissal }) => dismissal);
  const counted = report.findings.filter(isCounted);
  if (report.type === 'security') {
    counted.sort(compareWithinSeverity);
  }
  const doubtful = report.findings.filter(isDoubtful);
  const disputed = counted.filter(({ verdict }) => verdict === 'disputed');
  // A dependency report lists advisories under their upgrades, and a coverage report has a list of its gaps.
  const isListed = (finding: Finding): boolean =>
    (report.type === 'dependencies' && isAdvisory(finding)) ||
    (report.type === 'coverage' && finding.ruleId?.startsWith('coverage/untested-') === true);
  const open = counted.filter((finding) => finding.verdict !== 'disputed' && !isListed(finding));
  // These lists are whole: each line is a decision that a reader may want to question.
  const folded = [
    ...briefSection('Low confidence', doubtful, doubtful.length),
    ...briefSection('Disputed by the model', disputed, disputed.length),
    ...briefSection('Dismissed', dismissed, dismissed.length),
  ];

  const changes = report.type === 'security' ? report.details.changes : undefined;
  if (!changes && report.findings.length === 0 && ['security', 'custom'].includes(report.type)) {
    return section('Findings', { kind: 'text', text: describeNoFindings(report) });
  }
  if (!changes) {
    return [...section('Findings', ...open.flatMap((finding) => findingBlocks(finding, false))), ...folded];
  }
  const marked = (wanted: Finding['change']): Finding[] =>
    open.filter(({ change = 'unknown' }) => change === wanted);
  const added = marked('new');
  return [
    ...section(
      `New (${formatCount(added.length)})`,
      ...added.flatMap((finding) => findingBlocks(finding, false)),
    ),
    ...briefSection('Already there', marked('persisting')),
    ...briefSection('Resolved', changes.resolved),
    ...briefSection('Not known to be new', marked('unknown')),
    ...briefSection('Not known to be resolved', changes.unknown),
    ...folded,
  ];
}

function findingBlocks(finding: Finding, isEvidence: boolean): Block[] {
  const { title, description, trace = [], verdict, verdictReason = '' } = finding;
  const labels = [
    `${finding.file}:${finding.line}:${finding.column}${inCommit(finding)}`,
    finding.known && 'known from the baseline',
    describeConfidence(finding),
    needsNoSignIn(finding) && 'no sign-in needed',
    finding.cwe && `CWE-${finding.cwe}`,
    finding.origin === 'model' ? 'model, quote checked' : finding.ruleId,
    finding.origin === 'import' && 'imported',
    verdict,
    ...describeProposals(finding),
    finding.dismissalExpired && describeExpiry(finding.dismissalExpired),
  ];
  return [
    { kind: 'heading', level: 3, text: title, severity: isEvidence ? undefined : finding.severity },
    { kind: 'text', tone: 'quiet', text: labels.filter(Boolean).join(' · ') },
    { kind: 'code', text: finding.snippet, firstLine: finding.line },
    { kind: 'markdown', text: description === title ? '' : description },
    { kind: 'text', text: describeReach(finding) },
    list(describeSteps(trace)),
    {
      kind: 'markdown',
      text: verdictReason,
      label: verdict === 'confirmed' ? 'Confirmed by the model' : 'Unreviewed by the model',
    },
    { kind: 'markdown', text: finding.remediation, label: 'Fix' },
  ];
}

/** A line's code is shown once, however many steps it takes. */
function describeSteps(trace: readonly TraceStep[]): string[] {
  return trace.map(({ file, line, message, snippet }, index) => {
    const code = snippet === '' || snippet === trace[index - 1]?.snippet ? '' : `: ${snippet}`;
    return `Step ${index + 1}, ${file}:${line}. ${message}${code}`;
  });
}

function briefSection(title: string, findings: readonly Finding[], limit = BRIEF_LIMIT): Block[] {
  return section(`${title} (${formatCount(findings.length)})`, list(findings.map(inBrief), limit));
}

function inBrief(finding: Finding): string {
  const {
    severity,
    title,
    file,
    line,
    change,
    dismissal,
    verdict,
    verdictReason,
    trace: [entry] = [],
  } = finding;
  const reason = dismissal?.reason ?? (verdict === 'disputed' ? verdictReason : undefined) ?? '';
  const shortened = reason.length > MAX_REASON_LENGTH ? `${reason.slice(0, MAX_REASON_LENGTH)}…` : reason;
  const place = [
    `${file}:${line}${inCommit(finding)}`,
    isDoubtful(finding) && entry && `from ${entry.file}:${entry.line}`,
    needsNoSignIn(finding) && 'no sign-in needed',
    change === 'new' && 'new',
    finding.known && 'known',
    dismissal?.until && `until ${dismissal.until}`,
    finding.dismissalExpired && describeExpiry(finding.dismissalExpired),
  ]
    .filter(Boolean)
    .join(', ');
  return `${severity.toUpperCase()}: ${title} (${place})${shortened && `. ${shortened}`}`;
}

function inCommit({ commit }: Finding): string {
  return commit ? ` in commit ${commit.slice(0, SHORT_COMMIT)}` : '';
}
