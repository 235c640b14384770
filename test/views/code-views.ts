// Run by views.test.ts, so that the bundle is built and the browser started only once.
import { expect as expectPage } from '@playwright/test';
import { describe, expect, it } from 'vitest';
import { architectureReport, explainedFileReport, richOverviewReport, searchReport } from './code-samples';
import { button, lastPosted, link, open, text, view } from './harness';
import { show } from './samples';

const architecture = show(architectureReport);
const sidebar = { type: 'sidebar', state: { folders: [{ name: 'shop', report: richOverviewReport }] } };
const map = () => view.page.getByRole('group', { name: 'Architecture map' });
const names = (selector: string) =>
  map()
    .locator(selector)
    .evaluateAll((all) => all.map((element) => element.getAttribute('aria-label')));
const zoom = () => map().locator('> g').getAttribute('transform');
const opensLine = (file: string, line: number, quote: string) => ({
  type: 'openLocation',
  quote,
  location: { file, line, column: 1, endLine: line, endColumn: 1 },
});

describe('architecture', () => {
  it('draws only parsed imports, and leads from an arrow to its lines', async () => {
    const page = await open(architecture);
    expect(await names('.map-link')).toEqual([
      'api/ imports db/, 2 imports, cycle',
      'db/ imports api/, 1 import, cycle, layer violation',
      'db/ imports lib/, 1 import',
    ]);
    await button(/^api\/ imports db\//).click();
    const selection = page.getByRole('region', { name: 'Selection' });
    await expectPage(selection.getByRole('link')).toHaveText(['api/orders.ts:2', 'api/users.ts:7']);
    await link('api/users.ts:7').click();
    expect(await lastPosted()).toEqual(opensLine('api/users.ts', 7, 'query'));
    await button(/^db\/, /).click();
    await expectPage(selection).toContainText(/Runs queries\.\s+model.*Imports\s+2.*Imported by\s+1/s);
    await page.keyboard.press('Escape');
    await expectPage(selection).toHaveCount(0);
    await button('Highlight Cycles').click();
    expect(await names('.map-link.faded')).toEqual(['db/ imports lib/, 1 import']);
    await button('Export Mermaid').click();
    expect(await lastPosted()).toEqual({ type: 'exportMermaid' });
  });

  it('opens folders, zooms and pans, and comes back as it was left', async () => {
    const page = await open(architecture);
    await button(/^lib\/, /).dblclick();
    await button(/^lib\/log\.ts, 100 lines, type-only cycle/).dblclick();
    expect(await lastPosted()).toEqual({ type: 'openFile', file: 'lib/log.ts' });
    const fitted = await zoom();
    await button('Zoom In').click();
    await map().hover({ position: { x: 20, y: 20 } });
    await page.mouse.down();
    await map().hover({ position: { x: 80, y: 50 } });
    await page.mouse.up();
    const moved = await zoom();
    expect(moved).toContain('scale(1.4)');
    await page.mouse.wheel(0, 50);
    await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(0);
    expect(await zoom()).toBe(moved);

    await page.reload();
    await view.send(architecture);
    await expectPage(button(/^lib\/log\.ts, /)).toHaveAttribute('aria-pressed', 'true');
    expect(await zoom()).toBe(moved);
    await button('Fit').click();
    expect(await zoom()).toBe(fitted);
    await map().hover();
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await expect.poll(zoom).not.toBe(fitted);
    await button('corner-shop').click();
    expect(await names('.map-node')).toHaveLength(3);
    await expect.poll(zoom).toBe(fitted);
    await button('Show on Map').last().click();
    expect(await names('.map-link.stressed')).toHaveLength(2);
  });

  it('says when it thins a dense graph, and shows all arrows of a selected box', async () => {
    const files = Array.from({ length: 12 }, (_, index) => ({ file: `f${index}.ts`, lines: 10 }));
    const imports = files.flatMap((from, index) =>
      files
        .slice(index + 1)
        .map((to) => ({ from: from.file, to: to.file, line: 1, kind: 'static' as const, typeOnly: false })),
    );
    const details = { ...architectureReport.details, files, imports, components: [], cycles: [] };
    await open(show({ ...architectureReport, details }));
    expect(await text()).toContain('11 of 66 arrows are drawn');
    await button(/^f0\.ts, /).press('Enter');
    expect(await names('.map-link.stressed')).toHaveLength(11);
  });

  it('opens at the parts, leads from a request to its endpoint, and marks a deferred cycle', async () => {
    const { details } = architectureReport;
    const part = { language: 'TypeScript', frameworks: [], lines: 100 };
    const page = await open(
      show({
        ...architectureReport,
        details: {
          ...details,
          files: [...details.files, { file: 'web/cart.ts', lines: 20 }],
          parts: [
            { ...part, name: 'shop', kind: 'server', folder: '' },
            { ...part, name: 'web', kind: 'web client', folder: 'web/' },
          ],
          requests: [
            { from: 'web/cart.ts', line: 3, to: 'api/orders.ts', toLine: 9, method: 'GET', path: '/orders' },
          ],
          cycles: details.cycles.map((cycle) => ({ ...cycle, deferred: !cycle.typeOnly })),
        },
      }),
    );
    expect(await names('.map-node')).toEqual(['shop, server · 6 files, cycle', 'web/, web client · 1 file']);
    await button('web/ calls shop, 1 request').press('Enter');
    await link('GET /orders').click();
    expect(await lastPosted()).toMatchObject({ location: { file: 'api/orders.ts', line: 9 } });
    await expectPage(page.getByText('deferred', { exact: true })).toBeVisible();
  });

  it('gives the same content as a table, by keyboard', async () => {
    const page = await open(architecture);
    await button('Table').press('Enter');
    await button('api/').press('Enter');
    await expectPage(page.locator('[aria-current]')).toBeFocused();
    await button('api/users.ts imports 1, imported by 0').press('Enter');
    await button(/^db\/ \(outside\)/).press('Enter');
    await link('api/users.ts:7').press('Enter');
    expect(await lastPosted()).toEqual(opensLine('api/users.ts', 7, 'query'));
    await button('Map').press('Enter');
    expect(await names('.map-node')).toHaveLength(2);
  });

  it('lists each problem once, sorts components, and marks what the model wrote', async () => {
    const page = await open(architecture);
    await expectPage(page.getByRole('article')).toHaveAccessibleName('A route builds its own SQL');
    await view.send({ type: 'reveal', findingId: 'layer' });
    await expectPage(page.getByRole('article', { name: 'db may not import api' })).toBeFocused();
    const components = page.getByRole('table', { name: 'Components' }).getByRole('link');
    await button('Fan-out').click();
    await expectPage(components).toHaveText(['db/', 'api/', 'lib/']);
    await button('Fan-out').click();
    await expectPage(components).toHaveText(['lib/', 'api/', 'db/']);
    await button(/^Unresolved imports/).click();
    const shown = await text();
    expect(shown).toMatch(/1 unresolved.*data may not import web.*bus\.emit.*mixed fit.*\.\/generated/s);
    expect(shown).toMatch(/As text only\s+Ruby/);
    for (const title of ['Communication', 'Data flow', 'State', 'Separation of concerns', 'Patterns']) {
      expect(shown).toContain(`${title}\nmodel`);
    }
  });
});

describe('overview', () => {
  it('drills into the treemap, and links, filters, copies and scopes the facts', async () => {
    const page = await open(show(richOverviewReport));
    await button('src/, 500 lines, mostly JavaScript').press('Enter');
    await button(/^src\/server\.js, 200 lines/).click();
    await button('Copy npm test').click();
    await page.getByRole('searchbox', { name: 'Filter routes' }).fill('post v27');
    await page.getByRole('table', { name: 'Routes' }).getByRole('link').click();
    await link('src/server.js:4').click();
    await button('Architecture of loader').click();
    await button('Security of shop').click();
    expect((await view.posted()).slice(1)).toEqual([
      { type: 'openFile', file: 'src/server.js' },
      { type: 'copyText', text: 'npm test' },
      opensLine('src/orders.js', 28, '/orders/v27'),
      opensLine('src/server.js', 4, 'PORT'),
      { type: 'run', analysis: 'architecture', paths: ['jobs/'] },
      { type: 'run', analysis: 'security', paths: [] },
    ]);
  });

  it('explains one file without the project sections', async () => {
    await open(show(explainedFileReport));
    expect(await text()).toMatch(/Creates and lists.*listOrders.*src\/db\.js.*express.*src\/server\.js:3/s);
    expect(await text()).not.toMatch(/Stack|HTTP routes/);
    await link('listOrders').click();
    expect(await lastPosted()).toEqual(opensLine('src/orders.js', 10, 'listOrders'));
  });

  it('names the workspace folder in all that the sidebar sends', async () => {
    await open(sidebar);
    await button(/^site\.css, /).click();
    await button('Architecture').click();
    await button('Search').click();
    await button(/^Environment variables/).click();
    await link('PORT').click();
    await button(/^Packages/).click();
    await button('Overview of loader').click();
    expect((await view.posted()).slice(1)).toEqual([
      { type: 'openFile', file: 'site.css', folder: 0 },
      { type: 'run', analysis: 'architecture', folder: 0 },
      { type: 'run', analysis: 'search', folder: 0 },
      { ...opensLine('src/server.js', 4, 'PORT'), folder: 0 },
      { type: 'run', analysis: 'overview', paths: ['jobs/'], folder: 0 },
    ]);
  });
});

it('shows ranked search matches, and says what an empty result means', async () => {
  const page = await open(show(searchReport));
  const matches = page.getByRole('article');
  await expectPage(matches).toContainText([/limit.*quote checked.*five tries/s, /word match.*__limit__/s]);
  await expectPage(matches.first().locator('mark')).toHaveText('attempts(user) < 5');
  await link('api/users.ts:9').click();
  expect(await lastPosted()).toMatchObject({ location: { line: 9, column: 10, endColumn: 28 } });
  const empty = { ...searchReport, details: { ...searchReport.details, matches: [] } };
  await view.send(show({ ...empty, runtime: 'none' }));
  expect(await text()).toContain('only words are matched');
  await view.send(show({ ...empty, outcome: 'cancelled' }));
  expect(await text()).toContain('not carried out in full');
});

it('keeps hostile file names as text', async () => {
  const markup = '<img src=x onerror=alert(1)><b>';
  const page = await open(architecture);
  for (const report of [architectureReport, richOverviewReport, explainedFileReport, searchReport]) {
    const json = JSON.stringify(report)
      .replace(/\b(api|src)\//g, `${markup}/`)
      .replaceAll('lib/', '__proto__/');
    await view.send(show(JSON.parse(json)));
    expect(await text(), report.type).toContain(markup);
    await expectPage(page.locator('main').locator('img, b, script')).toHaveCount(0);
  }
});
