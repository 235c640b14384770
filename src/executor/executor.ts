import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { messageOf } from '../base/errors';
import { formatDuration, plural } from '../base/format';
import type { Log } from '../base/log';
import { CodeIndex } from '../code/index/code-index';
import type { Settings } from '../config/settings';
import { LANGUAGES } from '../languages/registry';
import { type Fetch, proxyAwareFetch } from '../platform/http/proxy-aware-fetch';
import type { Usage } from '../report/usage';
import { solverJob } from '../security/flow/requests';
import { FlowScanner } from '../security/flow/scanner';
import { InfrastructureScanner } from '../security/infrastructure/scanner';
import { ConsentStore } from '../store/consent-store';
import { History } from '../store/history';
import { notesFileIn } from '../store/home';
import { UsageLog } from '../store/usage-log';
import { maskedPath } from '../workspace/masked-names';
import { Workspace } from '../workspace/workspace';
import { openPlanStore } from './ask/plan-memory';
import { Quota } from './ask/quota';
import { openAnswerStore } from './ask/task-cache';
import { unasked, whyNotDue } from './auto-run';
import { Conversations } from './conversation/conversations';
import type { LiveRequest, LiveResult } from './live/live-types';
import { LookupConsent } from './lookups/lookup-consent';
import { analysisFor, Pipeline } from './pipeline';
import { checkContinue } from './plan/continuing';
import type { Project } from './project';
import type { ExecutorStatus, Run, RunEvent, RunRequest, RunResult } from './run-types';
import type { Services } from './services';
import { readUsage, UsageRecorder } from './usage';
import { Workers } from './workers';

/** Two, so that a question does not have to wait for a long scan. */
const MODEL_RUNS_AT_ONCE = 2;

export interface ExecutorOptions {
  /** The folder for the cache, quota, consent and history. */
  home: string;
  workerScript: string;
  /** Threads that are warm already. Their owner ends them. By default the executor has its own. */
  workers?: Workers;
  /** The process ends after one run. */
  isForOneRun?: boolean;
  log: Log;
  /** For package look-ups. By default it takes the proxy from the environment. */
  fetch?: Fetch;
}

/** Runs analyses for a host, and owns what they share. */
export class Executor {
  readonly history: History;
  readonly conversations: Conversations;
  private readonly workers: Workers;
  private readonly ownsWorkers: boolean;
  private readonly services: Services;
  private readonly projects = new Map<string, Project>();
  private readonly indexFolder: string;
  private readonly usageLog: UsageLog;
  private readonly runs = new Map<Run, RunRequest>();

  constructor({ home, workerScript, workers, isForOneRun, log, fetch = proxyAwareFetch }: ExecutorOptions) {
    this.workers = workers ?? new Workers(workerScript, isForOneRun);
    this.ownsWorkers = !workers;
    this.indexFolder = join(home, 'cache', 'index');
    this.usageLog = new UsageLog(join(home, 'usage'), log);
    this.history = new History(join(home, 'history'), log);
    this.conversations = new Conversations(
      {
        start: (request, onEvent) => this.start(request, onEvent),
        snapshot: ({ root, settings: { exclude, maxFileBytes }, buffers, trusted }) =>
          this.projectAt(root).workspace.snapshot({
            exclude,
            maxFileBytes,
            buffers,
            mayStartProcesses: trusted,
          }),
      },
      this.history,
      log,
    );
    const consents = new ConsentStore(join(home, 'consent'), log);
    this.services = {
      projectAt: (root) => this.projectAt(root),
      pool: this.workers.pool,
      answers: openAnswerStore(join(home, 'cache', 'answers')),
      plans: openPlanStore(join(home, 'cache', 'plans')),
      quota: new Quota(join(home, 'quota.json'), log),
      consents,
      lookups: { consent: new LookupConsent(consents), cacheFolder: join(home, 'cache', 'lookups'), fetch },
      history: this.history,
      notesFile: notesFileIn(home),
      modelQueue: new PQueue({ concurrency: MODEL_RUNS_AT_ONCE }),
      soloQueue: new PQueue({ concurrency: 1 }),
      log,
    };
  }

