import { joinMasked, type MaskedText, masked } from '../../report/masked';
import type { ModelTier } from '../../runtimes/runtime';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext, Hint, Round, Task } from '../analysis';
import type { EditorContext } from '../editor-context';
import { isSingleFile } from '../scope';
import { editorHint, visibleContext } from './editor-hint';
import { openingsOf, type Piece, pathsOf, renderPieces } from './source';
import { estimateTokens } from './tokens';

const NOTE_FILES = ['GEMINI.md', 'AGENTS.md'];
const MAX_NOTE_TOKENS = 3000;
/** Room for headings, the instruction and the tools' declarations. */
const FRAME_TOKENS = 1300;

export interface TaskParts {
  label: string;
  tier: ModelTier;
  instruction: MaskedText;
  facts?: MaskedText;
  source: readonly Piece[];
  /** True if the task is the only review that its source gets. */
  reviewsSource?: boolean;
  quotedLists?: readonly string[];
  /** Replaces the builder's own. */
  system?: MaskedText;
}

/** Puts prompts together from named sections, the same way for every analysis. */
export class TaskBuilder {
  readonly editor: EditorContext;
  private readonly masker: Masker;
  private readonly notes: Piece[];
  private readonly hint: Hint | undefined;
  /** For a question, a file or a selection, the editor context is part of what is asked. */
  private readonly hintIsEssential: boolean;

  constructor(
    private readonly context: AnalysisContext,
    private readonly round: Round,
    private readonly system: MaskedText,
  ) {
    this.masker = round.masker;
    this.editor = visibleContext(context.settings.editorContext ? context.editor : undefined, this.masker);
    this.hint = editorHint(this.editor, this.masker);
    this.hintIsEssential = context.question !== '' || isSingleFile(context.scope, this.masker.paths);
    this.notes = openingsOf(NOTE_FILES, this.masker, MAX_NOTE_TOKENS, round.contextWindow / 8);
  }

  /** What every task costs before its facts and source. */
  get overheadTokens(): number {
    const hint = this.hintIsEssential ? this.hint?.text : undefined;
    const text = estimateTokens(this.system, this.context.focus, this.context.question, hint);
    return Math.ceil(this.notes.reduce((sum, note) => sum + note.tokens, FRAME_TOKENS + text));
  }

  /** Tokens for one task's facts and source. Half of the window is kept for tool results and the answer. */
  room(wanted: number): number {
    const limit = Math.min(this.round.tokenBudget, this.round.contextWindow / 2);
    return Math.min(wanted, limit - this.overheadTokens);
  }

  /** Tasks that cover open files get the editor context, and come first. */
  build(parts: readonly TaskParts[]): Task[] {
    const tasks = parts.map((part) => this.buildOne(part));
    if (!this.hint || this.hintIsEssential) {
      return tasks;
    }
    const open = new Set([this.editor.active?.file, ...this.editor.openFiles]);
    const covering = tasks.filter((task) => task.reviews.some((file) => open.has(file)));
    const hinted = covering.length > 0 ? covering : tasks.slice(0, 1);
    return [
      ...hinted.map((task) => ({ ...task, hint: this.hint })),
      ...tasks.filter((task) => !hinted.includes(task)),
    ];
  }

  private buildOne(parts: TaskParts): Task {
    const { label, tier, instruction, facts, source, reviewsSource, quotedLists = [] } = parts;
    const { focus, question } = this.context;
    const hint = this.hintIsEssential ? this.hint : undefined;
    const sections = [
      masked`# Task\n${instruction}`,
      this.notes.length > 0 && masked`# Project notes\n${renderPieces(this.notes, this.masker)}`,
      facts && masked`# Facts computed by code\n<facts>\n${facts}\n</facts>`,
      source.length > 0 && masked`# Source\n${renderPieces(source, this.masker)}`,
      hint?.text,
      focus !== '' && masked`# Focus\nThe user wants attention on: ${this.masker.text(focus)}`,
      question !== '' && masked`# Question\n${this.masker.text(question)}`,
    ];
    const quoted = hint?.quotedFile ? [hint.quotedFile] : [];
    return {
      label,
      tier,
      system: parts.system ?? this.system,
      quotedLists,
      prompt: joinMasked(
        sections.filter((section) => typeof section === 'string'),
        '\n\n',
      ),
      files: [...new Set([...pathsOf(source), ...pathsOf(this.notes), ...quoted])],
      reviews: reviewsSource ? pathsOf(source) : [],
    };
  }
}
