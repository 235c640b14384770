import { html, nothing, type TemplateResult } from 'lit';
import { formatCount, plural } from '../../base/format';
import { advisoriesLine } from '../../report/dependency-wording';
import { PROFILE_ADVICE, profileTitle, type SecurityDetails } from '../../report/details/security';
import { SEVERITIES } from '../../report/finding';
import type { ReportOf } from '../../report/report';
import { describeUncheckedParts, isGapNotice, summaryWithoutGaps } from '../../report/security-wording';
import { describeProblem } from '../../report/wording';
import { type Content, icon } from '../common/controls';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { proseWithCode } from '../common/prose-with-code';
import { count, section } from '../common/sections';
import { lookupBanner } from '../dependencies/lookup-banner';
import { changesSection } from '../findings/changes-section';
import { findingsSection } from '../findings/findings-section';
import { fixFirstSection } from '../findings/fix-first-section';
import { placeOf, severityLabel } from '../findings/labels';
import { depthSection } from '../report/depth-section';
import type { ReportView } from '../report/report-view';

type SecurityView = ReportView<ReportOf<'security'>>;

const FIRST_SECRETS = 6;

export function securityView(view: SecurityView): TemplateResult {
  // With no changes to review, nothing went unchecked.
  const isIdle = view.isRunning || view.report.details.changes?.files.length === 0;
  return html`${fixFirstSection(view)} ${changesSection(view)} ${notCovered(view, isIdle)} ${summary(view)}
    ${findingsSection(view)}
    <div class="columns">${owaspCategories(view)} ${secrets(view)}</div>
    ${isIdle ? nothing : coverage(view)} ${application(view)}
    ${depthSection(view, view.report.details.depth, 'Data flow and rules')}`;
}

/** Says what nothing looked at, so that silence is not taken for safety. */
function notCovered(view: SecurityView, isIdle: boolean): Content {
  const { notices, details } = view.report;
  const parts = isIdle ? '' : describeUncheckedParts(details);
  const gaps = [parts, ...notices.filter(isGapNotice).map(describeProblem)].filter(Boolean);
  const lookup = details.advisories?.state === 'checked' ? nothing : advisories(view);
  const list = html`<ul class="gaps">${gaps.map((gap) => html`<li>${proseWithCode(gap)}</li>`)}</ul>`;
  return gaps.length > 0 || lookup !== nothing
    ? section('Not covered', html`${gaps.length > 0 ? list : nothing} ${lookup}`)
    : nothing;
}

/** Its words are left out during a run, when they would sum up only a part of the work. */
function summary(view: SecurityView): Content {
  const text = view.isRunning ? '' : summaryWithoutGaps(view.report);
  const parts = [
    severityTiles(view),
    text === '' ? nothing : markdown(text),
    view.report.details.advisories?.state === 'checked' ? advisories(view) : nothing,
  ];
  return parts.some((part) => part !== nothing) ? section('Summary', html`${parts}`) : nothing;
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
  // Each sentence is a fact of its own, and is easier to find on a line of its own.
  const rows = details.profile?.map(
    (entry) => html`<dt>${profileTitle(entry)}</dt>
      <dd>${entry.text.split(entry.by === 'code' ? /(?<=\.) (?=[A-Z])/ : '\n').map((line) => html`<p>${line}</p>`)}</dd>`,
  );
  return rows
    ? section(
        'The application',
        html`<dl class="coverage profile">${rows}</dl><p class="muted small">${PROFILE_ADVICE}</p>`,
      )
    : nothing;
}

function coverage(view: SecurityView): Content {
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
  'Not in full': 'warning',
  'Switched off': 'circle-slash',
};

function statusOf({ enabled, checkedBy }: SecurityDetails['parts'][number]): keyof typeof STATUS_ICONS {
  if (!enabled) {
    return 'Switched off';
  }
  if (checkedBy.includes('rules')) {
    return checkedBy.includes('model') ? 'Rules and model' : 'Rules only';
  }
  return checkedBy.includes('model') ? 'Model only' : 'Not in full';
}
