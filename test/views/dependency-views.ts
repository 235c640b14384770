import { expect as expectPage } from '@playwright/test';
import { describe, expect, it } from 'vitest';
import { describeUnchecked } from '../../src/report/dependency-wording';
import { dependenciesReport, NOT_CHECKED, npmPackage, uncheckedReport } from './dependency-samples';
import { button, lastPosted, open, text, view } from './harness';
import { securityReport, show } from './samples';

const upgrade = (name: string) => view.page.getByRole('group', { name });
const figure = (name: string) => view.page.locator('.figures > div', { hasText: name }).locator('dd');
const packageNames = () => view.page.locator('.package-name .path').allInnerTexts();

describe('dependencies', () => {
  it('groups advisories under the package to upgrade, with its command', async () => {
    await open(show(dependenciesReport()));
    await expectPage(figure('Advisories')).toHaveText('3');
    await expectPage(upgrade('router')).toContainText(
      /4\.1\.0 → 4\.2\.0.*fits the declared range.*web\/server\.js:1.*fixed in 6\.7\.3.*router 4\.1\.0 → body-reader 1\.2\.0 → query-text 6\.7\.0.*dismissal expired after 2026-01-31.*in web\//s,
    );
    await expectPage(upgrade('router')).toContainText(
      /call it is not known.*called.*calls router\.redirect\.\s+web\/server\.js:9/s,
    );
    await expectPage(upgrade('charts')).toContainText(/outside the declared range.*Unrated/s);
    await expectPage(upgrade('charts')).not.toContainText('TEST-4');
    await button('Copy yarn upgrade router').press('Enter');
    await button('Dismiss TEST-1').press('Enter');
    await button('Dismissed advisories 1').press('Enter');
    await button('Restore TEST-4').press('Enter');
    expect((await view.posted()).slice(1)).toEqual([
      { type: 'copyText', text: 'yarn upgrade router' },
      { type: 'dismiss', findingId: 'finding-TEST-1' },
      { type: 'restore', findingId: 'finding-TEST-4' },
    ]);
    expect(await text()).toContain('Dismissed until 2999-01-31: Legends are ours');
    expect(await text()).toMatch(/Upgrade order\s+the model’s opinion.*low risk of breaking/s);
    expect(await text()).toMatch(/AGPL-3\.0-only.*Conflicts with the project’s licence\s+charts 2\.0\.0/s);
  });

  it('credits the data that it shows, and says once why nothing was checked', async () => {
    await open(show(dependenciesReport()));
    expect(await text()).toMatch(/OSV.*CC-BY 4\.0.*deps\.dev, under CC-BY 4\.0/);
    const summary = `5 packages. ${describeUnchecked(uncheckedReport.details.lookups.advisories)}`;
    await open(show({ ...uncheckedReport, summary }));
    expect(await text()).toContain('5 packages.');
    expect(await text()).not.toMatch(/Advisories were not checked|CC-BY/);
  });

  it('gives an advisory that was jumped to its card, which suggests no fix', async () => {
    const page = await open(show(dependenciesReport()));
    await view.send({ type: 'reveal', findingId: 'finding-TEST-1' });
    await expectPage(page.getByRole('article')).toBeFocused();
    await expectPage(page.getByRole('article').locator('.actions button')).toHaveText(['Dismiss']);
  });

  it('never lets a look-up that did not happen pass for a clean one', async () => {
    await open(show(uncheckedReport));
    await expectPage(figure('Advisories')).toHaveText('Not checked');
    await expectPage(figure('Outdated')).toHaveText('Not checked');
    expect(await text()).toContain('Advisories: not checked. Look-ups need your consent');
    expect(await text()).not.toMatch(/no advisor|no findings|found nothing/i);

    const { details } = uncheckedReport;
    const partly = { state: 'partly', answered: 2, leftOut: 0, reason: 'One batch failed.' } as const;
    await view.send(
      show(dependenciesReport({ ...details, lookups: { advisories: partly, registry: partly } })),
    );
    await expectPage(figure('Advisories')).toHaveText('Partly checked');
    await view.send(show(dependenciesReport({ ...details, checks: { ...details.checks, outdated: false } })));
    expect(await text()).toContain('Switched off: Outdated packages');

    await view.send(show(dependenciesReport({ advisories: [], upgrades: [] })));
    await expectPage(figure('Advisories')).toHaveText('0');
    expect(await text()).toMatch(/data is from 2026-03-04, .* old.*OSV lists no advisory/s);

    const security = securityReport();
    await view.send(show({ ...security, details: { ...security.details, advisories: NOT_CHECKED } }));
    expect(await text()).toContain('Advisories: not checked');
  });

  it('sorts and filters 2,000 packages a page at a time, and tells why one is here', async () => {
    const filler = Array.from({ length: 1995 }, (_, index) => npmPackage(`filler-${index}`, '1.0.0'));
    const packages = [...dependenciesReport().details.packages, ...filler];
    const page = await open(show(dependenciesReport({ packages })));
    expect(await packageNames()).toHaveLength(15);
    await button('Size').press('Enter');
    expect((await packageNames()).slice(0, 2)).toEqual(['charts', 'router']);
    const filter = page.getByRole('searchbox', { name: 'Filter packages' });
    await filter.fill('filler-1994');
    expect(await packageNames()).toEqual(['filler-1994']);
    await filter.fill('vulnerable transitive');
    await button('query-text').press('Space');
    await expectPage(page.locator('.why')).toContainText(
      /router 4\.1\.0 → body-reader.*Needed by\s*body-reader 1\.2\.0\s+charts 2\.0\.0.*Use URLSearchParams/s,
    );
    await expectPage(button('query-text')).toBeFocused();
    await filter.fill('outdated major');
    await button('router').click();
    await page.locator('.why').getByRole('link', { name: 'web/package.json:7' }).click();
    expect(await lastPosted()).toMatchObject({ type: 'openLocation', location: { line: 7, column: 5 } });
  });

  it('keeps text from a registry, an advisory or the model as text', async () => {
    const markup = '<img src="/x.png"><b>bold</b>';
    const { packages, advisories, advice } = dependenciesReport().details;
    const report = dependenciesReport({
      packages: packages.map((entry) => ({ ...entry, name: markup, license: markup, deprecated: markup })),
      advisories: advisories.map((entry) => ({ ...entry, summary: markup, url: 'command:example.run' })),
      advice: { ...advice, alternatives: [{ package: 0, alternative: markup, reason: markup }] },
    });
    const page = await open(show(report));
    await page.locator('.package-name').first().click();
    await expectPage(page.locator('.why')).toContainText(markup);
    await expectPage(page.locator('main').locator('img, b, [style], a:not([href="#"])')).toHaveCount(0);
  });
});
