import * as z from 'zod';
import { advisoriesLine } from '../../report/dependency-wording';
import { endpointChangeBlocks } from '../../report/document/endpoints-blocks';
import { findingSections } from '../../report/document/finding-blocks';
import { type Finding, SEVERITIES } from '../../report/finding';
import type { ReportOf } from '../../report/report';
import { isPrivate } from '../../report/skip';
import {
  type AgentTool,
  describeDepth,
  optionalPath,
  type Result,
  sectionsOf,
  summaryOf,
} from '../agent-tool';
import { describeLookup, describeUnread } from '../dependencies/agent-tool';
import { isWithin } from '../scope';
import type { SecurityOptions } from './descriptor';

const NO_ADVISORIES =
  'Advisories: not checked. No manifest is in the scope or among the changes, or the check is switched off.';

const args = z.object({
  path: optionalPath,
  since: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('A git ref: review only what changed since. "HEAD" reviews the uncommitted changes.'),
  min_severity: z.enum(SEVERITIES).optional().describe('Leave out less severe findings.'),
});

export const scanSecurity: AgentTool<'security', SecurityOptions, z.infer<typeof args>> = {
  name: 'scan_security',
  title: 'Security scan',
  description:
    'Find injection flaws, traced across files from source to sink, and secrets, weak cryptography and ' +
    'vulnerable packages. Most severe first, each with its fix and the endpoints that reach it. These are findings of rules: read the code ' +
    'before you act on one.',
  looksUp: true,
  args,
  options: ({ since }) => ({ since }),
  settings: (settings, { min_severity: severityThreshold = settings.security.severityThreshold }) => ({
    ...settings,
    security: { ...settings.security, severityThreshold },
  }),
  withhold: withoutHiddenFindings,
  present,
};

function present(report: ReportOf<'security'>): Result {
  const { advisories, parts, depth, changes } = report.details;
  const unchecked = parts.filter(({ checkedBy }) => checkedBy.length === 0).map(({ name }) => name);
  return {
    standing: [
      advisories ? describeLookup(advisoriesLine(advisories, Date.now())) : NO_ADVISORIES,
      ...describeUnread(report),
      ...(unchecked.length > 0 ? [`Not checked in full: ${unchecked.join(', ')}.`] : []),
      ...describeDepth(depth, 'no flows were traced in them'),
    ],
    sections: sectionsOf([
      summaryOf(report),
      ...endpointChangeBlocks(changes?.endpoints),
      ...findingSections(report),
    ]),
  };
}

/** The base of a review and its commits can hold findings in files that are excluded or ignored now. */
function withoutHiddenFindings(report: ReportOf<'security'>): ReportOf<'security'> {
  const { details, skippedFiles } = report;
  if (!details.changes) {
    return report;
  }
  const hidden = skippedFiles.filter(isPrivate).map(({ file }) => file.replace(/\/$/, ''));
  const isShown = ({ file }: { file: string }): boolean => !hidden.some((path) => isWithin(file, path));
  const shown = (findings: readonly Finding[]): Finding[] =>
    findings
      .filter(isShown)
      .map((finding) => ({ ...finding, endpoints: finding.endpoints?.filter(isShown) }));
  const { resolved, unknown, endpoints } = details.changes;
  const changes = {
    ...details.changes,
    resolved: shown(resolved),
    unknown: shown(unknown),
    endpoints: endpoints && { ...endpoints, removed: endpoints.removed.filter(isShown) },
  };
  return { ...report, findings: shown(report.findings), details: { ...details, changes } };
}
