// The host's side: shares a project's entries among solvers, and carries their news from round to round.
import { randomUUID } from 'node:crypto';
import PQueue from 'p-queue';
import { remember } from '../../base/collections';
import type { Log } from '../../base/log';
import type { SourceText } from '../../code/model/file-model';
import type { ProjectFile } from '../../code/model/sources';
import type { TeamRules } from '../../config/team-rules';
import { digest } from '../../platform/hash';
import { paced, pacedFlatMap, pacedGroupBy } from '../../platform/paced';
import type { OnFileProgress } from '../../workspace/snapshot-types';
import type { EndpointDepth, EndpointMap, Seeds } from '../endpoints/facts';
import type { RuleDocument } from '../rules/compile-rules';
import { joinNews, type News } from './news';
import { joinPages } from './reply-pages';
import type { Flows, SolverReply, SolverRequest, Trial } from './requests';

/** Small messages, because copying one to a worker holds up this thread. */
const FILES_A_MESSAGE = 200;
/** Each further solver has to warm up and to parse shared files again, which only a large project repays. */
const FILES_A_SOLVER = 1500;

export interface FlowQuery {
  /** The files in which flows may start. They may end anywhere. */
  paths: readonly string[];
  team: TeamRules;
  /** The team's rule files. */
  rules: readonly RuleDocument[];
  trial?: Trial;
  /** Each round follows what the one before found, so their number is not known at the start. */
  progressOf?: (round: number) => OnFileProgress;
}

export interface FlowProject {
  files: readonly ProjectFile[];
  /** Leaves out what cannot be read. */
  read(paths: readonly string[]): Promise<SourceText[]>;
}

/** Reaches one thread, which keeps what it is told. Under a `copy` it keeps the project once more. */
export type SolverThread = (request: SolverRequest, copy?: string) => Promise<SolverReply>;

export interface ScannerOptions {
  threads: readonly SolverThread[];
  /** Without it, nothing is saved. */
  cacheFolder?: string;
  log: Log;
  filesASolver?: number;
}

/** Keeps the solvers' copies of one project in step with it, sending only what has changed. */
export class FlowScanner {
  /** What each solver has been told. */
  private readonly sent = new Map<SolverThread, Map<string, ProjectFile>>();
  private solvers: readonly SolverThread[] = [];
  private opened: string | undefined;
  private isUnsaved = false;
  /** Without a query, the solvers have moved on since the last scan. */
  private last: { project: FlowProject; query?: FlowQuery } | undefined;
  /** The buffers that were typed in since the last scan. */
  private readonly typed = new Map<string, SourceText>();
  /** The copies can show only one state at a time. */
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(private readonly options: ScannerOptions) {}

  scan(project: FlowProject, query: FlowQuery, signal?: AbortSignal): Promise<Flows> {
    return query.trial
      ? this.apart((copy) => copy.scanHere(project, query, signal))
      : this.scanHere(project, query, signal);
  }

  /** What the solvers know and have saved is left as it is, for the next scan and the checks while typing. */
  private async apart<T>(work: (copy: FlowScanner) => Promise<T>): Promise<T> {
    const copy = randomUUID();
    const threads = this.options.threads.map(
      (thread): SolverThread =>
        (request) =>
          thread(request, copy),
    );
    const apart = new FlowScanner({ ...this.options, threads, cacheFolder: undefined });
    try {
      return await work(apart);
    } finally {
      await apart.askAll(() => ({ type: 'close' }));
    }
  }

  private scanHere(project: FlowProject, query: FlowQuery, signal?: AbortSignal): Promise<Flows> {
    return this.turns.add(async () => {
      this.last = { project, query: { ...query, progressOf: undefined } };
      this.typed.clear();
      await this.open(project, query);
      await allSettled(this.solvers.map((solver) => this.bringUpToDate(solver, project, signal)));
      return this.solve(query, signal);
    });
  }

