import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { APPLICATIONS } from '../lib/applications.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { percent, seconds } from '../lib/table.mjs';

export const description =
  'whether a change to the README passes the gate, and what --staged costs for one file';

const SCAN = ['security', '--runtime', 'none'];
const GATE = ['--fail-on', 'high'];
const MAX_SHARE = 0.15;
const ANY_OUTCOME = [0, 1, 3];

export async function run(bench) {
  await bench.eachAvailable(APPLICATIONS, async (repository) => {
    bench.progress(repository);
    const root = await bench.copyOf(repository);
    const git = execa({ cwd: root });
    await git`git init --quiet`;
    await git`git add --all`;
    await git`git -c user.name=bench -c user.email=bench@example.com commit --quiet --message base`;
    const options = { root, home: await bench.tempFolder(), exitCodes: ANY_OUTCOME };
    const cold = await runPollux(SCAN, options);

    await appendFile(join(root, 'README.md'), '\nOne more line.\n');
    const { exitCode } = await runPollux([...SCAN, '--since', 'HEAD', ...GATE], options);
    bench.report({
      measure: `${repository}: exit code after a change to the README`,
      pollux: exitCode,
      target: 'exit code 0',
      met: exitCode === 0,
    });

    const file = await codeFileOf(options);
    await writeFile(join(root, file), withStatement(await readFile(join(root, file), 'utf8'), file));
    await git`git add ${file}`;
    const staged = await runPollux([...SCAN, '--staged', ...GATE], options);
    const share = staged.usage.cpu / cold.usage.cpu;
    bench.report({
      measure: `${repository}: --staged for ${file}`,
      pollux: `${seconds(staged.usage.cpu)} of ${seconds(cold.usage.cpu)} (${percent(share)})`,
      target: `at most ${percent(MAX_SHARE)}`,
      met: share <= MAX_SHARE,
    });
  });
}

/** The middle one of the files with endpoints, or else of the controllers. */
async function codeFileOf(options) {
  const { endpoints } = (await runPollux(['endpoints', '--runtime', 'none'], options)).report.details;
  const served = endpoints.map(({ file }) => file).filter((file) => !file.endsWith('.proto'));
  const { stdout } = await execa({ cwd: options.root, lines: true })`git ls-files ${':(icase)*controller.*'}`;
  const files = [...new Set(served.length > 0 ? served : stdout)].sort((a, b) => a.localeCompare(b));
  return files[Math.floor(files.length / 2)];
}

/** A comment would leave all saved work valid, so the file gains a declaration. */
function withStatement(text, file) {
  const declarations = {
    go: 'var added = 1',
    java: 'class Added {}',
    cs: 'class Added {}',
    php: '$added = 1;',
  };
  const extension = file.slice(file.lastIndexOf('.') + 1);
  return `${text}\n${declarations[extension] ?? (/^[jt]sx?$/.test(extension) ? 'const added = 1;' : 'added = 1')}\n`;
}
