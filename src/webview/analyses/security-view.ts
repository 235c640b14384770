import { html, nothing, type TemplateResult } from 'lit';
import { formatCount, plural } from '../../base/format';
import { advisoriesLine, summaryWithoutLookups } from '../../report/dependency-wording';
import { PROFILE_ADVICE, profileTitle, type SecurityDetails } from '../../report/details/security';
import { SEVERITIES } from '../../report/finding';
import type { ReportOf } from '../../report/report';
import { type Content, icon } from '../common/controls';
import { pagedList } from '../common/paging';
import { count, section } from '../common/sections';
import { lookupBanner } from '../dependencies/lookup-banner';
import { noSignInTag } from '../endpoints/labels';
import { changesSection } from '../findings/changes-section';
import { findingsSection } from '../findings/findings-section';
import { placeOf, severityLabel } from '../findings/labels';
import { depthSection } from '../report/depth-section';
import type { ReportView } from '../report/report-view';
import { summarySection } from '../report/summary-section';

type SecurityView = ReportView<ReportOf<'security'>>;

const FIRST_SECRETS = 6;

export function securityView(view: SecurityView): TemplateResult {
  const hasGaps = view.report.details.parts.some((part) => statusOf(part) === 'Not checked');
  // With no changes to review, nothing went unchecked.
  const checked = view.report.details.changes?.files.length === 0 ? nothing : coverage(view);
  return html`${changesSection(view)} ${severityTiles(view)} ${advisories(view)}
    ${summarySection(view, summaryWithoutLookups(view.report))} ${fixFirst(view)}
    <div class="columns">${owaspCategories(view)} ${secrets(view)}</div>
    ${hasGaps ? checked : nothing} ${findingsSection(view)} ${hasGaps ? nothing : checked} ${application(view)}
    ${depthSection(view, view.report.details.depth, 'Data flow and rules')}`;
}

/** Left out without findings: a row of zeros would look clean whatever happened. */
function severityTiles(view: SecurityView): Content {
  const { bySeverity } = view.report.details;
  if (SEVERITIES.every((severity) => bySeverity[severity] === 0)) {
    return nothing;
  }
  return html`<div class="tiles" role="group" aria-label="Findings by severity">
    ${SEVERITIES.map(
      (severity) => html`<button
        class="tile"
        ?disabled=${bySeverity[severity] === 0}
        @click=${() => view.showOnly({ severities: [severity] })}
      >
        <span class="tile-count">${formatCount(bySeverity[severity])}</span> ${severityLabel(severity)}
      </button>`,
    )}
  </div>`;
}

function advisories({ report: { details } }: SecurityView): Content {
  return details.advisories ? lookupBanner(advisoriesLine(details.advisories, Date.now())) : nothing;
}

function fixFirst(view: SecurityView): Content {
  const { findings, details } = view.report;
  const first = details.fixFirst.flatMap((id) => findings.find((finding) => finding.id === id) ?? []);
  if (first.length === 0) {
    return nothing;
  }
  const rows = first.map(
    (finding) => html`<li>
      <button class="list-button" @click=${() => view.reveal(finding.id)}>
        ${severityLabel(finding.severity)} <span class="grow">${finding.title}</span>
        ${noSignInTag(finding)} <span class="path muted">${placeOf(finding)}</span>
      </button>
    </li>`,
  );
  return section('Fix first', html`<ol class="list">${rows}</ol>`);
}

function owaspCategories(view: SecurityView): Content {
  const { byOwasp } = view.report.details;
  if (byOwasp.length === 0) {
    return nothing;
  }
  const list = pagedList(
    view,
    'owasp',
    byOwasp,
    (category) => html`<button
    class="list-button"
    @click=${() => view.showOnly({ owasp: category.id })}
  >
    <span class="path muted">${category.id}</span> <span class="grow">${category.name}</span>
    ${count(category.count)}
  </button>`,
  );
  return section('OWASP Top 10', list);
}

function secrets(view: SecurityView): Content {
  const found = view.report.details.secrets;
  if (found.length === 0) {
    return nothing;
  }
  const renderSecret = (secret: SecurityDetails['secrets'][number]): TemplateResult => html`<button
    class="list-button"
    @click=${() => view.reveal(secret.findingId)}
  >
    <span class="grow">${secret.type}</span> <span class="path muted">${placeOf(secret)}</span>
  </button>`;
  const byType = found.toSorted((a, b) => a.type.localeCompare(b.type));
  return section(
    'Secrets',
    pagedList(view, 'secrets', byType, renderSecret, FIRST_SECRETS),
    count(found.length),
  );
}

function application({ report: { details } }: SecurityView): Content {
  const rows = details.profile?.map((entry) => html`<dt>${profileTitle(entry)}</dt><dd>${entry.text}</dd>`);
  return rows
    ? section(
        'The application',
        html`<dl class="coverage">${rows}</dl><p class="muted">${PROFILE_ADVICE}</p>`,
      )
    : nothing;
}

/** Says what nothing looked at, so that silence is not taken for safety. */
function coverage(view: SecurityView): Content {
  if (view.isRunning) {
    return nothing;
  }
  const { parts, belowThreshold, severityThreshold } = view.report.details;
  const namesByStatus = new Map<string, string[]>();
  for (const part of parts) {
    const status = statusOf(part);
    namesByStatus.set(status, [...(namesByStatus.get(status) ?? []), part.name]);
  }
  const rows = Object.entries(STATUS_ICONS).map(([status, iconName]) => {
    const names = namesByStatus.get(status);
    return names
      ? html`<dt class="row">${icon(iconName)}${status}</dt><dd>${names.join(' · ')}</dd>`
      : nothing;
  });
  const hidden = html`<p class="muted">
    Not listed: ${plural(belowThreshold, 'finding')} below the severity threshold (${severityThreshold}).
  </p>`;
  return section(
    'What was checked',
    html`<dl class="coverage">${rows}</dl>${belowThreshold > 0 ? hidden : nothing}`,
  );
}

const STATUS_ICONS = {
  'Rules and model': 'check-all',
  'Rules only': 'check',
  'Model only': 'check',
  'Not checked': 'warning',
  'Switched off': 'circle-slash',
};

function statusOf({ enabled, checkedBy }: SecurityDetails['parts'][number]): keyof typeof STATUS_ICONS {
  if (!enabled) {
    return 'Switched off';
  }
  if (checkedBy.includes('rules')) {
    return checkedBy.includes('model') ? 'Rules and model' : 'Rules only';
  }
  return checkedBy.includes('model') ? 'Model only' : 'Not checked';
}
