import type { Settings } from '../config/settings';
import type { PackageProject } from '../packages/inventory-types';
import type { PackageLookups } from '../packages/lookups/lookup-types';
import type { WorkerPool } from '../platform/workers/pool';
import type { Excerpt, Finding, Location, Recommendation, Severity, Verdict } from '../report/finding';
import type { MaskedText } from '../report/masked';
import type { Problem, Rejection, Scope, TypedDetails } from '../report/report';
import type { SkippedFile } from '../report/skip';
import type { Message, ModelProfile, ModelTier } from '../runtimes/runtime';
import type { LocalFiles } from '../workspace/local-files';
import type { Masker, OnFileProgress, Snapshot } from '../workspace/snapshot-types';
import type { CodeFacts } from './code-facts';
import type { EditorContext } from './editor-context';
import type { Piece } from './prompts/source';

/** One kind of analysis: the facts it needs, what to ask, and how to merge the answers. */
export interface Analysis {
  /** There is no report worth having without a model. */
  needsModel: boolean;
  /** Its findings are quotations that support an answer, so they may lie outside the scope. */
  quotesEvidence: boolean;
  /** It also reads `CodeView.local`. */
  readsIgnored?: boolean;
  survey(context: AnalysisContext): Promise<Survey>;
  /** The details of a run that was cancelled before its survey ended. */
  blank(settings: Settings, question: string): TypedDetails;
}

export interface CodeView {
  snapshot: Snapshot;
  code: CodeFacts;
  /** With the ignored files that git tracks. Nothing that is made from them may reach a model. */
  local(): Promise<CodeView>;
  /** What manifests and lockfiles say. They are read on the first call. */
  packages(signal?: AbortSignal): Promise<readonly PackageProject[]>;
}

export interface AnalysisContext extends CodeView {
  settings: Settings;
  scope: Scope;
  /** Not yet masked, like `focus`. Empty if there is none. */
  question: string;
  focus: string;
  editor: EditorContext | undefined;
  localFiles: LocalFiles;
  pool: WorkerPool;
  lookups: PackageLookups;
  /**
   * The project as it would be with these texts in place of some files. An empty text stands for no file. Only its
   * `local` view has `localTexts`, whatever would have them skipped.
   */
  withFiles(texts: ReadonlyMap<string, string>, localTexts?: ReadonlyMap<string, string>): Promise<CodeView>;
  /** False in Restricted Mode. */
  mayStartProcesses: boolean;
  signal: AbortSignal;
  /** Makes a callback that shows a step's progress under this label. With a total of 0 it shows the label alone. */
  progress: (label: string) => OnFileProgress;
}

/** What code found out. It is a report already, and knows what a model could add. */
export interface Survey {
  analyzedFiles: readonly string[];
  /** Files that were read but could not be analysed to the end. */
  unfinished?: readonly SkippedFile[];
  /** False for a gap that is no part of what was asked, and so leaves the report complete. Default: all are. */
  isConcern?: (gap: SkippedFile) => boolean;
  notices?: readonly Problem[];
  /** Faults that leave the report `partial`, such as a look-up that failed. */
  errors?: readonly Problem[];
  /** Adds facts that take long, once the rest is shown and before anything is planned. */
  addSlowFacts?(): Promise<void>;
  /** The next tasks, given the answers so far. No tasks ends the run. */
  plan(round: Round): Promise<Planned>;
  merge(answers: readonly CheckedAnswer[]): Merged | Promise<Merged>;
}

export type ModelLimits = Pick<ModelProfile, 'contextWindow' | 'supportsTools'>;

/** What the user and earlier runs add to every prompt. An empty text adds nothing. */
export interface Memory {
  /** Replaces the system prompt's role and method. */
  role?: MaskedText;
  ownNotes?: MaskedText;
  overview?: MaskedText;
  dismissals?: readonly { file: string; title: MaskedText; reason: MaskedText }[];
}

