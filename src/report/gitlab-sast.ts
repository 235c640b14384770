import { printableJson } from '../base/printable';
import { shorten } from '../base/text';
import { cweUrl, type Finding } from './finding';
import { describeForHost, kindOf, remarksOf, weightOf } from './host-wording';
import { blocksToMarkdown } from './markdown';
import type { Report } from './report';

const SCHEMA_VERSION = '15.0.6';
const MAX_NAME_LENGTH = 250;
const MAX_SOLUTION_LENGTH = 6900;
const SEVERITY_NAMES = { critical: 'Critical', high: 'High', medium: 'Medium', low: 'Low', info: 'Info' };
const LEVELS = { error: 'warn', warning: 'warn', note: 'info' };

/** GitLab's SAST report. It has no way to say that a finding is dismissed, so such a one is left out. */
export function toGitLabSast(report: Report, version: string, folder: string): string {
  const tool = { id: 'pollux', name: 'Pollux', version, vendor: { name: 'Pollux' } };
  const start = Date.parse(report.startedAt);
  return printableJson({
    version: SCHEMA_VERSION,
    scan: {
      type: 'sast',
      analyzer: tool,
      scanner: tool,
      start_time: timeOf(start),
      end_time: timeOf(start + report.durationMs),
      status: report.outcome === 'complete' ? 'success' : 'failure',
      messages: remarksOf(report).map(({ level, text }) => ({ level: LEVELS[level], value: text })),
    },
    vulnerabilities: report.findings
      .filter(({ dismissal }) => !dismissal)
      .map((finding) => vulnerabilityOf(finding, folder)),
  });
}

function vulnerabilityOf(finding: Finding, folder: string): object {
  const { id, title, remediation, cwe, file, line, endLine, references } = finding;
  const rule = kindOf(finding);
  return {
    id,
    name: shorten(title, MAX_NAME_LENGTH),
    description: inert(describeForHost(finding, false)),
    solution: shorten(inert(remediation), MAX_SOLUTION_LENGTH) || undefined,
    severity: SEVERITY_NAMES[weightOf(finding)],
    identifiers: [
      { type: 'pollux_rule', name: rule, value: rule },
      ...(cwe === undefined ? [] : [{ type: 'cwe', name: `CWE-${cwe}`, value: `${cwe}`, url: cweUrl(cwe) }]),
    ],
    links: references?.map((url) => ({ url })),
    location: { file: folder + file, start_line: line, end_line: endLine },
  };
}

/** GitLab renders these fields as Markdown. */
function inert(text: string): string {
  return blocksToMarkdown([{ kind: 'markdown', text }]).trim();
}

function timeOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, '');
}
