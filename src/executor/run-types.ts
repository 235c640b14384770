import type { Analysis } from '../analyses/analysis';
import type { EditorContext } from '../analyses/editor-context';
import type { Settings } from '../config/settings';
import type { LookupOffer } from '../packages/lookups/lookup-types';
import type { Finding } from '../report/finding';
import type { Masked } from '../report/masked';
import type { Plan } from '../report/plan';
import type { Progress } from '../report/progress';
import type { AnalysisType, Problem, Report, Scope } from '../report/report';
import type { Runtime } from '../runtimes/runtime';

export interface RunRequest {
  type: AnalysisType;
  /** For `custom`: the team's analysis in `.pollux/analyses/NAME.md`. */
  name?: string;
  /** Absolute. */
  root: string;
  scope: Scope;
  /** The question, for the analyses that take one. */
  question?: string;
  focus?: string;
  /** For `security`: review only what changed since the merge base with this git ref. */
  since?: string;
  /** For `security`: absolute paths of other scanners' SARIF files, whose results become findings too. */
  sarifFiles?: readonly string[];
  /** For `coverage`: absolute paths of reports, in place of those that would be found. */
  coverageReports?: readonly string[];
  /** For `ask`: propose an edit that fixes this finding, at its position in the current text. */
  fix?: Finding;
  /** For `ask`: text that was piped to the command line. */
  piped?: string;
  /** In place of the type's own, for a turn of a conversation. Its report is not kept in the history. */
  analysis?: Analysis;
  settings: Settings;
  /** Shown in the report, such as the settings that were ignored. */
  notices?: readonly Problem[];
  /** Unsaved text by relative path. */
  buffers?: ReadonlyMap<string, string>;
  editorContext?: EditorContext;
  /** `settings.runtime` chooses among these. */
  runtimes: readonly Runtime[];
  /** False in Restricted Mode: no process starts and no model is asked. */
  trusted: boolean;
  /**
   * `given` if the user named the runtime for this very run. Otherwise stored consent is used, and a
   * function asks when there is none; a yes is stored. With `stored-only`, nobody is asked.
   */
  consent: 'given' | 'stored-only' | ((plan: Plan) => Promise<boolean>);
  /** The same for package look-ups, which have a consent of their own. Default: `stored-only`. */
  lookupConsent?: 'given' | 'stored-only' | ((offer: LookupOffer) => Promise<boolean>);
  /** Only destinations on this machine may be used. */
  offline?: boolean;
  /** Spend the budget also on tasks that did not fit that of an earlier run. It needs the cache. */
  continues?: boolean;
  dryRun?: boolean;
  /** In a dry run: put each task's first request in the plan. */
  showPrompts?: boolean;
  /** False for a run that nobody asked for, such as the sidebar's: it skips the queue and the history. */
  foreground: boolean;
  /** The report goes to an agent: it is not kept in the history, and no ignored manifest or lockfile is read. */
  forAgent?: boolean;
}

export interface RunResult {
  report: Masked<Report>;
  /** The hash of each analysed file, to tell later whether it has changed. */
  fileHashes: Record<string, string>;
}

export type RunEvent =
  | { type: 'start'; runId: string }
  | { type: 'progress'; progress: Progress }
  /** Once a finding, as soon as it has passed the check. */
  | { type: 'finding'; finding: Finding }
  /** The summary of an answer that is still arriving, whole each time, without what it invents. */
  | { type: 'draft'; summary: string }
  /** The model has read these files through a tool. */
  | { type: 'reading'; files: readonly string[] }
  /** The report so far: after the survey, and as model results arrive. */
  | ({ type: 'update' } & RunResult)
  /** The last event of a run that has a report, whatever its outcome. */
  | ({ type: 'complete' } & RunResult)
  /** The last event of a run that has none. */
  | { type: 'error'; error: Error };

export interface Run {
  /** Also the id of its report. */
  readonly id: string;
  /** Rejects only when there can be no report, with an `InputError` if the request was at fault. */
  readonly result: Promise<RunResult>;
  /** The result is then a `cancelled` report that keeps finished work. */
  cancel(): void;
}

export interface ExecutorStatus {
  running: number;
  queued: number;
  quotaLeft: { minute: number; day: number };
}
