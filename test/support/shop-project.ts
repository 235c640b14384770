// A made-up project and made-up advisories. None of them says anything about a real package.
import { onTestFinished, vi } from 'vitest';
import { osvRecord, type ServiceData, startPackageServices } from './package-services';
import { TOOL_VARIABLE, withoutSystemSettings } from './package-tools';
import { tempFolder } from './temp-folder';

const rated = (severity: string) => ({ database_specific: { severity } });

export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A manifest and its lockfile. `locked` is by the path below `node_modules`. */
export function npmFiles(
  manifest: object,
  locked: Record<string, { version: string; [field: string]: unknown }>,
) {
  const entries = Object.entries(locked).map(([path, entry]) => {
    const name = path.split('node_modules/').at(-1);
    const resolved = `https://registry.npmjs.org/${name}/-/${name}-${entry.version}.tgz`;
    return [`node_modules/${path}`, { resolved, ...entry }];
  });
  const packages = { '': manifest, ...Object.fromEntries(entries) };
  return { 'package.json': json(manifest), 'package-lock.json': json({ lockfileVersion: 3, packages }) };
}

export const SHOP_MANIFEST = {
  name: 'shop',
  license: 'MIT',
  dependencies: { 'web-kit': '^2.0.0', stencil: '^1.2.0', 'old-dates': '^1.0.0', '@acme/billing': '^1.0.0' },
  devDependencies: { checker: '^3.0.0' },
  scripts: { test: 'checker' },
};

export const SHOP_LOCKED = {
  'web-kit': { version: '2.1.0', license: 'MIT', dependencies: { 'query-bits': '^6.0.0', crumbs: '0.4.0' } },
  'query-bits': { version: '6.1.0', license: 'BSD-3-Clause' },
  crumbs: { version: '0.4.0', license: 'MIT' },
  stencil: { version: '1.2.0', license: 'MIT' },
  'old-dates': { version: '1.0.0', license: 'GPL-3.0-only' },
  '@acme/billing': { version: '1.0.0', resolved: 'https://npm.acme.example/billing-1.0.0.tgz' },
  checker: { version: '3.0.0', license: 'AGPL-3.0-only', dev: true, dependencies: { crumbs: '^1.0.0' } },
  'checker/node_modules/crumbs': { version: '1.0.0', license: 'MIT', dev: true },
};

export const SHOP = {
  ...npmFiles(SHOP_MANIFEST, SHOP_LOCKED),
  'src/app.js': [
    "const web = require('web-kit');",
    "const stencil = require('stencil');",
    "const dates = require('old-dates');",
    "const billing = require('@acme/billing');",
    'web.serve(() => stencil.render(dates.today(), billing.total()));',
    '',
  ].join('\n'),
};

const SHOP_SERVICES: ServiceData = {
  advisories: [
    osvRecord('GHSA-2222-2222-2222', {
      name: 'stencil',
      fixed: '1.2.5',
      aliases: ['CVE-2099-0001'],
      ...rated('CRITICAL'),
    }),
    osvRecord('GHSA-3333-3333-3333', { name: 'stencil', fixed: '1.10.0', ...rated('LOW') }),
    osvRecord('GHSA-4444-4444-4444', { name: 'query-bits', fixed: '6.2.0', ...rated('HIGH') }),
    osvRecord('GHSA-5555-5555-5555', { name: 'crumbs', fixed: '0.7.0', ...rated('MODERATE') }),
  ],
  packages: [
    { name: 'web-kit', latest: '4.0.0', versions: { '2.1.0': { licenses: ['MIT'] } } },
    { name: 'old-dates', latest: '1.0.0', versions: { '1.0.0': { deprecated: 'Use Intl' } } },
  ],
};

/** Closed when the running test finishes. */
/** For the running test, which also loses sight of this machine's own registries. */
export async function servicesFor(data: ServiceData = SHOP_SERVICES) {
  const home = await tempFolder();
  for (const name of Object.keys(process.env).filter((each) => TOOL_VARIABLE.test(each))) {
    vi.stubEnv(name, undefined);
  }
  for (const [name, value] of Object.entries({
    ...withoutSystemSettings(home),
    HOME: home,
    USERPROFILE: home,
  })) {
    vi.stubEnv(name, value);
  }
  onTestFinished(() => void vi.unstubAllEnvs());
  const services = await startPackageServices({ ...data });
  onTestFinished(() => services.close());
  return services;
}
