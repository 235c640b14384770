import type { Task } from '../../analyses/analysis';
import { taskLimit } from '../../analyses/prompts/window';
import { taskTokens } from '../../analyses/task-tokens';
import { assumeMasked, type Masked, type MaskedText, masked, sliceMasked } from '../../report/masked';
import type { Problem } from '../../report/report';
import type { Message } from '../../runtimes/runtime';
import { estimateTokens, lengthWithin } from '../../runtimes/tokens';
import { itemsAt } from '../check/answer-items';
import { type FoundAnswer, findAnswer } from '../check/find-answer';
import type { AskContext } from './ask-context';
import { Exchange, type ExchangeRequest, waitVisibly } from './exchange';
import { CANCELLED, READING_CUT, unusable } from './faults';
import { messagesOf } from './first-request';
import { retryDelay } from './retry';
import type { FinishedTask } from './task-cache';

const MIN_REPLAYED_REPLY = 60;
const MAX_REPLAYED_REPLY = 20_000;

type Caller = Pick<ExchangeRequest, 'onText' | 'delegator'>;

/** `objection` is made of masked text. */
type Unusable = Extract<FoundAnswer, { usable: false }> & { objection?: string };

export type TaskEnd =
  | { finished: Masked<FinishedTask> }
  /** `salvaged` are findings that were written out whole; `reply` is the text that could not be used. */
  | { fault: Problem; salvaged: unknown[]; reply: MaskedText };

/** Gets one usable answer for a task: retries, the fallback model, and one repair. */
export class TaskAsker {
  /** Models whose quota ran out in this run. */
  private readonly spent: Set<string>;
  /** Models whose server refused tools in this run. */
  private readonly toolless: Set<string>;

  /** A delegate's asker shares what its `parent` has learnt about the models. */
  constructor(
    private readonly context: AskContext,
    parent?: TaskAsker,
  ) {
    this.spent = parent?.spent ?? new Set();
    this.toolless = parent?.toolless ?? new Set();
  }

  async ask(task: Task, caller: Caller): Promise<TaskEnd> {
    const { checker, tools, models } = this.context;
    const asked = messagesOf(task);

    const first = await this.withRetries(task, asked, caller);
    const firstAnswer = this.answerTo(task, first.reply);
    const exchanges = [first];
    if (!first.fault && !firstAnswer.usable && firstAnswer.code !== 'declined') {
      this.context.log.warn(`${task.label}: ${firstAnswer.code}. Asking once more.`);
      const room = taskLimit(models[task.tier]) - taskTokens(task) - estimateTokens(task.hint?.text);
      const repair = repairMessages(tools.masker.text(first.reply), firstAnswer, room);
      exchanges.push(await this.withRetries(task, [...asked, ...repair], caller));
    }

    const last = exchanges.at(-1) ?? first;
    const found = last === first ? firstAnswer : this.answerTo(task, last.reply);
    // A second try that says less must not erase what the first had finished.
    const earlier =
      last === first || firstAnswer.usable || (found.usable && 'objection' in firstAnswer)
        ? []
        : firstAnswer.finished;
    const tokens = exchanges.reduce((sum, exchange) => sum + exchange.cost, 0);
    if (last.fault || !found.usable) {
      return {
        fault: last.fault ?? unusable(found.usable ? 'invalid-answer' : found.code),
        salvaged: [...earlier, ...(found.usable ? found.answer.findings : found.finished)],
        // What is known to be invented is not shown even as an unusable answer.
        reply: tools.masker.text(
          [found, firstAnswer].some((one) => 'objection' in one)
            ? ''
            : last.reply.trim() || first.reply.trim(),
        ),
      };
    }
    const hinted = task.hint?.quotedFile ? [task.hint.quotedFile] : [];
    return {
      finished: assumeMasked({
        answer: checker.mask({ ...found.answer, findings: [...found.answer.findings, ...earlier] }),
        models: last.models.size > 0 ? [...last.models] : [last.model],
        fromFallback: last.model !== this.context.models[task.tier].name,
        tokens,
        observations: exchanges.flatMap(({ gate }) => gate.observations),
        filesRead: [...hinted, ...exchanges.flatMap(({ gate }) => [...gate.filesRead])],
      }),
    };
  }

