import * as z from 'zod/mini';
import { attachmentSchema, conversationStateSchema, pendingTurnSchema } from './conversation';
import { locationSchema } from './finding';
import { progressSchema } from './progress';
import { analysisTypeSchema, builtInTypeSchema, reportSchema } from './report';
import { usageSchema } from './usage';

const codeChangesSchema = z.object({
  /** Analysed files that were edited, deleted or added since. */
  changedFiles: z.array(z.string()),
  /** Findings whose own code has changed. */
  staleFindings: z.array(z.string()),
});
export type CodeChanges = z.infer<typeof codeChangesSchema>;

/** Everything a report panel shows. The host owns it. */
export const reportStateSchema = z.object({
  /** Names the panel's content to the host. The view saves it as `key`, so a reload can restore the panel. */
  key: z.string(),
  type: analysisTypeSchema,
  /** Missing until the survey ends, or if the run could not start. */
  report: z.optional(reportSchema),
  /** Present while the run goes on. The report's outcome means nothing until then. */
  progress: z.optional(progressSchema),
  /** Why there is no report. */
  failure: z.optional(z.string()),
  /** The failure was no fault of the request, so the log has more on it. */
  isUnexpected: z.optional(z.boolean()),
  /** The project's file in which the failure is mended. */
  failureFile: z.optional(z.string()),
  ...codeChangesSchema.shape,
});
export type ReportState = z.infer<typeof reportStateSchema>;

export const sidebarStateSchema = z.object({
  /** One entry a workspace folder; none when no folder is open. */
  folders: z.array(
    z.object({
      name: z.string(),
      /** An overview report. Missing while it is computed. */
      report: z.optional(reportSchema),
      failure: z.optional(z.string()),
    }),
  ),
});
export type SidebarState = z.infer<typeof sidebarStateSchema>;

/** A question that got no answer, which goes back into its box. The id tells the view whether it has done that. */
const unansweredSchema = z.object({ id: z.string(), text: z.string(), findingId: z.optional(z.string()) });
export type Unanswered = z.infer<typeof unansweredSchema>;

export const hostMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('report'), state: reportStateSchema }),
  z.object({ type: z.literal('progress'), progress: progressSchema }),
  /** Spares sending and checking a whole report after an edit. */
  z.object({ type: z.literal('codeChanges'), changes: codeChangesSchema }),
  z.object({ type: z.literal('reveal'), findingId: z.string() }),
  /** Only a finished report has a conversation. */
  z.object({
    type: z.literal('conversation'),
    conversation: z.optional(conversationStateSchema),
    unanswered: z.optional(unansweredSchema),
  }),
  /** The two parts of a conversation that change often. */
  z.object({ type: z.literal('pendingTurn'), pending: pendingTurnSchema }),
  z.object({ type: z.literal('attachable'), attachable: z.array(attachmentSchema) }),
  /** The reply to `completePath`. */
  z.object({ type: z.literal('paths'), typed: z.string(), paths: z.array(z.string()) }),
  z.object({ type: z.literal('sidebar'), state: sidebarStateSchema }),
  z.object({ type: z.literal('usage'), state: usageSchema }),
]);
export type HostMessage = z.infer<typeof hostMessageSchema>;

/** In the sidebar, the position of the workspace folder that a message is about. */
const folder = z.optional(z.int());

const conversationMessageSchema = z.discriminatedUnion('type', [
  /** `without` has the ids of the attachments that the user removed. */
  z.object({
    type: z.literal('followUp'),
    text: z.string(),
    findingId: z.optional(z.string()),
    without: z.array(z.string()),
  }),
  z.object({ type: z.literal('stopTurn') }),
  z.object({ type: z.literal('completePath'), typed: z.string() }),
  z.object({ type: z.literal('openEvidence'), turnId: z.string(), findingId: z.string() }),
  z.object({ type: z.literal('openTurnReport'), turnId: z.string() }),
  z.object({ type: z.literal('previewEdit'), turnId: z.string() }),
]);
export type ConversationMessage = z.infer<typeof conversationMessageSchema>;

export const viewMessageSchema = z.discriminatedUnion('type', [
  conversationMessageSchema,
  z.object({ type: z.literal('ready') }),
  /** The host knows where the finding is now, after edits. */
  z.object({ type: z.literal('openFinding'), findingId: z.string() }),
  z.object({
    type: z.literal('openLocation'),
    location: locationSchema,
    /** Some text of its first line, to find it by if the text that was analysed is gone. */
    quote: z.optional(z.string()),
    isFromTurn: z.optional(z.boolean()),
    folder,
  }),
  /** A path that ends in `/` is revealed in the explorer. */
  z.object({ type: z.literal('openFile'), file: z.string(), folder }),
  z.object({ type: z.literal('openLink'), url: z.url({ protocol: /^https$/ }) }),
  /** `paths` is the scope, such as a package's folder. */
  z.object({
    type: z.literal('run'),
    analysis: builtInTypeSchema,
    paths: z.optional(z.array(z.string())),
    folder,
  }),
  z.object({ type: z.literal('runAgain') }),
  z.object({ type: z.literal('continue') }),
  z.object({ type: z.literal('cancel') }),
  z.object({ type: z.literal('checkSetup') }),
  z.object({ type: z.literal('chooseModel') }),
  z.object({ type: z.literal('manageTrust') }),
  z.object({ type: z.literal('showLog') }),
  z.object({ type: z.literal('editNotes') }),
  z.object({ type: z.literal('importSarif') }),
  z.object({ type: z.literal('setApiKey') }),
  z.object({ type: z.literal('setServerKey') }),
  /** Its name, without `pollux.`. */
  z.object({ type: z.literal('openSetting'), setting: z.string() }),
  z.object({ type: z.literal('copyMarkdown') }),
  /** The host asks for the reason, and then sends the state again with the finding's `dismissal` set or gone. */
  z.object({ type: z.literal('dismiss'), findingId: z.string() }),
  z.object({ type: z.literal('restore'), findingId: z.string() }),
  z.object({ type: z.literal('suggestFix'), findingId: z.string() }),
  z.object({ type: z.literal('quickFix'), findingId: z.string() }),
  z.object({ type: z.literal('exportReport') }),
  z.object({ type: z.literal('exportMermaid') }),
  z.object({ type: z.literal('showCoverage') }),
  z.object({ type: z.literal('writeRules') }),
  z.object({ type: z.literal('copyText'), text: z.string() }),
  z.object({ type: z.literal('openFolder') }),
]);
export type ViewMessage = z.infer<typeof viewMessageSchema>;
