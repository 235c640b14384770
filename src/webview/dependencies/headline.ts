import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import {
  formatBytes,
  isOutdated,
  lookupLines,
  switchedOffChecks,
  withoutLatest,
} from '../../report/dependency-wording';
import type { DependenciesDetails, LookupState } from '../../report/details/dependencies';
import { icon } from '../common/controls';
import { lookupBanner } from './lookup-banner';
import type { DependenciesView } from './package-parts';

export function headline({ report: { details } }: DependenciesView): TemplateResult {
  const off = switchedOffChecks(details);
  const offLine = html`<p class="lookup muted">
    ${icon('circle-slash')}<span><strong>Switched off:</strong> ${off.join(' · ')}</span>
  </p>`;
  return html`<dl class="figures">
      ${figuresOf(details).map(
        ([name, value]) => html`<div>
          <dt>${name}</dt>
          <dd class=${/^\d/.test(value) ? 'tile-count' : 'no-figure'}>${value}</dd>
        </div>`,
      )}
    </dl>
    ${lookupLines(details, Date.now()).map(lookupBanner)} ${off.length > 0 ? offLine : nothing}`;
}

function figuresOf(details: DependenciesDetails): [name: string, value: string][] {
  const { packages, advisories, checks, lookups, installedBytes } = details;
  const open = advisories.filter(({ dismissal }) => !dismissal).length;
  const isDirectKnown = packages.length === 0 || packages.some(({ direct }) => direct !== null);
  const figures: [string, string][] = [
    ['Packages', formatCount(packages.length)],
    ['Direct', isDirectKnown ? formatCount(packages.filter(({ direct }) => direct).length) : 'Not known'],
    ['Advisories', lookedUp(open, checks.advisories, lookups.advisories)],
    ['Outdated', outdated(details)],
    ['Licence problems', licenseProblems(details)],
  ];
  return installedBytes === null ? figures : [...figures, ['Installed', formatBytes(installedBytes)]];
}

/** A plain zero is shown only if every package was answered for. */
function lookedUp(found: number, isOn: boolean, { state, answered }: LookupState): string {
  if (!isOn) {
    return 'Switched off';
  }
  if (state === 'partly') {
    return found > 0 ? `${formatCount(found)}+` : 'Partly checked';
  }
  return state === 'checked' && answered > 0 ? formatCount(found) : 'Not checked';
}

function outdated(details: DependenciesDetails): string {
  const { packages, checks, lookups } = details;
  const figure = lookedUp(packages.filter(isOutdated).length, checks.outdated, lookups.registry);
  if (figure !== '0' || withoutLatest(details).length === 0) {
    return figure;
  }
  return packages.some(({ latest }) => latest !== undefined) ? 'None known' : 'Not known';
}

function licenseProblems({ checks, licenses }: DependenciesDetails): string {
  if (!checks.licenses) {
    return 'Switched off';
  }
  const found = licenses.filter(({ problem }) => problem).flatMap(({ packages }) => packages).length;
  const hasUnknown = licenses.some(({ license }) => license === null);
  if (found > 0 || !hasUnknown) {
    return formatCount(found);
  }
  return licenses.length > 1 ? 'None known' : 'Not known';
}
