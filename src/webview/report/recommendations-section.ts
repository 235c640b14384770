import { html, nothing, type TemplateResult } from 'lit';
import type { Recommendation } from '../../report/finding';
import { type Content, modelTag } from '../common/controls';
import { fileLinks } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { section } from '../common/sections';
import type { ReportView } from './report-view';

const PRIORITIES = ['high', 'medium', 'low'];

export function recommendationsSection(view: ReportView): Content {
  const sorted = view.report.recommendations.toSorted(
    (a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority),
  );
  return sorted.length === 0
    ? nothing
    : section(
        'Recommendations',
        pagedList(view, 'recommendations', sorted, renderRecommendation),
        modelTag(),
      );
}

function renderRecommendation({ priority, title, description, files }: Recommendation): TemplateResult {
  return html`<div class="item">
    <div class="row">
      <h3>${title}</h3>
      <span class="severity severity-${priority} muted">${priority} priority</span>
    </div>
    ${markdown(description)} ${fileLinks(files)}
  </div>`;
}
