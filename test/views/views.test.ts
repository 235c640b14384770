import { expect as expectPage } from '@playwright/test';
import { describe, expect, it } from 'vitest';
import { OUTCOME_LABELS } from '../../src/report/wording';
import { architectureReport, explainedFileReport, richOverviewReport, searchReport } from './code-samples';
import { coverageReport, unmeasuredReport } from './coverage-samples';
import { dependenciesReport } from './dependency-samples';
import { endpointsReport } from './endpoint-samples';
import { button, lastPosted, open, seriousViolations, text, useViews, view } from './harness';
import { askReport, finding, REPORT_SCENES, SIDEBAR_SCENES, securityReport, show } from './samples';
import { changesReport, triagedReport } from './security-samples';
import { verifyReport } from './verify-views';
import './code-views';
import './conversation-views';
import './cost-views';
import './coverage-views';
import './custom-views';
import './dependency-views';
import './endpoint-views';
import './hostile-views';
import './exported-views';
import './security-views';

useViews();

const CODE_SCENES = {
  architecture: show(architectureReport),
  richOverview: show(richOverviewReport),
  explainedFile: show(explainedFileReport),
  search: show(searchReport),
  verify: show(verifyReport),
  triaged: show(triagedReport),
  changes: show(changesReport),
  dependencies: show(dependenciesReport()),
  coverage: show(coverageReport()),
  endpoints: show({
    ...endpointsReport,
    details: { endpoints: endpointsReport.details.endpoints.slice(0, 1) },
  }),
  unmeasured: show(unmeasuredReport),
};

const cardIds = () =>
  view.page.locator('article').evaluateAll((cards) => cards.map((card) => card.dataset.finding));

describe('findings', () => {
  it('filters by search, severity, origin and OWASP category, and groups', async () => {
    const page = await open(REPORT_SCENES.security);
    expect(await cardIds()).toEqual(['sql', 'secret', 'cors', 'stack']);
    await page.getByRole('searchbox', { name: 'Search findings' }).fill('SERVER cwe-942');
    expect(await cardIds()).toEqual(['cors']);
    await button('Clear Filters').click();
    await button('Low 1').click();
    await button('High 1').click();
    expect(await cardIds()).toEqual(['secret', 'stack']);
    await page.getByLabel('Found by').selectOption('rule');
    expect(await cardIds()).toEqual(['secret']);
    await button(/Security Misconfiguration/).click();
    expect(await cardIds()).toEqual(['cors', 'stack']);
    await button('1 Critical').click();
    expect(await cardIds()).toEqual(['sql']);
    await button('Clear Filters').click();
    await page.getByLabel('Group by').selectOption('file');
    await expectPage(page.getByRole('group', { name: 'src/server.js' }).getByRole('article')).toHaveCount(2);
  });

  it('marks the exact range, and is worked by keyboard', async () => {
    const page = await open(REPORT_SCENES.security);
    const card = page.getByRole('article', { name: finding().title });
    await expectPage(card.locator('mark')).toHaveText(finding().snippet);
    await expectPage(card).toContainText('quote checked');
    await button(/^Critical Order id/).press('Enter');
    await expectPage(card).toBeFocused();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    await expectPage(card.locator('mark')).toHaveCount(0);
    await page.keyboard.press('Tab');
    await expectPage(page.getByRole('link', { name: 'src/orders.js:12' })).toBeFocused();
    await page.keyboard.press('Enter');
    expect(await view.posted()).toEqual([{ type: 'ready' }, { type: 'openFinding', findingId: 'sql' }]);
  });

  it('reveals a card that a filter hides, or that has not arrived yet', async () => {
    const page = await open({ type: 'reveal', findingId: 'cors' });
    await view.send(REPORT_SCENES.security);
    await expectPage(page.getByRole('article', { name: /Any origin/ })).toBeFocused();
    await page.getByRole('searchbox').fill('password');
    await view.send({ type: 'reveal', findingId: 'stack' });
    const card = page.getByRole('article', { name: /Stack traces/ });
    await expectPage(card).toBeFocused();
    await expectPage(card.locator('mark')).toBeInViewport();
    await page.getByRole('searchbox').fill('credentials');
    expect(await cardIds()).toEqual(['cors']);
  });

  it('draws only a page of 10,000 findings, yet reaches all of them', async () => {
    const findings = Array.from({ length: 10_000 }, (_, index) =>
      finding({ id: `f${index}`, file: `src/${10_000 + index}.js` }),
    );
    const page = await open(show(securityReport({ findings })));
    expect(await cardIds()).toHaveLength(20);
    await button('Show 100 more of 9,980').click();
    expect(await cardIds()).toHaveLength(120);
    await view.send({ type: 'reveal', findingId: 'f9999' });
    await expectPage(page.locator('[data-finding="f9999"]')).toBeFocused();
    expect(await cardIds()).toHaveLength(121);
    await button('Hide').click();
    await page.getByRole('searchbox').fill('src/19000.js');
    expect(await cardIds()).toEqual(['f9000']);
    const crowded = findings.slice(0, 1000).map((entry, index) => ({ ...entry, file: `${index % 40}.js` }));
    await button('Clear Filters').click();
    await page.getByLabel('Group by').selectOption('file');
    await view.send(show(securityReport({ findings: crowded })));
    expect(await cardIds()).toHaveLength(100);
    await expectPage(page.locator('.excerpt')).toHaveCount(0);
  });

  it('comes back as it was left after a reload', async () => {
    const page = await open(REPORT_SCENES.security);
    await page.getByRole('searchbox').fill('server');
    await page.getByLabel('Group by').selectOption('category');
    await button('Stack traces reach the client').click();
    await page.evaluate('scrollTo(0, 420)');
    const saved = () => page.evaluate("JSON.parse(sessionStorage.getItem('state'))");
    await expect.poll(saved).toMatchObject({ key: 'panel-1', scrollY: 420 });
    await page.evaluate("history.scrollRestoration = 'manual'");
    await page.reload();
    await view.send(REPORT_SCENES.security);
    expect(await cardIds()).toEqual(['cors', 'stack']);
    await expectPage(page.getByLabel('Group by')).toHaveValue('category');
    await expectPage(button('Stack traces reach the client')).toHaveAttribute('aria-expanded', 'true');
    expect(await page.evaluate('scrollY')).toBe(420);
  });
});

