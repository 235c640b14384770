import type { Problem } from '../report/report';
import type { Destination, Runtime } from '../runtimes/runtime';
import type { ConsentStore } from '../store/consent-store';
import type { RunRequest } from './run-types';

export type Choice =
  | { kind: 'model'; runtime: Runtime; destination: Destination; hasConsent: boolean }
  /** `why` is missing if the user asked for no model. */
  | { kind: 'none'; why?: Problem }
  /** The user named a runtime, and it cannot be used. */
  | { kind: 'unusable'; runtime: Runtime; problem: Problem };

const RESTRICTED: Problem = {
  code: 'restricted-mode',
  message: 'No model was asked, because the workspace is in Restricted Mode.',
  remedy: 'Trust the workspace to use a model.',
};

export async function chooseRuntime(
  request: RunRequest,
  consents: ConsentStore,
  signal: AbortSignal,
): Promise<Choice> {
  const wanted = request.settings.runtime;
  if (wanted === 'none') {
    return { kind: 'none' };
  }
  if (!request.trusted) {
    return { kind: 'none', why: RESTRICTED };
  }

  let why: Problem | undefined;
  const candidates = await Promise.all(
    request.runtimes
      .filter((runtime) => wanted === 'auto' || runtime.name === wanted)
      .map(async (runtime) => {
        const destination = await runtime.destination();
        const hasConsent = request.consent === 'given' || (await consents.has(request.root, destination.id));
        return { kind: 'model' as const, runtime, destination, hasConsent };
      }),
  );
  for (const candidate of candidates.sort((a, b) => Number(b.hasConsent) - Number(a.hasConsent))) {
    const problem = request.dryRun ? undefined : await obstacleTo(candidate, request, signal);
    if (!problem) {
      return candidate;
    }
    if (wanted !== 'auto') {
      return { kind: 'unusable', runtime: candidate.runtime, problem };
    }
    why ??= { ...problem, message: `No model was asked. ${problem.message}` };
  }
  return { kind: 'none', why };
}

async function obstacleTo(
  { runtime, destination, hasConsent }: Extract<Choice, { kind: 'model' }>,
  request: RunRequest,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  if (request.offline && !destination.loopback) {
    return {
      code: 'offline',
      message: `${destination.label} is not on this machine, and this run is offline.`,
      remedy: 'Leave out --offline.',
    };
  }
  if (!hasConsent && request.consent === 'stored-only') {
    return {
      code: 'no-consent',
      message: 'You have not agreed to send this folder’s code to a model.',
      remedy: `Pass --runtime ${runtime.name} to agree for one run; --dry-run shows what would be sent.`,
    };
  }
  return (await runtime.readiness({ signal })).problem;
}