  /** One map for each language's seeds. The first solver makes them all. */
  endpoints(
    project: FlowProject,
    query: Pick<FlowQuery, 'team' | 'rules' | 'trial'> & { seeds: readonly Seeds[]; depth: EndpointDepth },
    signal?: AbortSignal,
  ): Promise<EndpointMap[]> {
    if (query.trial) {
      return this.apart((copy) => copy.endpoints(project, { ...query, trial: undefined }, signal));
    }
    return this.turns.add(async () => {
      this.last = { project };
      this.typed.clear();
      await this.open(project, query);
      const maps: EndpointMap[] = [];
      for (const solver of this.solvers.slice(0, 1)) {
        await this.bringUpToDate(solver, project, signal);
        for (const seeds of query.seeds) {
          signal?.throwIfAborted();
          const { endpoints } = await this.ask(solver, { type: 'endpoints', seeds, depth: query.depth });
          maps.push(...(endpoints ? [endpoints] : []));
        }
      }
      this.isUnsaved = true;
      return maps;
    });
  }

  /** For a buffer that is being typed in. Its imports stay as the last scan resolved them. With new syntax errors it is left as it was. */
  revise(source: SourceText): Promise<Flows | 'broken' | 'unknown-file'> {
    return this.turns.add(async () => {
      const solver = this.solvers[this.shareOf(source.path)];
      const query = this.last?.query;
      const file = query && this.sentTo(solver).get(source.path);
      const reply = file && solver && (await this.ask(solver, { type: 'try', source }, true));
      if (!file || !reply || reply.isClosed || !query) {
        return 'unknown-file';
      }
      if (reply.isBroken) {
        return 'broken';
      }
      this.typed.set(source.path, source);
      const changed = [{ ...file, hash: digest(source.text) }];
      await allSettled(this.solvers.map((each) => this.update(each, changed, [])));
      return this.solve(query);
    });
  }

  /** Resolves when the summaries are on disk, or could not be written. */
  async flush(): Promise<void> {
    await this.turns.add(async () => {
      if (this.isUnsaved) {
        this.isUnsaved = false;
        await this.askAll(() => ({ type: 'save' }), true);
      }
    });
  }

  private async open(
    { files }: FlowProject,
    { team, rules, trial }: Pick<FlowQuery, 'team' | 'rules' | 'trial'>,
  ): Promise<void> {
    const { threads, cacheFolder, filesASolver = FILES_A_SOLVER } = this.options;
    const count = Math.min(threads.length, 1 + Math.floor(files.length / filesASolver));
    const wanted = digest([team, rules, count]);
    const replies =
      this.opened === wanted
        ? await this.askAll(() => ({ type: 'update', changed: [], removed: [] }), true)
        : undefined;
    if (!replies || replies.some(({ isClosed }) => isClosed)) {
      this.opened = undefined;
      this.solvers = threads.slice(0, count);
      this.sent.clear();
      await this.askAll((share) => ({
        type: 'open',
        team,
        rules,
        trial,
        saved:
          cacheFolder === undefined ? undefined : { cacheFolder, name: `summaries ${share + 1} of ${count}` },
      }));
      this.opened = wanted;
    }
  }

  private sentTo(solver: SolverThread | undefined): Map<string, ProjectFile> {
    return solver ? remember(this.sent, solver, () => new Map()) : new Map();
  }

  private bringUpToDate(solver: SolverThread, { files }: FlowProject, signal?: AbortSignal): Promise<void> {
    const sent = this.sentTo(solver);
    const paths = new Set(files.map(({ path }) => path));
    const changed = files.filter((file) => !isSame(file, sent.get(file.path)));
    return this.update(
      solver,
      changed,
      [...sent.keys()].filter((path) => !paths.has(path)),
      signal,
    );
  }

  private async update(
    solver: SolverThread,
    changed: readonly ProjectFile[],
    removed: string[],
    signal?: AbortSignal,
  ): Promise<void> {
    const sent = this.sentTo(solver);
    await this.ask(solver, { type: 'update', changed: [], removed });
    for (const path of removed) {
      sent.delete(path);
    }
    for (let start = 0; start < changed.length; start += FILES_A_MESSAGE) {
      signal?.throwIfAborted();
      const some = changed.slice(start, start + FILES_A_MESSAGE);
      await this.ask(solver, { type: 'update', changed: some, removed: [] });
      for (const file of some) {
        sent.set(file.path, file);
      }
    }
  }

