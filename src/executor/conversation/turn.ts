import { randomUUID } from 'node:crypto';
import { findMentions } from '../../analyses/ask/mentions';
import { digestOf } from '../../analyses/conversation/digest';
import { NO_EDITOR } from '../../analyses/conversation/editor-changes';
import { TurnAnalysis } from '../../analyses/conversation/turn-analysis';
import { type AnalysisChoice, questionOf, requestOf } from '../../analyses/registry';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import type { ConversationTurn, PendingTurn } from '../../report/conversation';
import type { Finding } from '../../report/finding';
import type { Problem } from '../../report/report';
import { describeOutcome } from '../../report/wording';
import type { Conversation } from '../../store/conversation-store';
import { maskText } from '../../workspace/secrets/mask';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { Run, RunContext, RunEvent, RunRequest, RunResult, RunSubject } from '../run-types';
import { commandsIn, explainUnknown, helpText, parseCommand, scopeOf } from './commands';
import type { FollowUpRequest } from './conversation-types';
import { type MadeTurn, slimAnalysis, slimAnswer, unanswered } from './stored-turns';

/** What a conversation needs of the executor. */
export interface Runner {
  start(request: RunRequest, onEvent: (event: RunEvent) => void): Run;
  snapshot(base: RunContext): Promise<Snapshot>;
}

/** One thing that the user entered, on its way to being stored. */
export class TurnMaker {
  private readonly turn: ConversationTurn;
  private pending: PendingTurn;

  constructor(
    private readonly request: FollowUpRequest,
    private readonly conversation: Conversation,
    private readonly runner: Runner,
    private readonly signal: AbortSignal,
    private readonly onChange: (pending: PendingTurn) => void,
  ) {
    const { findingId } = request;
    const text = maskText(request.text);
    this.turn = {
      id: randomUUID(),
      askedAt: new Date().toISOString(),
      text,
      findingId,
      attachments: [],
      notes: [],
    };
    this.pending = { text, findingId, answer: '', reading: [] };
  }

  async make(): Promise<MadeTurn> {
    this.show({});
    const entered = parseCommand(this.request.text);
    if (!entered) {
      return this.converse(false);
    }
    const snapshot = await this.runner.snapshot(this.request.base);
    const masker = await snapshot.masker();
    this.turn.text = masker.text(this.request.text);
    const { root, buffers } = this.request.base;
    const commands = await commandsIn(root, buffers);
    const command = commands.find(({ name }) => name.toLowerCase() === entered.name.toLowerCase());
    if (command?.runs) {
      return this.analyse(command.runs, entered.rest, snapshot);
    }
    if (command?.name === 'compress') {
      return this.conversation.memories.length > 0
        ? this.converse(true)
        : this.say({ code: 'nothing-to-summarize', message: 'There are no new answers to summarize.' });
    }
    if (command?.name === 'help') {
      return this.say({ code: 'help', message: helpText(commands) });
    }
    if (command?.name === 'clear') {
      return this.say({ code: 'not-cleared', message: 'To delete this conversation, enter /clear alone.' });
    }
    return this.say(await explainUnknown(masker.text(entered.name), root, buffers));
  }

  private async converse(onlySummarize: boolean): Promise<MadeTurn> {
    const { report: subject, text, without } = this.request;
    const past = this.conversation;
    const analysis = new TurnAnalysis({
      report: subject,
      past,
      finding: this.finding(),
      without,
      onlySummarize,
    });
    const result = await this.run(
      { type: 'turn', scope: { paths: [] }, question: text, analysis },
      () => !analysis.isSummarizing,
    );

    const summary = analysis.past === past ? undefined : analysis.past.summary;
    const summarized = past.memories.length - analysis.past.memories.length;
    const isDone = onlySummarize ? analysis.past.memories.length === 0 : analysis.isAnswered;
    const report = isDone ? result.report : unanswered(result.report);
    const edit = report.type === 'ask' ? report.details.edit : undefined;
    const wasSent = report.activity.requests > 0 || report.cache.hits > 0;
    const turn: ConversationTurn = {
      ...this.turn,
      text: report.type === 'ask' ? report.details.question : this.turn.text,
      attachments: (wasSent && analysis.draft?.attachments) || [],
      report: onlySummarize && isDone ? undefined : slimAnswer(report),
      editHash: edit && result.fileHashes[edit.file],
      notes: [...analysis.notes, ...(summary ? [summarizedNote(summarized, onlySummarize)] : [])],
    };
    const memory = report.outcome === 'cancelled' ? undefined : analysis.memoryOf(turn.id, report);
    return { turn, memory, summary, fileHashes: result.fileHashes };
  }

