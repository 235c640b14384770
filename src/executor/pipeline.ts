import type { Analysis, CodeView, Survey } from '../analyses/analysis';
import { loadAnalysis } from '../analyses/registry';
import { paced, pacedEach } from '../platform/paced';
import type { Progress } from '../report/progress';
import { isPrivate } from '../report/skip';
import { StoreError } from '../store/versioned-file';
import { maskText } from '../workspace/secrets/mask';
import type { Snapshot } from '../workspace/snapshot-types';
import { buildReport, type ReportParts } from './build-report';
import { checkScope, checkText } from './check-request';
import { lookupsFor } from './lookups/run-lookups';
import { runModelStages } from './plan/model-stages';
import { localFilesIn, viewOf } from './project';
import { RunAccount } from './run-account';
import type { RunEvent, RunRequest, RunResult } from './run-types';
import type { Services } from './services';

const PROGRESS_INTERVAL_MS = 100;
/** Hosts show each update whole, so those of a long report are spaced out. A later one has all that was skipped. */
const LONG_REPORT = { findings: 500, restMsEach: 1 };
/** A run starts over when the service shows that the model's window is not the one that it planned for. */
const MAX_STARTS = 4;

export async function analysisFor(request: RunRequest): Promise<Analysis> {
  switch (request.type) {
    case 'turn':
      return request.analysis;
    case 'fix':
      return request.isQuick
        ? (await import('../analyses/fix/quick-fix')).quickFix(request.finding)
        : (await import('../analyses/fix/suggest-fix')).suggestFix(request.finding);
    default:
      return loadAnalysis(request);
  }
}

/** One request on its way to a report. */
export class Pipeline {
  private readonly startedAt = new Date();
  private account: RunAccount;
  private readonly announced = new Set<string>();
  private snapshot: Snapshot | undefined;
  private survey: Survey | undefined;
  private focus: string | undefined;
  private fileHashes: Record<string, string> = {};
  private updates: Promise<void> = Promise.resolve();
  private isUpdateWaiting = false;
  private nextUpdateAt = 0;
  private failedUpdate: { error: unknown } | undefined;

  constructor(
    private readonly id: string,
    private readonly request: RunRequest,
    private readonly analysis: Analysis,
    private readonly services: Services,
    private readonly signal: AbortSignal,
    private readonly emit: (event: RunEvent) => void,
  ) {
    this.account = new RunAccount(services.log);
  }

  async run(): Promise<RunResult> {
    checkText(this.request);
    try {
      const view = await this.takeSnapshot();
      for (let start = 1; ; start++) {
        const survey = await this.runSurvey(view);
        this.publish();
        await this.published();
        await survey.addSlowFacts?.();
        await this.planAskAndCheck(view, survey);
        await this.published();
        if (!this.account.mustStartOver || start === MAX_STARTS || this.signal.aborted) {
          break;
        }
        this.account = this.account.startOver();
      }
    } catch (error) {
      // No update may follow the end of the run.
      await this.updates;
      if (!this.signal.aborted) {
        throw error;
      }
    }
    return this.mergeAndStore();
  }

  private async takeSnapshot(): Promise<CodeView> {
    const { root, settings, buffers, trusted, forAgent } = this.request;
    this.progress({ phase: 'snapshot', message: 'Finding files' });
    const staysLocal = settings.runtime === 'none' && !forAgent;
    const options = {
      settings,
      buffers,
      mayStartProcesses: trusted,
      staysLocal,
      forAgent,
      signal: this.signal,
    };
    const view = await viewOf(this.services.projectAt(root), options);
    this.snapshot = (this.analysis.readsIgnored ? await view.local() : view).snapshot;
    await checkScope(this.request, this.snapshot);
    return view;
  }

  private async viewWith(
    texts: ReadonlyMap<string, string>,
    localTexts?: ReadonlyMap<string, string>,
  ): Promise<CodeView> {
    const { root, settings, buffers = [], forAgent } = this.request;
    return viewOf(this.services.projectAt(root), {
      settings,
      buffers: new Map([...buffers, ...texts]),
      localTexts,
      mayStartProcesses: false,
      staysLocal: settings.runtime === 'none' && !forAgent,
      forAgent,
      signal: this.signal,
    });
  }

