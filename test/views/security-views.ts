import { expect as expectPage } from '@playwright/test';
import { describe, expect, it } from 'vitest';
import { explainedFileReport } from './code-samples';
import { button, lastPosted, open, text, view } from './harness';
import { finding, securityReport, show } from './samples';
import { changesReport, TRACE, triagedReport } from './security-samples';

const card = (id: string) => view.page.locator(`[data-finding="${id}"]`);
const cardIds = () =>
  view.page.locator('article').evaluateAll((cards) => cards.map((entry) => entry.dataset.finding));

describe('triage', () => {
  it('shows a trace as steps that open their code', async () => {
    await open(show(triagedReport));
    const steps = card('sql').getByRole('listitem');
    await expectPage(steps).toHaveText([/request.*req\.params\.id/s, /findOrder\(id\)/, /db\.query/]);
    await steps.nth(1).getByRole('link').click();
    const { message: _message, snippet: quote, ...location } = TRACE[1]!;
    expect(await lastPosted()).toEqual({ type: 'openLocation', location, quote });
    await expectPage(card('foreign')).toContainText('imported');
    expect(await text()).toMatch(/Data flow and rules\s+JavaScript.*As text only\s+Ruby/s);
  });

  it('folds disputed and dismissed findings away with their reasons, and still reveals them', async () => {
    await open(show(triagedReport));
    expect(await cardIds()).toEqual(['sql', 'foreign']);
    await expectPage(button('High 1')).toBeVisible();
    await view.send({ type: 'reveal', findingId: 'filed' });
    await expectPage(card('filed')).toBeFocused();
    await button('Disputed 1').click();
    await button('Dismissed 2').click();
    expect(await cardIds()).toEqual(['sql', 'foreign', 'doubted', 'filed', 'commented']);
    await expectPage(card('doubted')).toContainText('The name is checked first.');
    await expectPage(card('commented')).toContainText(/pollux-ignore.*Local use only/s);
  });

  it('folds findings of low confidence, counts them apart, and labels a medium one', async () => {
    await open(show(triagedReport));
    await expectPage(card('sql')).toContainText('medium confidence');
    await expectPage(card('unproved')).toHaveCount(0);
    expect(await text()).toMatch(/Findings\s+3, and 1 of low confidence/);
    await button('Low confidence 1').click();
    await button('Command from a request').click();
    await expectPage(card('unproved')).toContainText(
      /low confidence.*could not be worked out.*Read from the request/s,
    );
  });

  it('offers only the actions that can work', async () => {
    await open(show(triagedReport));
    const actions = (id: string) => card(id).locator('.actions button');
    await button('Dismissed 2').click();
    await button('Expand All').click();
    await expectPage(actions('commented')).toHaveCount(0);
    await actions('sql').getByText('Quick Fix: Bind the values').click();
    await actions('sql').getByText('Suggest Fix').click();
    await actions('sql').getByText('Dismiss').click();
    await actions('filed').click();
    await button('Export Report').click();
    expect((await view.posted()).slice(1)).toEqual([
      { type: 'quickFix', findingId: 'sql' },
      { type: 'suggestFix', findingId: 'sql' },
      { type: 'dismiss', findingId: 'sql' },
      { type: 'restore', findingId: 'filed' },
      { type: 'exportReport' },
    ]);
    await view.send(show(triagedReport, { staleFindings: ['sql'] }));
    await expectPage(actions('sql')).toHaveText(['Dismiss']);
  });
});

it('opens with what to fix and what was not covered, and leads to the others of a kind', async () => {
  const findings = Array.from({ length: 12 }, (_, index) => finding({ id: `f${index}`, cwe: index % 6 }));
  const notices = [
    { code: 'not-covered', message: 'The rules looked only for secrets in Perl (2 files).' },
    { code: 'setting-ignored', message: 'A setting was ignored.', file: '.pollux/config.json' },
  ];
  const page = await open(show(securityReport({ findings, notices })), 700);
  await expectPage(page.locator('.lead')).toHaveCount(5);
  await expectPage(page.locator('.lead').last()).toBeInViewport({ ratio: 1 });
  await expectPage(page.getByText('only for secrets in Perl')).toBeInViewport({ ratio: 1 });
  await button('Open config.json').click();
  expect(await lastPosted()).toEqual({ type: 'openFile', file: '.pollux/config.json' });
  await button('1 more like it').nth(1).click();
  expect(await cardIds()).toEqual(['f1', 'f7']);
  await button('Only CWE-1').click();
  expect(await cardIds()).toHaveLength(12);
});

describe('a review of changes', () => {
  it('lists new findings first, and links no place that is only in history', async () => {
    const page = await open(show(changesReport));
    await expectPage(page.getByRole('heading', { level: 1 })).toContainText('Review of Changes');
    expect(await text()).toMatch(/main.*51c0ffe\..*2 new, 1 persisting, 1 resolved, 1 unknown/s);
    for (const name of ['Changed files 2', 'Resolved 1', 'Unknown 1', 'Expand All']) {
      await button(name).click();
    }
    expect(await cardIds()).toEqual(['leaked', 'added', 'sql', 'gone', 'unread']);
    await expectPage(card('leaked')).toContainText(/old\.env:12\s+in commit 9b1d44e/);
    await expectPage(card('leaked').locator('.actions button')).toHaveText(['Dismiss']);
    await expectPage(card('gone').locator('a.path, .actions')).toHaveCount(0);
    await expectPage(page.getByRole('link', { name: /old\.env|legacy/ })).toHaveCount(0);
  });

  it('shows what was resolved when no finding is left', async () => {
    await open(show({ ...changesReport, findings: [] }));
    await button('Resolved 1').click();
    expect(await cardIds()).toEqual(['gone']);
  });
});

it('sets backticks in a notice as code, and heads an outline with the name of its file', async () => {
  const page = await open(show(triagedReport));
  await expectPage(page.getByRole('status').locator('code')).toHaveText('pollux.runtime');
  await expectPage(page.getByRole('status')).toContainText('Set pollux.runtime in my_own_settings.');
  await view.send(show(explainedFileReport));
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText(/^orders\.js/);
});
