import type { Settings } from '../config/settings';
import type { Readiness, Runtime } from '../runtimes/runtime';
import { modelFor } from './ask/task-asker';

export interface RuntimeCheck {
  name: string;
  title: string;
  destination: string;
  readiness: Readiness;
}

/** Looks afresh at every runtime. `live` also makes one tiny request, without code, to each. */
export function checkSetup(
  runtimes: readonly Runtime[],
  settings: Settings,
  { live, signal }: { live: boolean; signal?: AbortSignal },
): Promise<RuntimeCheck[]> {
  return Promise.all(
    runtimes.map(async (runtime) => {
      const liveModel = live ? modelFor({ tier: 'review' }, settings, runtime) : undefined;
      return {
        name: runtime.name,
        title: runtime.title,
        destination: (await runtime.destination()).label,
        readiness: await runtime.readiness({ fresh: true, liveModel, signal }),
      };
    }),
  );
}
