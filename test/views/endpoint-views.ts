import { expect as expectPage } from '@playwright/test';
import { describe, expect, it } from 'vitest';
import { endpoint, endpointsReport } from './endpoint-samples';
import { button, lastPosted, link, open, text, view } from './harness';
import { finding, securityReport, show } from './samples';
import { changesReport } from './security-samples';

const rows = () => view.page.locator('.endpoint > button');
const groups = () => view.page.locator('.endpoint-group > button');

describe('endpoints', () => {
  it('leads from a route through its guards to its data and findings', async () => {
    const page = await open(show(endpointsReport));
    await expectPage(rows()).toHaveText([/DELETE.*1 finding.*Role: admin/s, /GET.*Unknown/s]);
    await rows().first().press('Enter');
    await expectPage(page.locator('.way > li')).toHaveText([
      /Route.*server\.ts:12/s,
      /Guard\s+requireAdmin needs a role, on the router/,
      /Handler\s+removeUser/,
      /Deletes\s+users by id from the request/,
      /Sink\s+SQL query/,
    ]);
    await link('auth.ts:4').click();
    expect(await lastPosted()).toMatchObject({
      type: 'openLocation',
      location: { file: 'src/auth.ts', line: 4 },
    });
    await page
      .locator('.endpoint-body')
      .getByRole('button', { name: /without its owner/ })
      .click();
    await expectPage(page.getByRole('article')).toBeFocused();
    await button('1 Unknown').click();
    await expectPage(page.locator('.endpoint')).toHaveText([/No rule describes gatekeeper/]);
  });

  it('outlines 2,000, draws a part of them, and finds one by its URL', async () => {
    const endpoints = Array.from({ length: 2000 }, (_, index) =>
      endpoint(`GET /api/v1/area${index % 100}/:id/part${index}`, {
        access: index % 4 ? 'authenticated' : 'public',
      }),
    );
    const page = await open(show({ ...endpointsReport, findings: [], details: { endpoints } }));
    await expectPage(groups()).toHaveCount(50);
    await expectPage(groups().first()).toHaveText(/\/api\/v1\/area0\s+20\s+20 public/);
    await expectPage(rows()).toHaveCount(0);
    await button('Expand Groups').click();
    await expectPage(rows()).toHaveCount(400);
    await page.getByLabel('Group endpoints by').selectOption('access');
    await expectPage(groups()).toHaveText([/Public\s+500/, /Signed in\s+1,500/]);
    await page.getByRole('searchbox').fill('https://shop.example/api/v1/area99/42/part1999?x=1');
    await expectPage(rows()).toHaveText([/area99\/:id\/part1999/]);
    await page.getByRole('searchbox').fill('nowhere');
    expect(await text()).toMatch(/0 of 2,000.*No endpoint matches/s);
  });

  it('tells endpoints of one name apart by where they are declared', async () => {
    const [first] = endpointsReport.details.endpoints;
    const endpoints = ['apps/shop/src/a.js', 'apps/admin/src/a.js'].map((file) => ({ ...first!, file }));
    const page = await open(show({ ...endpointsReport, details: { endpoints } }));
    await expectPage(page.locator('.endpoint')).toContainText(['apps/shop', 'apps/admin']);
  });

  it('names them in a finding’s card and in a review of changes', async () => {
    const endpoints = [endpoint('GET /orders/:id', { line: 7 })];
    const page = await open(show(securityReport({ findings: [finding({ endpoints })] })));
    await expectPage(page.getByRole('article')).toContainText(
      /no sign-in needed.*Reached from\s*GET \/orders\/:id\s+Public/s,
    );
    await view.send(show(changesReport, { key: 'changes' }));
    expect(await text()).toMatch(
      /lost a guard.*was role: admin, now public; lost requireAdmin.*added.*\/export.*removed.*\/legacy/s,
    );
    await expectPage(link('src/legacy.js:3')).toHaveCount(0);
  });
});
