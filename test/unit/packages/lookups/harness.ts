import { onTestFinished } from 'vitest';
import { settingsSchema } from '../../../../src/config/settings';
import type { PackageVersion } from '../../../../src/packages/lookups/lookup-types';
import { createLookups, type LookupOptions } from '../../../../src/packages/lookups/service-lookups';
import { loopbackFetch, type ServiceData, startPackageServices } from '../../../support/package-services';
import { tempFolder } from '../../../support/temp-folder';

export const HOUR = 3_600_000;

export function npm(name: string, version = '1.0.0'): PackageVersion {
  return { ecosystem: 'npm', name, version };
}

export function many(count: number) {
  return Array.from({ length: count }, (_, index) => npm(`p${index}`));
}

/** Look-ups with consent, against the stand-ins, with a cache and a clock of their own. */
export async function servicesWith(data: ServiceData = {}) {
  const services = await startPackageServices(data);
  onTestFinished(() => services.close());
  const cacheFolder = await tempFolder();
  const cacheFaults: string[] = [];
  const clock = { now: Date.UTC(2026, 0, 1) };
  const open = (overrides: Partial<Omit<LookupOptions, 'settings'>> & { settings?: object } = {}) =>
    createLookups({
      root: '/projects/notes-app',
      cacheFolder,
      fetch: loopbackFetch,
      signal: new AbortController().signal,
      access: async () => ({ to: 'service' }),
      progress: () => () => undefined,
      onCacheFault: ({ code }) => cacheFaults.push(code),
      ...overrides,
      settings: settingsSchema.parse({ lookups: services.settings, ...overrides.settings }),
      timing: { backoffMs: 1, now: () => clock.now, ...overrides.timing },
    });
  const sentTo = (part: string) => services.requests.filter(({ path }) => path.includes(part));
  return { ...services, open, sentTo, clock, cacheFolder, cacheFaults };
}
