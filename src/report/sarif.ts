import { groupBy } from '../base/collections';
import { printableJson } from '../base/printable';
import { describeEndpointChanges, describeReach } from './endpoint-wording';
import { compareFindings, type Finding, isDoubtful, type Location, type Severity } from './finding';
import type { Problem, Report } from './report';
import { describeConfidence } from './wording';

/** The key under which a result carries its finding's id. */
export const SARIF_FINGERPRINT = 'polluxId/v1';

const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'note', info: 'note' } as const;
/** Inside the CVSS bands by which code hosts name a severity. */
const SCORES: Record<Severity, string> = {
  critical: '9.5',
  high: '8.0',
  medium: '5.5',
  low: '3.0',
  info: '0.0',
};
const BASELINE_STATES = { new: 'new', persisting: 'unchanged', unknown: undefined } as const;

/** SARIF 2.1.0. Resolved findings are left out, since code hosts would show them as alerts. */
export function toSarif(report: Report, toolVersion: string): string {
  const weighed = report.findings.map((finding) => ({ ...finding, severity: weightOf(finding) }));
  const byRule = groupBy(weighed.sort(compareFindings), ruleIdOf);
  const ruleIds = [...byRule.keys()];
  const isSecurity = report.type === 'security';
  const rules = [...byRule.values()].map((findings) => ruleOf(findings, isSecurity));
  const endpointChanges = isSecurity ? report.details.changes?.endpoints : undefined;
  const run = {
    tool: { driver: { name: 'Pollux', version: toolVersion, rules } },
    invocations: [invocationOf(report, endpointChanges && describeEndpointChanges(endpointChanges))],
    columnKind: 'utf16CodeUnits',
    results: report.findings.map((finding) => {
      const hasHelp =
        finding.origin === 'rule' && isShared(byRule.get(ruleIdOf(finding)) ?? [], 'remediation');
      return resultOf(finding, { ruleIndex: ruleIds.indexOf(ruleIdOf(finding)), isSecurity, hasHelp });
    }),
    properties: endpointChanges && { endpointChanges },
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return printableJson(log);
}

function ruleIdOf({ ruleId, origin, cwe, category }: Finding): string {
  return ruleId ?? `${origin}/${cwe === undefined ? category : `cwe-${cwe}`}`;
}

/** SARIF has no fold, so a finding of low confidence is a note that fails no code host's check. */
function weightOf(finding: Finding): Severity {
  return isDoubtful(finding) && finding.severity !== 'info' ? 'low' : finding.severity;
}

/** A rule's text and remedy differ by library and by the kind of data. */
function isShared(findings: readonly Finding[], field: 'description' | 'remediation'): boolean {
  return findings.every((finding) => finding[field] === findings[0]?.[field]);
}

/** `findings` are most severe first. */
function ruleOf(findings: readonly [Finding, ...Finding[]], isSecurity: boolean): object {
  const [finding] = findings;
  const { origin, cwe, category, severity, title, description, remediation } = finding;
  // Only Pollux's own rules say the same about each of their findings.
  const isGeneral = origin === 'rule' && isSecurity;
  const kind = finding.ruleId ?? (cwe === undefined ? category : `CWE-${cwe}`);
  const name = origin === 'model' ? `Model review: ${kind}` : title;
  const cweTag = cwe === undefined ? [] : [`external/cwe/cwe-${String(cwe).padStart(3, '0')}`];
  return {
    id: ruleIdOf(finding),
    shortDescription: messageOf(name),
    fullDescription:
      isGeneral && description && isShared(findings, 'description') ? { text: description } : messageOf(name),
    help: {
      text:
        (isGeneral && isShared(findings, 'remediation') && remediation) || 'Each result says what is wrong.',
    },
    helpUri: finding.references?.[0],
    defaultConfiguration: { level: LEVELS[severity] },
    properties: {
      tags: [...new Set([...(isSecurity ? ['security'] : []), category, ...cweTag])],
      'security-severity': isSecurity ? SCORES[severity] : undefined,
    },
  };
}

interface Standing {
  ruleIndex: number;
  isSecurity: boolean;
  /** Its rule gives its remedy. */
  hasHelp: boolean;
}

function resultOf(finding: Finding, { ruleIndex, isSecurity, hasHelp }: Standing): object {
  const severity = weightOf(finding);
  const { id, confidence, origin, trace = [], dismissal, change, verdict, verdictReason, commit } = finding;
  const steps = trace.map((step) => ({
    location: { physicalLocation: placeOf(step), message: messageOf(step.message) },
  }));
  return {
    ruleId: ruleIdOf(finding),
    ruleIndex,
    level: LEVELS[severity],
    message: messageOf(describe(finding, hasHelp)),
    locations: [{ physicalLocation: placeOf(finding) }],
    partialFingerprints: { [SARIF_FINGERPRINT]: id },
    codeFlows: steps.length > 0 ? [{ threadFlows: [{ locations: steps }] }] : undefined,
    suppressions: dismissal && [
      {
        kind: dismissal.by === 'comment' ? 'inSource' : 'external',
        justification: dismissal.reason || undefined,
      },
    ],
    baselineState: change && BASELINE_STATES[change],
    properties: {
      'security-severity': isSecurity ? SCORES[severity] : undefined,
      confidence,
      origin,
      verdict,
      verdictReason,
      proposedSeverity: finding.proposedSeverity,
      duplicateOf: finding.duplicateOf,
      commit,
      endpoints: finding.endpoints,
    },
  };
}

function describe(finding: Finding, hasHelp: boolean): string {
  const { title, severity, description, remediation, verdict, verdictReason, commit } = finding;
  const confidence = describeConfidence(finding);
  return [
    confidence ? `${title} (${severity} severity, ${confidence})` : title,
    description,
    describeReach(finding),
    commit && `The position refers to commit ${commit}.`,
    !hasHelp && remediation && `Fix: ${remediation}`,
    verdictReason && `Verdict: ${verdict}. ${verdictReason}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** In a SARIF message, braces mark placeholders and brackets mark links. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replace(/[\\[\]]/g, '\\$&') };
}

function placeOf({ file, line, column, endLine, endColumn }: Location): object {
  return {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

/** No results from a run that did not finish must not read as clean. */
function invocationOf({ outcome, errors, notices, runtime, models }: Report, ofEndpoints?: string): object {
  const notification = ({ code, message, remedy }: Problem, level: 'error' | 'warning' | 'note'): object => ({
    level,
    descriptor: { id: code },
    message: messageOf([message, remedy].filter(Boolean).join(' ')),
  });
  return {
    executionSuccessful: outcome === 'complete' || outcome === 'planned',
    toolExecutionNotifications: [
      ...errors.map((error) => notification(error, 'error')),
      ...notices.map((notice) => notification(notice, notice.code === 'not-covered' ? 'warning' : 'note')),
      ...(ofEndpoints ? [notification({ code: 'endpoints-changed', message: ofEndpoints }, 'note')] : []),
    ],
    properties: { outcome, runtime, models },
  };
}