/** Its own limits are those of the review model. */
export interface Round extends ModelLimits {
  /** Starts at 0. */
  index: number;
  answers: readonly CheckedAnswer[];
  masker: Masker;
  memory?: Memory;
  /** What is left of the run's budget. */
  tokenBudget: number;
  light: ModelLimits;
  layouts: Layouts;
}

/** By name, how work was last split: the keys in each batch. What a plan puts here is there in the next run. */
export type Layouts = Map<string, string[][]>;

export interface Planned {
  /** They may cost more than the budget, which then goes to those of highest priority. */
  tasks: Task[];
  /** The share of the budget that is kept for later rounds and for delegates. */
  reserve?: number;
  /** For a preview: the tasks of later rounds, as far as they are known. */
  forecast?(): Promise<{ description: string; tasks: Task[] }>;
  /** Files that should have gone to the model but did not fit the budget. */
  leftOut: string[];
  /** Those that did not fit the model’s window, or only in part. */
  tooLarge?: string[];
}

export const NOTHING_PLANNED: Planned = { tasks: [], leftOut: [] };

export interface Task {
  label: string;
  tier: ModelTier;
  /** The higher, the sooner it gets its part of the budget. Default: 0. */
  priority?: number;
  /** If it does not fit the budget, the report says so and is complete all the same. */
  isOptional?: boolean;
  system: MaskedText;
  /** What to use the tools for. Nothing else speaks of them, since a model may have none. */
  toolAdvice?: MaskedText;
  /** Earlier turns of a conversation, which come before the prompt. */
  history?: readonly Message[];
  prompt: MaskedText;
  /** Keeps its answer while the code that it shows only moves. `key` stands for the prompt, and has no line numbers. */
  movable?: { key: string; pieces: readonly Piece[] };
  /** Sent after the prompt, but kept out of the cache key. */
  hint?: Hint;
  /** Files whose text is in the prompt. */
  files: readonly string[];
  /** Lists in the answer's `details` whose items quote code, with `file`, `line` and `snippet`. `a.b` is nested. */
  quotedLists: readonly string[];
  /** The files that go unreviewed if the task fails. */
  reviews: readonly string[];
  /** The names of the tools that it may use. Default: all. */
  tools?: readonly string[];
  /** The summary is all that is wanted, so an answer without one is unusable, and is not cached. */
  needsSummary?: boolean;
  /** False for an answer that leaves a part of the task undone. It is used, but not cached. */
  isDone?(answer: CheckedAnswer): boolean | Promise<boolean>;
  /** Its limit of model requests, if that is below the usual one. */
  maxTurns?: number;
  delegates?: readonly Delegate[];
  /** Marks the task of a delegate. */
  delegated?: { name: string; title: MaskedText; question: MaskedText };
}

/** Another analysis, to which the model may hand a sub-question. */
export interface Delegate {
  name: string;
  description: MaskedText;
  /** Undefined if the question does not fit the window or the budget. */
  taskFor(question: MaskedText): Promise<Task | undefined>;
}

export interface Hint {
  text: MaskedText;
  /** The file whose text it quotes. */
  quotedFile?: string;
}

/** A model's answer after the check: masked, with every quote found and every named file real. */
export interface CheckedAnswer {
  task: Task;
  /** False for the finished findings of an answer that is still arriving, or was cut off. */
  whole: boolean;
  summary: string;
  findings: Finding[];
  /** Those that failed the check. */
  rejectedFindings?: Rejection[];
  recommendations: Recommendation[];
  details: unknown;
  verdicts: { id: string; verdict: Verdict; reason: string; severity?: Severity; duplicateOf?: string }[];
  /** For each of the task's `quotedLists`, the items whose quote was found, in the model's order. */
  quotes: Readonly<Record<string, CheckedQuote[]>>;
}

export interface CheckedQuote extends Location {
  snippet: string;
  excerpt: Excerpt;
  /** The item as the model wrote it, for its other fields. */
  said: unknown;
}

export type Merged = TypedDetails & {
  summary: string;
  findings: Finding[];
  recommendations: Recommendation[];
  /** Claims that failed a check of the analysis's own, such as an advisory id that is not in the facts. */
  rejected?: Rejection[];
};
