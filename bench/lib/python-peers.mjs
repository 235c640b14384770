import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { Skip } from './bench.mjs';
import { measure } from './measure.mjs';
import { PEER_CACHE } from './peers.mjs';

const BANDIT = 'bandit==1.9.2';
const CHECKOV = 'checkov==3.4.5';
const ZIZMOR = 'zizmor==1.34.0';
const SEMGREP = 'semgrep==1.146.0';

/** Installs an exact version, such as `name==1.2.3`, in an environment of its own. Returns its `bin`. */
async function pipPeer(requirement) {
  const folder = join(PEER_CACHE, requirement.replace('==', '@'));
  const finished = join(folder, 'installed');
  const steps = [
    ['python3', ['-m', 'venv', folder]],
    [join(folder, 'bin/pip'), ['install', '--quiet', '--disable-pip-version-check', requirement]],
  ];
  for (const [command, args] of existsSync(finished) ? [] : steps) {
    const step = await execa(command, args, { reject: false });
    if (step.failed) {
      throw new Skip(`pip could not install ${requirement}: ${step.stderr || step.shortMessage}`);
    }
  }
  await writeFile(finished, '');
  return join(folder, 'bin');
}

/** Returns a function that scans a folder, and gives the number of files read and of findings. */
export async function installBandit() {
  const bandit = join(await pipPeer(BANDIT), 'bandit');
  return async function scan(root) {
    // Its default exclusions match any part of a path, and would leave out files that Pollux reads.
    const args = ['--recursive', '.', '--exclude', './.git/', '--format', 'json', '--quiet', '--exit-zero'];
    const { stdout, usage } = await measure(bandit, args, { cwd: root });
    const { metrics, results, errors } = JSON.parse(stdout);
    const files = Object.keys(metrics).filter((name) => name !== '_totals').length - errors.length;
    return { usage, files, findings: results.length };
  };
}

/** The same for Semgrep. It ships no rules, so it gets the security rules for scripts from a checkout of them. */
export async function installSemgrep(bench, checkout) {
  const rules = (await readdir(checkout, { recursive: true })).filter((path) =>
    /^(?:java|type)script\/(?:.*\/)?security\/.*\.ya?ml$/.test(path),
  );
  if (rules.length === 0) {
    throw new Skip(`${checkout} has no security rules for JavaScript or TypeScript.`);
  }
  const bin = await pipPeer(SEMGREP);
  const home = await bench.tempFolder();
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    SEMGREP_SETTINGS_FILE: join(home, 'settings.yml'),
    SEMGREP_LOG_FILE: join(home, 'log'),
  };
  return async function scan(root) {
    const offline = ['--metrics', 'off', '--disable-version-check'];
    const configs = rules.sort().flatMap((path) => ['--config', join(checkout, path)]);
    const args = ['scan', ...offline, '--jobs', '1', ...configs, '--json', '--quiet', '.'];
    const { stdout, usage } = await measure(join(bin, 'semgrep'), args, { cwd: root, env });
    const { paths, results } = JSON.parse(stdout);
    return { usage, files: paths.scanned.length, findings: results.length };
  };
}

/** Returns a function that scans a folder, and gives each failed check with the lines of its resource. */
export async function installCheckov(bench) {
  const checkov = join(await pipPeer(CHECKOV), 'checkov');
  const env = { HOME: await bench.tempFolder(), CKV_SKIP_PACKAGE_UPDATE_CHECK: 'true' };
  const offline = ['--skip-download', '--skip-results-upload', '--download-external-modules', 'false'];
  const frameworks = ['terraform', 'cloudformation', 'kubernetes', 'dockerfile', 'github_actions'];
  return async function scan(root) {
    const output = ['--quiet', '--compact', '--soft-fail', '-o', 'json'];
    const args = ['-d', '.', ...offline, '--framework', ...frameworks, ...output];
    const { stdout, usage } = await measure(checkov, args, { cwd: root, env });
    const results = [JSON.parse(stdout)]
      .flat()
      .flatMap((report) => report.results.failed_checks)
      .map(({ check_id: id, file_path: path, file_line_range: [line, endLine] }) => ({
        id,
        file: path.slice(1),
        line,
        endLine,
      }));
    return { usage, results };
  };
}

/** The same for zizmor's results of high severity. `text` is the code that each points at. */
export async function installZizmor() {
  const zizmor = join(await pipPeer(ZIZMOR), 'zizmor');
  const NO_WORKFLOWS = 3;
  return async function scan(root) {
    const args = ['--offline', '--no-exit-codes', '--format', 'json', '.'];
    const { stdout } = await measure(zizmor, args, { cwd: root, exitCodes: [0, NO_WORKFLOWS] });
    return JSON.parse(stdout || '[]')
      .filter(({ determinations }) => determinations.severity === 'High')
      .map(({ ident: id, locations }) => {
        const { symbolic, concrete } = locations.find((place) => place.symbolic.kind === 'Primary');
        const file = symbolic.key.Local.verbatim_path.replace(/^\.\//, '');
        return { id, file, line: concrete.location.start_point.row + 1, text: concrete.feature };
      });
  };
}
