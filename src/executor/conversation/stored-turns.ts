import { loadAnalysis, requestBehind } from '../../analyses/registry';
import type { Settings } from '../../config/settings';
import type { ConversationTurn } from '../../report/conversation';
import { compareFindings, type Finding } from '../../report/finding';
import { assumeMasked, type Masked } from '../../report/masked';
import type { Report } from '../../report/report';
import { isGap } from '../../report/skip';
import type { Conversation, Summary, TurnMemory } from '../../store/conversation-store';
import type { Transcript } from './conversation-types';

const MAX_WHOLE_FINDINGS = 20;
const MAX_DETAILS_LENGTH = 30_000;
const MAX_UNUSABLE_LENGTH = 4000;

/** What a turn adds to its conversation. All of its text is masked. */
export interface MadeTurn {
  turn: ConversationTurn;
  memory?: TurnMemory;
  summary?: Summary;
  fileHashes?: Record<string, string>;
}

export function withTurn(current: Conversation, { turn, memory, summary }: MadeTurn): Masked<Conversation> {
  // Not found if another window has cleared or summarized the conversation meanwhile.
  const summarized = current.memories.findIndex(({ turnId }) => turnId === summary?.lastTurnId) + 1;
  return assumeMasked<Conversation>({
    turns: [...current.turns, turn],
    summary: summarized > 0 ? summary : current.summary,
    memories: [...current.memories.slice(summarized), ...(memory ? [memory] : [])],
  });
}

/** Without the turns that were asked under one finding. A summary stays for as long as it stands for another turn. */
export function withoutThread(current: Conversation, findingId: string): Masked<Conversation> {
  const isKept = (turn: ConversationTurn): boolean => turn.findingId !== findingId;
  const turns = current.turns.filter(isKept);
  const last = current.turns.slice(0, transcriptOf(current).summarizedTurns).findLast(isKept);
  return assumeMasked<Conversation>({
    turns,
    summary: current.summary && last && { ...current.summary, lastTurnId: last.id },
    memories: current.memories.filter(({ turnId }) => turns.some(({ id }) => id === turnId)),
  });
}

export function transcriptOf({ turns, summary }: Conversation): Transcript {
  return { turns, summarizedTurns: turns.findIndex(({ id }) => id === summary?.lastTurnId) + 1 };
}

/** Without the lists that grow with the project. */
export function slimAnswer(report: Report): Report {
  return {
    ...report,
    analyzedFiles: [],
    skippedFiles: report.skippedFiles.filter(isGap),
    unusableAnswers: report.unusableAnswers.map((answer) => ({
      ...answer,
      text: answer.text.slice(0, MAX_UNUSABLE_LENGTH),
    })),
  };
}

/** Enough for a preview, with every finding still counted. The history has the whole report. */
export async function slimAnalysis(report: Report, settings: Settings): Promise<Report> {
  const isLarge = JSON.stringify(report.details).length > MAX_DETAILS_LENGTH;
  const request = requestBehind({ report });
  const blank = (await loadAnalysis(request)).blank(settings, request.question ?? '');
  const whole = new Set(report.findings.toSorted(compareFindings).slice(0, MAX_WHOLE_FINDINGS));
  const findings = report.findings.map((finding) => (whole.has(finding) ? finding : outline(finding)));
  const activity = { ...report.activity, toolCalls: [] };
  return { ...slimAnswer(report), ...(isLarge ? blank : {}), findings, activity };
}

function outline({ excerpt: _excerpt, trace: _trace, references: _links, ...finding }: Finding): Finding {
  return { ...finding, description: '', snippet: '', remediation: '' };
}

/** A summary that was made on the way does not make a turn without an answer a partial success. */
export function unanswered(report: Report): Report {
  const hasNothing = report.outcome === 'partial' && report.findings.length === 0;
  return hasNothing ? { ...report, outcome: 'failed' } : report;
}
