import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { ConversationTurn } from '../../report/conversation';
import type { Finding } from '../../report/finding';
import { stepsAfter, stepsFor } from '../../report/next-steps';
import { analysisTitle, type Outcome, type Problem, type Report, type ReportOf } from '../../report/report';
import { describeOutcome, OUTCOME_LABELS } from '../../report/wording';
import { excerptView } from '../code/code-view';
import { type Content, hostButton, icon, modelTag } from '../common/controls';
import { markdown } from '../common/markdown';
import { quoteCheckedTag } from '../findings/labels';
import { lookOf, problemList, stepButtons } from '../report/banners';
import { renderRejection } from '../report/run-details-section';
import { evidenceLink, topResults } from './top-results';

/** Beyond this many quotes, an answer would drown in its code. */
const MOST_OPEN_QUOTES = 3;

const ENDINGS: Record<Outcome, string> = {
  complete: 'The question was answered.',
  partial: 'Some of the work was not done, so the answer may be incomplete.',
  refused: 'The model declined the question.',
  failed: 'The question was not answered.',
  cancelled: 'The answer was stopped.',
  planned: 'Nothing was sent.',
};

export function turnReport(turn: ConversationTurn, report: Report): TemplateResult {
  return report.type === 'ask' ? answer(turn.id, report) : analysis(turn, report);
}

function answer(turnId: string, report: ReportOf<'ask'>): TemplateResult {
  const { outcome, runtime, summary, findings, notices } = report;
  const isAnswered = runtime !== 'none' && (outcome === 'complete' || outcome === 'partial');
  if (!isAnswered) {
    return wasNotSent(report) ? notSent(report) : ending(report, OUTCOME_LABELS[outcome]);
  }
  const unbacked = html`<p class="row muted small">${modelTag()} No checked quote backs this answer.</p>`;
  return html`${markdown(summary)}
  ${findings.map((finding) => quote(turnId, finding, findings.length <= MOST_OPEN_QUOTES))}
  ${findings.length === 0 ? unbacked : nothing} ${rejections(report)} ${editOffer(turnId, report)}
  ${outcome === 'partial' ? ending(report, OUTCOME_LABELS.partial) : turnNotes(notices)}`;
}

function quote(turnId: string, finding: Finding, isOpen: boolean): TemplateResult {
  return html`<div class="quote">
    <p class="row"><strong>${finding.title}</strong> ${evidenceLink(turnId, finding)} ${quoteCheckedTag()}</p>
    ${markdown(finding.description)} ${isOpen ? excerptView(finding) : nothing}
  </div>`;
}

function rejections({ rejected }: Report): Content {
  if (rejected.length === 0) {
    return nothing;
  }
  return banner(
    { tone: 'warning', icon: 'warning' },
    html`<p><strong>${plural(rejected.length, 'claim')} failed the check against your code.</strong></p>
      <div>${rejected.map(renderRejection)}</div>`,
  );
}

function editOffer(turnId: string, { details: { edit } }: ReportOf<'ask'>): Content {
  if (!edit) {
    return nothing;
  }
  return html`<div class="row actions">
    ${hostButton('Preview Edit', { type: 'previewEdit', turnId }, { icon: 'diff', primary: true })}
    <span class="muted"><span class="path">${edit.file}</span> changes only if you apply it.</span>
  </div>`;
}

/** Keeping the code local, or having no model, is no fault. */
function wasNotSent({ outcome, runtime, errors }: Report): boolean {
  const lacksModel = errors.length > 0 && errors.every(({ code }) => code === 'model-required');
  return runtime === 'none' && (outcome === 'complete' || lacksModel);
}

function notSent(report: Report): TemplateResult {
  const { errors, notices } = report;
  return banner(
    { tone: 'info', icon: 'info' },
    html`<p><strong>Not answered</strong> Nothing was sent.</p>
      ${problemList([...errors, ...notices])} ${stepButtons(stepsAfter(report))}`,
  );
}

function ending(report: Report, label: string): TemplateResult {
  const { outcome, errors, notices } = report;
  const problems = outcome === 'cancelled' ? [] : [...errors, ...notices];
  return banner(
    lookOf(report),
    html`<p><strong>${label}</strong> ${ENDINGS[outcome]}</p>
      ${problemList(problems)} ${stepButtons(stepsAfter(report))}`,
  );
}

function analysis({ id: turnId, outcomeLine }: ConversationTurn, report: Report): TemplateResult {
  const title = `${analysisTitle(report, report)}: ${OUTCOME_LABELS[report.outcome]}`;
  const status = html`<p><strong>${title}</strong> ${outcomeLine ?? describeOutcome(report)}</p>
    ${problemList([...report.errors, ...report.notices])} ${stepButtons(stepsAfter(report))}`;
  return html`${banner(lookOf(report), status)} ${markdown(report.summary)} ${topResults(turnId, report)}
    ${rejections(report)}
    <div class="row actions">
      ${hostButton('Open Full Report', { type: 'openTurnReport', turnId }, { icon: 'go-to-file' })}
    </div>`;
}

export function turnNotes(notes: readonly Problem[]): Content {
  return notes.length === 0
    ? nothing
    : banner({ tone: 'info', icon: 'info' }, html`${problemList(notes)} ${stepButtons(stepsFor(notes))}`);
}

function banner(look: { tone: string; icon: string }, body: TemplateResult): TemplateResult {
  return html`<div class="banner tone-${look.tone}">${icon(look.icon)}<div class="banner-text">${body}</div></div>`;
}
