import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { memoise } from '../../base/collections';
import { formatCount } from '../../base/format';
import { printable } from '../../base/printable';
import {
  ACCESS_LEVELS,
  type Access,
  type Endpoint,
  type EndpointsDetails,
} from '../../report/details/endpoints';
import { ACCESS_LOOKS } from '../../report/endpoint-wording';
import { type FoundEndpoint, findEndpoints } from '../../report/routes/find-endpoints';
import { type Content, choice, icon } from '../common/controls';
import { pageOf } from '../common/paging';
import { chevron, count, section, setOpen } from '../common/sections';
import type { EndpointsPlace } from '../navigation';
import { type EndpointsView, endpointRow, findingsMark } from './endpoint-row';
import { type EndpointGroup, groupEndpoints } from './group-endpoints';
import { accessBadge } from './labels';

const START: EndpointsPlace = { search: '', access: [], grouping: 'prefix' };
const GROUPINGS: Record<EndpointsPlace['grouping'], string> = {
  prefix: 'Prefix',
  access: 'Access',
  file: 'File',
};
const GROUP_KEY = 'endpoint-group:';
/** With more, the groups start closed, as an outline. */
const FEW = 60;
/** Drawn before the reader asks for more. */
const MOST_GROUPS = 50;
const MOST_ROWS = 400;
const MOST_ROWS_A_GROUP = 60;

const searched = memoise(({ endpoints }: EndpointsDetails, search: string) =>
  findEndpoints(endpoints, search),
);

function placeOf(view: EndpointsView): EndpointsPlace {
  return view.navigation.endpoints ?? START;
}

/** A group that was closed by hand must not hide what a new filter finds. */
function change(view: EndpointsView, changed: Partial<EndpointsPlace>): void {
  const others = Object.entries(view.navigation.open).filter(([key]) => !key.startsWith(GROUP_KEY));
  view.navigate({
    endpoints: { ...placeOf(view), groupsOpen: undefined, ...changed },
    open: Object.fromEntries(others),
  });
}

function countOf(endpoints: readonly Endpoint[], access: Access): number {
  return endpoints.filter((endpoint) => endpoint.access === access).length;
}

export function accessTiles(view: EndpointsView): TemplateResult {
  const { access: chosen } = placeOf(view);
  const tiles = ACCESS_LEVELS.map((access) => {
    const number = countOf(view.report.details.endpoints, access);
    const isChosen = chosen.includes(access);
    const next = isChosen ? chosen.filter((other) => other !== access) : [...chosen, access];
    return html`<button class="tile" aria-pressed=${isChosen} ?disabled=${number === 0 && !isChosen} @click=${() => change(view, { access: next })}>
      <span class="tile-count">${formatCount(number)}</span> ${accessBadge({ access })}
    </button>`;
  });
  return html`<div class="tiles" role="group" aria-label="Filter by access">${tiles}</div>`;
}

export function endpointsSection(view: EndpointsView): TemplateResult {
  const { details } = view.report;
  const { search, access, grouping } = placeOf(view);
  const found = searched(details, search).filter(
    ({ endpoint }) => access.length === 0 || access.includes(endpoint.access),
  );
  const isFiltering = search.trim() !== '' || access.length > 0;
  const named = found.filter(({ by }) => by === 'words').map(({ endpoint }) => endpoint);
  const groups = pageOf(
    view,
    `${GROUP_KEY}${grouping}`,
    [...servingGroups(found), ...groupEndpoints(details, named, grouping)],
    MOST_GROUPS,
  );
  const total = formatCount(details.endpoints.length);
  const clear = html`<button class="text-button" @click=${() => change(view, { search: '', access: [] })}>Show All</button>`;
  const tally = html`<span class="muted" aria-live="polite">${isFiltering ? `${formatCount(found.length)} of ${total}` : total}</span>
    ${isFiltering ? clear : nothing}`;
  const body = html`${toolbar(view)}
    ${found.length === 0 ? html`<p class="empty">No endpoint matches these filters.</p>` : nothing}
    <div>${groups.items.map((group) => renderGroup(view, group, groups.items.length, found.length))}</div>
    ${groups.more}`;
  return html`<div id="endpoints">${section('Endpoints', body, tally)}</div>`;
}

function servingGroups(found: readonly FoundEndpoint[]): EndpointGroup[] {
  return Object.entries({ end: 'Matching the end of the URL', url: 'Matching the URL' })
    .map(([kind, name]) => ({
      name,
      endpoints: found.filter(({ by }) => by === kind).map(({ endpoint }) => endpoint),
    }))
    .filter(({ endpoints }) => endpoints.length > 0);
}

function toolbar(view: EndpointsView): TemplateResult {
  const { search, grouping } = placeOf(view);
  return html`<div class="row toolbar">
    <input
      type="search"
      aria-label="Filter endpoints"
      placeholder="Paste a URL, or filter by path, guard, table or file"
      .value=${live(search)}
      @input=${(event: Event) => change(view, { search: (event.target as HTMLInputElement).value })}
    />
    ${choice('Group endpoints by', Object.entries(GROUPINGS), grouping, (value) =>
      change(view, { grouping: value as EndpointsPlace['grouping'] }),
    )}
    <button class="text-button" @click=${() => change(view, { groupsOpen: true })}>Expand Groups</button>
    <button class="text-button" @click=${() => change(view, { groupsOpen: false })}>Collapse Groups</button>
  </div>`;
}

function renderGroup(
  view: EndpointsView,
  { name, endpoints }: EndpointGroup,
  groups: number,
  found: number,
): TemplateResult {
  const { open, isPrinting } = view.navigation;
  const key = GROUP_KEY + name;
  const isOpen = isPrinting || (open[key] ?? placeOf(view).groupsOpen ?? (found <= FEW || groups === 1));
  const firstRows =
    open[key] || found <= MOST_ROWS
      ? MOST_ROWS_A_GROUP
      : Math.min(MOST_ROWS_A_GROUP, Math.ceil(MOST_ROWS / groups));
  const rows = (): TemplateResult => {
    const page = pageOf(view, key, endpoints, firstRows);
    return html`<ul class="list">${page.items.map((endpoint) => endpointRow(view, endpoint, found === 1))}</ul>${page.more}`;
  };
  return html`<div class="endpoint-group" role="group" aria-label=${name}>
    <button class="endpoint-head" aria-expanded=${isOpen} @click=${() => setOpen(view, key, !isOpen)}>
      ${chevron(isOpen)}<span class="grow"><strong>${printable(name)}</strong> ${count(endpoints.length)}</span>
      ${isOpen ? nothing : html`${findingsMark(view, endpoints)} ${ACCESS_LEVELS.map((access) => accessCount(endpoints, access))}`}
    </button>
    ${isOpen ? rows() : nothing}
  </div>`;
}

function accessCount(endpoints: readonly Endpoint[], access: Access): Content {
  const number = countOf(endpoints, access);
  const look = ACCESS_LOOKS[access];
  return number > 0
    ? html`<span class="access access-${access}">${icon(look.icon)}${formatCount(number)} ${access === 'role' ? 'with a role' : look.label.toLowerCase()}</span>`
    : nothing;
}
