import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { Skip } from '../lib/bench.mjs';
import { measure, medianUsage, RUNS } from '../lib/measure.mjs';
import { PEER_CACHE } from '../lib/peers.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { percent, seconds } from '../lib/table.mjs';

export const description = 'CPU time of a search of all commits for secrets, against Gitleaks';

const VERSION = 'v8.30.1';
const REPOSITORIES = ['pallets/flask', 'expressjs/express'];

export async function run(bench) {
  const gitleaks = await installGitleaks();
  await bench.eachAvailable(REPOSITORIES, async (repository) => {
    const root = bench.corpus(repository);
    if (!existsSync(join(root, '.git'))) {
      throw new Skip(`${root} must be a clone with its history.`);
    }
    const results = join(await bench.tempFolder(), 'gitleaks.json');
    const [ours, theirs] = [[], []];
    for (let turn = 1; turn <= RUNS; turn++) {
      bench.progress(`${repository}, run ${turn} of ${RUNS}`);
      const home = await bench.tempFolder();
      ours.push(await runPollux(['security', '--history', '--runtime', 'none'], { root, home }));
      theirs.push(
        await measure(gitleaks, ['git', root, '--exit-code', '0', '--redact', '--report-path', results]),
      );
    }
    const [pollux, peer] = [ours, theirs].map((runs) => medianUsage(runs.map(({ usage }) => usage)).cpu);
    bench.report({
      measure: `${repository}: CPU`,
      pollux: `${seconds(pollux)} (${percent(pollux / peer)})`,
      peer: `Gitleaks ${seconds(peer)}`,
      target: "at most the peer's",
      met: pollux <= peer,
    });
    bench.report({
      measure: `${repository}: findings`,
      pollux: ours[0].report.findings.length,
      peer: `Gitleaks ${JSON.parse(await readFile(results, 'utf8')).length}`,
    });
  });
}

async function installGitleaks() {
  const folder = join(PEER_CACHE, `gitleaks@${VERSION}`);
  const gitleaks = join(folder, 'gitleaks');
  if (!existsSync(gitleaks)) {
    const module = `github.com/zricethezav/gitleaks/v8@${VERSION}`;
    const install = await execa('go', ['install', module], { env: { GOBIN: folder }, reject: false });
    if (install.failed) {
      throw new Skip(`go could not install ${module}: ${install.stderr || install.shortMessage}`);
    }
  }
  return gitleaks;
}
