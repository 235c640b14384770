// An advisory from its look-up to its dismissal. Each test goes on from the one before.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { osvRecord, startPackageServices } from '../../support/package-services';
import { editor, root, useProject } from '../shared-editor';

const ADVISORY = 'GHSA-test-0000-0001';
const REASON = 'Only our own text is padded';
const MANIFEST = { name: 'labels', version: '1.0.0', dependencies: { padder: '^1.0.0' } };
const FILES = {
  'package.json': JSON.stringify(MANIFEST, undefined, 2),
  'package-lock.json': JSON.stringify({
    lockfileVersion: 3,
    packages: { '': MANIFEST, 'node_modules/padder': { version: '1.0.0', license: 'MIT' } },
  }),
  'index.js': "const pad = require('padder');\nconsole.log(pad('label'));\n",
};

let services: Awaited<ReturnType<typeof startPackageServices>>;

/** Stand-ins for the services, and the settings that lead to them once they have started. */
export function useLookups() {
  test.beforeAll(async () => {
    services = await startPackageServices({
      advisories: [
        osvRecord(ADVISORY, { name: 'padder', fixed: '1.0.2', database_specific: { severity: 'HIGH' } }),
      ],
      packages: [{ name: 'padder', latest: '1.0.2', versions: { '1.0.0': { licenses: ['MIT'] } } }],
    });
  });
  test.afterAll(() => services.close());
  return () => ({
    'pollux.lookups.enabled': true,
    'pollux.lookups.osvUrl': services.settings.osvUrl,
    'pollux.lookups.depsDevUrl': services.settings.depsDevUrl,
  });
}

const problem = () => editor.problems.row('padder');

export function dependencies() {
  useProject(FILES);

  test('nothing is looked up without consent; with it, the advisory is on its manifest line', async () => {
    const { workbench, report, problems } = editor;
    await workbench.run('Pollux: Check Dependencies');
    await expect(workbench.dialog).toContainText('Look up the packages of');
    expect(services.requests).toEqual([]);
    await workbench.press('Look Up');
    await expect(report.frame.getByRole('group', { name: 'padder' })).toContainText(
      /→ 1\.0\.2.*index\.js:1/s,
    );
    await problems.open();
    await expect(problem()).toContainText('[Ln 5,');
    await workbench.screenshot('dependencies');
  });

  test('a security scan does not list it twice, and its card suggests no edit', async () => {
    const { workbench, report } = editor;
    await workbench.run('Pollux: Scan Security');
    await expect(report.card('padder')).toBeVisible();
    await expect(report.text('Advisories: checked')).toBeVisible();
    await workbench.openFile('package.json');
    await workbench.goTo(5, 8);
    await expect(problem()).toHaveCount(1);
    await workbench.quickFix('Show in Pollux report');
    await expect(report.card('padder').locator('.actions button')).toHaveText(['Dismiss', 'Ask About This']);
  });

  test('a dismissal has a reason and a last day, after which the advisory is back', async () => {
    const { workbench, report } = editor;
    await workbench.tab('Dependencies: first').click();
    await report.button(`Dismiss ${ADVISORY}`).click();
    await workbench.answer('The reason is kept', REASON);
    await workbench.answer('Until which day?', '2020-01-31');
    await workbench.answer('That day has passed', '2999-01-31');
    await expect(problem()).toHaveCount(0);
    await report.frame.getByRole('button', { name: 'Dismissed advisories' }).click();
    await expect(report.body).toContainText(`Dismissed until 2999-01-31: ${REASON}`);

    const file = join(root, '.pollux/dismissed.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace('2999-01-31', '2020-01-31'));
    await expect(problem()).toContainText('dismissal expired after 2020-01-31');
    await expect(report.text('dismissal expired after 2020-01-31')).toBeVisible();
  });

  test('cancelling a look-up that hangs keeps the list of packages', async () => {
    const { workbench, report } = editor;
    services.data.intercept = () => 'hang';
    const asked = services.requests.length;
    writeFileSync(join(root, 'requirements.txt'), 'six==1.16.0\n');
    writeFileSync(join(root, 'mix.exs'), '');
    await workbench.run('Pollux: Check Dependencies');
    await expect.poll(() => services.requests.length).toBeGreaterThan(asked);
    await report.frame.getByRole('button', { name: 'Cancel' }).click();
    await expect(report.frame.locator('body')).toContainText(/The look-up was cancelled/);
    await expect(report.frame.locator('body')).toContainText('2 packages in 2 projects');
    await workbench.screenshot('dependencies-cancelled');
  });
}
