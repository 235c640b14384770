import { html, nothing, type TemplateResult } from 'lit';
import type { Dismissal, Finding, Severity } from '../../report/finding';
import { describeConfidence, describeExpiry } from '../../report/wording';
import { type Content, tag } from '../common/controls';

export const SEVERITY_LABELS: Record<Severity, string> = {
  critical: 'Critical',
  high: 'High',
  medium: 'Medium',
  low: 'Low',
  info: 'Info',
};

export const ORIGIN_LABELS: Record<Finding['origin'], string> = {
  rule: 'Rules',
  model: 'Model',
  import: 'Imported',
};

export function severityLabel(severity: Severity): TemplateResult {
  return html`<span class="severity severity-${severity}">${SEVERITY_LABELS[severity]}</span>`;
}

export function confidenceTag(finding: Finding): Content {
  const label = describeConfidence(finding);
  return label ? tag(label, 'The rule could not prove all of this finding', 'question') : nothing;
}

export function placeOf(location: { file: string; line: number }): string {
  return `${location.file}:${location.line}`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

export function expiredTag(lastDay: string | undefined): Content {
  return lastDay ? tag(describeExpiry(lastDay), 'It counts again', 'history') : nothing;
}

export function dismissedLabel({ by, tool, until }: Dismissal): string {
  if (by === 'scanner') {
    return 'Suppressed in the scanner that reported it';
  }
  if (by === 'comment') {
    return tool ? `Dismissed by a comment for ${tool}` : 'Dismissed by a pollux-ignore comment';
  }
  return until ? `Dismissed until ${until}` : 'Dismissed';
}

export function quoteCheckedTag(): TemplateResult {
  return tag(
    'model · quote checked',
    'The quoted code is in this file. That does not prove the claim about it.',
    'sparkle',
  );
}

export function knownTag({ known }: Finding): Content {
  return known
    ? tag('known from the baseline', 'It is in .pollux/baseline.json, and fails no check', 'archive')
    : nothing;
}
