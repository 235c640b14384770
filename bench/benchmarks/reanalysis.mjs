import { join } from 'node:path';
import { DIST, loadInternals } from '../lib/internals.mjs';
import { median } from '../lib/measure.mjs';

export const description = 'analysing an edited 2,000-line file again, against a bare parse and walk';

const MAX_RATIO = 3;
const WARM_UPS = 8;
const EDITS = 15;
const PROJECTS = [
  {
    repository: 'eclipse-theia/theia',
    comment: '//',
    paths: [
      'packages/filesystem/src/browser/file-service.ts',
      'packages/ai-core/src/browser/frontend-prompt-customization-service.ts',
    ],
  },
  {
    repository: 'sympy/sympy',
    comment: '#',
    paths: ['sympy/simplify/simplify.py', 'sympy/polys/densearith.py'],
  },
];
const MODULES = [
  'config/team-rules',
  'facts/imports/links',
  'facts/index/code-index',
  'facts/syntax/parse',
  'facts/taint/flow-session',
  'workspace/workers/pool',
  'workspace/workspace',
];

export async function run(bench) {
  const pollux = await loadInternals(MODULES, await bench.tempFolder());
  for (const { repository, comment, paths } of PROJECTS) {
    bench.progress(`loading ${repository}`);
    const files = await filesWithLinks(pollux, bench.corpus(repository), await bench.tempFolder());
    const session = new pollux.FlowSession(pollux.teamRulesSchema.parse({}));
    await session.update(files, []);
    session.analyse(files.map(({ path }) => path));

    for (const path of paths) {
      const text = files.find((file) => file.path === path)?.text;
      if (text === undefined) {
        throw new Error(`${repository} has no ${path}.`);
      }
      const { revise, parse } = await timeEdits(
        pollux,
        session,
        path,
        (edit) => `${comment} ${edit}\n${text}`,
      );
      bench.report({
        measure: `${path.split('/').at(-1)}, ${text.split('\n').length} lines: CPU`,
        pollux: `${revise.toFixed(0)} ms (${(revise / parse).toFixed(1)}×)`,
        peer: `parse and walk ${parse.toFixed(0)} ms`,
        target: `at most ${MAX_RATIO}×`,
        met: revise <= MAX_RATIO * parse,
      });
    }
  }
}

async function filesWithLinks({ WorkerPool, Workspace, CodeIndex, linksOf }, root, cacheFolder) {
  const pool = new WorkerPool(join(DIST, 'worker.js'));
  try {
    const { signal } = new AbortController();
    const options = { exclude: [], maxFileBytes: 2 ** 20, mayStartProcesses: false };
    const snapshot = await new Workspace(root, pool).snapshot(options);
    const index = new CodeIndex({ root, pool, cacheFolder, log: console });
    const links = await linksOf(snapshot, await index.of(snapshot, signal).facts(['imports']), signal);
    await index.flush();
    const files = await snapshot.readMany([...links.keys()]);
    return files.map(({ path, text }) => ({ path, text, links: links.get(path) }));
  } finally {
    await pool.dispose();
  }
}

/** The two take turns, so that a busy machine slows both alike. */
async function timeEdits({ withTreeNow }, session, path, textAfter) {
  const samples = [];
  for (let edit = 0; edit < WARM_UPS + EDITS; edit++) {
    const text = textAfter(edit);
    const parse = await cpuMs(() => withTreeNow(path, text, ({ tree }) => walk(tree)));
    const revise = await cpuMs(async () => {
      const result = await session.revise(path, text);
      if (typeof result === 'string') {
        throw new Error(`${path} was not analysed again: ${result}.`);
      }
    });
    samples.push({ parse, revise });
  }
  const medianOf = (key) => median(samples.slice(WARM_UPS).map((sample) => sample[key]));
  return { parse: medianOf('parse'), revise: medianOf('revise') };
}

async function cpuMs(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Visits every node and reads its type. */
function walk(tree) {
  const cursor = tree.walk();
  const types = new Set();
  for (let hasNode = true; hasNode; ) {
    types.add(cursor.nodeTypeId);
    if (!cursor.gotoFirstChild()) {
      while (hasNode && !cursor.gotoNextSibling()) {
        hasNode = cursor.gotoParent();
      }
    }
  }
  cursor.delete();
  return types;
}
