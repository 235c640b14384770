import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runPollux } from '../lib/pollux.mjs';
import { percent } from '../lib/table.mjs';
import { readData } from '../lib/tsv.mjs';

export const description = 'how many sampled endpoints of real applications have the right path and access';

const MIN_SHARES = { path: 0.95, access: 0.85 };
/** From the weakest to the strictest. */
const ACCESS = ['public', 'authenticated', 'role'];

export async function run(bench) {
  const labels = readLabels();
  const judged = [];
  await bench.eachAvailable([...new Set(labels.map(({ repository }) => repository))], async (repository) => {
    const options = { root: bench.corpus(repository), home: await bench.tempFolder(), mayBePartial: true };
    bench.progress(repository);
    const { endpoints } = (await runPollux(['endpoints', '--runtime', 'none'], options)).report.details;
    const own = labels
      .filter((label) => label.repository === repository)
      .map((label) => ({ label, found: matchOf(label, endpoints) }));
    const unknown = endpoints.filter(({ access }) => access === 'unknown').length;
    judged.push(...own);
    bench.report({
      measure: repository,
      pollux: `${own.filter(hasPath).length} paths and ${own.filter(hasAccess).length} access of ${own.length}; ${unknown} of all ${endpoints.length} unknown`,
    });
  });
  reportShare(bench, 'Right path', judged.filter(hasPath).length, judged.length, MIN_SHARES.path);
  reportShare(bench, 'Right access', judged.filter(hasAccess).length, judged.length, MIN_SHARES.access);
  const overstated = judged.filter(
    ({ label, found }) =>
      ACCESS.includes(label.access) && ACCESS.indexOf(found?.access) > ACCESS.indexOf(label.access),
  ).length;
  bench.report({
    measure: 'Called more guarded than it is',
    pollux: overstated,
    target: 'none',
    met: overstated === 0,
  });
  for (const { label, found } of judged.filter((one) => !hasPath(one) || !hasAccess(one))) {
    const now = found ? `${found.path} ${found.access}` : 'not found';
    bench.note(`${label.repository}: ${label.method} ${label.path} is ${label.access}. Pollux: ${now}`);
  }
}

function readLabels() {
  const labels = readdirSync(join(import.meta.dirname, '../data'))
    .filter((name) => /^endpoints-.+\.tsv$/.test(name))
    .flatMap(readData);
  const odd = labels.find(({ access }) => ![...ACCESS, 'unknown'].includes(access));
  if (odd) {
    throw new Error(`The label of ${odd.method} ${odd.path} has the access "${odd.access}".`);
  }
  return labels.map((label) => ({ ...label, repository: basename(label.repository) }));
}

/** By its path, or else by its line, so that a wrong path does not count as wrong access too. */
function matchOf({ method, path, file, line }, endpoints) {
  const alike = endpoints.filter((endpoint) => endpoint.method === method && endpoint.file === file);
  const onLine = alike.filter((endpoint) => endpoint.line === Number(line));
  return [...onLine, ...alike].find((endpoint) => endpoint.path === path) ?? onLine[0];
}

function hasPath({ label, found }) {
  return found?.path === label.path;
}

function hasAccess({ label, found }) {
  return found?.access === label.access;
}

function reportShare(bench, measure, right, count, minimum) {
  bench.report({
    measure,
    pollux: `${right} of ${count} (${percent(right / count)})`,
    target: `at least ${percent(minimum)}`,
    met: right / count >= minimum,
  });
}
