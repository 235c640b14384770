import { html, nothing, type TemplateResult } from 'lit';
import type { SearchMatch } from '../../report/details/search';
import type { ReportOf } from '../../report/report';
import { excerptView } from '../code/code-view';
import { modelTag, tag } from '../common/controls';
import { locationLink } from '../common/links';
import { markdown } from '../common/markdown';
import { pageOf } from '../common/paging';
import { count, section } from '../common/sections';
import { quoteCheckedTag } from '../findings/labels';
import { depthSection } from '../report/depth-section';
import type { ReportView } from '../report/report-view';
import { summarySection } from '../report/summary-section';

type SearchView = ReportView<ReportOf<'search'>>;

export function searchView(view: SearchView): TemplateResult {
  const { question, widenedWith, depth } = view.report.details;
  const widened = html`<p class="row muted">Also searched for: ${widenedWith.join(', ')} ${modelTag()}</p>`;
  return html`${section('Question', html`<p class="question">${question}</p>${widenedWith.length > 0 ? widened : nothing}`)}
  ${summarySection(view)} ${matchesSection(view)} ${depthSection(view, depth)}`;
}

function matchesSection(view: SearchView): TemplateResult {
  const { matches } = view.report.details;
  if (matches.length === 0) {
    return section('Matches', html`<p class="empty">${describeEmptiness(view)}</p>`);
  }
  const page = pageOf(view, 'matches', matches);
  return section(
    'Matches',
    html`<div class="group">${page.items.map(renderMatch)}${page.more}</div>`,
    count(matches.length),
  );
}

function describeEmptiness({ isRunning, report }: SearchView): string {
  if (isRunning) {
    return 'Nothing has matched so far.';
  }
  if (report.outcome !== 'complete') {
    return 'Nothing matched, but the search was not carried out in full.';
  }
  return report.runtime === 'none'
    ? 'No name, path or comment has these words. Without a model only words are matched, so try those that the code would use.'
    : 'Nothing matched. That does not prove there is no such code: try other words.';
}

function renderMatch(match: SearchMatch, index: number): TemplateResult {
  const title = match.symbol ?? match.file.slice(match.file.lastIndexOf('/') + 1);
  const isLocal = match.origin === 'local';
  return html`<article class="card panel match-${match.origin}" aria-label=${title}>
    <div class="row">
      <span class="count">${index + 1}</span>
      <h3>${title}</h3>
      ${locationLink(match)}
      ${isLocal ? tag('word match', 'Found on this machine by its words', 'search') : quoteCheckedTag()}
    </div>
    ${isLocal ? html`<p class="muted">${match.reason}</p>` : markdown(match.reason)} ${excerptView(match)}
  </article>`;
}
