import { html, nothing, type TemplateResult } from 'lit';
import { cweUrl, type Finding, isAtLeast } from '../../report/finding';
import { excerptView } from '../code/code-view';
import { type Content, icon, tag } from '../common/controls';
import { hostLink, webLink } from '../common/links';
import { markdown } from '../common/markdown';
import { chevron, setOpen } from '../common/sections';
import type { ReportView } from '../report/report-view';
import { placeOf, quoteCheckedTag, severityLabel } from './labels';

const CARD_KEY_PREFIX = 'card:';
const OWASP_URL = 'https://owasp.org/Top10/';
/** Above this many findings, closed cards are easier to scan and far quicker to draw. */
const LONG_REPORT = 50;

export function cardKey(findingId: string): string {
  return CARD_KEY_PREFIX + findingId;
}

export function isCardKey(key: string): boolean {
  return key.startsWith(CARD_KEY_PREFIX);
}

export function findCard(root: ParentNode, findingId: string): HTMLElement | null {
  return root.querySelector(`article[data-finding="${CSS.escape(findingId)}"]`);
}

/** As `evidence`, a finding only backs an answer, so its severity is left out. */
export function findingCard(
  view: ReportView,
  finding: Finding,
  kind: 'problem' | 'evidence' = 'problem',
): TemplateResult {
  const isProblem = kind === 'problem';
  const key = cardKey(finding.id);
  const { open, cardsOpen } = view.navigation;
  const isOpen = open[key] ?? cardsOpen ?? (!isProblem || startsOpen(view, finding));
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
      ${hostLink(placeOf(finding), { type: 'openFinding', findingId: finding.id })}
      ${originTag(finding)} ${verdictTag(finding)} ${view.stale.has(finding.id) ? staleTag() : nothing}
    </p>
    ${isOpen ? cardBody(finding, isProblem) : nothing}
  </article>`;
}

function startsOpen({ report }: ReportView, finding: Finding): boolean {
  return report.findings.length <= LONG_REPORT && isAtLeast(finding.severity, 'high');
}

function cardBody(finding: Finding, isProblem: boolean): TemplateResult {
  return html`<div class="card-body">
    ${markdown(finding.description)} ${excerptView(finding)}
    ${note(`Model's review: ${finding.verdict ?? 'unreviewed'}`, finding.verdictReason ?? '')}
    ${note('How to fix', finding.remediation)} ${isProblem ? references(finding) : nothing}
  </div>`;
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

function staleTag(): TemplateResult {
  return html`<span class="tag stale">${icon('history')}stale: this code has changed</span>`;
}
