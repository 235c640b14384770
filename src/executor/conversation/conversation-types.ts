import type { ConversationState, PendingTurn, SlashCommand } from '../../report/conversation';
import type { Report } from '../../report/report';
import type { RunContext } from '../run-types';

export type Transcript = Pick<ConversationState, 'turns' | 'summarizedTurns'>;

export interface FollowUpRequest {
  /** The report that the conversation is about, and is stored with. */
  report: Report;
  /** A question, which may name paths with `@`, or a command that starts with `/`. */
  text: string;
  findingId?: string;
  /** The ids of attachments that the user removed. */
  without: readonly string[];
  base: RunContext;
}

export interface FollowUpResult {
  transcript: Transcript;
  /** Of the files as this turn saw them, to tell whether its edit still applies. */
  fileHashes: Record<string, string>;
}

export interface FollowUp {
  /** Resolves once the turn is stored, also a failed or cancelled one. Rejects if there can be no turn. */
  readonly result: Promise<FollowUpResult>;
  cancel(): void;
}

/** `Executor.conversations`. */
export interface ConversationService {
  /** Rejects with a `StoreError` if there is one that cannot be used. */
  load(root: string, reportId: string): Promise<Transcript>;
  followUp(request: FollowUpRequest, onChange: (pending: PendingTurn) => void): FollowUp;
  /** Gives a report that continues another a copy of that one's conversation. */
  carryOver(root: string, fromReportId: string, toReportId: string): Promise<void>;
  /** Without their slash. They include the team's own analyses. */
  commands(root: string): Promise<SlashCommand[]>;
  /** Files and folders that a model may see, best first. Folders end in `/`. */
  completePath(base: RunContext, typed: string): Promise<string[]>;
  /** Those of these files that a model may see. */
  sendable(base: RunContext, files: readonly string[]): Promise<string[]>;
}
