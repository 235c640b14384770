import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatCount } from '../../base/format';
import { countBySeverity, type Finding, isCounted, SEVERITIES } from '../../report/finding';
import { type Content, choice, icon } from '../common/controls';
import { changeFilters, type Grouping, type Navigable } from '../navigation';
import type { ReportView } from '../report/report-view';
import { changesOf } from './changes-section';
import { isCardKey } from './finding-card';
import { ORIGIN_LABELS, severityLabel } from './labels';
import { toggleSeverity } from './select-findings';

const GROUPING_LABELS: Record<Grouping, string> = {
  severity: 'Severity',
  file: 'File',
  category: 'Category',
};

export function findingsToolbar(view: ReportView, findings: readonly Finding[]): TemplateResult {
  const { search, grouping, origin } = view.navigation;
  const origins = Object.entries(ORIGIN_LABELS).filter(
    ([value]) => value === origin || findings.some((finding) => finding.origin === value),
  );
  // A review of changes puts what is new before what is severe.
  const groupings = changesOf(view.report) ? { ...GROUPING_LABELS, severity: 'Change' } : GROUPING_LABELS;
  return html`<div class="row toolbar">
      <input
        type="search"
        aria-label="Search findings"
        placeholder="Search findings"
        .value=${live(search)}
        @input=${(event: Event) => changeFilters(view, { search: (event.target as HTMLInputElement).value })}
      />
      ${choice('Found by', [['', 'All'], ...origins], origin ?? '', (value) =>
        changeFilters(view, { origin: value === '' ? undefined : (value as Finding['origin']) }),
      )}
      ${choice('Group by', Object.entries(groupings), grouping, (value) =>
        view.navigate({ grouping: value as Grouping }),
      )}
    </div>
    <div class="row toolbar">
      <div class="row chips" role="group" aria-label="Filters">
        ${severityChips(view, findings)}${setFilterChip(view, 'owasp', 'OWASP')}${setFilterChip(view, 'kind', 'Only')}
      </div>
      ${foldButton(view, 'Expand All', true)} ${foldButton(view, 'Collapse All', false)}
    </div>`;
}

function severityChips(view: Navigable, findings: readonly Finding[]): TemplateResult[] {
  const { severities } = view.navigation;
  const counts = countBySeverity(findings.filter(isCounted));
  return SEVERITIES.filter((severity) => counts[severity] > 0 || severities.includes(severity)).map(
    (severity) => html`<button
      class="chip"
      aria-pressed=${severities.includes(severity)}
      @click=${() => changeFilters(view, { severities: toggleSeverity(severities, severity) })}
    >
      ${severityLabel(severity)} ${formatCount(counts[severity])}
    </button>`,
  );
}

/** A filter that was set elsewhere in the report. */
function setFilterChip(view: Navigable, filter: 'owasp' | 'kind', label: string): Content {
  const value = view.navigation[filter];
  if (value === undefined) {
    return nothing;
  }
  return html`<button class="chip" aria-pressed="true" @click=${() => changeFilters(view, { [filter]: undefined })}>
    ${label} ${value} ${icon('close')}
  </button>`;
}

function foldButton(view: Navigable, label: string, cardsOpen: boolean): TemplateResult {
  const foldAll = (): void => {
    const sections = Object.entries(view.navigation.open).filter(([key]) => !isCardKey(key));
    view.navigate({ cardsOpen, open: Object.fromEntries(sections) });
  };
  return html`<button class="text-button" @click=${foldAll}>${label}</button>`;
}
