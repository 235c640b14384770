import * as z from 'zod/mini';
import { progressSchema } from './progress';
import { problemSchema, reportSchema } from './report';

/** Something that goes to the model with a question. */
export const attachmentSchema = z.object({
  /** Names it in `without`: `active`, `selection`, or `open:` and a path. */
  id: z.string(),
  kind: z.enum(['active', 'selection', 'open', 'closed', 'path', 'finding']),
  /** Plain text, such as `src/db.js:4-9`. */
  label: z.string(),
});
export type Attachment = z.infer<typeof attachmentSchema>;

/** One thing that the user entered, and what came of it. */
export const turnSchema = z.object({
  id: z.string(),
  askedAt: z.string(),
  /** As typed, with secrets masked. */
  text: z.string(),
  /** The finding under which it was asked. */
  findingId: z.optional(z.string()),
  /** What went with it. After the first turn, that is only what had changed. */
  attachments: z.array(attachmentSchema),
  /**
   * For a question, an `ask` report: the answer, its checked evidence, and perhaps an edit. For a command such as
   * `/security`, that analysis's report. Its outcome says how the turn ended.
   */
  report: z.optional(reportSchema),
  /** With an edit: the hash of the text that it was made for, so that it can still be applied after a restart. */
  editHash: z.optional(z.string()),
  /** For a command: `describeOutcome` of its whole report, since `report` is kept without its lists of files. */
  outcomeLine: z.optional(z.string()),
  /** What Pollux itself has to say, such as the help, a path that does not exist, or that turns were summarized. */
  notes: z.array(problemSchema),
});
export type ConversationTurn = z.infer<typeof turnSchema>;

/** A turn that is being answered. */
export const pendingTurnSchema = z.object({
  text: z.string(),
  findingId: z.optional(z.string()),
  progress: z.optional(progressSchema),
  /** The answer so far. Markdown, untrusted, and not yet checked. */
  answer: z.string(),
  /** The files that the model has read through its tools, in order. */
  reading: z.array(z.string()),
});
export type PendingTurn = z.infer<typeof pendingTurnSchema>;

export const slashCommandSchema = z.object({ name: z.string(), description: z.string() });
export type SlashCommand = z.infer<typeof slashCommandSchema>;

/** All that a report's view shows of its conversation. The host owns it. */
export const conversationStateSchema = z.object({
  turns: z.array(turnSchema),
  /** How many of the first turns the model now knows only from a summary. */
  summarizedTurns: z.int(),
  pending: z.optional(pendingTurnSchema),
  /** The editor context that the next question would have. The user may remove each part. */
  attachable: z.array(attachmentSchema),
  commands: z.array(slashCommandSchema),
  /** Why the stored conversation cannot be shown, or the last turn could not be made. */
  failure: z.optional(z.string()),
});
export type ConversationState = z.infer<typeof conversationStateSchema>;

export function isClearCommand(text: string): boolean {
  return /^\/clear$/i.test(text.trim());
}
