import * as z from 'zod';
import { remember } from '../../base/collections';
import type { Finding } from '../../report/finding';
import type { Problem, Report } from '../../report/report';
import type { TurnMemory } from '../../store/conversation-store';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  type Merged,
  NOTHING_PLANNED,
  type Planned,
  type Round,
  type Survey,
  type Task,
} from '../analysis';
import { findMentions } from '../ask/mentions';
import { isSound, type Proposal, propose } from '../fix/suggest-fix';
import { mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { digestOf, digestOfAnswer } from './digest';
import type { Draft } from './draft-question';
import { FileView } from './file-view';
import { summarizing } from './summarize';
import { type Past, requestLimit, TurnPlanner } from './turn-planner';

const withEditsSchema = z.object({ edits: z.array(z.unknown()).min(1) });

const NO_SUMMARY: Problem = {
  code: 'summary-failed',
  message: 'The earlier turns could not be summarized, so the conversation is as it was.',
};

export interface TurnRequest {
  /** What the conversation is about. */
  report: Report;
  past: Past;
  finding: Finding | undefined;
  without: readonly string[];
  /** True to summarize every turn, and ask nothing. */
  onlySummarize: boolean;
}

/** One turn of a conversation, as an analysis for one run. Afterwards it tells what was sent. */
export class TurnAnalysis implements Analysis {
  readonly needsModel = true;
  readonly quotesEvidence = true;
  readonly blank: Analysis['blank'] = (_settings, question) => ({ type: 'ask', details: { question } });
  /** With the summaries that were made in this run. */
  past: Past;
  draft: Draft | undefined;
  readonly notes: Problem[] = [];
  isSummarizing = false;
  isAnswered = false;
  private readonly errors: Problem[] = [];
  private question: Task | undefined;
  private proposal: Proposal | undefined;
  private files: FileView | undefined;
  /** Takes in the answer to the task that was planned last. False ends the run. */
  private readonly proposals = new Map<string, Promise<Proposal>>();
  private onAnswer: ((answers: readonly CheckedAnswer[]) => Promise<boolean>) | undefined;

  constructor(private readonly request: TurnRequest) {
    this.past = request.past;
  }

  async survey(context: AnalysisContext): Promise<Survey> {
    const { report, without, onlySummarize } = this.request;
    const masker = await context.snapshot.masker(context.progress('Reading files'));
    const files = new FileView(context.snapshot, masker);
    this.files = files;
    // A run that starts over surveys again.
    this.onAnswer = undefined;
    this.notes.length = 0;
    this.errors.length = 0;
    const { attached, problems } = findMentions(context.question, context.snapshot, masker);
    this.notes.push(...problems);
    const finding = this.sendableFinding(files);
    const planner = new TurnPlanner({ context, files, mentions: attached, finding, without }, report);
    return {
      // The host compares the file of an edit with its hash, and the model may choose any file.
      analyzedFiles: masker.paths,
      errors: this.errors,
      plan: async (round) => {
        context.signal.throwIfAborted();
        if (this.onAnswer && !(await this.onAnswer(round.answers))) {
          return NOTHING_PLANNED;
        }
        return onlySummarize
          ? this.planSummary(this.past.memories.length, files, round)
          : this.planQuestion(planner, context, files, round);
      },
      merge: (answers) => this.merge(answers, masker.text(context.question)),
    };
  }

  /** Undefined unless the question was answered in full. */
  memoryOf(turnId: string, report: Report): TurnMemory | undefined {
    const { draft, files } = this;
    if (!this.isAnswered || !draft || !files) {
      return undefined;
    }
    const edited = this.proposal?.edit ? [this.proposal.edit.file] : [];
    const quoted = [...report.findings.map(({ file }) => file), ...edited];
    const paths = new Set([...draft.question.versions.map(({ path }) => path), ...quoted]);
    const versions = [...paths].map((path) => ({ path, hash: files.hashOf(path) }));
    const { summary, memories } = this.past;
    const retold = [
      digestOf(this.request.report, (path) => files.isIgnored(path)),
      ...(summary ? [summary] : []),
      ...memories.map(({ answer }) => answer),
    ];
    const sources = [...new Set([...paths, ...report.modelFiles, ...files.sourcesOf(retold)])].filter(
      (path) => !files.isIgnored(path),
    );
    return { turnId, ...draft.question, versions, answer: { ...digestOfAnswer(report), sources } };
  }

  private sendableFinding(files: FileView): Finding | undefined {
    const { finding } = this.request;
    if (!finding || !files.isWithheld(finding.file)) {
      return finding;
    }
    const message = `The finding was not attached, because ${finding.file} is now ignored or gone.`;
    this.notes.push({ code: 'not-attached', message });
    return undefined;
  }

  private async planQuestion(
    planner: TurnPlanner,
    context: AnalysisContext,
    files: FileView,
    round: Round,
  ): Promise<Planned> {
    const plan = await planner.plan(this.past, round);
    if (plan.kind === 'summarize') {
      return this.planSummary(plan.count, files, round);
    }
    if (plan.kind === 'too-large') {
      this.errors.push(plan.problem);
      return NOTHING_PLANNED;
    }
    this.isSummarizing = false;
    const proposalOf = (answer: CheckedAnswer): Promise<Proposal> | undefined =>
      withEditsSchema.safeParse(answer.details).success
        ? remember(this.proposals, JSON.stringify(answer.details), () =>
            propose(context, this.request.finding, answer, files.masker),
          )
        : undefined;
    const task: Task = {
      ...plan.task,
      isDone: async (answer) => {
        const proposal = await proposalOf(answer);
        return proposal === undefined || isSound(proposal);
      },
    };
    this.question = task;
    this.draft = plan.draft;
    this.notes.push(...plan.draft.problems);
    this.onAnswer = async (answers) => {
      const answer = wholeAnswerTo(task, answers);
      this.isAnswered = answer !== undefined;
      this.proposal = answer && (await proposalOf(answer));
      return false;
    };
    return { tasks: [task], leftOut: [] };
  }

  private planSummary(wanted: number, files: FileView, round: Round): Planned {
    const { summary, memories } = this.past;
    if (wanted === 0) {
      return NOTHING_PLANNED;
    }
    const step = summarizing(summary, memories.slice(0, wanted), files, requestLimit(round, round.light));
    this.isSummarizing = true;
    this.onAnswer = async (answers) => {
      const text = wholeAnswerTo(step.task, answers)?.summary;
      if (!text) {
        this.errors.push(NO_SUMMARY);
        return false;
      }
      this.past = { summary: step.summaryFrom(text), memories: memories.slice(step.count) };
      return true;
    };
    return { tasks: [step.task], leftOut: [] };
  }

  private merge(all: readonly CheckedAnswer[], question: string): Merged {
    const answers = all.filter(({ task }) => task === this.question);
    return {
      type: 'ask',
      details: { question, edit: this.proposal?.edit },
      summary: [mergeSummaries(answers), this.proposal?.note].filter(Boolean).join('\n\n'),
      findings: mergeFindings(answers),
      recommendations: mergeRecommendations(answers),
    };
  }
}

function wholeAnswerTo(task: Task, answers: readonly CheckedAnswer[]): CheckedAnswer | undefined {
  return answers.find((answer) => answer.task === task && answer.whole);
}
