import { html, nothing, type TemplateResult } from 'lit';
import { cweUrl, type Finding, isAtLeast } from '../../report/finding';
import { isAboutPackage } from '../../report/package-findings';
import { describeProposals } from '../../report/wording';
import { excerptView, inlineCode } from '../code/code-view';
import { type Content, hostButton, icon, tag } from '../common/controls';
import { hostLink, locationLink, webLink } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { proseWithCode } from '../common/prose-with-code';
import { chevron, setOpen } from '../common/sections';
import { endpointLine, noSignInTag } from '../endpoints/labels';
import type { ReportView } from '../report/report-view';
import {
  confidenceTag,
  dismissedLabel,
  expiredTag,
  knownTag,
  placeOf,
  quoteCheckedTag,
  severityLabel,
  shortCommit,
} from './labels';
import { isSetAside } from './select-findings';

const CARD_KEY_PREFIX = 'card:';
const OWASP_URL = 'https://owasp.org/Top10/';
/** Above this many findings, closed cards are easier to scan and far quicker to draw. */
const LONG_REPORT = 50;
const FIRST_ENDPOINTS = 5;

export function cardKey(findingId: string): string {
  return CARD_KEY_PREFIX + findingId;
}

export function isCardKey(key: string): boolean {
  return key.startsWith(CARD_KEY_PREFIX);
}

export function findCard(root: ParentNode, findingId: string): HTMLElement | null {
  return root.querySelector(`article[data-finding="${CSS.escape(findingId)}"]`);
}

/** `evidence` only backs an answer, so its severity is left out. `base` is a finding of the code before a change. */
export type CardKind = 'problem' | 'evidence' | 'base';

export function findingCard(view: ReportView, finding: Finding, kind: CardKind = 'problem'): TemplateResult {
  const isProblem = kind !== 'evidence';
  const key = cardKey(finding.id);
  const { open, cardsOpen, isPrinting } = view.navigation;
  const isOpen = isPrinting || (open[key] ?? cardsOpen ?? startsOpen(view, finding, kind));
  return html`<article
    class="card ${isProblem ? `severity-${finding.severity}` : ''}"
    aria-label=${finding.title}
    data-finding=${finding.id}
    tabindex="-1"
  >
    <h3>
      <button class="toggle" aria-expanded=${isOpen} @click=${() => setOpen(view, key, !isOpen)}>
        ${chevron(isOpen)}<span>${finding.title}</span>
      </button>
    </h3>
    <p class="row card-facts">
      ${isProblem ? severityLabel(finding.severity) : nothing}
      ${place(finding, kind)} ${noSignInTag(finding)} ${originTag(finding)} ${confidenceTag(finding)} ${verdictTag(finding)}
      ${describeProposals(finding).map((label) => tag(label, 'The model’s opinion, which changes no count'))}
      ${changeTag(finding)} ${knownTag(finding)} ${expiredTag(finding.dismissalExpired)} ${view.stale.has(finding.id) ? staleTag() : nothing}
    </p>
    ${reasonSetAside(finding)} ${isOpen ? cardBody(view, finding, kind) : nothing}
  </article>`;
}

function startsOpen({ report }: ReportView, finding: Finding, kind: CardKind): boolean {
  if (kind !== 'problem') {
    return kind === 'evidence';
  }
  const isPressing = !isSetAside(finding) && finding.change !== 'persisting';
  return isPressing && report.findings.length <= LONG_REPORT && isAtLeast(finding.severity, 'high');
}

function isInHistory(finding: Finding, kind: CardKind): boolean {
  return kind === 'base' || finding.commit !== undefined;
}

function place(finding: Finding, kind: CardKind): TemplateResult {
  if (!isInHistory(finding, kind)) {
    return hostLink(placeOf(finding), { type: 'openFinding', findingId: finding.id });
  }
  const version = finding.commit === undefined ? 'at the base' : `in commit ${shortCommit(finding.commit)}`;
  return html`<span class="path">${placeOf(finding)}</span>
    ${tag(version, 'This place is in the git history, not in the files as they are now', 'git-commit')}`;
}

/** Shown on a closed card too: the reason is what a reader opens these groups for. */
function reasonSetAside({ dismissal, verdict, verdictReason = '' }: Finding): Content {
  if (dismissal) {
    const label = dismissedLabel(dismissal);
    return html`<div class="card-reason"><h4>${label}</h4><p>${dismissal.reason || 'No reason was given.'}</p></div>`;
  }
  return verdict === 'disputed'
    ? html`<div class="card-reason">${note('Why the model disputes it', verdictReason)}</div>`
    : nothing;
}

