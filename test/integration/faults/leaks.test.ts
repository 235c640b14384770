import { describe, expect, test } from 'vitest';
import { toMarkdown } from '../../../src/report/markdown';
import type { Report } from '../../../src/report/report';
import { toSarif } from '../../../src/report/sarif';
import { answer, GITHUB_TOKEN } from '../../support/answers';
import { branchOf } from '../../support/branch';
import { conversationIn } from '../../support/conversation';
import { projectWith } from '../../support/executor';
import { osvRecord } from '../../support/package-services';
import { allTextIn } from '../../support/pollux-cli';
import { json, servicesFor } from '../../support/shop-project';
import { noise } from '../../unit/workspace/made-up';

const TYPES = [
  'overview',
  'architecture',
  'security',
  'dependencies',
  'coverage',
  'search',
  'ask',
  'verify',
] as const;
const QUESTIONS: Record<string, string> = {
  search: 'require',
  ask: 'What is required?',
  verify: 'It connects.',
};
/** Only its name in one file shows that it is a secret. */
const SECRET = noise(20, 'planted').toLowerCase();
const route = (name: string) =>
  `require('express')().get('/', (req) => require('child_process').exec('${name} ' + req.query.id));\n`;

const WITH_SECRET = {
  'config.js': `const password = '${SECRET}';\n`,
  'app.js': `require('${SECRET}');\nrequire('./${SECRET}');\nrequire(/* ${SECRET} */ './loop');\nprocess.env.PORT ?? '${SECRET}';\n${route(SECRET)}`,
  'loop.js': `require(/* ${SECRET} */ './app');\nrequire('express')().get('/${SECRET}', () => {});\n`,
  'app.test.js': `test.skip('${SECRET}', () => {});\n`,
  'package.json': json({
    name: 'shop',
    scripts: { start: `node app.js ${SECRET}` },
    dependencies: { express: '4.0.0' },
  }),
  'lcov.info': `SF:app.js\nDA:1,0\nend_of_record\nSF:${SECRET}.js\nDA:1,1\nend_of_record\n`,
};

/** Whatever must stay unknown has `hush` in it. */
const WITH_IGNORED = {
  '.gitignore': '*hush*\n/tool/package.json\nlcov.info\n',
  'app.js': route('open'),
  'app.py': 'import flask\n',
  'hush.js': route('hush-body'),
  'package.json': json({ name: 'shop', dependencies: { express: '4.0.0' } }),
  'tool/package.json': json({ name: 'hush-tool', dependencies: { 'hush-npm': '1.0.0' } }),
  'requirements.txt': 'flask==2.0.0\n-r hush.txt\n',
  'hush.txt': 'hush-included==1.0.0\n',
  'requirements-hush.txt': 'hush-pip==1.0.0\nflask!=0.0.1+hush\nhttps://hush.example/a.zip\nhush ! broken\n',
  'lcov.info': 'SF:app.js\nDA:1,0\nend_of_record\nSF:hush.js\nDA:1,1\nend_of_record\n',
};

const exportsOf = (report: Report) =>
  [JSON.stringify(report), toMarkdown(report), toSarif(report, '1')].join('\n');
const linesWith = (word: string, text: string) => text.match(new RegExp(`.{0,60}${word}.{0,20}`, 'gi')) ?? [];

describe('a secret that only another file reveals', () => {
  test.each(['none', 'gemini-cli'])(
    'is in no report, export, prompt or history, with the runtime %s',
    async (runtime) => {
      const project = await projectWith(WITH_SECRET, [{ text: answer() }]);
      for (const type of TYPES) {
        const report = await project.run({ type, question: QUESTIONS[type], settings: { runtime } });
        expect.soft([type, linesWith(SECRET, exportsOf(report))]).toEqual([type, []]);
      }
      await project.restart();
      const stored = await allTextIn(`${project.home}/history`);
      expect(linesWith(SECRET, stored + project.runtime.prompts.join() + project.logged.join())).toEqual([]);
      expect(stored).toContain(`"specifier":"./${'*'.repeat(SECRET.length)}"`);
    },
  );

  test('is masked in the imports of a large project too', async () => {
    const notes = Array.from({ length: 200 }, (_, index) => [`notes/${index}.txt`, 'A note.\n']);
    const project = await projectWith({ ...WITH_SECRET, ...Object.fromEntries(notes) });
    for (const type of ['architecture', 'dependencies'] as const) {
      expect(linesWith(SECRET, exportsOf(await project.run({ type })))).toEqual([]);
    }
  });
});

describe('an ignored file', () => {
  test('reaches no prompt of any analysis, nor of a question about its report', async () => {
    const project = await conversationIn(WITH_IGNORED, [{ text: answer() }]);
    const services = await servicesFor({
      advisories: [
        osvRecord('GHSA-aaaa-bbbb-cccc', { name: 'hush-npm', fixed: '1.0.1' }),
        osvRecord('GHSA-dddd-eeee-ffff', { name: 'hush-pip', ecosystem: 'PyPI', fixed: '1.0.1' }),
        osvRecord('GHSA-gggg-hhhh-jjjj', { name: 'flask', ecosystem: 'PyPI', fixed: '2.0.1' }),
      ],
    });
    const options = { lookupConsent: 'given', settings: { lookups: services.settings } } as const;
    for (const type of TYPES) {
      const report = await project.run({ ...options, type, question: QUESTIONS[type] });
      const request = { report, text: 'And now?', without: [], base: project.baseWith() };
      await project.executor().conversations.followUp(request, () => {}).result;
      const sent = JSON.stringify(
        project.runtime.calls.splice(0).map(({ system, messages }) => [system, messages]),
      );
      // These two stand in files that are not ignored.
      expect.soft([type, linesWith('hush', sent.replace(/\*hush\*|-r hush\.txt/g, ''))]).toEqual([type, []]);
      expect.soft(linesWith('hush-body', exportsOf(report))).toEqual([]);
      if (report.type === 'dependencies') {
        expect(report.details.packages.map(({ name }) => name)).toContain('hush-pip');
        expect(sent).toMatch(/express.*flask|flask.*express/);
      }
    }
  });

  test('is counted and not quoted by a review of the change that ignores and untracks it', async () => {
    const branch = await branchOf(
      { 'hush/app.js': route('hush-body'), 'key.js': `const hushToken = '${GITHUB_TOKEN}';\n` },
      [{ text: answer() }],
    );
    await branch.write('.gitignore', 'hush/\nkey.js\n');
    branch.git('rm', '--cached', 'hush/app.js', 'key.js');
    const { report, changes } = await branch.review();
    const everything =
      exportsOf(report) + branch.runtime.prompts.join() + (await allTextIn(`${branch.home}/history`));
    expect(linesWith('hush(-body|Token|/app)', everything)).toEqual([]);
    expect([changes.resolved, report.notices]).toMatchObject([
      [],
      [{ message: expect.stringContaining('not known to be resolved: 2 findings') }],
    ]);
  });
});
