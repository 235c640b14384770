import { join } from 'node:path';
import { loadInternals } from '../lib/internals.mjs';
import { median } from '../lib/measure.mjs';
import { DIST } from '../lib/pollux.mjs';

export const description = 'analysing an edited 2,000-line file again, against a bare parse and walk';

const MAX_RATIO = 3;
const WARM_UPS = 8;
const EDITS = 15;
/** Each file mentions a source or a misuse. Any other file would only be parsed and lowered. */
const PROJECTS = [
  {
    repository: 'eclipse-theia/theia',
    language: 'javascript',
    statement: 'void 0;',
    paths: [
      'packages/ai-ide/src/browser/workspace-functions.ts',
      'packages/ai-chat/src/common/chat-model.ts',
    ],
  },
  { repository: 'pallets/flask', language: 'python', statement: 'print()', paths: ['src/flask/app.py'] },
];
const MODULES = [
  'config/team-rules',
  'code/imports/links',
  'code/index/code-index',
  'code/syntax/parse',
  'languages/registry',
  'security/taint/flow-session',
  'security/taint/languages',
  'platform/workers/pool',
  'workspace/workspace',
];

export async function run(bench) {
  const pollux = await loadInternals(MODULES, await bench.tempFolder());
  for (const { repository, statement, paths } of PROJECTS) {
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
      const { revise, parse, slowest } = await timeEdits(pollux, session, path, editsOf(text, statement));
      bench.report({
        measure: `${path.split('/').at(-1)}, ${text.split('\n').length} lines: CPU`,
        pollux: `${revise.toFixed(0)} ms (${(revise / parse).toFixed(1)}×), slowest ${slowest.toFixed(0)} ms`,
        peer: `parse and walk ${parse.toFixed(0)} ms`,
        target: `at most ${MAX_RATIO}×`,
        met: revise <= MAX_RATIO * parse,
      });
    }
  }
}

async function filesWithLinks({ WorkerPool, Workspace, CodeIndex, linksOf, LANGUAGES }, root, cacheFolder) {
  const pool = new WorkerPool(join(DIST, 'worker.js'));
  try {
    const { signal } = new AbortController();
    const options = { exclude: [], maxFileBytes: 2 ** 20, mayStartProcesses: false };
    const snapshot = await new Workspace(root, pool).snapshot(options);
    const index = new CodeIndex({ root, languages: LANGUAGES, pool, cacheFolder, log: console });
    const links = await linksOf(snapshot, await index.of(snapshot, signal).facts(['imports']), signal);
    await index.flush();
    const files = await snapshot.readMany([...links.keys()]);
    return files.map(({ path, text }) => ({ path, text, links: links.get(path) }));
  } finally {
    await pool.dispose();
  }
}

/** Each edit adds a statement before one more `return`, at places spread over the file. */
function editsOf(text, statement) {
  const lines = text.split('\n');
  const returns = [...lines.keys()].filter((at) => /^\s+return\b/.test(lines[at]));
  return (edit) => {
    const at = returns[Math.floor((edit * returns.length) / (WARM_UPS + EDITS))];
    lines[at] = `${lines[at].match(/^\s+/)[0]}${statement}\n${lines[at]}`;
    return lines.join('\n');
  };
}

/** The two take turns, so that a busy machine slows both alike. */
async function timeEdits({ withTreeNow, LANGUAGES }, session, path, textAfter) {
  const samples = [];
  for (let edit = 0; edit < WARM_UPS + EDITS; edit++) {
    const text = textAfter(edit);
    const parse = await cpuMs(() => withTreeNow(LANGUAGES, path, text, ({ tree }) => walk(tree)));
    const revise = await cpuMs(async () => {
      const result = await session.revise(path, text);
      if (typeof result === 'string') {
        throw new Error(`${path} was not analysed again: ${result}.`);
      }
    });
    samples.push({ parse, revise });
  }
  const medianOf = (key) => median(samples.slice(WARM_UPS).map((sample) => sample[key]));
  const slowest = Math.max(...samples.slice(WARM_UPS).map(({ revise }) => revise));
  return { parse: medianOf('parse'), revise: medianOf('revise'), slowest };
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
