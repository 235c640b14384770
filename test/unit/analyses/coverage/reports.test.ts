import { afterEach, expect, test, vi } from 'vitest';
import { loadTools } from '../../../../src/cli/mcp/tools';
import { stepsAfter } from '../../../../src/report/next-steps';
import { lcov, SHOP, SHOP_LCOV } from '../../../support/covered-project';
import { projectWith } from '../../../support/executor';
import { commitAll, git } from '../../workspace/run-git';

afterEach(() => void vi.unstubAllEnvs());

const DAY = 86_400_000;
const cobertura = (time: number) =>
  `<coverage line-rate="1" timestamp="${time}"><packages><package><classes>${[
    'src/orders.js',
    'src/jobs/nightly.js',
  ]
    .map((file) => `<class filename="${file}"><lines><line number="1" hits="1"/></lines></class>`)
    .join('')}</classes></package></packages></coverage>`;

test.each([
  ['was committed', 'lcov.info', () => SHOP_LCOV, true],
  ['says when it was made', 'coverage/cobertura.xml', () => cobertura(Date.now() - 9 * DAY), false],
])('a report that %s is no fresher for a checkout', async (_how, path, textOf, isCommitted) => {
  const project = await projectWith({ ...SHOP, ...(isCommitted && { [path]: textOf() }) });
  vi.stubEnv('GIT_COMMITTER_DATE', new Date(Date.now() - 9.5 * DAY).toISOString());
  commitAll(project.root);
  vi.unstubAllEnvs();
  await project.write('src/orders.js', `// Edited.\n${SHOP['src/orders.js']}`);
  git(project.root, 'commit', '-am', 'Edit');
  await project.write(path, textOf());

  const report = await project.run({ type: 'coverage' });
  const { files, reports } = report.details;
  expect(files.filter(({ stale }) => stale).map(({ file }) => file)).toEqual(['src/orders.js']);
  expect(Math.floor((Date.now() - Date.parse(reports[0]!.writtenAt)) / DAY)).toBe(9);
  expect(stepsAfter(report)).toMatchObject([
    { message: { type: 'copyText', text: expect.stringContaining('vitest') } },
  ]);
});

test('a report that counts lines which a file lacks is stale', async () => {
  const project = await projectWith({
    ...SHOP,
    'coverage/lcov.info': lcov('src/orders.js', { 3: 1, 99: 1 }),
  });
  expect((await project.run({ type: 'coverage' })).notices).toMatchObject([{ code: 'stale-coverage' }]);
});

test('an agent hears nothing of ignored reports but the figures of files that it may see', async () => {
  const tool = (await loadTools()).find(({ name }) => name === 'find_coverage_gaps')!;
  for (const own of ['', SHOP_LCOV]) {
    const project = await projectWith({
      ...SHOP,
      '.geminiignore': 'hidden/',
      'hidden/plans.js': 'a();\n',
      'coverage/hidden-a/lcov.info': own + lcov('hidden/plans.js', { 1: 1 }),
      'coverage/hidden-b/cobertura.xml': '<coverage line-rate="1"><hidden:x a></coverage>',
    });
    const report = await project.run({ type: 'coverage', forAgent: true });
    expect(JSON.stringify(report.errors)).toContain('hidden');
    const shown = JSON.stringify(tool.prepare({}).present(report));
    expect(shown).toContain('A coverage report could not be used');
    expect(shown).not.toMatch(/hidden|plans/);
  }
});