  private answerTo(task: Task, reply: string): FoundAnswer | Unusable {
    const found = findAnswer(reply, task.system);
    if (!found.usable || !task.needsSummary) {
      return found;
    }
    const { checker } = this.context;
    const { answer, objection } = checker.check(task, checker.mask(found.answer), true);
    if (objection !== undefined) {
      return { usable: false, code: 'unfounded-answer', finished: found.answer.findings, objection };
    }
    const hasEdits = itemsAt(answer.details, 'edits').length > 0;
    return answer.summary !== '' || hasEdits
      ? found
      : { usable: false, code: 'empty-answer', finished: found.answer.findings };
  }

  private async withRetries(task: Task, messages: Message[], caller: Caller): Promise<Exchange> {
    const { models, account, log, signal } = this.context;
    const firstChoice = models[task.tier];
    const fallback = models.fallback ?? firstChoice;
    let attempts = 0;
    for (;;) {
      const chosen = this.spent.has(firstChoice.name) ? fallback : firstChoice;
      // A task that was planned without tools has no room for their declarations.
      const hasTools = chosen.supportsTools && firstChoice.supportsTools && !this.toolless.has(chosen.name);
      // A tool call would end a task that cannot pay for a second request.
      const supportsTools = hasTools && this.context.budget.allows(task, 2 * taskTokens(task));
      const model = { ...chosen, supportsTools };
      const exchange = await new Exchange({ task, messages, model, ...caller }, this.context).run();
      const { fault } = exchange;
      if (!fault) {
        if (hasTools && !supportsTools && exchange.gate.tools.length > 0) {
          account.addNotice(READING_CUT);
        }
        return exchange;
      }
      if (fault.code === 'quota-exhausted' && model.name !== fallback.name) {
        this.spent.add(firstChoice.name);
        account.addNotice(fallbackNotice(firstChoice.name, fallback.name));
        continue;
      }
      if (fault.code === 'tools-refused' && supportsTools) {
        this.toolless.add(model.name);
        account.addNotice(noToolsNotice(model.name));
        continue;
      }
      attempts += exchange.attempts;
      const delay = retryDelay(fault, attempts);
      if (delay === undefined) {
        return exchange;
      }
      log.warn(`${task.label}: ${fault.message} Trying again in ${Math.ceil(delay / 1000)} s.`);
      await waitVisibly(Date.now() + delay, `another attempt (${fault.code})`, this.context, signal);
      if (signal.aborted) {
        exchange.fault = CANCELLED;
        return exchange;
      }
      account.addRetry();
    }
  }
}

export function fallbackNotice(firstChoice: string, fallback: string): Problem {
  return {
    code: 'fallback-model',
    message: `The quota of ${firstChoice} ran out, so the fallback model ${fallback} was asked instead.`,
  };
}

function noToolsNotice(model: string): Problem {
  return {
    code: 'tools-refused',
    message: `The server refused tools for ${model}, so it was asked again without them.`,
    remedy: 'Turn off the openai.tools setting, and its requests will hold more code instead.',
  };
}

/** Only as much of the reply is repeated as `room` has tokens for. */
function repairMessages(reply: MaskedText, { code, objection }: Unusable, room: number): Message[] {
  const formAdvice =
    code === 'truncated-answer'
      ? masked`Your answer was cut off. Give it again in full, with much shorter descriptions.`
      : masked`Your answer was not exactly one valid JSON object with "summary" and "findings". Give it again.`;
  const advice = objection
    ? masked`Your summary cannot be shown. ${assumeMasked(objection)} Answer again from the code that is there. Put code that you only propose in a block marked "suggestion".`
    : formAdvice;
  const length = Math.max(MIN_REPLAYED_REPLY, Math.min(MAX_REPLAYED_REPLY, lengthWithin(reply, room)));
  const replayed = reply.trim() === '' ? masked`(nothing)` : sliceMasked(reply, 0, length);
  return [
    { role: 'model', text: replayed },
    { role: 'user', text: masked`${advice} Reply with the JSON object and nothing else.` },
  ];
}