describe('outcome', () => {
  it('looks clean only after a complete run', async () => {
    const clean = securityReport({ findings: [] });
    const page = await open(show(clean, { progress: { phase: 'survey', message: 'Reading' } }));
    await view.send({ type: 'progress', progress: { phase: 'ask', message: 'Asking', done: 1, total: 3 } });
    await expectPage(page.getByRole('status')).toHaveText(/^\s*Asking\s+1 of 3\s*$/);
    expect(await text()).not.toMatch(/no findings|complete/i);
    await button('Cancel').click();
    expect(await lastPosted()).toEqual({ type: 'cancel' });
    for (const outcome of ['partial', 'refused', 'failed', 'cancelled', 'planned'] as const) {
      await view.send(show({ ...clean, outcome }));
      await expectPage(page.getByRole('status')).toContainText(OUTCOME_LABELS[outcome]);
      expect(await text()).not.toMatch(/no findings/i);
    }
    await view.send(REPORT_SCENES.local);
    expect(await text()).toMatch(/Not in full\s+Input validation · Authentication/);
    await expectPage(button('Check Setup')).toBeVisible();
    await view.send(show(clean));
    expect(await text()).toContain('No findings');
  });

  it('offers the log for an unexpected failure, and nothing for a fault of the request', async () => {
    const state = { ...REPORT_SCENES.security.state, report: undefined, failure: 'There is no such ref.' };
    const buttons = (await open({ type: 'report', state })).getByRole('status').getByRole('button');
    await expectPage(buttons).toHaveCount(0);
    await view.send({ type: 'report', state: { ...state, isUnexpected: true } });
    await expectPage(buttons).toHaveText(['Show Log']);
  });

  it('blames no model that was never asked', async () => {
    const failed = { ...askReport, outcome: 'failed' as const, findings: [] };
    const unasked = { ...failed, activity: { requests: 0, retries: 0, toolCalls: [] } };
    const banner = (await open(show({ ...unasked, runtime: 'none' }))).getByRole('status');
    await expectPage(banner).toContainText('No model took part.');
    await view.send(show(unasked));
    await expectPage(banner).toContainText('The model could not be used.');
    await view.send(show(failed));
    await expectPage(banner).toContainText('The model gave no usable answer.');
  });

  it('marks what an edit changed, and clears that again, without being sent the report anew', async () => {
    const page = await open(REPORT_SCENES.security);
    const stale = page.getByRole('article').filter({ hasText: 'stale' });
    const { id, file, title } = finding();
    await view.send({ type: 'codeChanges', changes: { changedFiles: [file], staleFindings: [id] } });
    await expectPage(stale).toHaveAccessibleName(title);
    expect(await text()).toContain('The code has changed since');
    await view.send({ type: 'codeChanges', changes: { changedFiles: [], staleFindings: [] } });
    await expectPage(stale).toHaveCount(0);
    expect(await text()).not.toContain('The code has changed since');
  });

  it('offers a way on after a failure or an edit, and admits to an unreadable update', async () => {
    const page = await open(REPORT_SCENES.failed);
    await page.getByRole('link', { name: 'Learn more' }).click();
    await expectPage(button('Check Setup')).toHaveCount(0);
    await button('Choose Model').click();
    await view.send(REPORT_SCENES.changed);
    await expectPage(page.getByRole('article').filter({ hasText: 'stale' })).toHaveAccessibleName(
      finding().title,
    );
    await button('Run Again').click();
    expect((await view.posted()).slice(1)).toEqual([
      { type: 'openLink', url: 'https://example.com/help' },
      { type: 'chooseModel' },
      { type: 'runAgain' },
    ]);
    await view.send({ type: 'report', state: { key: 7 } });
    await expectPage(page.getByRole('alert')).toContainText('state.key');
  });
});

