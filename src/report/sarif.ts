import { groupBy } from '../base/collections';
import { printableJson } from '../base/printable';
import { shorten } from '../base/text';
import { compareFindings, type Finding, isDoubtful, type Location, type Severity } from './finding';
import { describeForHost, kindOf, remarksOf, weightOf } from './host-wording';
import type { Report } from './report';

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
/** GitHub allows 1,024 characters, and escapes add some. */
const MAX_DESCRIPTION_LENGTH = 900;

/** What a report does not say of itself. */
export interface SarifContext {
  /** The report's root from that of the repository: empty, or with a trailing `/`. */
  folder?: string;
  /** By the finding's id. */
  lineHashes?: ReadonlyMap<string, string>;
  usualSeverity?: (ruleId: string) => Severity | undefined;
}

/** SARIF 2.1.0. GitHub opens an alert for every result, so resolved and dismissed findings are none. */
export function toSarif(report: Report, toolVersion: string, context: SarifContext = {}): string {
  const { folder = '', lineHashes } = context;
  const isSecurity = report.type === 'security';
  const open = report.findings.filter(({ dismissal }) => !dismissal);
  const ruleIdOf = isSecurity ? ruleIdsBySeverity(open, context) : kindOf;
  const byRule = groupBy(open.toSorted(compareFindings), ruleIdOf);
  const ruleIds = [...byRule.keys()];
  const dismissed = report.findings
    .filter(({ dismissal }) => dismissal)
    .map((finding) => resultOf(finding, { ruleId: kindOf(finding), isSecurity, hasHelp: false, folder }));
  const run = {
    tool: {
      driver: {
        name: 'Pollux',
        version: toolVersion,
        rules: [...byRule].map(([id, findings]) => ruleOf(id, findings, isSecurity)),
      },
    },
    automationDetails: { id: categoryOf(report, folder) },
    invocations: [invocationOf(report)],
    columnKind: 'utf16CodeUnits',
    results: open.map((finding) => {
      const ruleId = ruleIdOf(finding);
      return resultOf(finding, {
        ruleId,
        ruleIndex: ruleIds.indexOf(ruleId),
        isSecurity,
        hasHelp: finding.origin === 'rule' && isShared(byRule.get(ruleId) ?? [], 'remediation'),
        folder,
        lineHash: lineHashes?.get(finding.id),
      });
    }),
    properties: {
      endpointChanges: isSecurity ? report.details.changes?.endpoints : undefined,
      dismissed: dismissed.length > 0 ? dismissed : undefined,
    },
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return printableJson(log);
}

/**
 * GitHub takes a security alert's severity from its rule, so a finding of another severity than the rule's usual one
 * gets a rule of its own. Where that is not known, the gravest finding sets it.
 */
function ruleIdsBySeverity(
  findings: readonly Finding[],
  { usualSeverity }: SarifContext,
): (finding: Finding) => string {
  const sure = groupBy(findings.filter((finding) => !isDoubtful(finding)).sort(compareFindings), kindOf);
  return (finding) => {
    const kind = kindOf(finding);
    const usual =
      finding.origin === 'model' ? 'high' : (usualSeverity?.(kind) ?? sure.get(kind)?.[0].severity);
    return weightOf(finding) === usual ? kind : `${kind}/${weightOf(finding)}`;
  };
}

/** An upload closes the alerts of its category that it lacks, so runs that look at different things have their own. */
function categoryOf(report: Report, folder: string): string {
  const { changes, history } = report.type === 'security' ? report.details : {};
  const name = report.type === 'custom' ? report.name : report.type;
  const paths = report.scope.paths.toSorted().join(',');
  return `pollux-${(changes && 'changes') ?? (history && 'history') ?? name}/${folder}${paths && `${paths}/`}`;
}

/** A rule's text and remedy differ by library and by the kind of data. */
function isShared(findings: readonly Finding[], field: 'description' | 'remediation'): boolean {
  return findings.every((finding) => finding[field] === findings[0]?.[field]);
}

/** `findings` are most severe first. */
function ruleOf(id: string, findings: readonly [Finding, ...Finding[]], isSecurity: boolean): object {
  const [finding] = findings;
  const { origin, cwe, category, title, description, remediation } = finding;
  const severity = weightOf(finding);
  // Only Pollux's own rules say the same about each of their findings.
  const isGeneral = origin === 'rule' && isSecurity;
  const kind = finding.ruleId ?? (cwe === undefined ? category : `CWE-${cwe}`);
  const name = shorten(origin === 'model' ? `Model review: ${kind}` : title, MAX_DESCRIPTION_LENGTH);
  const cweTag = cwe === undefined ? [] : [`external/cwe/cwe-${String(cwe).padStart(3, '0')}`];
  return {
    id,
    shortDescription: messageOf(name),
    fullDescription:
      isGeneral && description && isShared(findings, 'description')
        ? { text: shorten(description, MAX_DESCRIPTION_LENGTH) }
        : messageOf(name),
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
  ruleId: string;
  ruleIndex?: number;
  folder: string;
  lineHash?: string;
  isSecurity: boolean;
  /** Its rule gives its remedy. */
  hasHelp: boolean;
}

function resultOf(finding: Finding, standing: Standing): object {
  const { ruleId, ruleIndex, isSecurity, hasHelp, folder, lineHash } = standing;
  const severity = weightOf(finding);
  const { id, confidence, origin, trace = [], dismissal, change, verdict, verdictReason, commit } = finding;
  const steps = trace.map((step) => ({
    location: { physicalLocation: placeOf(step, folder), message: messageOf(step.message) },
  }));
  return {
    ruleId,
    ruleIndex,
    level: LEVELS[severity],
    message: messageOf(describeForHost(finding, !hasHelp)),
    locations: [{ physicalLocation: placeOf(finding, folder) }],
    partialFingerprints: { [SARIF_FINGERPRINT]: id, primaryLocationLineHash: lineHash ?? `${id}:1` },
    codeFlows: steps.length > 0 ? [{ threadFlows: [{ locations: steps }] }] : undefined,
    suppressions: dismissal && [
      {
        kind: dismissal.by === 'comment' ? 'inSource' : 'external',
        justification: dismissal.reason || undefined,
      },
    ],
    baselineState: finding.known ? 'unchanged' : change && BASELINE_STATES[change],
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

/** In a SARIF message, braces mark placeholders and brackets mark links. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replace(/[\\[\]]/g, '\\$&') };
}

function placeOf({ file, line, column, endLine, endColumn }: Location, folder: string): object {
  return {
    artifactLocation: {
      uri: (folder + file).split('/').map(encodeURIComponent).join('/'),
      uriBaseId: '%SRCROOT%',
    },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

/** No results from a run that did not finish must not read as clean. */
function invocationOf(report: Report): object {
  const { outcome, runtime, models } = report;
  return {
    executionSuccessful: outcome === 'complete' || outcome === 'planned',
    toolExecutionNotifications: remarksOf(report).map(({ level, code, text }) => ({
      level,
      descriptor: { id: code },
      message: messageOf(text),
    })),
    properties: { outcome, runtime, models },
  };
}