  private async analyse(runs: AnalysisChoice, text: string, snapshot: Snapshot): Promise<MadeTurn> {
    const takesQuestion = questionOf(runs.type) !== undefined;
    const { attached, problems, rest } = findMentions(text, snapshot, await snapshot.masker());
    // Without the path that was meant, the analysis would cover more than was asked for.
    if (problems.length > 0) {
      return this.say(...problems);
    }
    if (takesQuestion && rest === '') {
      return this.say({ code: 'text-required', message: `Write what to look for after /${runs.type}.` });
    }
    const asked = requestOf(runs.type, takesQuestion ? { ...runs, question: rest } : runs);
    const { report, fileHashes } = await this.run(
      { ...asked, scope: scopeOf(attached), focus: takesQuestion ? undefined : rest },
      () => false,
    );

    const turn: ConversationTurn = {
      ...this.turn,
      attachments: attached.map(({ label }) => ({ id: `path:${label}`, kind: 'path', label })),
      outcomeLine: describeOutcome(report),
      report: await slimAnalysis(report, this.request.base.settings),
    };
    const editor = this.conversation.memories.at(-1)?.editor ?? NO_EDITOR;
    const memory = {
      turnId: turn.id,
      question: turn.text,
      editor,
      source: [],
      versions: [],
      answer: digestOf(report),
    };
    // A scan whose model failed still has what the rules found, and its digest says how it ended.
    const isWorthKnowing =
      report.outcome !== 'cancelled' && (report.outcome !== 'failed' || report.findings.length > 0);
    return { turn, memory: isWorthKnowing ? memory : undefined, fileHashes };
  }

  private async run(subject: RunSubject, showsDraft: () => boolean): Promise<RunResult> {
    const run = this.runner.start({ ...this.request.base, ...subject }, (event) => {
      if (event.type === 'progress') {
        this.show({ progress: event.progress });
      } else if (event.type === 'draft' && showsDraft()) {
        this.show({ answer: event.summary });
      } else if (event.type === 'reading') {
        this.show({ reading: [...new Set([...this.pending.reading, ...event.files])] });
      }
    });
    this.signal.addEventListener('abort', () => run.cancel(), { once: true });
    if (this.signal.aborted) {
      run.cancel();
    }
    return run.result;
  }

  private finding(): Finding | undefined {
    const { report, findingId } = this.request;
    if (findingId === undefined) {
      return undefined;
    }
    const reports = [report, ...this.conversation.turns.flatMap((turn) => turn.report ?? [])];
    const finding = reports.flatMap(({ findings }) => findings).find(({ id }) => id === findingId);
    if (!finding) {
      throw new InputError('The finding that you asked about is no longer in the report.');
    }
    return finding;
  }

  private say(...notes: Problem[]): MadeTurn {
    return { turn: { ...this.turn, notes } };
  }

  private show(change: Partial<PendingTurn>): void {
    this.pending = { ...this.pending, ...change };
    this.onChange(this.pending);
  }
}

function summarizedNote(count: number, wasAskedFor: boolean): Problem {
  const why = wasAskedFor ? '' : ', to fit its window';
  return {
    code: 'summarized',
    message: `The model now has a summary in place of ${plural(count, 'earlier turn')}${why}.`,
  };
}
