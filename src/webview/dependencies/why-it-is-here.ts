import { html, nothing, type TemplateResult } from 'lit';
import { describeChain, packageLabel } from '../../report/dependency-wording';
import type { Content } from '../common/controls';
import { locationLink, webLink } from '../common/links';
import { pageOf } from '../common/paging';
import { type DependenciesView, importPlaces, openAdvisories } from './package-parts';

const FIRST_ITEMS = 8;

export function whyItIsHere(view: DependenciesView, position: number, key: string): Content {
  const { details } = view.report;
  const entry = details.packages[position];
  if (!entry) {
    return nothing;
  }
  const { declared, chain, parents, deprecated } = entry;
  const line = <Item>(title: string, items: readonly Item[], render: (item: Item) => unknown): Content => {
    const page = pageOf(view, `${key}:${title}`, items, FIRST_ITEMS);
    const values = html`${page.items.map((item) => html`<span>${render(item)}</span> `)}${page.more}`;
    return items.length > 0 ? term(title, values) : nothing;
  };
  const isUnexplained = declared.length + chain.length + parents.length === 0;
  return html`<dl class="coverage why">
    ${line('Declared in', declared, (place) => html`${locationLink(place, { quote: entry.name })} ${place.range}`)}
    ${chain.length > 0 ? term('Brought in by', describeChain(details.packages, position)) : nothing}
    ${line('Needed by', parents, (parent) => packageLabel(details.packages[parent]))}
    ${isUnexplained ? term('Brought in by', 'The project’s files do not say.') : nothing}
    ${term('In this code', importPlaces(entry))}
    ${line('Advisories', openAdvisories(details).get(position) ?? [], ({ id, url }) => webLink(url, id))}
    ${deprecated === undefined ? nothing : term('Deprecated', deprecated || 'No reason was given.')}
  </dl>`;
}

function term(title: string, value: TemplateResult | string): TemplateResult {
  return html`<dt>${title}</dt><dd class="row">${value}</dd>`;
}
