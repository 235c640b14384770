import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Recommendation } from '../../report/finding';
import type { HostMessage, ReportState } from '../../report/messages';
import type { Report } from '../../report/report';
import { renderAnalysis } from '../analyses/analysis-views';
import { type Content, modelTag, spinner } from '../common/controls';
import { fileLinks } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { section } from '../common/sections';
import { ConversationStore } from '../conversation/conversation-store';
import { ConversationView } from '../conversation/conversation-view';
import { cardKey, findCard } from '../findings/finding-card';
import { changeFilters, type Filters, NO_FILTERS } from '../navigation';
import { ViewElement } from '../view-element';
import { changedBanner, outcomeBanner } from './banners';
import { planSection } from './plan-section';
import { reportHeader } from './report-header';
import type { ReportView } from './report-view';
import { runDetailsSection } from './run-details-section';

const PRIORITIES = ['high', 'medium', 'low'];

export class ReportElement extends ViewElement {
  private state: ReportState | undefined;
  /** Kept until its card exists: a request to reveal may come before the report does. */
  private findingToFocus: string | undefined;
  private shouldScrollToFindings = false;
  private readonly conversation = new ConversationView(
    new ConversationStore(this.unsent, (unsent) => this.saveUnsent(unsent)),
  );

  protected get hasContent(): boolean {
    return this.state?.report !== undefined;
  }

  protected receive(message: HostMessage): void {
    if (message.type === 'report') {
      // An old search must not hide the findings of a new report.
      if (this.state && this.state.key !== message.state.key) {
        changeFilters(this, NO_FILTERS);
      }
      this.state = message.state;
      this.saveKey(message.state.key);
    } else if (message.type === 'progress' && this.state) {
      this.state = { ...this.state, progress: message.progress };
    } else if (message.type === 'codeChanges' && this.state) {
      this.state = { ...this.state, ...message.changes };
    } else if (message.type === 'reveal') {
      this.reveal(message.findingId);
    } else {
      this.conversation.receive(message);
    }
  }

  protected renderView(): TemplateResult {
    const { state } = this;
    if (!state) {
      return html`<p class="row muted">${spinner()} Loading the report…</p>`;
    }
    const { report } = state;
    const { conversation, navigation } = this;
    // Progress ticks often, and must not cost a pass over every finding.
    const inputs = [report, state.staleFindings, !state.progress, navigation, conversation.isAvailable];
    const body = guard(inputs, () => (report ? renderReport(this.viewOf(state, report)) : nothing));
    const header = reportHeader(state, conversation.jumpButton());
    return html`${header} ${outcomeBanner(state)} ${changedBanner(this, state)} ${body}`;
  }

  protected override updated(): void {
    super.updated();
    if (this.shouldScrollToFindings) {
      this.shouldScrollToFindings = false;
      jumpTo(this.querySelector('#findings'));
    }
    const card = this.findingToFocus === undefined ? null : findCard(this, this.findingToFocus);
    if (card) {
      this.findingToFocus = undefined;
      jumpTo(card);
    }
  }

  private viewOf(state: ReportState, report: Report): ReportView {
    return {
      report,
      isRunning: state.progress !== undefined,
      stale: new Set(state.staleFindings),
      conversation: this.conversation,
      navigation: this.navigation,
      navigate: (change) => this.navigate(change),
      reveal: (findingId) => this.reveal(findingId),
      showOnly: (filters) => this.showOnly(filters),
    };
  }

  private reveal(findingId: string): void {
    this.findingToFocus = findingId;
    this.navigate({ revealed: findingId, open: { ...this.navigation.open, [cardKey(findingId)]: true } });
  }

  private showOnly(filters: Partial<Filters>): void {
    this.shouldScrollToFindings = true;
    changeFilters(this, { ...NO_FILTERS, ...filters });
  }
}

function jumpTo(element: HTMLElement | null): void {
  element?.scrollIntoView();
  element?.focus({ preventScroll: true });
}

function renderReport(view: ReportView): TemplateResult {
  return html`${planSection(view)} ${renderAnalysis(view)} ${recommendationsSection(view)}
  ${view.conversation.section()} ${view.isRunning ? nothing : runDetailsSection(view)}`;
}

function recommendationsSection(view: ReportView): Content {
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
