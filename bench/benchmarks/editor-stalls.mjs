import { setTimeout as sleep } from 'node:timers/promises';
import { launchWithProbe } from '../lib/editor.mjs';
import { MAX_STALL_MS, probeEventLoop, reportLongest, untilLogged } from '../lib/stalls.mjs';

export const description = "the extension host's longest stall while Theia is analysed";

const IDLE_MS = 10_000;
/** Long enough for a report to be stored and drawn after its run has ended. */
const SETTLE_MS = 2500;

const SETTINGS = {
  'pollux.runtime': 'none',
  // A preview of a match would otherwise start the built-in TypeScript extension in the same host.
  'files.associations': { '*.ts': 'plaintext', '*.tsx': 'plaintext', '*.js': 'plaintext' },
};

export async function run(bench) {
  const folder = bench.corpus('eclipse-theia/theia');
  const editor = await launchWithProbe(bench, probeEventLoop, { settings: SETTINGS });
  try {
    const { workbench, report, sidebar } = editor;
    await editor.open(folder);
    await workbench.run('Pollux: Show Log');
    await sleep(IDLE_MS);

    const during = async (measure, work, target) => {
      bench.progress(measure);
      const start = Date.now();
      await work();
      await sleep(SETTLE_MS);
      const gaps = await editor.records();
      reportLongest(bench, { measure, target, gaps: gaps.filter(({ at }) => at >= start) });
    };
    const analysis = (measure, type, start, shown) => {
      const work = async () => {
        await untilLogged(editor, `${type} of theia: complete`, start);
        await shown.first().waitFor();
      };
      return during(measure, work, MAX_STALL_MS);
    };
    const showArchitecture = () => workbench.run('Pollux: Show Architecture');
    const map = report.frame.getByRole('group', { name: 'Architecture map' });
    const treemap = sidebar.overview.getByRole('group', { name: 'Code by size' });
    const search = async () => {
      await workbench.run('Pollux: Search the Code');
      await workbench.answer('Search theia', 'where is the terminal resized');
    };

    await during('Idle', () => sleep(IDLE_MS));
    await analysis('Architecture, cold', 'architecture', showArchitecture, map);
    await analysis('Architecture, again', 'architecture', showArchitecture, map);
    await analysis('Sidebar overview', 'overview', () => sidebar.open(), treemap);
    await analysis('Search', 'search', search, workbench.quickRows);
  } finally {
    await editor.close();
  }
  bench.note('A stall also counts time spent waiting for a core. "On CPU" is the most work done in any one.');
}
