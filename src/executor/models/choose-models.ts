import { sentences } from '../../base/text';
import type { Settings } from '../../config/settings';
import type { Terms } from '../../report/plan';
import type { Destination, ModelProfile, ModelTier, ModelWish, Runtime } from '../../runtimes/runtime';

/** In a smaller window, the declarations would take the place of the source, and leave no room for results. */
const MIN_WINDOW_FOR_TOOLS = 8000;

/** All belong to one runtime, so a fallback never changes the destination. */
export type RunModels = Record<ModelTier, ModelProfile> & { fallback: ModelProfile | undefined };

/** `learnt` holds the windows that the service has shown in this run, by model. */
export async function chooseModels(
  runtime: Runtime,
  settings: Settings,
  access: Pick<ModelWish, 'mayAsk' | 'signal'>,
  learnt: ReadonlyMap<string, number> = new Map(),
): Promise<RunModels> {
  const describe = async (name: string, tier: ModelTier, maxWindow?: number): Promise<ModelProfile> => {
    const profile = await runtime.describeModel({ name, tier, ...access });
    const shown = learnt.get(profile.name);
    const wanted = settings.contextWindow || (shown ?? profile.contextWindow);
    const served = shown ?? (profile.windowIsFixed ? profile.contextWindow : wanted);
    const contextWindow = Math.min(wanted, served, maxWindow ?? wanted);
    const supportsTools = profile.supportsTools && contextWindow >= MIN_WINDOW_FOR_TOOLS;
    return { ...profile, contextWindow, supportsTools };
  };
  // Any task may end up with the fallback, so none may be larger than its window.
  const fallback = settings.fallbackModel ? await describe(settings.fallbackModel, 'review') : undefined;
  return {
    light: await describe(settings.lightModel || settings.model, 'light', fallback?.contextWindow),
    review: await describe(settings.model, 'review', fallback?.contextWindow),
    fallback,
  };
}

export function termsOf({ terms }: Destination, { name, price }: ModelProfile): Terms | undefined {
  if (!price) {
    return terms;
  }
  return { ...terms, cost: sentences(terms?.cost && `${terms.cost}.`, `The rate of ${name} is ${price}`) };
}
