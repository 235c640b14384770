import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect as expectPage } from '@playwright/test';
import type { BrowserContextOptions } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { toHtml } from '../../src/report/html/page';
import type { AnalysisType, Report } from '../../src/report/report';
import { tempFolder } from '../support/temp-folder';
import { architectureReport, richOverviewReport, searchReport } from './code-samples';
import { coverageReport } from './coverage-samples';
import { customReport } from './custom-views';
import { dependenciesReport } from './dependency-samples';
import { endpointsReport } from './endpoint-samples';
import { button, openFile, seriousViolations, text, view } from './harness';
import { askReport, finding, securityReport } from './samples';
import { verifyReport } from './verify-views';

const DIST = join(import.meta.dirname, '../../dist');
const EDITOR_BUTTONS =
  /^(Run Again|Export|Copy as|Dismiss\b|Restore|Suggest Fix|Ask |Show in Gutter|Security of)/;
const HOSTILE = '</script><!--<script>\u2028</title></main><img src="x.png"><b>bold</b> &amp; $& "end"';

const REPORTS: Record<AnalysisType, Report> = {
  security: securityReport(),
  endpoints: endpointsReport,
  overview: richOverviewReport,
  architecture: architectureReport,
  dependencies: dependenciesReport(),
  coverage: coverageReport(),
  search: searchReport,
  ask: askReport,
  verify: verifyReport,
  custom: customReport,
};

async function openExported(report: Report, options?: BrowserContextOptions) {
  const html = await toHtml(report, (name, encoding) => readFile(join(DIST, name), encoding));
  return openFile(join(await tempFolder({ 'report.html': html }), 'report.html'), options);
}

describe('an exported page', () => {
  it.each(Object.values(REPORTS))(
    'shows $type alone, accessibly, with nothing for an editor',
    async (report) => {
      const page = await openExported(report);
      await expectPage(page.locator('pollux-report h1')).toContainText(report.project);
      await expectPage(page.getByRole('alert')).toHaveCount(0);
      await expectPage(page.getByRole('button', { name: EDITOR_BUTTONS })).toHaveCount(0);
      await expectPage(page.locator('a:not([href^="https://"]), textarea, #plain-report')).toHaveCount(0);
      expect(await page.evaluate("document.fonts.load('16px codicon').then((faces) => faces.length)")).toBe(
        1,
      );
      expect(view.requests.filter((url) => !url.startsWith('data:'))).toEqual([page.url()]);
      expect(await seriousViolations(['vscode-light', 'vscode-dark'])).toEqual([]);
    },
  );

  it('filters, follows the system’s theme, and prints every card open on white', async () => {
    const findings = Array.from({ length: 60 }, (_, index) =>
      finding({ id: `f${index}`, file: `f${index}.js` }),
    );
    const page = await openExported(securityReport({ findings }), { colorScheme: 'dark' });
    await expectPage(page.locator('body')).toHaveCSS('background-color', 'rgb(27, 29, 33)');
    await page.getByRole('searchbox').fill('f59.js');
    await expectPage(page.getByRole('article')).toHaveCount(1);
    await button('Clear Filters').click();
    await page.evaluate(`addEventListener('beforeprint', () => {
      window.printed = [document.querySelectorAll('.card-body').length, getComputedStyle(document.body).backgroundColor];
    })`);
    await page.pdf();
    expect(await page.evaluate('printed')).toEqual([60, 'rgb(255, 255, 255)']);
    await expectPage(page.getByRole('article')).toHaveCount(20);
    await page.emulateMedia({ colorScheme: 'light' });
    await expectPage(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  });

  it('keeps the map working', async () => {
    const page = await openExported(architectureReport);
    await page.getByRole('group', { name: 'Architecture map' }).getByRole('button').last().click();
    await expectPage(page.getByRole('region', { name: 'Selection' })).toBeVisible();
  });

  it('sorts a table', async () => {
    const page = await openExported(dependenciesReport());
    const column = page.locator('th:has(button)').first();
    await column.getByRole('button').click();
    await expectPage(column).toHaveAttribute('aria-sort', /scending/);
  });

  it.each([true, false])('keeps hostile text as text, with JavaScript: %s', async (javaScriptEnabled) => {
    const findings = [finding({ title: HOSTILE, file: HOSTILE, snippet: HOSTILE, description: HOSTILE })];
    const report = securityReport({ project: HOSTILE, summary: HOSTILE, findings });
    const page = await openExported(report, { javaScriptEnabled });
    expect(await page.title()).toContain(HOSTILE);
    await expectPage(page.getByRole('heading', { level: 3 }).first()).toContainText(HOSTILE);
    await expectPage(page.locator('img, b')).toHaveCount(0);
    await expectPage(page.locator('script')).toHaveCount(2);
    await expectPage(page.locator('#plain-report')).toHaveCount(javaScriptEnabled ? 0 : 1);
    expect(await text()).toMatch(/Complete.*Pass the id as a parameter/s);
  });

  it('runs no script but its own', async () => {
    const page = await openExported(securityReport());
    await page.evaluate(
      "document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }))",
    );
    expect(await page.evaluate('window.ran')).toBeUndefined();
    await expect.poll(() => view.errors).toEqual([expect.stringContaining('script-src')]);
    view.errors.length = 0;
  });
});
