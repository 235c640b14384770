import { html, nothing, type TemplateResult } from 'lit';
import { formatCount, formatDuration, plural } from '../../base/format';
import { REJECTION_REASONS, type Rejection, type Report, type ToolCallRecord } from '../../report/report';
import { type Content, facts, tag } from '../common/controls';
import { pagedList } from '../common/paging';
import { disclosure, section } from '../common/sections';
import { fileList, skippedList } from './file-lists';
import type { ReportView } from './report-view';

export function runDetailsSection(view: ReportView): TemplateResult {
  const { report } = view;
  const parts = [
    rejectedClaims(view),
    unusableAnswers(view),
    fileList(view, 'Files read', report.analyzedFiles),
    fileList(view, 'Files seen by the model', report.modelFiles),
    skippedList(view, 'Files skipped', report.skippedFiles),
    toolCalls(view),
  ];
  return section('About this run', html`${facts(costsOf(report))}<div>${parts}</div>`);
}

function costsOf({ durationMs, runtime, models, tokenUsage, cache, activity }: Report): [string, string][] {
  const time: [string, string] = ['Time', formatDuration(durationMs)];
  if (runtime === 'none') {
    return [time, ['Model', 'None']];
  }
  const split = ` (${formatCount(tokenUsage.prompt)} in, ${formatCount(tokenUsage.completion)} out)`;
  const retries = activity.retries > 0 ? ` (${plural(activity.retries, 'retry', 'retries')})` : '';
  const fallbacks: [string, string][] = activity.fallbacks
    ? [['By the fallback model', plural(activity.fallbacks, 'task')]]
    : [];
  return [
    time,
    ['Model', `${models.join(', ') || 'No answer'} via ${runtime}`],
    ['Tokens', formatCount(tokenUsage.total) + (tokenUsage.total > 0 ? split : '')],
    ['Requests', formatCount(activity.requests) + retries],
    ['From the cache', `${formatCount(cache.hits)} of ${plural(cache.hits + cache.misses, 'task')}`],
    ...fallbacks,
  ];
}

function rejectedClaims(view: ReportView): Content {
  const { rejected } = view.report;
  return disclosure(view, {
    key: 'rejected',
    title: 'Rejected claims',
    count: rejected.length,
    body: () => html`<p class="muted">The model made these claims, and they failed the check against your code.</p>
      ${pagedList(view, 'rejected', rejected, renderRejection)}`,
  });
}

export function renderRejection({ title, file, reason }: Rejection): TemplateResult {
  return html`<div class="pair">
    <span>${title} <span class="path muted">${file}</span></span>
    <span class="muted">${REJECTION_REASONS[reason]}</span>
  </div>`;
}

function unusableAnswers(view: ReportView): Content {
  const answers = view.report.unusableAnswers;
  return disclosure(view, {
    key: 'unusable',
    title: 'Unusable answers',
    count: answers.length,
    body: () => html`<p class="muted">As the model wrote them. Nothing here was checked.</p>
      ${pagedList(
        view,
        'unusable',
        answers,
        ({ task, code, text }) => html`<div class="item">
        <p>${task} <span class="muted">${code}</span></p>
        <pre class="code block">${text || '(empty)'}</pre>
      </div>`,
      )}`,
  });
}

function toolCalls(view: ReportView): Content {
  const calls = view.report.activity.toolCalls;
  return disclosure(view, {
    key: 'tool-calls',
    title: 'Tool calls',
    count: calls.length,
    body: () => pagedList(view, 'tool-calls', calls, renderToolCall),
  });
}

function renderToolCall(call: ToolCallRecord): TemplateResult {
  const isDenied = call.decision === 'denied';
  return html`<div class="pair">
    <span class="path">${call.tool} <span class="muted">${call.arguments}</span></span>
    <span class="row muted">
      ${isDenied ? tag('denied', 'Pollux did not serve this call', 'circle-slash') : nothing}
      ${call.reason ?? call.task}
    </span>
  </div>`;
}