  private async runSurvey(view: CodeView): Promise<Survey> {
    const { snapshot } = view;
    const { settings, scope, question = '', focus = '', editorContext } = this.request;
    const survey = await this.analysis.survey({
      ...view,
      settings,
      scope,
      question: question.trim(),
      focus: focus.trim(),
      editor: editorContext,
      localFiles: localFilesIn(snapshot, this.request),
      pool: this.services.pool,
      lookups: lookupsFor({
        request: this.request,
        services: this.services,
        account: this.account,
        signal: this.signal,
        onProgress: (progress) => this.progress(progress),
        countProgress: (message) => this.fileProgress(message),
      }),
      withFiles: (texts, localTexts) => this.viewWith(texts, localTexts),
      mayStartProcesses: this.request.trusted,
      signal: this.signal,
      progress: (message) => this.fileProgress(message),
    });
    const hashes = await (this.snapshot ?? snapshot).hashes(survey.analyzedFiles);
    this.fileHashes = await paced(() => Object.fromEntries(hashes));
    this.focus = focus.trim() ? (await snapshot.masker()).text(focus.trim()) : undefined;
    if (this.snapshot?.paths.length === 0) {
      const why = snapshot.skipped().some(isPrivate) ? ' What it holds is ignored or excluded.' : '';
      this.account.addNotice({
        code: 'no-files',
        message: `There are no files to analyse in this folder.${why}`,
      });
    }
    this.survey = survey;
    return survey;
  }

  private planAskAndCheck({ snapshot, code }: CodeView, survey: Survey): Promise<void> {
    const { request, analysis, account, services, signal } = this;
    return runModelStages({
      request,
      analysis,
      snapshot,
      code,
      survey,
      account,
      services,
      signal,
      onProgress: (progress) => this.progress(progress),
      onAnswers: () => this.publish(),
      onDraft: (summary) => this.emit({ type: 'draft', summary }),
      onReading: (files) => this.emit({ type: 'reading', files }),
    });
  }

  private async mergeAndStore(): Promise<RunResult> {
    const state = this.signal.aborted ? 'cancelled' : 'ended';
    this.progress({ phase: 'merge', message: 'Writing the report' });
    const result = await this.resultSoFar(state);
    const { foreground, forAgent, type, dryRun } = this.request;
    if (!foreground || forAgent || type === 'turn' || dryRun || !this.survey) {
      return result;
    }
    try {
      const { root, sarifFiles } = this.request;
      await this.services.history.save(root, { ...result, sarifFiles });
      return result;
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      this.account.addNotice({
        code: 'store-unwritable',
        message: `This report was not saved. ${error.message}`,
      });
      return this.resultSoFar(state);
    }
  }

  /** Merging takes several turns. Answers that arrive meanwhile go into one further update. */
  private publish(): void {
    if (this.isUpdateWaiting || Date.now() < this.nextUpdateAt) {
      return;
    }
    this.isUpdateWaiting = true;
    this.updates = this.updates
      .then(async () => {
        this.isUpdateWaiting = false;
        const result = await this.resultSoFar('running');
        const { length } = result.report.findings;
        this.nextUpdateAt = length > LONG_REPORT.findings ? Date.now() + length * LONG_REPORT.restMsEach : 0;
        this.emit({ type: 'update', ...result });
      })
      .catch((error: unknown) => {
        this.failedUpdate ??= { error };
      });
  }

  private async published(): Promise<void> {
    await this.updates;
    if (this.failedUpdate) {
      throw this.failedUpdate.error;
    }
  }

  private async resultSoFar(state: ReportParts['state']): Promise<RunResult> {
    const { id, startedAt, request, focus, snapshot, survey, account } = this;
    // Each time, since planning may add to them.
    for (const notice of survey?.notices ?? []) {
      account.addNotice(notice);
    }
    const merged = (await survey?.merge([...account.answers])) ?? {
      ...this.analysis.blank(request.settings, maskText(request.question ?? '')),
      summary: '',
      findings: [],
      recommendations: [],
    };
    await pacedEach(merged.findings, (finding) => {
      if (!this.announced.has(finding.id)) {
        this.announced.add(finding.id);
        this.emit({ type: 'finding', finding });
      }
    });
    const analyzedFiles = survey?.analyzedFiles ?? [];
    const unfinished = survey?.unfinished ?? [];
    const parts = {
      id,
      startedAt,
      request,
      focus,
      snapshot,
      analyzedFiles,
      unfinished,
      isConcern: survey?.isConcern,
      errors: survey?.errors ?? [],
      merged,
      account,
      state,
    };
    return { report: await paced(() => buildReport(parts)), fileHashes: this.fileHashes };
  }

  private fileProgress(message: string): (done: number, total: number) => void {
    let shownAt = 0;
    return (done, total) => {
      if (done === total || Date.now() - shownAt >= PROGRESS_INTERVAL_MS) {
        shownAt = Date.now();
        this.progress({ phase: 'survey', message, done, total });
      }
    };
  }

  private progress(progress: Progress): void {
    this.emit({ type: 'progress', progress });
  }
}
