import { pacedMap } from '../../platform/paced';
import { joinMasked, type MaskedText, masked } from '../../report/masked';
import type { ModelTier } from '../../runtimes/runtime';
import { estimateTokens } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext, Hint, Planned, Round, Task } from '../analysis';
import type { EditorContext } from '../editor-context';
import { isSingleFile } from '../scope';
import { taskTokens } from '../task-tokens';
import { editorHint, visibleContext } from './editor-hint';
import { renderExcerpts } from './excerpts';
import { Notes } from './notes';
import { type Piece, pathsOf, renderPieces } from './source';
import { withOwnRole } from './system';
import { taskLimit, taskTarget, toolTokens } from './window';

/** Room for headings and a short instruction. */
const FRAME_TOKENS = 200;
const LINE_NUMBERS = /^\d+(?=\|)/gm;
const LINES_IN_FACTS = /(?<=\bline |\w:)\d+/g;

export interface TaskParts extends Pick<Task, 'needsSummary' | 'isDone' | 'isOptional'> {
  label: string;
  tier: ModelTier;
  priority?: number;
  instruction: MaskedText;
  /** A section that all tasks of the run share. */
  opening?: MaskedText;
  toolAdvice?: MaskedText;
  facts?: MaskedText;
  source: readonly Piece[];
  /** The files whose folders' notes apply. Default: those of the source. */
  about?: readonly string[];
  /** The files that go unreviewed without it. */
  reviews?: readonly string[];
  /** For source that is cut by function, and joined by `Excerpts`. */
  excerpted?: {
    /** Code that many tasks share, which is shown before all that differs. */
    guards: readonly Piece[];
    /** A shared section that sums up the project. A change in it alone is no reason to ask a movable task again. */
    background: MaskedText | undefined;
    isMovable: boolean;
  };
  quotedLists?: readonly string[];
  /** Replaces the builder's own. */
  system?: MaskedText;
}

/** Puts prompts together from named sections, the same way for every analysis. */
export class TaskBuilder {
  readonly editor: EditorContext;
  private readonly masker: Masker;
  private readonly notes: Notes;
  private readonly noteTokens: number;
  private readonly hint: Hint | undefined;
  /** For a question, a file or a selection, the editor context is part of what is asked. */
  private readonly hintIsEssential: boolean;

  constructor(
    private readonly context: AnalysisContext,
    private readonly round: Round,
    private readonly system: MaskedText,
    noteFileTokens?: number,
  ) {
    this.masker = round.masker;
    this.editor = visibleContext(context.settings.editorContext ? context.editor : undefined, this.masker);
    this.hint = editorHint(this.editor, this.masker, round.contextWindow);
    this.hintIsEssential = context.question !== '' || isSingleFile(context.scope, this.masker.paths);
    this.notes = new Notes(round, noteFileTokens);
    this.noteTokens = this.notes.tokens;
  }

  /** What every task costs before its facts and source. */
  get overheadTokens(): number {
    const hint = this.hintIsEssential ? this.hint?.text : undefined;
    const system = withOwnRole(this.system, this.round.memory?.role);
    const text = estimateTokens(system, this.context.focus, this.context.question, hint);
    const frame = FRAME_TOKENS + toolTokens(this.round);
    return Math.ceil(this.noteTokens + frame + text);
  }

  /** What the window allows for one task's facts and source, whatever the budget. */
  get windowRoom(): number {
    return taskTarget(this.round) + toolTokens(this.round) - this.overheadTokens;
  }

  /** Tokens for one task's facts and source. */
  room(wanted: number): number {
    return Math.min(wanted, this.budgetRoom, this.windowRoom);
  }

  /** The plan when no task fits. It blames the tighter limit. */
  leaveOut(files: readonly string[]): Planned {
    return this.windowRoom < this.budgetRoom
      ? { tasks: [], leftOut: [], tooLarge: [...files] }
      : { tasks: [], leftOut: [...files] };
  }

  /** For an analysis with a single task. */
  build(parts: readonly [TaskParts]): Task[] {
    return this.withHint(parts.map((part) => this.buildOne(part)));
  }

  async buildAll(parts: readonly TaskParts[]): Promise<Task[]> {
    return this.withHint(await pacedMap(parts, (part) => this.buildOne(part)));
  }

  /** Tasks that cover open files get the editor context, and come first. */
  private withHint(tasks: Task[]): Task[] {
    if (!this.hint || this.hintIsEssential) {
      return tasks;
    }
    const open = new Set([this.editor.active?.file, ...this.editor.openFiles]);
    const covering = tasks.filter((task) => task.reviews.some((file) => open.has(file)));
    const hinted = (covering.length > 0 ? covering : tasks.slice(0, 1)).filter(
      (task) => taskTokens(task) + estimateTokens(this.hint?.text) <= taskLimit(this.round),
    );
    return [
      ...hinted.map((task) => ({ ...task, hint: this.hint })),
      ...tasks.filter((task) => !hinted.includes(task)),
    ];
  }

  private get budgetRoom(): number {
    return this.round.tokenBudget - this.overheadTokens;
  }

  private buildOne(parts: TaskParts): Task {
    const { label, tier, instruction, facts, source, excerpted, reviews = [], quotedLists = [] } = parts;
    const { guards = [], background } = excerpted ?? {};
    const render = excerpted ? renderExcerpts : renderPieces;
    const { focus, question } = this.context;
    const hint = this.hintIsEssential ? this.hint : undefined;
    const notes = this.notes.forFiles(parts.about ?? pathsOf(source));
    const told = facts && masked`# Facts computed by code\n<facts>\n${facts}\n</facts>`;
    // What more tasks share comes sooner, since services cache a request's start.
    const sections = [
      masked`# Task\n${instruction}`,
      parts.opening,
      background,
      ...notes.shared,
      guards.length > 0 &&
        masked`# Guards that many endpoints share\nAnother task reviews them.\n${render(guards, this.masker)}`,
      ...notes.particular,
      told,
      source.length > 0 && masked`# Source\n${render(source, this.masker)}`,
      hint?.text,
      focus !== '' && masked`# Focus\nThe user wants attention on: ${this.masker.text(focus)}`,
      question !== '' && masked`# Question\n${this.masker.text(question)}`,
    ].filter((section) => typeof section === 'string');
    const key = (): string =>
      sections
        .filter((section) => section !== background)
        .map((section) => section.replace(section === told ? LINES_IN_FACTS : LINE_NUMBERS, ''))
        .join('\n');
    const quoted = hint?.quotedFile ? [hint.quotedFile] : [];
    return {
      label,
      tier,
      priority: parts.priority,
      isOptional: parts.isOptional,
      system: withOwnRole(parts.system ?? this.system, this.round.memory?.role),
      toolAdvice: parts.toolAdvice,
      needsSummary: parts.needsSummary,
      isDone: parts.isDone,
      quotedLists,
      prompt: joinMasked(sections, '\n\n'),
      movable: excerpted?.isMovable ? { key: key(), pieces: [...source, ...guards] } : undefined,
      files: [...new Set([...pathsOf([...source, ...guards]), ...notes.files, ...quoted])],
      reviews,
    };
  }
}
