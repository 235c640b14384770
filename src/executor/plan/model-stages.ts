import type { Task } from '../../analyses/analysis';
import { untilAborted } from '../../base/async';
import type { Plan, ShownPrompt } from '../../report/plan';
import type { Problem } from '../../report/report';
import type { Runtime } from '../../runtimes/runtime';
import { StoreError } from '../../store/versioned-file';
import { framingOf, messagesOf } from '../ask/first-request';
import { chooseModels, type RunModels } from '../models/choose-models';
import { chooseRuntime } from '../models/choose-runtime';
import { toolsFor } from '../tools/task-tools';
import { NOTHING_TO_CONTINUE } from './continuing';
import { describePlan, NOBODY } from './describe-plan';
import { type ModelChoice, Rounds, type SurveyedRun } from './rounds';

const DECLINED: Problem = {
  code: 'consent-declined',
  message: 'No model was asked: you chose to send nothing.',
};

/** Plan, ask and check, round after round, until the analysis has no more tasks. */
export async function runModelStages(run: SurveyedRun): Promise<void> {
  const { request, account, snapshot, signal } = run;
  run.onProgress({ phase: 'plan', message: 'Planning' });
  const choice = await chooseRuntime(request, run.services.consents, signal);
  signal.throwIfAborted();
  if (choice.kind === 'unusable') {
    account.runtime = choice.runtime.name;
    account.addFault(choice.problem);
    return;
  }
  if (choice.kind === 'none') {
    if (request.dryRun) {
      account.plan = describePlan(NOBODY, snapshot, await snapshot.masker());
    }
    goWithoutModel(run, choice.why);
    return;
  }

  const masker = await snapshot.masker((done, total) =>
    run.onProgress({ phase: 'plan', message: 'Masking secrets', done, total }),
  );
  const access = { mayAsk: !request.dryRun, signal };
  const models = await chooseModels(choice.runtime, request.settings, access, account.windows);
  const rounds = new Rounds(run, choice, models, masker);
  const first = await rounds.first();
  if (request.continues && first.taken.length > 0 && first.cached.size === 0) {
    account.addNotice(NOTHING_TO_CONTINUE);
  }
  if (request.dryRun) {
    account.runtime = choice.runtime.name;
    const prompts = request.showPrompts ? await showPrompts(first.taken, choice.runtime, models) : undefined;
    account.plan = { ...(await rounds.describe(first)), prompts };
    rounds.noteLimits(first);
    return;
  }
  if (first.taken.length > 0 && !(await hasConsent(run, choice, () => rounds.describe(first)))) {
    goWithoutModel(run, DECLINED);
    return;
  }

  account.runtime = choice.runtime.name;
  await inTurn(run, models, async () => {
    for (let round = first; !signal.aborted; round = await rounds.next()) {
      await rounds.answer(round);
      if (round.taken.length === 0 || account.mustStartOver) {
        return;
      }
    }
  });
}

function goWithoutModel({ analysis, account, request }: SurveyedRun, why: Problem | undefined): void {
  if (analysis.needsModel && !request.dryRun) {
    account.wasDeclined = why === DECLINED;
    account.addFault({
      code: 'model-required',
      message: `This analysis needs a model. ${why?.message ?? 'The runtime is set to "none".'}`,
      remedy: why ? why.remedy : 'Choose one with --runtime, or “Pollux: Choose Model” in the editor.',
      helpUrl: why?.helpUrl,
    });
  } else if (why) {
    account.addNotice(why);
  }
}

async function hasConsent(
  run: SurveyedRun,
  choice: ModelChoice,
  plan: () => Promise<Plan>,
): Promise<boolean> {
  const { consent, root } = run.request;
  if (choice.hasConsent || typeof consent !== 'function') {
    return choice.hasConsent;
  }
  run.onProgress({ phase: 'consent', message: 'Waiting for your consent' });
  const agreed = await untilAborted(consent(await plan()), run.signal);
  if (agreed) {
    await run.services.consents.grant(root, choice.destination.id).catch((error: unknown) => {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      run.account.addNotice({
        code: 'store-unwritable',
        message: `${error.message} You will be asked again.`,
      });
    });
  }
  return agreed;
}

/** The queue's own `signal` would let go of work that has started, before its processes have ended. */
async function inTurn(run: SurveyedRun, { review }: RunModels, work: () => Promise<void>): Promise<void> {
  const modelQueue = review.oneAtATime ? run.services.soloQueue : run.services.modelQueue;
  if (modelQueue.pending >= modelQueue.concurrency) {
    run.onProgress({ phase: 'queued', message: 'Waiting for another analysis' });
  }
  const whileQueued = new AbortController();
  const leaveQueue = (): void => whileQueued.abort(run.signal.reason);
  run.signal.addEventListener('abort', leaveQueue, { once: true });
  await modelQueue.add(
    () => {
      run.signal.removeEventListener('abort', leaveQueue);
      return work();
    },
    { signal: whileQueued.signal },
  );
}

/** The first request of each task, made by the code that would send it. */
function showPrompts(tasks: readonly Task[], runtime: Runtime, models: RunModels): Promise<ShownPrompt[]> {
  return Promise.all(
    tasks.map(async (task) => {
      const model = models[task.tier];
      const tools = toolsFor(task, () => Promise.reject(new Error('A preview calls no tool.')));
      const request = { ...framingOf(task, model, tools), messages: messagesOf(task) };
      const { system, messages } = (await runtime.reword?.(request)) ?? request;
      return {
        task: task.label,
        model: model.name,
        system,
        messages: [...messages],
        tools: [...request.tools],
      };
    }),
  );
}
