import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { matchFindings } from '../lib/cves.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { percent } from '../lib/table.mjs';
import { readData } from '../lib/tsv.mjs';

export const description =
  'the listed flaws of unsafe applications in PHP, Ruby and C#, and their safe places';

const LEAST_FOUND = 0.8;

export async function run(bench) {
  const labels = readdirSync(join(import.meta.dirname, '../data'))
    .filter((name) => /^flaws-.+\.tsv$/.test(name))
    .flatMap(readData)
    .map((row) => ({ ...row, repository: basename(row.repository), line: Number(row.line) }));
  await bench.eachAvailable([...new Set(labels.map(({ repository }) => repository))], async (repository) => {
    const options = { root: bench.corpus(repository), home: await bench.tempFolder() };
    bench.progress(repository);
    const { findings } = (await runPollux(['security', '--runtime', 'none'], options)).report;
    const own = labels.filter((label) => label.repository === repository);
    const flaws = own.filter(({ expect }) => expect === 'found');
    const safe = own.filter(({ expect }) => expect === 'quiet');
    const missed = flaws.filter((flaw) => findingsAt(flaw, findings).length === 0);
    const sure = flaws.filter((flaw) => findingsAt(flaw, findings).some(isSure));
    // A safe place often has a flaw as its neighbour, so here only its own line counts.
    const flagged = safe.filter((place) =>
      findingsAt(place, findings).some(({ line }) => line === place.line),
    );
    const found = flaws.length - missed.length;
    bench.report({
      measure: `${repository}: flaws found`,
      pollux: `${found} of ${flaws.length} (${percent(found / flaws.length)}), ${sure.length} above low confidence`,
      target: `at least ${percent(LEAST_FOUND)}`,
      met: found >= flaws.length * LEAST_FOUND,
    });
    bench.report({
      measure: `${repository}: safe places flagged`,
      pollux: `${flagged.length} of ${safe.length}`,
      target: 'none',
      met: flagged.length === 0,
    });
    for (const { file, line, expect, note } of [...missed, ...flagged]) {
      bench.note(`${repository}: ${expect === 'found' ? 'missed' : 'flagged'} ${file}:${line}. ${note}`);
    }
  });
}

function findingsAt({ file, line, cwe }, findings) {
  const { at, onTrace } = matchFindings(
    { cwes: cwe.split(',').map(Number), places: [{ file, line }] },
    findings,
  );
  return [...at, ...onTrace];
}

function isSure({ confidence }) {
  return confidence !== 'low';
}
