import * as z from 'zod';
import { turnSchema } from '../report/conversation';
import { rangeSchema } from '../report/finding';
import { assumeMasked, type Masked } from '../report/masked';
import { type StoreError, VersionedFile } from './versioned-file';

/** A report in a few lines, and the files that they name. */
const digestSchema = z.object({
  lines: z.array(z.string()),
  files: z.array(z.string()),
  /** If a model wrote it: every file that it may tell of, named or not. */
  sources: z.array(z.string()).optional(),
});
export type Digest = z.infer<typeof digestSchema>;

const editorSchema = z.object({
  openFiles: z.array(z.string()),
  active: z.object({ file: z.string(), line: z.int(), column: z.int() }).optional(),
  selection: z.object({ file: z.string(), ...rangeSchema.shape }).optional(),
});
/** What the model has been told of the editor. */
export type KnownEditor = z.infer<typeof editorSchema>;

/** An answered turn as the model is reminded of it. It points to source and holds none. */
const memorySchema = z.object({
  turnId: z.string(),
  question: z.string(),
  editor: editorSchema,
  finding: z
    .object({ id: z.string(), file: z.string(), heading: z.string(), description: z.string() })
    .optional(),
  source: z.array(z.object({ path: z.string(), firstLine: z.int(), lastLine: z.int() })),
  /** Of each file that the turn showed, quoted or found changed. Empty for one that is ignored or gone. */
  versions: z.array(z.object({ path: z.string(), hash: z.string() })),
  answer: digestSchema,
});
export type TurnMemory = z.infer<typeof memorySchema>;

const conversationSchema = z.object({
  turns: z.array(turnSchema),
  /** Stands for the turns up to and including `lastTurnId`. */
  summary: z.object({ ...digestSchema.shape, lastTurnId: z.string() }).optional(),
  /** The answered turns since the summary. */
  memories: z.array(memorySchema),
});
export type Conversation = z.infer<typeof conversationSchema>;
export type Summary = NonNullable<Conversation['summary']>;

const EMPTY_CONVERSATION = assumeMasked<Conversation>({ turns: [], memories: [] });

/** The conversation about one report. It lies beside the report. */
export class ConversationStore {
  private readonly file: VersionedFile<Conversation>;

  constructor(readonly path: string) {
    this.file = new VersionedFile(path, { name: 'conversation', version: 1, schema: conversationSchema });
  }

  async read(): Promise<Masked<Conversation>> {
    return (await this.file.read()) ?? EMPTY_CONVERSATION;
  }

  isFromNewerVersion(): Promise<boolean> {
    return this.file.isFromNewerVersion();
  }

  /** Under a lock, so that a turn of another window is kept. Returns what was written. */
  async update(change: (current: Masked<Conversation>) => Masked<Conversation>): Promise<Conversation> {
    let written = EMPTY_CONVERSATION;
    await this.file.update((current) => {
      written = change(current ?? EMPTY_CONVERSATION);
      return written;
    });
    return written;
  }

  /** Also replaces a damaged file, but never one from a newer Pollux. */
  clear(onCorrupt: (error: StoreError) => void): Promise<void> {
    return this.file.update(() => EMPTY_CONVERSATION, onCorrupt);
  }
}
