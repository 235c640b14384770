import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Skip } from '../lib/bench.mjs';
import { isCleared, LANGUAGES, matchFindings, pickCves, readCves } from '../lib/cves.mjs';
import { scanWithin } from '../lib/pollux.mjs';
import { percent, seconds } from '../lib/table.mjs';

export const description = 'CVEs of real projects, before and after their fixes';

const MIN_FOUND = { javascript: 0.55, python: 0.4, java: 0.4, go: 0.4 };
const MIN_FETCHED = 15;
const MAX_MEAN_FINDINGS = 15;
/** A few large trees would take most of the run. A scan that is stopped has found nothing, and cleared nothing. */
const MAX_CPU_SECONDS = 75;

export async function run(bench) {
  const folder = bench.folder('cves', 'let bench/export-cves.mjs write the trees');
  const listed = readCves();
  const picked = pickCves(listed, process.env.POLLUX_BENCH_CVES?.split(',') ?? []);
  const fetched = picked.filter(({ cve }) =>
    ['before', 'after'].every((side) => existsSync(join(folder, cve, side))),
  );
  if (fetched.length === 0) {
    throw new Skip(`${folder} holds none of these CVEs.`);
  }
  const results = [];
  for (const cve of fetched) {
    const result = await judge(bench, cve, join(folder, cve.cve));
    bench.progress(`${cve.cve}: ${result.status}, ${result.findings} findings`);
    results.push({ ...cve, ...result });
  }
  for (const language of LANGUAGES) {
    const [all, chosen, own] = [listed, picked, results].map((list) =>
      list.filter((cve) => cve.language === language),
    );
    if (chosen.length > 0) {
      reportLanguage(bench, language, own, { listed: chosen.length, isWhole: chosen.length === all.length });
    }
  }
  bench.report({ measure: 'CPU', pollux: seconds(results.reduce((sum, { cpu }) => sum + cpu, 0)) });
}

async function judge(bench, cve, folder) {
  const scan = async (side) =>
    scanWithin(MAX_CPU_SECONDS, { root: join(folder, side), home: await bench.tempFolder() });
  const before = await scan('before');
  if (!before.report) {
    return { status: 'stopped', findings: 0, cpu: before.usage.cpu };
  }
  const { findings } = before.report;
  const { at, onTrace } = matchFindings(cve, findings);
  if (at.length === 0) {
    return {
      status: onTrace.length > 0 ? 'on trace' : 'missed',
      findings: findings.length,
      cpu: before.usage.cpu,
    };
  }
  const after = await scan('after');
  return {
    isLoud: at.some(({ confidence }) => confidence !== 'low'),
    status: after.report && isCleared(at, findings, after.report.findings) ? 'cleared' : 'found',
    findings: findings.length,
    cpu: before.usage.cpu + after.usage.cpu,
  };
}

/** The targets are for a whole list, so a part of one gets plain figures. */
function reportLanguage(bench, language, results, { listed, isWhole }) {
  const row = (measure, pollux, goal) =>
    bench.report({ measure: `${language}: ${measure}`, pollux, ...(isWhole && goal) });
  const count = (status) => results.filter((result) => result.status === status).length;
  row('fetched', `${results.length} of ${listed}`, {
    target: `at least ${MIN_FETCHED}`,
    met: results.length >= MIN_FETCHED,
  });
  if (results.length === 0) {
    return;
  }
  const found = count('found') + count('cleared');
  const mean = results.reduce((sum, { findings }) => sum + findings, 0) / (results.length - count('stopped'));
  row('found', `${found} (${percent(found / results.length)})`, {
    target: `at least ${percent(MIN_FOUND[language])}`,
    met: found / results.length >= MIN_FOUND[language],
  });
  row('found above low confidence', results.filter(({ isLoud }) => isLoud).length);
  row('more, only on a trace', count('on trace'));
  row(`stopped after ${MAX_CPU_SECONDS} s of CPU`, count('stopped'));
  row('cleared after the fix', `${count('cleared')} of ${found}`);
  row(
    'findings a repository',
    mean.toFixed(1),
    language === 'javascript' && { target: `at most ${MAX_MEAN_FINDINGS}`, met: mean <= MAX_MEAN_FINDINGS },
  );
}
