import { distinctBy } from '../../base/collections';
import type { Settings } from '../../config/settings';
import { rootKey } from '../../platform/hash';
import { JsonClient, type JsonClientOptions } from '../../platform/http/json-client';
import type { StoreError } from '../../store/versioned-file';
import { type Endpoint, endpointsOf } from './endpoints';
import { type Gathered, gatherAdvisories, gatherPoms, gatherRegistry, type Sources } from './gather';
import { failureOf, stateOf } from './lookup-state';
import type { LookedUp, PackageVersion, ServiceLookups } from './lookup-types';
import { keyOf, publicFilter } from './public-packages';
import { Service } from './service';

/** How far a run may use one service. `why` says why nothing is sent. */
export type Access =
  { to: 'service' } | { to: 'cache' | 'nothing'; why: { message: string; remedy?: string } };

export interface LookupOptions extends Pick<JsonClientOptions, 'fetch' | 'signal'> {
  root: string;
  settings: Settings;
  cacheFolder: string;
  /** Called only when there are packages to send. */
  access(endpoint: Endpoint, packages: readonly PackageVersion[]): Promise<Access>;
  progress(message: string): (done: number, total: number) => void;
  onCacheFault(error: StoreError): void;
  timing?: Partial<typeof TIMING>;
}

/** OSV gives a batch 35 s. */
const TIMING = { timeoutMs: 45_000, backoffMs: 500, now: (): number => Date.now() };
const HOUR_MS = 3_600_000;

interface Question<Asked, Answer> {
  endpoint: Endpoint;
  freshHours: number;
  later?: readonly PackageVersion[];
  gather(packages: readonly Asked[], sources: Sources): Promise<Gathered<Answer>[]>;
}

export function createLookups(options: LookupOptions): ServiceLookups {
  const { osv, depsDev } = endpointsOf(options.settings.lookups);
  return {
    advisories: (packages) =>
      lookUp(packages, { endpoint: osv, freshHours: 6, gather: gatherAdvisories }, options),
    registry: (packages) =>
      lookUp(packages, { endpoint: depsDev, freshHours: 24, gather: gatherRegistry }, options),
    poms: (packages, later) =>
      lookUp(packages, { endpoint: depsDev, freshHours: 7 * 24, gather: gatherPoms, later }, options),
  };
}

async function lookUp<Asked extends PackageVersion, Answer>(
  packages: readonly Asked[],
  question: Question<Asked, Answer>,
  options: LookupOptions,
): Promise<LookedUp<Answer>> {
  const { endpoint, later } = question;
  const isPublic = publicFilter(options.settings.dependencies.privatePackages);
  const asked = packages.filter(isPublic);
  const access: Access =
    asked.length > 0
      ? await options.access(
          endpoint,
          later ? distinctBy([...asked, ...later.filter(isPublic)], keyOf) : asked,
        )
      : { to: 'nothing', why: { message: 'There is no public package with a known version to look up.' } };
  const sources = sourcesFor(question, access, options);
  const gathered = access.to === 'nothing' ? [] : await question.gather(asked, sources);
  options.signal.throwIfAborted();

  const failure = failureOf(endpoint, sources.service?.fault);
  const state = stateOf(gathered, sources.isFresh, access.to === 'service' ? failure : access.why);
  const answers = new Map(asked.map((entry, index) => [entry, gathered[index]?.value]));
  return {
    answers: packages.map((entry) => answers.get(entry)),
    state: { ...state, leftOut: packages.length - asked.length },
    ...(access.to === 'service' && state.state !== 'checked' && { failure }),
  };
}

function sourcesFor(
  { endpoint, freshHours }: { endpoint: Endpoint; freshHours: number },
  access: Access,
  options: LookupOptions,
): Sources {
  const { root, settings, fetch, signal } = options;
  const { now, ...timing } = { ...TIMING, ...options.timing };
  const freshSince = now() - Math.min(freshHours, settings.cache.ttlHours) * HOUR_MS;
  const client = new JsonClient({ baseUrl: endpoint.url, fetch, signal, ...timing });
  return {
    cache: {
      folder: settings.cache.enabled ? options.cacheFolder : undefined,
      owner: [rootKey(root), endpoint.id],
      now,
      onFault: (error) => options.onCacheFault(error),
    },
    service:
      access.to === 'service' ? new Service(client, options.progress(`Asking ${endpoint.name}`)) : undefined,
    isFresh: (reply) => reply !== undefined && reply.fetchedAt >= freshSince,
  };
}
