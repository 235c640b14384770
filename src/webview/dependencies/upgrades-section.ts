import { html, nothing, type TemplateResult } from 'lit';
import { memoise } from '../../base/collections';
import { describeChain, describeFix, describeRangeFit, packageLabel } from '../../report/dependency-wording';
import type { Upgrade } from '../../report/details/dependencies';
import { SEVERITIES } from '../../report/finding';
import { type AdvisoryCase, type AdvisoryGroups, groupAdvisories } from '../../report/package-findings';
import { type Content, tag } from '../common/controls';
import { fileLink, locationLink, webLink } from '../common/links';
import { pagedList } from '../common/paging';
import { proseWithCode } from '../common/prose-with-code';
import { count, disclosure, section } from '../common/sections';
import { dismissedLabel, expiredTag, severityLabel } from '../findings/labels';
import { host } from '../host';
import { copyButton } from '../overview/first-day-sections';
import { type DependenciesView, devTag, importPlaces, reachLine } from './package-parts';

const FIRST_UPGRADES = 8;
const FIRST_ADVISORIES = 4;

const groupsOf = memoise(groupAdvisories);

export function upgradesSection(view: DependenciesView): Content {
  const { advisories, advisoriesChecked, lookups } = view.report.details;
  if (advisories.length === 0) {
    return advisoriesChecked && lookups.advisories.answered > 0
      ? section(
          'Upgrades',
          html`<p class="empty">OSV lists no advisory for the packages that were looked up.</p>`,
        )
      : nothing;
  }
  const { upgrades, unplanned, dismissed } = groupsOf(view.report);
  const fold = (title: string, cases: readonly AdvisoryCase[], startsOpen: boolean): Content =>
    disclosure(view, {
      key: title,
      title,
      count: cases.length,
      startsOpen,
      body: () => pagedList(view, title, cases, (advisory) => advisoryRow(view, advisory)),
    });
  const card = ({ upgrade, open }: AdvisoryGroups['upgrades'][number]): TemplateResult =>
    upgradeCard(view, upgrade, open);
  const body = html`${pagedList(view, 'upgrades', upgrades, card, FIRST_UPGRADES)}
    ${fold('Advisories without a planned upgrade', unplanned, true)} ${fold('Dismissed advisories', dismissed, false)}`;
  return section('Upgrades', body, count(upgrades.length));
}

function upgradeCard(
  view: DependenciesView,
  upgrade: Upgrade,
  open: readonly AdvisoryCase[],
): TemplateResult {
  const { manifest, target, fitsRange } = upgrade;
  const entry = view.report.details.packages[upgrade.package];
  const worst = SEVERITIES.find((severity) => open.some((advisory) => advisory.severity === severity));
  const declared = entry?.declared.find(({ file }) => file === manifest);
  const fit = describeRangeFit(upgrade);
  const key = `upgrade:${manifest}:${packageLabel(entry)}`;
  const row = (advisory: AdvisoryCase): TemplateResult => advisoryRow(view, advisory, upgrade);
  return html`<div class="card panel severity-${worst ?? 'info'}" role="group" aria-label=${packageLabel(entry)}>
    <div class="row">
      <h3>${packageLabel(entry)}${target ? ` → ${target}` : ''}</h3>
      ${entry ? devTag(entry) : nothing}
      ${fit ? tag(fit, `Declared as ${declared?.range ?? 'unknown'}`, fitsRange ? 'check' : 'warning') : nothing}
      <span class="grow"></span> ${declared ? locationLink(declared, { quote: entry?.name }) : fileLink(manifest)}
    </div>
    ${entry ? html`<p class="row">${importPlaces(entry)}</p>` : nothing}
    ${pagedList(view, key, open, row, FIRST_ADVISORIES)}
    <p class="remedy">${proseWithCode(upgrade.explanation)}</p>
    ${commandLine(upgrade)}
  </div>`;
}

function commandLine({ command, manifest }: Upgrade): Content {
  if (command === null) {
    return nothing;
  }
  const folder = manifest.slice(0, manifest.lastIndexOf('/') + 1);
  return html`<p class="row">
    <span class="command"><span class="path">${command}</span>${copyButton(command)}</span>
    ${folder ? html`<span class="muted">in ${folder}</span>` : nothing}
  </p>`;
}

/** `upgrade` is the card that the row stands in, whose package it need not name again. */
function advisoryRow(view: DependenciesView, advisory: AdvisoryCase, upgrade?: Upgrade): TemplateResult {
  const { details } = view.report;
  const { id, url, severity, score, aliases, summary, dismissal, dismissalExpired, file } = advisory;
  const isOwn = advisory.package === upgrade?.package;
  const facts = [describeFix(advisory), score !== null && `CVSS ${score.toFixed(1)}`, ...aliases];
  return html`<div class="advisory">
    ${severity ? severityLabel(severity) : html`<span class="severity severity-info">Unrated</span>`}
    <div>
      <p>${summary || id}</p>
      <p class="row small">
        ${webLink(url, id)} <span class="muted">${facts.filter(Boolean).join(' · ')}</span>
        ${upgrade === undefined && file ? fileLink(file) : nothing} ${expiredTag(dismissalExpired)}
      </p>
      ${isOwn ? nothing : html`<p class="small muted">In ${describeChain(details.packages, advisory.package, upgrade)}</p>`}
      ${reachLine(advisory)}
      ${dismissal ? html`<p><strong>${dismissedLabel(dismissal)}:</strong> ${dismissal.reason || 'No reason was given.'}</p>` : nothing}
    </div>
    ${view.isRunning ? nothing : triageButton(advisory)}
  </div>`;
}

function triageButton({ id, findingId, dismissal }: AdvisoryCase): Content {
  // A comment in the manifest is undone by deleting it.
  if (dismissal?.by === 'comment' || !host().handles('dismiss')) {
    return nothing;
  }
  const [label, type] = dismissal ? (['Restore', 'restore'] as const) : (['Dismiss', 'dismiss'] as const);
  return html`<button class="text-button" aria-label="${label} ${id}" @click=${() => host().post({ type, findingId })}>
    ${label}
  </button>`;
}
