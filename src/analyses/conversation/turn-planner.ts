import { formatCount } from '../../base/format';
import { shorten } from '../../base/text';
import { joinMasked, masked } from '../../report/masked';
import type { Problem, Report } from '../../report/report';
import { estimateTokens, lengthWithin, replyTokens } from '../../runtimes/tokens';
import type { Conversation, Digest } from '../../store/conversation-store';
import type { ModelLimits, Round, Task } from '../analysis';
import { ANSWER_SHAPE, ATTACHED_TOKENS, QUESTION_ROLE } from '../ask/question-prompt';
import { fileList } from '../prompts/file-list';
import { pathsOf } from '../prompts/source';
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { taskLimit, toolTokens } from '../prompts/window';
import { taskTokens } from '../task-tokens';
import { digestOf } from './digest';
import { type Asked, type Draft, draftQuestion } from './draft-question';
import { NO_EDITOR } from './editor-changes';
import { factsSection, Replay } from './replay';

export type Past = Pick<Conversation, 'summary' | 'memories'>;

const USABLE_SHARE = 0.95;
const MAX_FILE_LIST_TOKENS = 4000;
/** Headings, and the notes on files that have changed. */
const SLACK_TOKENS = 50;

const SYSTEM = systemPrompt(
  `${QUESTION_ROLE} This is a conversation about a report on that code.`,
  `${ANSWER_SHAPE}
Only if the developer asks you to change the code, add "details": { "edits": [{ "file": "path", "snippet": "the code to replace, verbatim", "replacement": "the code that takes its place" }] }.
All edits are in one file. Each "snippet" is whole lines, enough to occur only once in it. Never write asterisks for a secret in a new place. An edit is only a proposal that the developer previews, so do not say that it was made.`,
);

/** The most tokens that a request may have. With its tools and its answer, it stays under 95% of the window. */
export function requestLimit(round: Round, model: ModelLimits = round): number {
  const { contextWindow } = model;
  const usable = contextWindow * USABLE_SHARE - replyTokens(contextWindow) - toolTokens(model);
  return Math.floor(Math.min(usable, taskLimit(model), round.tokenBudget));
}

export type TurnPlan =
  | { kind: 'ask'; task: Task; draft: Draft }
  /** This many of the oldest turns must be summarized first. */
  | { kind: 'summarize'; count: number }
  | { kind: 'too-large'; problem: Problem };

/** Fits a question and the turns before it into a request. */
export class TurnPlanner {
  private readonly digest: Digest;

  constructor(
    private readonly asked: Asked,
    report: Report,
  ) {
    this.digest = digestOf(report, (path) => asked.files.isIgnored(path));
  }

  async plan(past: Past, round: Round): Promise<TurnPlan> {
    const limit = requestLimit(round);
    const alone = await this.request({ ...past, memories: [] }, round, 0);
    const free = limit - taskTokens(alone.task) - SLACK_TOKENS;
    if (free < 0) {
      return { kind: 'too-large', problem: tooLarge(taskTokens(alone.task), round) };
    }
    // With turns before it, a question leaves them some room, or each turn would need a summary.
    const room = Math.min(ATTACHED_TOKENS, past.memories.length > 0 ? free * 0.6 : free * 0.8);
    const request = await this.request(past, round, room);
    if (taskTokens(request.task) <= limit) {
      return { kind: 'ask', ...request };
    }
    return past.memories.length > 0
      ? { kind: 'summarize', count: this.countToSummarize(past, free / 4) }
      : { kind: 'ask', ...alone };
  }

  /** The latest turns stay as they are, as long as they are small. */
  private countToSummarize({ memories }: Past, keptTokens: number): number {
    let count = memories.length;
    for (; count > 1; count--) {
      const { messages } = new Replay(this.asked.files, masked``, memories.slice(count - 1));
      if (estimateTokens(...messages.map(({ text }) => text)) > keptTokens) {
        break;
      }
    }
    return count;
  }

  private async request(past: Past, round: Round, room: number): Promise<{ task: Task; draft: Draft }> {
    const replay = this.replay(past, requestLimit(round));
    const draft = await draftQuestion(this.asked, replay, room);
    // The builder adds the project's notes. The question and the editor are in the turn's own words.
    const context = { ...this.asked.context, question: '', editor: undefined };
    const instruction = masked`Answer the question at the end. The source shown is what the developer attached, and a first guess at what else matters.`;
    const about = draft.question.source.map(({ path }) => path);
    const [frame] = new TaskBuilder(context, round, SYSTEM).build([
      { label: 'Question', tier: 'review', instruction, source: [], about, needsSummary: true },
    ]);
    if (!frame) {
      throw new Error('No task was built for the question.');
    }
    const sent = [...frame.files, ...pathsOf(replay.shown), ...about];
    const prompt = masked`${frame.prompt}\n\n${replay.write(draft.question)}`;
    return { task: { ...frame, history: replay.messages, prompt, files: [...new Set(sent)] }, draft };
  }

  private replay({ summary, memories }: Past, limit: number): Replay {
    const { files } = this.asked;
    const { masker } = files;
    const digest = files.retell(this.digest);
    const report = shorten(digest, lengthWithin(digest, limit / 6));
    const opening = [
      factsSection(masked`The report that this conversation is about`, masker.text(report)),
      factsSection(masked`The project`, fileList(masker.paths, Math.min(MAX_FILE_LIST_TOKENS, limit / 16))),
      ...(summary ? [factsSection(masked`Summary of the earlier turns`, files.retell(summary))] : []),
    ];
    const isEditorShared = this.asked.context.settings.editorContext;
    const replayed = isEditorShared ? memories : memories.map((memory) => ({ ...memory, editor: NO_EDITOR }));
    return new Replay(files, joinMasked(opening, '\n\n'), replayed);
  }
}

function tooLarge(tokens: number, round: Round): Problem {
  const isBudget = requestLimit(round) === Math.floor(round.tokenBudget);
  const limit = isBudget
    ? `the ${formatCount(round.tokenBudget)} that are left of the budget`
    : `a window of ${formatCount(round.contextWindow)} with room for the answer`;
  return {
    code: 'prompt-too-large',
    message: `The question was not sent. Even without the earlier turns it takes about ${formatCount(tokens)} tokens, which do not fit ${limit}.`,
    remedy: `Shorten it, or ${isBudget ? 'raise the tokenBudget setting' : 'choose a model with a larger window'}.`,
  };
}
