// @module-tag slow
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { teamRulesSchema } from '../../../../src/config/team-rules';
import type { Flows } from '../../../../src/security/flow/requests';
import type { FlowProject } from '../../../../src/security/flow/scanner';
import { projectOf, testScanner } from '../../../support/flows';
import { bodies, edit, filesOf, SYNTAXES } from '../../../support/generated-projects';
import { tempFolder } from '../../../support/temp-folder';

const NAMES = ['Alpha', 'Beta', 'Gamma'];
/** In the opposite order. */
const OTHER_NAMES = ['Zeta', 'Theta', 'Delta'];

function scan({ scanner }: ReturnType<typeof testScanner>, project: FlowProject) {
  const paths = project.files.map(({ path }) => path);
  return scanner.scan(project, { paths, team: teamRulesSchema.parse({}), rules: [] });
}

function placesOf({ flows }: Flows, names: string[]) {
  const moduleOf = (file = '') => names.findIndex((name) => file.includes(name));
  return flows
    .map(({ rule, file, line, steps }) => `${rule} ${moduleOf(file)}:${line} ${steps.length > 0}`)
    .filter((place, at, all) => all.indexOf(place) === at)
    .sort();
}

test.each(Object.entries(SYNTAXES))(
  'in %s, incremental, fresh, saved, renamed and shared-out runs agree',
  async (_language, syntax) => {
    const [first] = fc.sample(bodies, { seed: 1, numRuns: 1 });
    const [layout, otherLayout] = await Promise.all(
      [NAMES, OTHER_NAMES].map((names) => projectOf(filesOf(syntax, names, first!))),
    );
    let found = 0;
    await fc.assert(
      fc.asyncProperty(bodies, fc.array(edit, { minLength: 2, maxLength: 3 }), async (start, edits) => {
        const longLived = testScanner();
        const cacheFolder = await tempFolder();
        let current = start;
        for (const change of [undefined, ...edits]) {
          current = change ? current.with(change.place, change.body) : current;
          const project = await projectOf(filesOf(syntax, NAMES, current), layout);
          const fresh = await scan(testScanner(), project);
          found += fresh.flows.length;
          expect((await scan(longLived, project)).flows, 'incremental').toEqual(fresh.flows);

          const saving = testScanner({ cacheFolder });
          expect((await scan(saving, project)).flows, 'saved').toEqual(fresh.flows);
          await saving.scanner.flush();

          expect((await scan(testScanner({ solvers: 3 }), project)).flows, 'shared out').toEqual(fresh.flows);
          const renamed = await scan(
            testScanner(),
            await projectOf(filesOf(syntax, OTHER_NAMES, current), otherLayout),
          );
          expect(placesOf(renamed, OTHER_NAMES), 'renamed').toEqual(placesOf(fresh, NAMES));
        }
      }),
      { seed: 3, numRuns: 8, endOnFailure: true },
    );
    expect(found).toBeGreaterThan(10);
  },
  120_000,
);

const APP = {
  'app.js': `import { run } from './run.js';\nexport function handle(req, res) { run(req.query.a); }\n`,
  'run.js': 'export function run(x) {\n  eval(x);\n}\n',
};

test('a comment or an unrelated file has nothing solved again, in this process or the next', async () => {
  const cacheFolder = await tempFolder();
  const first = testScanner({ cacheFolder });
  expect((await first.scan(APP)).solved).toContain('run.js|run');
  await first.scanner.flush();

  const edited = { ...APP, 'run.js': `// Runs it.\n${APP['run.js']}`, 'other.js': 'export const n = 1;\n' };
  for (const { scan: again } of [testScanner({ cacheFolder }), first]) {
    expect(await again(edited)).toMatchObject({ solved: [], flows: [{ file: 'run.js', line: 3 }] });
  }
  const mended = await first.scan({
    ...edited,
    'run.js': 'export function run(x) {\n  eval(Number(x));\n}\n',
  });
  expect(mended).toMatchObject({ flows: [], solved: expect.arrayContaining(['run.js|run']) });
});

test.each(['flow', 'endpoints'])('security/%s names no language and no library', (engine) => {
  const root = join(import.meta.dirname, '../../../..');
  const libraries = readdirSync(join(root, 'rules'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.yml'))
    .flatMap((path) => /^library: (\w+)$/m.exec(readFileSync(join(root, 'rules', path), 'utf8'))?.[1] ?? []);
  const languages = readdirSync(join(root, 'src/languages')).filter((name) => !name.includes('.'));
  const names = new Set([...libraries, ...languages, 'typescript'].map((name) => name.toLowerCase()));
  expect([...names]).toEqual(expect.arrayContaining(['java', 'go', 'express', 'flask']));

  const folder = join(root, 'src/security', engine);
  const named = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => {
      // Comments use ordinary words such as "go", and the engine itself is written with libraries.
      const code = readFileSync(join(folder, path), 'utf8').replace(
        /\/\*[\s\S]*?\*\/|\/\/ .*|from '[^']*'/g,
        '',
      );
      return (code.match(/[a-z]+|[A-Z][a-z]+|[A-Z]+(?![a-z])/g) ?? [])
        .filter((word) => names.has(word.toLowerCase()))
        .map((word) => `${path}: ${word}`);
    });
  expect(named).toEqual([]);
});
