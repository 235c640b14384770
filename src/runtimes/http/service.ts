import type { Log } from '../../base/log';
import type { PatientInit } from '../../platform/http/proxy-aware-fetch';
import type { FailureMaker } from '../failures';
import { FailureError, failureOf } from '../failures';
import type { ModelOffer, Readiness, RuntimeFailure } from '../runtime';

const QUESTION_TIMEOUT_MS = 10_000;

/** The whole of `fetch`, as the SDKs want it. A host’s own takes no `Request`. */
export type SdkFetch = typeof globalThis.fetch;

/** What a runtime that speaks HTTP is given. */
export interface ServiceOptions {
  /** Outranks the environment's. */
  baseUrl?: string;
  /** A key that the host keeps. It outranks the environment's. */
  apiKey?: () => Promise<string | undefined>;
  env?: NodeJS.ProcessEnv;
  fetch?: SdkFetch;
  log: Log;
}

/** Where requests go, and with what. */
export interface Connection {
  address: string;
  key: string | undefined;
  fetch: SdkFetch;
  /** What the environment holds for the service was not meant for this address. */
  isStranger?: boolean;
}

export interface FoundKey {
  value: string;
  /** For people. */
  source: string;
}

export async function findKey(options: ServiceOptions, variable: string): Promise<FoundKey | undefined> {
  const stored = (await options.apiKey?.())?.trim();
  if (stored) {
    return { value: stored, source: 'stored in the editor' };
  }
  const value = (options.env ?? process.env)[variable]?.trim();
  return value ? { value, source: `from ${variable}` } : undefined;
}

/** A redirect would take the code and the key to a destination that nobody agreed to. */
export function withoutRedirects(fetch: SdkFetch = globalThis.fetch, more?: PatientInit): SdkFetch {
  return (input, init) => fetch(input, { ...init, ...more, redirect: 'manual' });
}

/** For questions that hold no code, such as which models there are. */
export function soon(signal: AbortSignal): AbortSignal {
  return AbortSignal.any([signal, AbortSignal.timeout(QUESTION_TIMEOUT_MS)]);
}

export function badAddress(failure: FailureMaker, variable: string): FailureError {
  return new FailureError({
    ...failure('runtime-error'),
    message: 'The service’s address is not an http or https URL.',
    remedy: `Correct or clear Pollux’s address setting and ${variable}.`,
  });
}

/** Runs checks that note facts as they go, and keeps those that were noted before one failed. */
export async function readinessFrom(
  failure: FailureMaker,
  check: (note: (label: string, value: string) => void) => Promise<void>,
): Promise<Readiness> {
  const facts: Readiness['facts'] = [];
  try {
    await check((label, value) => facts.push({ label, value }));
    return { facts };
  } catch (error) {
    return { problem: failureOf(error, failure), facts };
  }
}

/** For a list that a run can do without. */
export function offersOrNone<Offer extends ModelOffer>(
  listing: Promise<Offer[]>,
  failure: FailureMaker,
  log: Log,
): Promise<Offer[]> {
  return listing.catch((error: unknown) => {
    log.warn(`The models could not be listed. ${failureOf(error, failure).message}`);
    return [];
  });
}

/** Whatever an SDK throws leaves as a `FailureError`. */
export async function explaining<T>(
  explain: (error: unknown) => RuntimeFailure,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof FailureError ? error : new FailureError(explain(error));
  }
}
