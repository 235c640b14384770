import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../config/settings';
import { masked } from '../../report/masked';
import { commonFailure } from '../../runtimes/failures';
import type { ModelProfile, Readiness, Runtime, RuntimeFailure } from '../../runtimes/runtime';
import { TOOLS } from '../tools/all-tools';
import { chooseModels } from './choose-models';

const MAX_TURNS = 4;

interface Trial {
  answeredBy: string;
  toolCalls: number;
  failure?: RuntimeFailure;
}

/**
 * Gives each model of a run one tiny task, which holds no code. It has a run's tools and parameters, and asks for a
 * tool call, because many services refuse only the request that brings a result back.
 */
export async function checkLive(
  runtime: Runtime,
  settings: Settings,
  signal: AbortSignal,
  windows: ReadonlyMap<string, number> = new Map(),
): Promise<Readiness> {
  const { review, light, fallback } = await chooseModels(
    runtime,
    settings,
    { mayAsk: true, signal },
    windows,
  );
  const models = new Map([review, light, fallback ?? review].map((model) => [model.name, model]));
  const facts: Readiness['facts'] = [];
  for (const model of models.values()) {
    const first = await tryModel(runtime, model, settings, signal);
    const window = first.failure?.window;
    if (window !== undefined && !windows.has(model.name)) {
      return checkLive(runtime, settings, signal, new Map([...windows, [model.name, window]]));
    }
    const refusesTools = first.failure?.code === 'tools-refused' && model.supportsTools;
    const tried = { ...model, supportsTools: model.supportsTools && !refusesTools };
    const trial = refusesTools ? await tryModel(runtime, tried, settings, signal) : first;
    if (trial.failure) {
      const { code, message, remedy, helpUrl } = trial.failure;
      const named = models.size > 1 ? `${model.name}: ${message}` : message;
      return { facts, problem: { code, message: named, remedy, helpUrl } };
    }
    facts.push({ label: 'Live check', value: describeTrial(trial, tried) });
  }
  return { facts };
}

async function tryModel(
  runtime: Runtime,
  { name, contextWindow, supportsTools }: ModelProfile,
  { temperature, timeoutSeconds }: Settings,
  signal: AbortSignal,
): Promise<Trial> {
  const trial: Trial = { answeredBy: name, toolCalls: 0 };
  const timeoutMs = Math.ceil(timeoutSeconds * 1000);
  const deadline = AbortSignal.timeout(timeoutMs);
  const stopped = AbortSignal.any([signal, deadline]);
  const text = supportsTools
    ? masked`Call the tool list_files once. When you have its result, reply with the word OK.`
    : masked`Reply with the word OK.`;
  const events = runtime.run({
    system: masked`This is a connection test.`,
    messages: [{ role: 'user', text }],
    tools: supportsTools ? TOOLS.map(({ declaration }) => declaration) : [],
    model: name,
    contextWindow,
    temperature: temperature ?? undefined,
    maxTurns: MAX_TURNS,
    timeoutMs,
    signal: stopped,
    callTool: () => {
      trial.toolCalls += 1;
      return Promise.resolve({ text: masked`The test has no files.`, isError: false });
    },
    admitRequest: (afterMs = 0) => waitOut(afterMs, stopped),
  });
  for await (const event of events) {
    if (event.type === 'usage') {
      trial.answeredBy = event.model;
    } else if (event.type === 'end' && event.failure) {
      const timedOut = commonFailure('network', `No answer came in ${timeoutSeconds} s.`);
      trial.failure = deadline.aborted ? timedOut : event.failure;
    }
  }
  return trial;
}

async function waitOut(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch((error: unknown) => {
    if (!signal.aborted) {
      throw error;
    }
  });
}

function describeTrial({ answeredBy, toolCalls }: Trial, { supportsTools }: ModelProfile): string {
  if (!supportsTools) {
    return `${answeredBy} answered. It gets no tools`;
  }
  return toolCalls > 0
    ? `${answeredBy} called a tool, took its result and answered`
    : `${answeredBy} answered, but did not call the tool that it was asked to, so tool results are untested`;
}