function cardBody(view: ReportView, finding: Finding, kind: CardKind): TemplateResult {
  const isReviewShown = finding.verdict === 'disputed' && !finding.dismissal;
  const review = note(`Model's review: ${finding.verdict ?? 'unreviewed'}`, finding.verdictReason ?? '');
  return html`<div class="card-body">
    ${markdown(finding.description)} ${excerptView(finding)} ${reachedFrom(view, finding, kind)}
    ${traceSteps(finding, isInHistory(finding, kind))} ${isReviewShown ? nothing : review}
    ${note('How to fix', finding.remediation)} ${kind === 'evidence' ? nothing : references(finding)}
    ${kind === 'base' ? nothing : cardActions(view, finding, kind === 'problem')}
  </div>`;
}

function reachedFrom(view: ReportView, { id, endpoints = [] }: Finding, kind: CardKind): Content {
  const list = pagedList(
    view,
    `reach:${id}`,
    endpoints,
    (one) => endpointLine(one, kind === 'base'),
    FIRST_ENDPOINTS,
  );
  return endpoints.length > 0 ? html`<div><h4>Reached from</h4>${list}</div>` : nothing;
}

function note(title: string, text: string): Content {
  return text.trim() === '' ? nothing : html`<div><h4>${title}</h4>${markdown(text)}</div>`;
}

function references(finding: Finding): TemplateResult {
  const cwe = finding.cwe === undefined ? undefined : cweUrl(finding.cwe);
  const others = (finding.references ?? []).filter((url) => url !== cwe);
  return html`<p class="row small">
    ${cwe ? webLink(cwe, `CWE-${finding.cwe}`) : nothing}
    ${finding.owasp ? webLink(OWASP_URL, `OWASP ${finding.owasp}`) : nothing}
    ${others.map((url) => webLink(url))}
    <span class="muted">${finding.ruleId ?? finding.category}</span>
  </p>`;
}

function originTag(finding: Finding): TemplateResult {
  switch (finding.origin) {
    case 'model':
      return quoteCheckedTag();
    case 'rule':
      return tag('rule', 'Found on this machine by a rule', 'checklist');
    case 'import':
      return tag('imported', 'Reported by another tool', 'cloud-download');
  }
}

function verdictTag(finding: Finding): Content {
  switch (finding.verdict) {
    case 'confirmed':
      return tag('confirmed', 'The model agrees with this finding', 'check');
    case 'disputed':
      return tag('disputed', 'The model doubts this finding', 'question');
    case 'unreviewed':
      return tag('unreviewed', 'The model gave no verdict on this finding');
    case undefined:
      return nothing;
  }
}

function changeTag({ change }: Finding): Content {
  switch (change) {
    case 'new':
      return tag('new', 'The changes brought this in', 'diff-added');
    case 'persisting':
      return tag('persisting', 'The base has this finding too');
    case 'unknown':
      return tag('new or old', 'It is not known whether the base has this finding');
    case undefined:
      return nothing;
  }
}

function staleTag(): TemplateResult {
  return html`<span class="tag stale">${icon('history')}stale: this code has changed</span>`;
}

/** Evidence can only be asked about. */
function cardActions(view: ReportView, finding: Finding, isProblem: boolean): Content {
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
  const quickFix =
    canBeFixed && finding.quickFix
      ? hostButton(`Quick Fix: ${finding.quickFix}`, { type: 'quickFix', findingId }, { icon: 'lightbulb' })
      : nothing;
  return html`${quickFix} ${canBeFixed ? hostButton('Suggest Fix', { type: 'suggestFix', findingId }, { icon: 'sparkle' }) : nothing}
    ${hostButton('Dismiss', { type: 'dismiss', findingId }, { icon: 'eye-closed' })}`;
}

/** From the source to the sink. In history, its places are not in today's files, so they are no links. */
function traceSteps({ trace = [] }: Finding, isInHistory: boolean): Content {
  if (trace.length === 0) {
    return nothing;
  }
  const steps = trace.map(
    (step, index) => html`<li>
      <p class="row">
        <span class=${index === 0 ? 'entry' : ''}>${proseWithCode(step.message)}</span>
        ${isInHistory ? html`<span class="path muted">${placeOf(step)}</span>` : locationLink(step)}
      </p>
      <p class="step-code">${inlineCode(step.snippet, step.file)}</p>
    </li>`,
  );
  return html`<div><h4>How the data gets here</h4><ol class="trace">${steps}</ol></div>`;
}
