import type { Settings } from '../../config/settings';
import type { Terms } from '../../report/plan';
import type { Problem } from '../../report/report';
import { failureOf } from '../../runtimes/failures';
import type { ModelOffer, Readiness, Runtime } from '../../runtimes/runtime';
import { checkLive } from './check-live';

export interface RuntimeCheck {
  name: string;
  title: string;
  destination: string;
  terms?: Terms;
  /** The settings name this runtime. */
  chosen: boolean;
  /** A live request was made. */
  tried: boolean;
  readiness: Readiness;
  models?: ModelOffer[];
  /** Only the name of a model is in doubt, which a live check can settle. */
  isUnlisted?: boolean;
  /** Why a ready runtime has no `models`. */
  listingProblem?: Problem;
}

export interface CheckOptions {
  /** Give a tiny task, without code, to the chosen runtime, or under `auto` to each that is ready. */
  live: boolean;
  /** False trusts what earlier checks found. */
  fresh?: boolean;
  /** Ask each ready runtime for its models, or only those that a run could take. */
  listModels?: boolean | 'in-use';
  /** Contact no service beyond this machine. */
  offline?: boolean;
  signal?: AbortSignal;
}

export function checkSetup(
  runtimes: readonly Runtime[],
  settings: Settings,
  options: CheckOptions,
): Promise<RuntimeCheck[]> {
  return Promise.all(runtimes.map((runtime) => checkRuntime(runtime, settings, options)));
}

async function checkRuntime(
  runtime: Runtime,
  settings: Settings,
  { live, fresh = true, listModels, offline, signal = new AbortController().signal }: CheckOptions,
): Promise<RuntimeCheck> {
  const { name, title } = runtime;
  const readiness = await runtime.readiness({ fresh, signal });
  const { label, loopback, terms } = await runtime.destination();
  const chosen = name === settings.runtime;
  const check: RuntimeCheck = { name, title, destination: label, terms, chosen, tried: false, readiness };
  if (offline && !loopback) {
    return check;
  }
  const isInUse = chosen || settings.runtime === 'auto';
  const isListWanted = listModels === 'in-use' ? isInUse : listModels;
  // The list is also the remedy for a model that is not chosen or not there.
  if (isListWanted && (!readiness.problem || readiness.problem.code === 'model-not-found')) {
    Object.assign(check, await listingOf(runtime, readiness, signal));
  }
  if (check.readiness.problem || !isInUse) {
    return check;
  }
  if (live) {
    // A server may take names that it does not list, so its answer has the last word.
    const { problem, facts } = await checkLive(runtime, settings, signal);
    return { ...check, tried: true, readiness: { problem, facts: [...readiness.facts, ...facts] } };
  }
  const problem = check.models && (await unlisted(runtime, settings, check.models));
  return problem ? { ...check, isUnlisted: true, readiness: { ...readiness, problem } } : check;
}

async function unlisted(
  runtime: Runtime,
  { model, lightModel, fallbackModel }: Settings,
  offers: readonly ModelOffer[],
): Promise<Problem | undefined> {
  for (const name of [model, lightModel, fallbackModel].filter(Boolean)) {
    if ((await runtime.isListed?.(name, offers)) === false) {
      return {
        code: 'model-not-found',
        message: `“${name}” is not among the models that it lists.`,
        remedy: 'Choose one that is, or have a live check try this name all the same.',
      };
    }
  }
  return undefined;
}

async function listingOf(
  runtime: Runtime,
  readiness: Readiness,
  signal: AbortSignal,
): Promise<Partial<RuntimeCheck>> {
  try {
    return { models: await runtime.listModels(signal) };
  } catch (error) {
    const problem = failureOf(error);
    // A gateway may serve requests and have no list, but these faults would meet a request too.
    const isFatal = ['not-signed-in', 'bad-key', 'bad-address', 'network'].includes(problem.code);
    return isFatal ? { readiness: { ...readiness, problem } } : { listingProblem: problem };
  }
}
