import { html, nothing, type TemplateResult } from 'lit';
import { formatCount, plural } from '../../base/format';
import type { ReportState } from '../../report/messages';
import { openStep, STEPS, type Step, stepsAfter } from '../../report/next-steps';
import type { Progress } from '../../report/progress';
import type { Outcome, Problem, Report } from '../../report/report';
import { isGapNotice } from '../../report/security-wording';
import { describeOutcome, OUTCOME_LABELS } from '../../report/wording';
import { type Content, hostButton, icon, spinner } from '../common/controls';
import { fileLink, webLink } from '../common/links';
import { pagedList } from '../common/paging';
import { proseWithCode } from '../common/prose-with-code';
import { disclosure } from '../common/sections';
import { host } from '../host';
import type { Navigable } from '../navigation';

const LOOKS: Record<Outcome, { tone: string; icon: string }> = {
  complete: { tone: 'good', icon: 'pass' },
  partial: { tone: 'warning', icon: 'warning' },
  refused: { tone: 'error', icon: 'circle-slash' },
  failed: { tone: 'error', icon: 'error' },
  cancelled: { tone: 'warning', icon: 'stop-circle' },
  planned: { tone: 'info', icon: 'info' },
};
const LOCAL_ONLY_LOOK = { tone: 'info', icon: 'info' };
/** Notices that an analysis's own view gives more fully. */
const SHOWN_BELOW = new Set(['no-coverage-report', 'stale-coverage']);

interface Status {
  tone: string;
  symbol: TemplateResult;
  label: string;
  text: string;
  details: Content;
}

/** One live region from start to end, so that a screen reader hears how the run ended. */
export function outcomeBanner(state: ReportState): TemplateResult {
  const status = statusOf(state);
  return html`<div class="banner tone-${status.tone}" role="status">
    ${status.symbol}
    <div class="banner-text">
      <p><strong>${status.label}</strong> ${proseWithCode(status.text)}</p>
      ${status.details}
    </div>
  </div>`;
}

function statusOf({ report, progress, failure, isUnexpected, failureFile }: ReportState): Status {
  if (progress) {
    return {
      tone: 'info',
      symbol: spinner(),
      label: progress.message,
      text: '',
      details: progressBar(progress),
    };
  }
  if (!report) {
    return failure === undefined
      ? { tone: 'info', symbol: spinner(), label: 'Starting', text: '', details: nothing }
      : {
          tone: 'error',
          symbol: icon('error'),
          label: OUTCOME_LABELS.failed,
          text: failure,
          details: stepButtons([
            ...(failureFile ? [openStep(failureFile)] : []),
            ...(isUnexpected ? [STEPS.showLog] : []),
          ]),
        };
  }
  const { errors, outcome } = report;
  const notices = report.notices.filter(
    (notice) => !SHOWN_BELOW.has(notice.code) && !(report.type === 'security' && isGapNotice(notice)),
  );
  const look = lookOf(report);
  const steps = stepsAfter(report);
  const status = {
    tone: look.tone,
    symbol: icon(look.icon),
    label: OUTCOME_LABELS[outcome],
    text: describeOutcome(report),
  };
  const [only, second] = [...errors, ...notices];
  // Someone who works without a model sees this on every report, so it is one quiet line.
  if (outcome === 'complete' && !failure && only?.code === 'no-model-ready' && !second) {
    const buttons = steps.map(({ label, message }) => hostButton(label, message));
    return {
      ...status,
      details: html`<div class="row"><span class="muted">${proseWithCode(only.message)}</span>${buttons}</div>`,
    };
  }
  return {
    ...status,
    details: html`${failure ? html`<p>${proseWithCode(failure)}</p>` : nothing} ${problemList(errors)}
    ${problemList(notices)} ${stepButtons(report.canContinue ? [STEPS.continue, ...steps] : steps)}`,
  };
}

export function lookOf({ outcome, runtime }: Report): { tone: string; icon: string } {
  // Green would promise more than a run without a model has checked.
  return outcome === 'complete' && runtime === 'none' ? LOCAL_ONLY_LOOK : LOOKS[outcome];
}

export function progressBar({ done, total }: Progress): Content {
  if (done === undefined || !total) {
    return nothing;
  }
  return html`<div class="progress" aria-live="off">
    <progress aria-label="Progress" max=${total} value=${done}></progress>
    <span class="muted">${formatCount(done)} of ${formatCount(total)}</span>
  </div>`;
}

/** Many tasks often fail for one cause. */
export function problemList(problems: readonly Problem[]): TemplateResult {
  const distinct = new Map(problems.map((entry) => [entry.message, entry]));
  return html`${[...distinct.values()].map(problem)}`;
}

function problem({ message, remedy, helpUrl }: Problem): TemplateResult {
  return html`<div class="problem">
    <p>${proseWithCode(message)}</p>
    ${remedy || helpUrl ? html`<p class="muted">${proseWithCode(remedy ?? '')} ${helpUrl ? webLink(helpUrl, 'Learn more') : nothing}</p>` : nothing}
  </div>`;
}

/** Nothing in an exported page, which has no editor to act in. */
export function stepButtons(steps: readonly Step[]): Content {
  const buttons = steps
    .filter(({ message }) => host().handles(message.type))
    .map(({ label, message }, index) =>
      hostButton(label, message, {
        primary: index === 0,
        icon: message.type === 'continue' ? 'debug-continue' : undefined,
      }),
    );
  return buttons.length > 0 ? html`<div class="row actions">${buttons}</div>` : nothing;
}

export function changedBanner(view: Navigable, { changedFiles, progress }: ReportState): Content {
  if (progress || changedFiles.length === 0) {
    return nothing;
  }
  return html`<div class="banner tone-warning">
    ${icon('history')}
    <div class="banner-text">
      <p>The code has changed since this report was made.</p>
      ${disclosure(view, {
        key: 'changed',
        title: plural(changedFiles.length, 'changed file'),
        body: () => pagedList(view, 'changed', changedFiles, (file) => fileLink(file)),
      })}
    </div>
    ${hostButton('Run Again', { type: 'runAgain' }, { icon: 'refresh', primary: true })}
  </div>`;
}
