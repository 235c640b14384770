import { html, nothing } from 'lit';
import type { Finding } from '../../report/finding';
import { isAboutPackage } from '../../report/package-findings';
import { type Content, hostButton } from '../common/controls';
import type { ReportView } from '../report/report-view';

/** Evidence can only be asked about. */
export function cardActions(view: ReportView, finding: Finding, isProblem: boolean): Content {
  const triage = isProblem ? triageButtons(view, finding) : nothing;
  const ask = view.conversation.findingButton(finding.id);
  if (triage === nothing && ask === nothing) {
    return nothing;
  }
  return html`<div class="row actions">${triage} ${ask}</div>
    ${view.conversation.findingThread(finding.id)}`;
}

/** Left out of a draft, whose findings may still change. */
function triageButtons(view: ReportView, finding: Finding): Content {
  const isReview = view.report.type === 'security' || view.report.type === 'custom';
  const canBeDismissed = isReview || view.report.type === 'dependencies';
  // A comment in the source is undone by deleting it, and a scanner's suppression in that scanner.
  if (!canBeDismissed || view.isRunning || (finding.dismissal?.by ?? 'file') !== 'file') {
    return nothing;
  }
  const findingId = finding.id;
  if (finding.dismissal) {
    return hostButton('Restore', { type: 'restore', findingId }, { icon: 'discard' });
  }
  const canBeFixed =
    isReview && finding.commit === undefined && !view.stale.has(findingId) && !isAboutPackage(finding);
  return html`${canBeFixed ? hostButton('Suggest Fix', { type: 'suggestFix', findingId }, { icon: 'sparkle' }) : nothing}
    ${hostButton('Dismiss', { type: 'dismiss', findingId }, { icon: 'eye-closed' })}`;
}
