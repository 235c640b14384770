import { untilAborted } from '../../base/async';
import { type Endpoint, endpointsOf } from '../../packages/lookups/endpoints';
import type {
  LookupOffer,
  PackageLookups,
  PackageVersion,
  ServiceLookups,
} from '../../packages/lookups/lookup-types';
import type { Access } from '../../packages/lookups/service-lookups';
import { LOOKUP_REFUSALS } from '../../report/lookup-refusals';
import type { Progress } from '../../report/progress';
import type { RunAccount } from '../run-account';
import type { RunRequest } from '../run-types';
import type { Services } from '../services';

interface LookingRun {
  request: RunRequest;
  services: Services;
  account: RunAccount;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  countProgress(message: string): (done: number, total: number) => void;
}

/** One run's look-ups. Their code is loaded on first use. */
export function lookupsFor(run: LookingRun): PackageLookups {
  const { request, services, account, signal } = run;
  const gate = new LookupGate(run);
  const open = async (): Promise<ServiceLookups> =>
    (await import('../../packages/lookups/service-lookups')).createLookups({
      root: request.root,
      settings: request.settings,
      cacheFolder: services.lookups.cacheFolder,
      fetch: services.lookups.fetch,
      signal,
      access: (endpoint, packages) => gate.accessTo(endpoint, packages),
      progress: (message) => run.countProgress(message),
      onCacheFault: ({ code, message }) => {
        services.log.warn(message);
        if (code === 'unwritable') {
          account.addNotice({ code: 'store-unwritable', message: 'Look-ups could not be cached.' });
        }
      },
    });
  return {
    required: request.lookupConsent === 'given' && !request.dryRun,
    refusal: () => gate.refusal(endpointsOf(request.settings.lookups).osv),
    advisories: async (packages) => (await open()).advisories(packages),
    registry: async (packages) => (await open()).registry(packages),
    poms: async (packages, later) => (await open()).poms(packages, later),
  };
}

/** Decides whether a run may send to a service. */
class LookupGate {
  private answer: Promise<boolean> | undefined;

  constructor(private readonly run: LookingRun) {}

  /** Why the run gets nothing from the service or its cache, where that needs no question. */
  async refusal(endpoint: Endpoint): ReturnType<PackageLookups['refusal']> {
    const { request, services } = this.run;
    const { lookupConsent = 'stored-only', root } = request;
    if (!request.settings.lookups.enabled) {
      return LOOKUP_REFUSALS.off;
    }
    const needsStored = lookupConsent === 'stored-only' && !obstacleTo(endpoint, request);
    return needsStored && !(await services.lookups.consent.has(root, endpoint))
      ? LOOKUP_REFUSALS.noConsent
      : undefined;
  }

  async accessTo(endpoint: Endpoint, packages: readonly PackageVersion[]): Promise<Access> {
    const { request, services, signal } = this.run;
    const { lookupConsent, root } = request;
    const refusal = await this.refusal(endpoint);
    if (refusal) {
      return { to: 'nothing', why: refusal };
    }
    const why = obstacleTo(endpoint, request);
    if (why) {
      return { to: 'cache', why };
    }
    if (lookupConsent === 'given' || (await services.lookups.consent.has(root, endpoint))) {
      return { to: 'service' };
    }
    if (typeof lookupConsent !== 'function') {
      return { to: 'nothing', why: LOOKUP_REFUSALS.noConsent };
    }
    this.answer ??= this.ask(lookupConsent, packages);
    return (await untilAborted(this.answer, signal))
      ? { to: 'service' }
      : { to: 'nothing', why: LOOKUP_REFUSALS.declined };
  }

  private ask(
    ask: (offer: LookupOffer) => Promise<boolean>,
    packages: readonly PackageVersion[],
  ): Promise<boolean> {
    const { request, services, account, signal } = this.run;
    signal.throwIfAborted();
    const all = Object.values(endpointsOf(request.settings.lookups));
    const endpoints = all.filter((endpoint) => !obstacleTo(endpoint, request));
    return services.lookups.consent.obtain({
      root: request.root,
      endpoints,
      asksAgain: request.type === 'dependencies',
      ask: () => {
        this.run.onProgress({ phase: 'consent', message: 'Waiting for your consent' });
        return ask({ destinations: endpoints.map(({ label }) => label), packages: [...packages] });
      },
      onUnwritable: ({ message }) =>
        account.addNotice({ code: 'store-unwritable', message: `${message} You will be asked again.` }),
    });
  }
}

/** What keeps a run from sending or asking, whatever the consent. */
function obstacleTo({ loopback }: Endpoint, request: RunRequest): { message: string } | undefined {
  if (!request.trusted) {
    return LOOKUP_REFUSALS.restricted;
  }
  if (request.dryRun) {
    return LOOKUP_REFUSALS.dryRun;
  }
  if (!request.foreground) {
    return LOOKUP_REFUSALS.background;
  }
  return request.offline && !loopback ? LOOKUP_REFUSALS.offline : undefined;
}