  private async solve({ paths, trial, progressOf }: FlowQuery, signal?: AbortSignal): Promise<Flows> {
    const sent = this.sentTo(this.solvers[0]);
    const known = paths.filter((path) => sent.has(path));
    await this.askAll((share) => ({
      type: 'begin',
      paths: known.filter((path) => this.shareOf(path) === share),
    }));
    for (let round = 1; ; round++) {
      const onProgress = progressOf?.(round);
      const news = await this.round(
        (share) => onProgress?.(Math.floor(paths.length * share), paths.length),
        signal,
      );
      if (!news) {
        break;
      }
      await this.askAll(() => ({ type: 'learn', news }));
    }
    this.isUnsaved = true;
    const parts = (await this.askAll(() => ({ type: 'finish' }))).flatMap(({ flows }) => flows ?? []);
    const all = async <T>(pick: (part: Flows) => T[]): Promise<T[]> => {
      const byText = await pacedGroupBy(parts.flatMap(pick), (item) => JSON.stringify(item));
      const texts = await paced(() => [...byText.keys()].sort());
      return pacedFlatMap(texts, (text) => byText.get(text)?.slice(0, 1) ?? []);
    };
    return {
      flows: await all(({ flows }) => flows),
      bounded: await all(({ bounded }) => bounded),
      thinned: await all(({ thinned }) => thinned),
      unparsed: await all(({ unparsed }) => unparsed),
      partlyParsed: await all(({ partlyParsed }) => partlyParsed),
      solved: await all(({ solved }) => solved),
      sightings: trial && (await all(({ sightings = [] }) => sightings)),
    };
  }

  private async round(onProgress: (share: number) => void, signal?: AbortSignal): Promise<News | undefined> {
    const shares = this.solvers.map(() => 0);
    const finish = async (solver: SolverThread, position: number): Promise<News> => {
      for (;;) {
        signal?.throwIfAborted();
        const { news, share = 1 } = await this.ask(solver, { type: 'advance' });
        // A round adds steps as it goes.
        shares[position] = Math.max(share, shares[position] ?? 0);
        if (news) {
          return news;
        }
        onProgress(shares.reduce((a, b) => a + b) / shares.length);
      }
    };
    return joinNews(await allSettled(this.solvers.map(finish)));
  }

  /** Neighbours call the same code, so a folder stays together. */
  private shareOf(path: string): number {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    return this.solvers.length > 1
      ? Number.parseInt(digest(folder).slice(0, 6), 16) % this.solvers.length
      : 0;
  }

  private askAll(requestFor: (share: number) => SolverRequest, mayBeClosed = false): Promise<SolverReply[]> {
    return allSettled(this.solvers.map((solver, share) => this.ask(solver, requestFor(share), mayBeClosed)));
  }

  private async ask(solver: SolverThread, request: SolverRequest, mayBeClosed = false): Promise<SolverReply> {
    for (;;) {
      const reply = await joinPages(await solver(request), () => solver({ type: 'next-page' }));
      const { needs = [], warnings = [], isClosed } = reply;
      for (const warning of warnings) {
        this.options.log.warn(warning);
      }
      if (isClosed && !mayBeClosed) {
        throw new Error('The solver was restarted during the analysis. Run it again.');
      }
      await this.giveTexts(solver, needs);
      if (needs.length === 0 || request.type === 'update') {
        return reply;
      }
    }
  }

  private async giveTexts(solver: SolverThread, paths: readonly string[]): Promise<void> {
    for (let start = 0; start < paths.length; start += FILES_A_MESSAGE) {
      const some = paths.slice(start, start + FILES_A_MESSAGE);
      const read = (await this.last?.project.read(some.filter((path) => !this.typed.has(path)))) ?? [];
      const sources = [...read, ...some.flatMap((path) => this.typed.get(path) ?? [])];
      const given = new Set(sources.map(({ path }) => path));
      // It has changed since the scan began, and the report lists it as unread.
      const removed = some.filter((path) => !given.has(path));
      await solver({ type: 'texts', sources });
      if (removed.length > 0) {
        this.opened = undefined;
        await solver({ type: 'update', changed: [], removed });
      }
    }
  }
}

function isSame(file: ProjectFile, sent: ProjectFile | undefined): boolean {
  return (
    file.hash === sent?.hash &&
    file.isOwn === sent.isOwn &&
    file.exposure === sent.exposure &&
    JSON.stringify(file.routed) === JSON.stringify(sent.routed) &&
    (file.links === sent.links || JSON.stringify(file.links) === JSON.stringify(sent.links))
  );
}

/** A turn must not end while a solver is still being asked. */
async function allSettled<T>(promises: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
