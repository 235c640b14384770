import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { plural } from '../../base/format';
import type { ConversationState, ConversationTurn, PendingTurn } from '../../report/conversation';
import { type Content, icon, spinner, tag } from '../common/controls';
import { fileLink } from '../common/links';
import { markdown } from '../common/markdown';
import { proseWithCode } from '../common/prose-with-code';
import { progressBar } from '../report/banners';
import { sentChips } from './attachment-chips';
import type { BoxId } from './conversation-store';
import { turnNotes, turnReport } from './turn-report';

const LAST_FILES_READ = 6;

/** The whole conversation, or the turns that were asked under one finding. */
export function turnList(state: ConversationState, findingId: BoxId): Content {
  const isWhole = findingId === undefined;
  const turns = state.turns.filter((turn) => isWhole || turn.findingId === findingId);
  const pending = isWhole || state.pending?.findingId === findingId ? state.pending : undefined;
  if (turns.length === 0 && !pending) {
    return nothing;
  }
  const lastSummarized = isWhole ? state.turns[state.summarizedTurns - 1] : undefined;
  return html`<ol class="list turns">
    ${repeat(
      turns,
      ({ id }) => id,
      (turn, index) => html`<li class="turn">
        ${guard([turn], () => finishedTurn(withNewNotices(turn, turns.slice(0, index)), isWhole))}
        ${turn === lastSummarized ? summaryMark() : nothing}
      </li>`,
    )}
    ${pending ? pendingTurn(pending) : nothing}
  </ol>`;
}

export function failureAlert(failure: string | undefined): Content {
  if (failure === undefined) {
    return nothing;
  }
  return html`<div class="banner tone-error" role="alert">
    ${icon('error')}
    <p class="banner-text"><span>${proseWithCode(failure)}</span></p>
  </div>`;
}

function finishedTurn(turn: ConversationTurn, isWhole: boolean): Content {
  const { text, attachments, report, notes } = turn;
  // Under its finding, a turn need not say which finding it is about.
  const sent = attachments.filter(({ kind }) => isWhole || kind !== 'finding');
  return html`<div class="asked"><p>${text}</p>${sentChips(sent)}</div>
    ${turnNotes(notes)} ${report ? turnReport(turn, report) : nothing}`;
}

function pendingTurn({ text, progress, answer, reading }: PendingTurn): TemplateResult {
  const draft = html`<div class="draft">
    <p>${tag('draft · not checked yet', 'Its quotes are checked when it is complete', 'edit')}</p>
    ${markdown(answer)}
  </div>`;
  return html`<li class="turn" aria-busy="true">
    <div class="asked"><p>${text}</p></div>
    ${filesRead(reading)} ${answer.trim() === '' ? nothing : draft}
    <p class="row muted">${spinner()} ${progress?.message ?? 'Starting'}</p>
    ${progress && progress.total !== 1 ? progressBar(progress) : nothing}
  </li>`;
}

function filesRead(reading: readonly string[]): Content {
  const files = [...new Set(reading)];
  if (files.length === 0) {
    return nothing;
  }
  const earlier = files.length - LAST_FILES_READ;
  return html`<p class="row muted reading">
    ${icon('book')} Reading ${files.slice(-LAST_FILES_READ).map((file) => fileLink(file))}
    ${earlier > 0 ? `after ${plural(earlier, 'other file')}` : nothing}
  </p>`;
}

function summaryMark(): TemplateResult {
  return html`<p class="summary-mark muted small"><span>The model knows the above only from a summary</span></p>`;
}

/** A notice about the settings or the model comes with every answer, and is worth reading once. */
function withNewNotices(turn: ConversationTurn, earlier: readonly ConversationTurn[]): ConversationTurn {
  const { report } = turn;
  if (report?.type !== 'ask' || report.runtime === 'none') {
    return turn;
  }
  const known = new Set(
    earlier.flatMap((other) => other.report?.notices ?? []).map(({ message }) => message),
  );
  return {
    ...turn,
    report: { ...report, notices: report.notices.filter(({ message }) => !known.has(message)) },
  };
}
