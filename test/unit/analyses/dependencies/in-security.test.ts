import { expect, test } from 'vitest';
import { answer } from '../../../support/answers';
import { startBranch } from '../../../support/branch';
import { npmFiles, SHOP, SHOP_LOCKED, SHOP_MANIFEST } from '../../../support/shop-project';
import { dependenciesOf } from './run';

test('a scan lists advisories as supply chain findings, and asks no verdict on them', async () => {
  const { scan, runtime } = await dependenciesOf(SHOP, undefined, [{ text: answer() }]);
  const { details, findings } = await scan();
  expect(details.advisories).toMatchObject({ state: 'checked', answered: 7 });
  expect(findings.map(({ owasp, file }) => `${owasp} ${file}`)).toEqual(
    Array(4).fill('A03:2025 package.json'),
  );
  expect(details.fixFirst).toEqual([findings[0]?.id]);
  expect(JSON.stringify(runtime.calls)).not.toContain('GHSA');
});

test('without consent a scan says so, and a broken manifest does not fail it', async () => {
  const { scan, services } = await dependenciesOf({ ...SHOP, 'tools/package.json': '{' });
  const unasked = await scan({ lookupConsent: undefined });
  expect(unasked).toMatchObject({ outcome: 'complete', details: { advisories: { state: 'not-checked' } } });
  expect(unasked.summary).toContain('Advisories were not checked.');
  expect(services.requests).toEqual([]);
  expect(await scan()).toMatchObject({ outcome: 'partial', details: { advisories: { state: 'partly' } } });
});

test('a scan that may look nothing up reads no lockfile, and gives the same reason as one that does', async () => {
  const unasked = { lookupConsent: undefined };
  const pinned = await dependenciesOf({ 'requirements.txt': 'flask==2.0.0\n' });
  const locked = await dependenciesOf({ ...SHOP, 'package-lock.json': '{' });
  const expected = (await pinned.scan(unasked)).details.advisories;
  expect(expected?.reason).toContain('You have not agreed');
  expect((await locked.scan(unasked)).details.advisories).toEqual(expected);
});

test('nothing is looked up for a scope without a manifest, or with the check off', async () => {
  const { scan, services } = await dependenciesOf(SHOP);
  const ofFile = await scan({ scope: { paths: ['src/app.js'] } });
  const off = await scan({ settings: { dependencies: { checks: { advisories: false } } } });
  expect([ofFile.details.advisories, off.details.advisories]).toEqual([undefined, undefined]);
  expect(services.requests).toEqual([]);
});

test('a review of changes looks up packages only once a manifest or lockfile has changed', async () => {
  const { stencil: _added, ...earlier } = SHOP_MANIFEST.dependencies;
  const { stencil: _locked, ...earlierLock } = SHOP_LOCKED;
  const base = { ...SHOP, ...npmFiles({ ...SHOP_MANIFEST, dependencies: earlier }, earlierLock) };
  const { scan, services, root, write } = await dependenciesOf(base);
  startBranch(root);
  await write('src/more.js', 'export const more = 1;\n');
  expect((await scan({ since: 'trunk' })).details.advisories).toBeUndefined();
  expect(services.requests).toEqual([]);

  await write('package-lock.json', `${base['package-lock.json']}\n`);
  expect((await scan({ since: 'trunk' })).findings.map(({ change }) => change)).toEqual([
    'persisting',
    'persisting',
  ]);

  await write('package.json', SHOP['package.json']);
  await write('package-lock.json', SHOP['package-lock.json']);
  const { findings } = await scan({ since: 'trunk' });
  expect(findings.map(({ change }) => change)).toEqual(['new', 'persisting', 'persisting', 'new']);
});
