import { html, type TemplateResult } from 'lit';
import type { Finding, Severity } from '../../report/finding';
import { tag } from '../common/controls';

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

export function placeOf(location: { file: string; line: number }): string {
  return `${location.file}:${location.line}`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

export function quoteCheckedTag(): TemplateResult {
  return tag(
    'model · quote checked',
    'The quoted code is in this file. That does not prove the claim about it.',
    'sparkle',
  );
}