it('keeps text from a model or a file as text', async () => {
  const markup = '<img src="/x.png" onerror="document.title=1"><b>bold</b>';
  const links = [
    '![pixel](https://example.com/pixel.png)',
    '[run](command:example.run)',
    '[script](javascript:void(0))',
    '[https://good.example](https://other.example/page)',
    '[sign in](https://good.example@other.example/)',
  ];
  const hostile = `${markup}\n\n${links.join(' ')}\n\n\`\`\`html\n${markup}\n\`\`\``;
  const evidence = finding({
    title: markup,
    description: hostile,
    file: 'a.html',
    excerpt: { line: 12, column: 1, text: markup },
  });
  const page = await open(
    show({
      ...askReport,
      summary: hostile,
      findings: [evidence],
      unusableAnswers: [{ task: 'Ask', code: 'not-json', text: hostile }],
    }),
  );
  await button(/Unusable answers/).click();
  await expectPage(page.locator('main').locator('img, b, script, [style]')).toHaveCount(0);
  await expectPage(page.locator('.line-text')).toHaveText(markup);
  const anchors = await page
    .locator('a:not([href="#"])')
    .evaluateAll((all) => all.map((a) => [a.getAttribute('href'), a.textContent]));
  const visible = ['https://other.example/page', 'https://other.example/page'];
  expect(anchors).toEqual([visible, visible]);
});

it('shows an overview, and an answer with evidence but no severity', async () => {
  const page = await open(REPORT_SCENES.overview);
  await expectPage(page.getByRole('list', { name: 'Languages' })).toContainText('Python 20.0%');
  await expectPage(page.locator('.item', { hasText: 'Creates and lists' }).locator('.tag')).toHaveText(
    'model',
  );
  await expectPage(page.locator('.item', { hasText: 'Express' }).locator('.tag')).toHaveCount(0);
  await page.getByRole('link', { name: 'jobs/' }).click();
  expect(await lastPosted()).toEqual({ type: 'openFile', file: 'jobs/' });
  await view.send(REPORT_SCENES.ask);
  expect(await text()).toMatch(/How is an order loaded\?.*straight from the database.*Evidence.*db\.query/s);
  await expectPage(page.locator('.severity')).toHaveCount(0);
});

it('runs an analysis on the sidebar folder that was clicked', async () => {
  const page = await open(SIDEBAR_SCENES.folders);
  await page
    .locator('section', { hasText: 'website' })
    .getByRole('button', { name: 'Scan Security' })
    .click();
  await page
    .getByRole('button', { name: /^Stack/ })
    .first()
    .click();
  await page.getByRole('link', { name: 'Express' }).click();
  await view.send(SIDEBAR_SCENES.empty);
  await button('Open Folder').click();
  expect((await view.posted()).slice(1)).toEqual([
    { type: 'run', analysis: 'security', folder: 1 },
    { type: 'openFile', file: 'package.json', folder: 0 },
    { type: 'openFolder' },
  ]);
});

it('never scrolls sideways in a narrow panel', async () => {
  const page = await open(REPORT_SCENES.security, 320);
  for (const [name, scene] of Object.entries({ ...REPORT_SCENES, ...CODE_SCENES })) {
    await view.send(scene);
    expect(await page.evaluate('document.documentElement.scrollWidth'), name).toBeLessThanOrEqual(320);
  }
});

it.each([
  ['security', REPORT_SCENES.changed],
  ['triage', CODE_SCENES.triaged],
  ['changes', CODE_SCENES.changes],
  ['failed', REPORT_SCENES.failed],
  ['running', REPORT_SCENES.running],
  ['dry run', REPORT_SCENES.planned],
  ['not started', REPORT_SCENES.unstarted],
  ['answer', REPORT_SCENES.ask],
  ['explained file', CODE_SCENES.explainedFile],
  ['sidebar, no folder', SIDEBAR_SCENES.empty],
  ['overview', CODE_SCENES.richOverview],
  ['architecture', CODE_SCENES.architecture],
  ['dependencies', CODE_SCENES.dependencies],
  ['search', CODE_SCENES.search],
  ['verification', CODE_SCENES.verify],
  ['coverage', CODE_SCENES.coverage],
  ['endpoints', CODE_SCENES.endpoints],
  ['coverage, not measured', CODE_SCENES.unmeasured],
  [
    'sidebar',
    {
      type: 'sidebar',
      state: {
        folders: [...SIDEBAR_SCENES.folders.state.folders, { name: 'shop', report: richOverviewReport }],
      },
    },
  ],
])('has no serious accessibility violation in any theme: %s', async (_name, scene) => {
  await open(scene);
  expect(await seriousViolations()).toEqual([]);
});
