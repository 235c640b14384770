import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ReportOf } from '../../report/report';
import { type Content, modelTag } from '../common/controls';
import { markdown } from '../common/markdown';
import { pageOf } from '../common/paging';
import { count, section } from '../common/sections';
import { findingCard } from '../findings/finding-card';
import type { ReportView } from '../report/report-view';

type AskView = ReportView<ReportOf<'ask'>>;

export function askView(view: AskView): TemplateResult {
  return html`${section('Question', html`<p class="question">${view.report.details.question}</p>`)}
  ${answer(view)} ${evidence(view)}`;
}

function hasAnswer({ report, isRunning }: AskView): boolean {
  return !isRunning && report.runtime !== 'none' && ['complete', 'partial'].includes(report.outcome);
}

function answer(view: AskView): TemplateResult {
  if (hasAnswer(view)) {
    return section('Answer', markdown(view.report.summary), modelTag());
  }
  const text = view.isRunning
    ? 'The answer appears here once its quotes are checked.'
    : 'The question was not answered.';
  return section('Answer', html`<p class="empty">${text}</p>`);
}

function evidence(view: AskView): Content {
  const { findings } = view.report;
  if (findings.length === 0) {
    const warning = html`<p class="empty">No checked quote backs this answer. Verify it before you rely on it.</p>`;
    return hasAnswer(view) ? section('Evidence', warning) : nothing;
  }
  const revealedIndex = findings.findIndex(({ id }) => id === view.navigation.revealed);
  const page = pageOf(view, 'evidence', findings);
  const shown = findings.filter((_, index) => index < page.items.length || index === revealedIndex);
  return section(
    'Evidence',
    html`<div class="group">
      ${repeat(
        shown,
        (finding) => finding.id,
        (finding) => findingCard(view, finding, 'evidence'),
      )} ${page.more}
    </div>`,
    count(findings.length),
  );
}
