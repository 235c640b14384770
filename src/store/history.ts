import { rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../base/collections';
import { messageOf } from '../base/errors';
import type { Log } from '../base/log';
import { lockPathOf } from '../platform/file-lock';
import { rootKey } from '../platform/hash';
import { compareText } from '../report/finding';
import { assumeMasked, type Masked } from '../report/masked';
import { analysisTypeSchema, outcomeSchema, type Report, reportSchema, scopeSchema } from '../report/report';
import { ConversationStore } from './conversation-store';
import { namesIn } from './folder';
import { StoreError, VersionedFile } from './versioned-file';

/** On each shelf: see `shelfOf`. */
const KEPT_REPORTS = 30;
const ENTRY_SUFFIX = '.entry.json';
const UNLISTED_MS = 24 * 3_600_000;
const STORED_NAME = /^(.+)\.(?:report|conversation)\.json$/;

const entrySchema = z.object({
  id: z.string(),
  type: analysisTypeSchema,
  startedAt: z.string(),
  outcome: outcomeSchema,
  findings: z.int(),
  scope: scopeSchema,
  question: z.string().optional(),
  /** The git ref of a review of changes. */
  since: z.string().optional(),
  /** Of a team's analysis. */
  name: z.string().optional(),
  title: z.string().optional(),
  usedModel: z.boolean().optional(),
});
export type HistoryEntry = z.infer<typeof entrySchema>;

const storedSchema = z.object({
  report: reportSchema,
  fileHashes: z.record(z.string(), z.string()),
  sarifFiles: z.array(z.string()).readonly().optional(),
});

export interface StoredReport {
  report: Masked<Report>;
  fileHashes: Record<string, string>;
  /** The paths that were imported, which Run Again and Continue need. */
  sarifFiles?: readonly string[];
}

/**
 * A report is pushed out only by its like, so that runs which cost little never replace one that cost more: a
 * model's answers, a conversation, or a look at the whole folder. In doubt, a model was used.
 */
function shelfOf(entry: HistoryEntry, hasConversation: boolean): string {
  const { type, name, usedModel = true, scope, since } = entry;
  const isWhole = scope.paths.length === 0 && since === undefined;
  return [type, name, isWhole, hasConversation ? 'conversation' : usedModel].join(' ');
}

/** Past reports by root. A small entry lies beside each, so listing them reads no report. */
export class History {
  constructor(
    private readonly folder: string,
    private readonly log: Log,
  ) {}

  async save(root: string, { report, fileHashes, sarifFiles }: StoredReport): Promise<void> {
    const { id, type, startedAt, outcome, scope, details } = report;
    const question = 'question' in details ? details.question : undefined;
    const team = report.type === 'custom' ? { name: report.name, title: report.details.title } : undefined;
    await this.reportFile(root, id).write(assumeMasked({ report, fileHashes, sarifFiles }));
    // Last, so that whatever is listed can be opened.
    await this.entryFile(root, id).write(
      assumeMasked({
        id,
        type,
        startedAt,
        outcome,
        scope,
        question,
        since: report.type === 'security' ? report.details.changes?.since : undefined,
        ...team,
        findings: report.findings.length,
        usedModel: report.models.length > 0 || report.tokenUsage.total > 0,
      }),
    );

    const names = new Set(await namesIn(this.folderFor(root)));
    const shelves = groupBy(await this.list(root), (entry) =>
      shelfOf(entry, names.has(basename(this.conversation(root, entry.id).path))),
    );
    for (const old of [...shelves.values()].flatMap((entries) => entries.slice(KEPT_REPORTS))) {
      await this.tidyAway(root, old.id);
    }
    await this.removeUnlisted(root);
  }

  /** Newest first. A damaged entry, or one from a newer Pollux, is logged and left in place. */
  async list(root: string): Promise<HistoryEntry[]> {
    const names = (await namesIn(this.folderFor(root))).filter((name) => name.endsWith(ENTRY_SUFFIX));
    const entries = await Promise.all(
      names.map((name) =>
        this.unlessUnusable(this.entryFile(root, name.slice(0, -ENTRY_SUFFIX.length)).read()),
      ),
    );
    return entries
      .filter((entry) => entry !== undefined)
      .sort((a, b) => compareText(b.startedAt, a.startedAt));
  }

  async load(root: string, id: string): Promise<StoredReport | undefined> {
    const stored = await this.reportFile(root, id).read();
    return stored && { ...stored, report: assumeMasked(stored.report) };
  }

  /** For those who only look for a recent report. One that cannot be used is logged and left in place. */
  loadIfUsable(root: string, id: string): Promise<StoredReport | undefined> {
    return this.unlessUnusable(this.load(root, id));
  }

  async remove(root: string, id: string): Promise<void> {
    await rm(this.entryFile(root, id).path, { force: true });
    await rm(this.reportFile(root, id).path, { force: true });
    const { path } = this.conversation(root, id);
    await rm(path, { force: true });
    await rm(lockPathOf(path), { recursive: true, force: true });
  }

  conversation(root: string, id: string): ConversationStore {
    return new ConversationStore(join(this.folderFor(root), `${encodeURIComponent(id)}.conversation.json`));
  }

  /**
   * A killed process can leave a report without its entry, and a report that is still open can be asked about
   * after it has left the history.
   */
  private async removeUnlisted(root: string): Promise<void> {
    const names = await namesIn(this.folderFor(root));
    for (const name of names) {
      const id = STORED_NAME.exec(name)?.[1];
      if (id !== undefined && !names.includes(`${id}${ENTRY_SUFFIX}`)) {
        const path = join(this.folderFor(root), name);
        await this.tidyAway(root, id, async () => Date.now() - (await stat(path)).mtimeMs > UNLISTED_MS);
      }
    }
  }

  /** Never what a newer Pollux wrote. The new report is saved by now, so a fault here is only logged. */
  private async tidyAway(root: string, id: string, isDue = async () => true): Promise<void> {
    const files = [this.reportFile(root, id), this.conversation(root, id)];
    try {
      const areNewer = await Promise.all(files.map((file) => file.isFromNewerVersion()));
      if (!areNewer.includes(true) && (await isDue())) {
        await this.remove(root, id);
      }
    } catch (error) {
      this.log.warn(`Cannot remove the old report ${id}: ${messageOf(error)}`);
    }
  }

  private async unlessUnusable<T>(reading: Promise<T>): Promise<T | undefined> {
    try {
      return await reading;
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      this.log.warn(error.message);
      return undefined;
    }
  }

  private entryFile(root: string, id: string): VersionedFile<HistoryEntry> {
    const path = join(this.folderFor(root), `${encodeURIComponent(id)}${ENTRY_SUFFIX}`);
    return new VersionedFile(path, { name: 'history entry', version: 1, schema: entrySchema });
  }

  private reportFile(root: string, id: string): VersionedFile<z.infer<typeof storedSchema>> {
    const path = join(this.folderFor(root), `${encodeURIComponent(id)}.report.json`);
    return new VersionedFile(path, { name: 'stored report', version: 1, schema: storedSchema });
  }

  private folderFor(root: string): string {
    return join(this.folder, rootKey(root));
  }
}
