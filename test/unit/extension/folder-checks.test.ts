// The checks while typing, with the real rules, in a folder whose open files are a map.
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dismiss, loadDismissals } from '../../../src/analyses/security/triage/dismissals';
import { settingsSchema } from '../../../src/config/settings';
import { affectsChecks, isCheckedDocument } from '../../../src/extension/live/checked-files';
import { FolderChecks } from '../../../src/extension/live/folder-checks';
import { ignoreComment } from '../../../src/extension/triage/ignore-comment';
import { isCounted } from '../../../src/report/finding';
import { projectWith } from '../../support/executor';
import { NOTES_FILES } from '../../support/notes-project';

const PAGE = `const app = require('express')();
const { execSync } = require('node:child_process');

app.get('/page', (req, res) => {
  console.log(\`Results:
    \${eval(req.query.sum)} and \${execSync(req.query.command)}
  \`);
});
`;

async function folderWith(files: Record<string, string>) {
  const project = await projectWith(files);
  const { root } = project;
  const open = new Map<string, string>();
  const unsaved = new Map<string, string>();
  const onDisk = (path: string) => readFile(join(root, path), 'utf8').catch(() => undefined);
  const checks = new FolderChecks({
    read: async (path) => unsaved.get(path) ?? onDisk(path),
    openTexts: (paths) => new Map([...open].filter(([path]) => paths.includes(path))),
    unsavedTexts: () => unsaved,
    settings: async () => settingsSchema.parse({}),
    dismissals: () => loadDismissals(root),
    check: (request, settings) =>
      project
        .executor()
        .checkFiles({ ...request, root, settings, trusted: true, signal: new AbortController().signal }),
    onChange: () => undefined,
  });
  const counted = () => checks.placed.filter(({ finding }) => isCounted(finding));
  /** Gives the problems once all checks are over. */
  const settle = async () => {
    while (checks.hasWork) {
      await checks.checkNext();
    }
    return counted()
      .map(
        ({ finding, file, range, stale }) => `${finding.title} ${file}:${range.line}${stale ? ' stale' : ''}`,
      )
      .sort();
  };
  return {
    ...project,
    checks,
    counted,
    show: async (path: string) => {
      open.set(path, (await onDisk(path))!);
      checks.shown(path);
      return settle();
    },
    type: async (path: string, text: string) => {
      open.set(path, text);
      unsaved.set(path, text);
      checks.edited(path);
      await checks.follow([path]);
      return settle();
    },
    save: async (path: string) => {
      await project.write(path, open.get(path)!);
      unsaved.delete(path);
      checks.refresh();
      return settle();
    },
    close: (path: string) => {
      open.delete(path);
      checks.closed(path);
    },
    dismissFirst: async (reason: string) => {
      await dismiss(root, counted()[0]!.finding, reason);
      await checks.showDismissals();
      return settle();
    },
  };
}

test('half-typed code keeps its findings, even when it is saved', async () => {
  const { show, type, save } = await folderWith(NOTES_FILES);
  const withId = (code: string) => NOTES_FILES['src/routes.js'].replace('1;', code);
  const SQL = 'SQL injection src/store.js:5';
  expect(await show('src/routes.js')).toEqual([]);
  expect(await type('src/routes.js', withId('req.params.id;'))).toEqual([SQL]);
  expect(await type('src/routes.js', withId('2 +* ;'))).toEqual([SQL]);
  expect(await save('src/routes.js')).toEqual([SQL]);
  expect(await show('src/digest.js')).toEqual([SQL, expect.stringMatching(/^Weak hash.*digest.js:4$/i)]);
  expect(await type('src/routes.js', withId('2;'))).not.toContain(SQL);
});

test('two flaws on a line of a template are ignored one by one, and its text stays as it was', async () => {
  const file = 'page.js';
  const { show, type, counted } = await folderWith({ [file]: PAGE });
  const problems = await show(file);
  expect(problems).toEqual(['Code injection page.js:6', 'Command injection page.js:6']);
  let text = PAGE;
  for (const [done, problem] of problems.entries()) {
    const others = counted().map(({ finding, range }) => ({ ...finding, line: range.line }));
    const finding = others.find(({ title }) => problem.startsWith(title))!;
    const comment = ignoreComment({ file, text, finding, others }, 'ours')!;
    text = text.slice(0, comment.offset) + comment.text + text.slice(comment.offset);
    expect(await type(file, text)).toEqual(problems.slice(done + 1));
  }
  expect(text.replace(/\/\* pollux-ignore [\w-]+: ours \*\/ /g, '')).toBe(PAGE);
});

test('a dismissal stays with its flaw when the same call is typed above it, and after a rename', async () => {
  const route = (path: string) => `app.get('${path}', (req, res) => {\n  execSync(req.query.job);\n});\n`;
  const head = "const app = require('express')();\nconst { execSync } = require('node:child_process');\n";
  const { root, run, show, type, save, close, dismissFirst } = await folderWith({
    'jobs.js': head + route('/admin'),
  });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: root,
    });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--message=Jobs');
  expect(await show('jobs.js')).toEqual(['Command injection jobs.js:4']);
  expect(await dismissFirst('Only admins')).toEqual([]);

  expect(await type('jobs.js', head + route('/public') + route('/admin'))).toEqual([
    'Command injection jobs.js:4',
  ]);
  await save('jobs.js');
  close('jobs.js');
  git('mv', 'jobs.js', 'jobs-v2.js');
  expect(await show('jobs-v2.js')).toEqual(['Command injection jobs-v2.js:4']);
  expect(await dismissFirst('Behind the gateway')).toEqual([]);
  expect(
    (await run()).findings.toSorted((a, b) => a.line - b.line).map(({ dismissal }) => dismissal),
  ).toEqual([
    { by: 'file', reason: 'Behind the gateway' },
    { by: 'file', reason: 'Only admins' },
  ]);
});

test('typing in a manifest makes and clears a finding', async () => {
  const pod = (value: boolean) => `apiVersion: v1\nkind: Pod\nspec:\n  hostPID: ${value}\n`;
  const { show, type, counted } = await folderWith({ 'agent.yaml': pod(false) });
  expect(isCheckedDocument('agent.yaml', { getText: () => pod(false) })).toBe(true);
  expect(await show('agent.yaml')).toEqual([]);
  expect(await type('agent.yaml', pod(true))).toEqual([expect.stringContaining('Container with privileges')]);
  expect(counted()[0]?.range).toMatchObject({ line: 4, column: 3 });
  expect(await type('agent.yaml', pod(false))).toEqual([]);
});

test('source files, rules and ignore files start a check when they change on disk', () => {
  const paths = ['a.rb', '.pollux/rules/a.yml', 'src/.gitignore', 'notes.txt', 'node_modules/a/b.js'];
  expect(paths.filter(affectsChecks)).toEqual(paths.slice(0, 3));
});
