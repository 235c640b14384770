import type { Analysis, Memory, Planned, Survey, Task } from '../../analyses/analysis';
import type { CodeFacts } from '../../analyses/code-facts';
import { PathResolver } from '../../analyses/resolve-path';
import { codeOf } from '../../base/errors';
import { paced } from '../../platform/paced';
import type { Plan } from '../../report/plan';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';
import { type AskListener, AskStage } from '../ask/ask-stage';
import { Budget, type Ration } from '../ask/budget';
import { PlanMemory } from '../ask/plan-memory';
import { TaskCache } from '../ask/task-cache';
import { AnswerChecker } from '../check/answer-checker';
import { type RunModels, termsOf } from '../models/choose-models';
import type { Choice } from '../models/choose-runtime';
import type { RunAccount } from '../run-account';
import type { RunRequest } from '../run-types';
import type { Services } from '../services';
import type { ToolContext } from '../tools/tool';
import { describePlan } from './describe-plan';
import { describeWindow, fitWindow, limitsNotice } from './fit-window';
import { recall } from './recall';

export interface SurveyedRun extends AskListener {
  request: RunRequest;
  analysis: Analysis;
  snapshot: Snapshot;
  code: CodeFacts;
  survey: Survey;
  account: RunAccount;
  services: Services;
  signal: AbortSignal;
}

export type ModelChoice = Extract<Choice, { kind: 'model' }>;

/** A round as it was planned, and what the budget takes of it. */
export type RationedRound = Planned & Ration;

/** Plans one run's rounds within its budget, and has them answered. */
export class Rounds {
  private readonly stage: AskStage;
  private readonly budget: Budget;
  private readonly earlier: PlanMemory;
  private memory: Memory | undefined;
  private index = 0;

  constructor(
    private readonly run: SurveyedRun,
    private readonly choice: ModelChoice,
    private readonly models: RunModels,
    private readonly masker: Masker,
  ) {
    const { request, snapshot, code, account, signal } = run;
    const { settings, scope, continues = false } = request;
    const { quota, log, plans } = run.services;
    const destination = choice.destination.id;
    let mapped: ReturnType<ToolContext['endpoints']> | undefined;
    const endpoints: ToolContext['endpoints'] = () => {
      mapped ??= import('../../analyses/known-endpoints').then(({ knownEndpoints }) =>
        knownEndpoints(run, settings),
      );
      return mapped;
    };
    const paths = new PathResolver(snapshot.root, masker.paths);
    const tools = { snapshot, code, masker, paths, endpoints, signal };
    const { quotesEvidence } = run.analysis;
    const checker = new AnswerChecker(masker, {
      paths: tools.paths,
      scope,
      quotesEvidence,
      reviewsComments: request.type !== 'security',
      unread: snapshot.skipped().map(({ file }) => file),
    });
    const cache = openCache(run, destination, tools);
    this.earlier = new PlanMemory(plans, request, { destination, model: models.review.name }, log);
    const budget = new Budget({
      tokens: settings.tokenBudget - account.tokenUsage.total,
      passedOver: this.earlier.passedOver,
      continues,
      keyOf: (task) => cache.keyOf(task, models[task.tier].name),
    });
    this.budget = budget;
    const { runtime } = choice;
    const context = { runtime, models, settings, quota, budget, tools, checker, account, log, signal };
    this.stage = new AskStage(context, cache, run);
  }

  async first(): Promise<RationedRound> {
    const { request, services, account } = this.run;
    this.memory = await recall(request, services, this.masker, (notice) => account.addNotice(notice));
    await this.earlier.load();
    return this.next();
  }

  /** The next round of which something fits the budget. If it takes no task, the run is over. */
  async next(): Promise<RationedRound> {
    const { run, models, masker, memory } = this;
    const planned = await run.survey.plan({
      index: this.index++,
      masker,
      memory,
      answers: run.account.answers,
      tokenBudget: this.budget.tokensToPlanWith,
      contextWindow: models.review.contextWindow,
      supportsTools: models.review.supportsTools,
      light: models.light,
      layouts: this.earlier.layouts,
    });
    const fitted = fitWindow(planned, models);
    const round = { ...fitted, ...(await this.budget.ration(fitted, (task) => this.stage.isCached(task))) };
    if (round.taken.length > 0 || round.passedOver.length === 0) {
      return round;
    }
    this.noteLimits(round);
    return this.next();
  }

  /** The plan is stored before anything is paid for, so that a run after a crash finds the same tasks. */
  async answer(round: RationedRound): Promise<void> {
    this.noteLimits(round);
    await this.earlier.save();
    if (round.taken.length > 0) {
      await this.stage.answer(round.taken);
      await this.earlier.save();
    }
  }

  async describe(round: RationedRound): Promise<Plan> {
    const later = await round.forecast?.();
    const uncached: Task[] = [];
    for (const task of later?.tasks ?? []) {
      if (!(await this.stage.isCached(task))) {
        uncached.push(task);
      }
    }
    const preview = {
      ...round,
      destination: this.choice.destination.label,
      model: this.models.review.name,
      terms: termsOf(this.choice.destination, this.models.review),
      tokenBudget: this.run.request.settings.tokenBudget,
      later: later && { ...later, tasks: uncached },
    };
    return paced(() => describePlan(preview, this.run.snapshot, this.masker));
  }

  noteLimits({ taken, passedOver, leftOut, tooLarge = [] }: RationedRound): void {
    const { account } = this.run;
    for (const task of passedOver) {
      account.addPassedOver(task);
    }
    if (leftOut.length > 0) {
      account.addLeftOut(leftOut);
    }
    if (tooLarge.length > 0) {
      account.addTooLarge(tooLarge, describeWindow(this.models));
    }
    const notice = taken.length > 0 ? limitsNotice(this.models) : undefined;
    if (notice) {
      account.addNotice(notice);
    }
  }
}

function openCache(
  { request, services, account }: SurveyedRun,
  destination: string,
  tools: ToolContext,
): TaskCache {
  const { answers, log } = services;
  return new TaskCache(answers, {
    destination,
    settings: request.settings,
    tools,
    log,
    onUnwritable: (error) => {
      log.warn(error.message);
      account.lostAnswers = true;
      const cause = codeOf(error.cause) ?? error.code;
      account.addNotice({ code: 'store-unwritable', message: `Answers could not be cached (${cause}).` });
    },
  });
}
