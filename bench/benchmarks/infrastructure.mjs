import { cp, lstat, realpath } from 'node:fs/promises';
import { runPollux } from '../lib/pollux.mjs';
import { installCheckov, installZizmor } from '../lib/python-peers.mjs';
import { percent, seconds } from '../lib/table.mjs';
import { readData } from '../lib/tsv.mjs';

export const description =
  'findings and CPU time on infrastructure files, against zizmor and Checkov (one run each)';

const REPOSITORIES = [
  'bridgecrewio/terragoat',
  'madhuakula/kubernetes-goat',
  'step-security/github-actions-goat',
];
const ARGS = ['security', '--runtime', 'none', '--offline'];
/** The kinds of file that Checkov reads. */
const SHARED = /\.(?:tf|tfvars|ya?ml|json)$|Dockerfile[^/]*$/;
const MIN_FOUND = 0.9;
const MAX_CPU_SHARE = 0.2;
/** Pollux's rules for each of zizmor's audits. */
const AUDITS = {
  'dangerous-triggers': ['workflow-trigger', 'untrusted-checkout'],
  'template-injection': ['workflow-injection'],
  'excessive-permissions': ['workflow-permissions'],
};

export async function run(bench) {
  const roots = REPOSITORIES.map((repository) => bench.corpus(repository));
  const labels = new Map(
    readData('checkov-checks.tsv').flatMap(({ verdict, rules, checks }) =>
      checks.split(' ').map((id) => [id, { verdict, rules: rules.split(',').filter(Boolean) }]),
    ),
  );
  const [checkov, zizmor] = [await installCheckov(bench), await installZizmor()];
  const checks = [];
  const audits = [];
  const cpu = { whole: 0, shared: 0, checkov: 0 };
  for (const root of roots) {
    bench.progress(root);
    const options = { root, home: await bench.tempFolder(), mayBePartial: true };
    const { report, usage } = await runPollux(ARGS, options);
    const peer = await checkov(root);
    cpu.whole += usage.cpu;
    cpu.shared += await cpuWithoutCode(bench, root);
    cpu.checkov += peer.usage.cpu;
    for (const result of peer.results) {
      const { verdict, rules = [] } = labels.get(result.id) ?? {};
      checks.push({
        ...result,
        verdict,
        match: report.findings.find((finding) => isWithin(finding, result, rules)),
      });
    }
    for (const result of await zizmor(root)) {
      audits.push({ ...result, match: report.findings.find((finding) => isSameAudit(finding, result)) });
    }
  }

  const labelled = (...verdicts) => checks.filter(({ verdict }) => verdicts.includes(verdict));
  reportFound(bench, 'zizmor’s high-severity results', audits, true);
  reportFound(bench, '… without findings of low confidence', audits.map(withoutDoubtful));
  reportFound(bench, 'Checkov’s results that expose data or grant control', labelled('counted'), true);
  reportFound(bench, '… with those about a second line of defence', labelled('counted', 'second-line'));
  bench.report({
    measure: 'Checkov’s results with no label',
    pollux: `${labelled(undefined).length} of ${checks.length}`,
    target: 'none',
    met: labelled(undefined).length === 0,
  });
  bench.report({
    measure: 'CPU, on the kinds of file that Checkov reads',
    pollux: `${seconds(cpu.shared)} (${percent(cpu.shared / cpu.checkov)})`,
    peer: `Checkov ${seconds(cpu.checkov)}`,
    target: "at most a fifth of the peer's",
    met: cpu.shared <= cpu.checkov * MAX_CPU_SHARE,
  });
  bench.report({
    measure: '… and with the repositories’ programs',
    pollux: `${seconds(cpu.whole)} (${percent(cpu.whole / cpu.checkov)})`,
  });
  for (const { id, file, line } of [...audits, ...labelled('counted')].filter(({ match }) => !match)) {
    bench.note(`Missed: ${id} at ${file}:${line}`);
  }
}

/** A whole scan also follows data through the programs, which Checkov does not read. */
async function cpuWithoutCode(bench, source) {
  const root = await bench.tempFolder();
  const filter = async (path) =>
    SHARED.test(path) || (!path.endsWith('.git') && (await lstat(path)).isDirectory());
  await cp(await realpath(source), root, { recursive: true, filter });
  const { usage } = await runPollux(ARGS, { root, home: await bench.tempFolder(), mayBePartial: true });
  return usage.cpu;
}

/** A finding of the same weakness, in the resource that Checkov names. */
function isWithin({ ruleId, file, line }, result, rules) {
  return (
    file === result.file &&
    line >= result.line &&
    line <= result.endLine &&
    rules.some((rule) => ruleId?.startsWith(rule))
  );
}

/** Pollux lists an action once, where zizmor lists each use. */
function isSameAudit({ ruleId, file, snippet }, result) {
  return result.id === 'unpinned-uses'
    ? ruleId === 'unpinned-action' && actionIn(snippet) === actionIn(result.text)
    : file === result.file && (AUDITS[result.id] ?? []).includes(ruleId);
}

function actionIn(text) {
  return /[\w./-]+(?=@)/.exec(text)?.[0].toLowerCase();
}

function withoutDoubtful({ match }) {
  return { match: match?.confidence === 'low' ? undefined : match };
}

function reportFound(bench, measure, results, hasTarget) {
  const found = results.filter(({ match }) => match).length;
  bench.report({
    measure,
    pollux: `${found} of ${results.length} (${percent(found / results.length)})`,
    ...(hasTarget && { target: `at least ${percent(MIN_FOUND)}`, met: found / results.length >= MIN_FOUND }),
  });
}
