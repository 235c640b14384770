import PQueue from 'p-queue';
import type { Links } from '../../code/imports/import-graph-types';
import type { TeamRules } from '../../config/team-rules';
import { digest } from '../../platform/hash';
import { pacedEach } from '../../platform/paced';
import type { WorkerPool } from '../../platform/workers/pool';
import type { FileRoles } from '../../workspace/roles/file-roles';
import type { OnFileProgress, Snapshot } from '../../workspace/snapshot-types';
import type { RuleDocument } from '../rules/compile-rules';
import { analyseProjectJob, type Flows, reviseFileJob, updateProjectJob } from './flow-jobs';

export type { Flows };

/** Small messages, because copying one to the worker holds up this thread. */
const FILES_A_MESSAGE = 100;

export interface FlowQuery {
  /** The files in which flows may start. They may end anywhere. */
  paths: readonly string[];
  team: TeamRules;
  /** The team's rule files, for `rulesWith`. */
  rules: readonly RuleDocument[];
  onProgress?: OnFileProgress;
}

/** What the engine is told of each file beside its text. */
interface Layout {
  links: Links;
  roles: FileRoles;
}

/** Keeps the worker's copy of one project in step with snapshots, sending only what has changed. */
export class FlowScanner {
  /** For each file that the worker has: a stamp of its text and links. */
  private sent = new Map<string, string>();
  private sentTeam: string | undefined;
  /** The copy can show only one snapshot at a time. */
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(
    private readonly root: string,
    private readonly worker: WorkerPool,
  ) {}

  scan(
    snapshot: Snapshot,
    layout: Layout,
    { paths, team, onProgress }: FlowQuery,
    signal: AbortSignal,
  ): Promise<Flows> {
    const { root, worker } = this;
    return this.turns.add(async () => {
      await this.synchronise(snapshot, layout, team, signal);
      for (;;) {
        signal.throwIfAborted();
        const result = await worker.run(analyseProjectJob, { root, paths });
        if ('flows' in result) {
          return result;
        }
        onProgress?.(result.filesDone, paths.length);
      }
    });
  }

  /** For a buffer that is being typed in. Its imports stay as the last scan resolved them. */
  revise(path: string, text: string): Promise<Flows | 'broken' | 'unknown-file'> {
    return this.turns.add(() => {
      if (this.sent.has(path)) {
        this.sent.set(path, 'revised');
      }
      return this.worker.run(reviseFileJob, { root: this.root, path, text });
    });
  }

  private async synchronise(
    snapshot: Snapshot,
    { links, roles }: Layout,
    team: TeamRules,
    signal: AbortSignal,
  ): Promise<void> {
    const { root, worker } = this;
    const removed = [...this.sent.keys()].filter((path) => !links.has(path));
    const isAlive =
      this.sentTeam === digest(team) && (await worker.run(updateProjectJob, { root, changed: [], removed }));
    if (!isAlive) {
      await worker.run(updateProjectJob, { root, team, changed: [], removed: [] });
      this.sentTeam = digest(team);
    }
    this.sent = new Map(isAlive ? [...this.sent].filter(([path]) => links.has(path)) : []);

    const stamps = new Map<string, string>();
    await pacedEach(await snapshot.hashes([...links.keys()]), ([path, hash]) => {
      const stamp = hash + roles.of(path) + JSON.stringify(links.get(path));
      if (this.sent.get(path) !== stamp) {
        stamps.set(path, stamp);
      }
    });
    const files = await snapshot.readMany([...stamps.keys()]);
    for (let start = 0; start < files.length; start += FILES_A_MESSAGE) {
      signal.throwIfAborted();
      const changed = files
        .slice(start, start + FILES_A_MESSAGE)
        .map(({ path, text }) => ({ path, text, links: links.get(path) ?? {}, isOwn: roles.isOwn(path) }));
      await worker.run(updateProjectJob, { root, changed, removed: [] });
      for (const { path } of changed) {
        this.sent.set(path, stamps.get(path) ?? '');
      }
    }
  }
}