  /** The first event comes after this returns. */
  start(given: RunRequest, onEvent: (event: RunEvent) => void = () => undefined): Run {
    const request = { ...given, scope: { ...given.scope, paths: given.scope.paths.map(maskedPath) } };
    const id = randomUUID();
    const canceller = new AbortController();
    const usage = new UsageRecorder(this.usageLog, request);
    const emit = (event: RunEvent): void => {
      if (event.type === 'update') {
        usage.update(event.report);
      }
      try {
        onEvent(event);
      } catch (error) {
        this.services.log.error(`A listener failed on a ${event.type} event: ${messageOf(error)}`);
      }
    };
    const execute = async (): Promise<RunResult> => {
      emit({ type: 'start', runId: id });
      try {
        checkContinue(request);
        const analysis = await analysisFor(request);
        const result = await new Pipeline(id, request, analysis, this.services, canceller.signal, emit).run();
        await usage.end(result.report);
        this.runs.delete(run);
        this.logEnd(result);
        emit({ type: 'complete', ...result });
        return result;
      } catch (error) {
        await usage.end();
        this.runs.delete(run);
        emit({ type: 'error', error: error instanceof Error ? error : new Error(messageOf(error)) });
        throw error;
      }
    };
    const run: Run = { id, result: Promise.resolve().then(execute), cancel: () => canceller.abort() };
    this.runs.set(run, request);
    return run;
  }

  /** The files that a run would find now. None is read. */
  async listFiles(root: string, { exclude, maxFileBytes }: Settings): Promise<readonly string[]> {
    const { workspace } = this.projectAt(root);
    return (await workspace.snapshot({ exclude, maxFileBytes, mayStartProcesses: false })).paths;
  }

  /** The request for a run that nobody started, or why that run should not be made now. */
  async prepareUnasked(asked: RunRequest): Promise<{ request: RunRequest; obstacle: string | undefined }> {
    const request = unasked(asked);
    return { request, obstacle: await whyNotDue(request, this.services) };
  }

  async checkFiles(request: LiveRequest): Promise<LiveResult> {
    const project = this.projectAt(request.root);
    project.live ??= import('./live/live-check').then(({ LiveCheck }) => new LiveCheck(this.workers.pool));
    return (await project.live).check(project, request);
  }

  async status(settings: Settings): Promise<ExecutorStatus> {
    const queued = this.services.modelQueue.size + this.services.soloQueue.size;
    const active = [...this.runs.values()].filter((request) => request.foreground).length;
    return { running: active - queued, queued, quotaLeft: await this.services.quota.left(settings.quota) };
  }

  usage(settings: Settings): Promise<Usage> {
    return readUsage(this.usageLog, this.services.quota, settings);
  }

  /** Deletes cached answers, look-ups and the index. Returns how many answers there were. */
  async clearCache(): Promise<number> {
    await this.flushIndexes();
    this.projects.clear();
    await rm(this.indexFolder, { recursive: true, force: true });
    await rm(this.services.lookups.cacheFolder, { recursive: true, force: true });
    await this.services.plans.clear();
    return this.services.answers.clear();
  }

  forgetConsent(root: string): Promise<void> {
    this.services.lookups.consent.forgetRefusals(root);
    return this.services.consents.forget(root);
  }

  /** Cancels every run, and resolves when their processes and the workers are gone. */
  async dispose(): Promise<void> {
    const runs = [...this.runs.keys()];
    for (const run of runs) {
      run.cancel();
    }
    await Promise.allSettled([...runs.map((run) => run.result), this.conversations.dispose()]);
    await this.flushIndexes();
    if (this.ownsWorkers) {
      await this.workers.dispose();
    }
  }

  private async flushIndexes(): Promise<void> {
    await Promise.all(
      [...this.projects.values()].flatMap(({ workspace, index, flows, infrastructure }) => [
        workspace.flush(),
        index.flush(),
        flows.flush(),
        infrastructure.flush(),
      ]),
    );
  }

  private projectAt(root: string): Project {
    const { pool, solvers } = this.workers;
    const cacheFolder = this.indexFolder;
    const project = this.projects.get(root) ?? {
      pool,
      workspace: new Workspace(root, pool, { cacheFolder, log: this.services.log }),
      index: new CodeIndex({ root, languages: LANGUAGES, pool, cacheFolder, log: this.services.log }),
      infrastructure: new InfrastructureScanner({ root, cacheFolder, log: this.services.log }, pool),
      flows: new FlowScanner({
        threads: solvers.map(
          (thread) => (request, copy) => thread.run(solverJob, { root: copy ?? root, request }),
        ),
        cacheFolder,
        log: this.services.log,
      }),
    };
    this.projects.set(root, project);
    return project;
  }

  private logEnd({ report }: RunResult): void {
    const facts = [
      plural(report.findings.length, 'finding'),
      plural(report.activity.requests, 'request'),
      formatDuration(report.durationMs),
    ];
    this.services.log.info(`${report.type} of ${report.project}: ${report.outcome}, ${facts.join(', ')}`);
  }
}
