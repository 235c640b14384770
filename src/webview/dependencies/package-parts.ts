import { html, nothing, type TemplateResult } from 'lit';
import { groupBy, memoise } from '../../base/collections';
import type { Advisory, DependenciesDetails, Package, Reach } from '../../report/details/dependencies';
import type { ReportOf } from '../../report/report';
import { type Content, tag } from '../common/controls';
import { lineLink } from '../common/links';
import type { ReportView } from '../report/report-view';

export type DependenciesView = ReportView<ReportOf<'dependencies'>>;

/** The advisories that are not dismissed, by their package's position. */
export const openAdvisories = memoise(({ advisories }: DependenciesDetails) =>
  groupBy(
    advisories.filter(({ dismissal }) => !dismissal),
    (advisory) => advisory.package,
  ),
);

export function placeLinks(places: readonly { file: string; line: number }[], name?: string): TemplateResult {
  return html`${places.map((place) => html`${lineLink(place, { quote: name })} `)}`;
}

export function importPlaces({ name, imports }: Package): TemplateResult {
  if (imports === null) {
    return html`<span class="muted">Whether this code imports it is not known.</span>`;
  }
  return imports.length === 0
    ? html`<span class="muted">No import of it was found in this code.</span>`
    : html`<span class="muted">Imported at</span> ${placeLinks(imports, name)}`;
}

const REACH_TAGS: Partial<Record<Reach['state'], string>> = {
  called: 'called',
  'possibly-called': 'possibly called',
};

export function reachLine({ reach }: Advisory): Content {
  if (!reach) {
    return nothing;
  }
  const label = REACH_TAGS[reach.state];
  return html`<p class="row small">
    ${label ? tag(label, 'The advisory names the affected function', 'warning') : nothing}
    <span class="muted">${reach.explanation}</span> ${placeLinks(reach.places)}
  </p>`;
}

export function devTag({ dev }: Package): Content {
  return dev ? tag('dev', 'Only development needs it', 'tools') : nothing;
}
