import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchWithProbe } from '../lib/editor.mjs';
import { median, RUNS } from '../lib/measure.mjs';
import { DIST } from '../lib/pollux.mjs';

export const description = 'what activation loads, and its time as the editor records it';

const { publisher, name } = JSON.parse(readFileSync(join(DIST, '../package.json'), 'utf8'));
const POLLUX = `${publisher}.${name}`;
const PEER = 'vscode.git';
const HEAVY = /tree-sitter|yaml|toml|xml|^openai$|^@google\/|^@modelcontextprotocol\/|^undici$/;
const WINDOW_TIMEOUT_MS = 120_000;

export async function run(bench) {
  const windows = await openWindows(bench, bench.corpus('eclipse-theia/theia'));
  const steps = { 'Loading the code': 'load', 'Running activate': 'call', 'Activation, in all': 'total' };
  for (const [measure, step] of Object.entries(steps)) {
    const timesOf = (id) => windows.map(({ page }) => activationOf(page, id)[step]);
    const shown = (times) => `${median(times)} ms (${Math.min(...times)} to ${Math.max(...times)})`;
    bench.report({ measure, pollux: shown(timesOf(POLLUX)), peer: `${PEER} ${shown(timesOf(PEER))}` });
  }

  const files = [...new Set(windows.flatMap(({ loaded }) => loaded))];
  const libraries = [...new Set(files.flatMap(librariesIn))];
  const bytes = files.reduce((sum, file) => sum + statSync(join(DIST, file)).size, 0);
  bench.report({ measure: 'Code loaded', pollux: `${files.length} files, ${Math.round(bytes / 1024)} KiB` });
  bench.report({
    measure: 'Libraries loaded',
    pollux: libraries.join(', '),
    target: 'no parser, SDK or MCP code',
    met: libraries.length > 0 && !libraries.some((library) => HEAVY.test(library)),
  });
  bench.note(
    `Wall time: the median and range of ${RUNS} windows, with no file open and Pollux's sidebar closed.`,
  );
}

async function openWindows(bench, folder) {
  const editor = await launchWithProbe(bench, probeActivation, { hasAllBuiltIns: true });
  try {
    for (let count = 0; count < RUNS; count += 1) {
      bench.progress(`window ${count + 1}`);
      await editor.open(folder);
      const deadline = Date.now() + WINDOW_TIMEOUT_MS;
      while ((await editor.records()).length === count) {
        if (Date.now() > deadline) {
          throw new Error(`The editor never reported Pollux's activation:\n${editor.log().slice(-2000)}`);
        }
        await sleep(500);
      }
    }
    return await editor.records();
  } finally {
    await editor.close();
  }
}

/** From the table "Extension Activation Stats" on the editor's page "Startup Performance". */
function activationOf(page, id) {
  const rows = page.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
  const header = rows.find((cells) => cells.includes('Load Code'));
  const row = rows.find((cells) => cells[1] === id);
  if (!header || !row) {
    throw new Error(`The page "Startup Performance" has no times for ${id}.`);
  }
  const [load, call] = ['Load Code', 'Call Activate'].map((column) => Number(row[header.indexOf(column)]));
  // "Finish Activate" is left out: it counts other extensions' turns on the thread too.
  return { load, call, total: load + call };
}

function librariesIn(file) {
  const map = join(DIST, `${file}.map`);
  if (!existsSync(map)) {
    throw new Error(`The packaged ${file} is not in dist/. Run \`npm run package\` first.`);
  }
  const { sources } = JSON.parse(readFileSync(map, 'utf8'));
  return sources.flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []);
}

/** Runs in the extension host. It also sees what Pollux loads in the seconds after `activate` has returned. */
async function probeActivation(load) {
  const vscode = load('vscode');
  const { basename, join } = load('node:path');
  const wait = load('node:timers/promises').setTimeout;
  const until = async (find) => {
    while (!find()) {
      await wait(250);
    }
    return find();
  };
  const pollux = await until(() =>
    vscode.extensions.all.find(({ packageJSON, isActive }) => isActive && packageJSON.name === 'pollux'),
  );
  await wait(5000);
  const dist = join(pollux.extensionPath, 'dist');
  const loaded = Object.keys(load.cache).filter((file) => file.startsWith(dist));

  await vscode.commands.executeCommand('perfview.show');
  const page = await until(() =>
    vscode.workspace.textDocuments.map((open) => open.getText()).find((text) => text.includes(pollux.id)),
  );
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  const record = { page, loaded: loaded.map((file) => basename(file)) };
  load('node:fs').appendFileSync(process.env.PROBE_FILE, `${JSON.stringify(record)}\n`);
}
