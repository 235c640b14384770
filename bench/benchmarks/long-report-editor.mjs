import { setTimeout as sleep } from 'node:timers/promises';
import { launchWithProbe } from '../lib/editor.mjs';
import { writeFlawedProject } from '../lib/flawed-project.mjs';
import { MAX_STALL_MS, probeEventLoop, untilLogged } from '../lib/stalls.mjs';

export const description = "the extension host's work for 10,000 findings, against 100";

const SETTLE_MS = 6000;

export async function run(bench) {
  const parent = await bench.tempFolder();
  const settings = { 'pollux.runtime': 'none', 'javascript.validate.enable': false };
  const editor = await launchWithProbe(bench, probeEventLoop, { settings });
  try {
    const few = await longestStalls(bench, editor, parent, 100);
    const many = await longestStalls(bench, editor, parent, 10_000);
    for (const [measure, ms] of Object.entries(many)) {
      const pollux = `${Math.round(ms)} ms, ${(ms / few[measure]).toFixed(1)} times ${Math.round(few[measure])} ms`;
      bench.report({ measure, pollux, target: `under ${MAX_STALL_MS} ms`, met: ms < MAX_STALL_MS });
    }
  } finally {
    await editor.close();
  }
  bench.note(
    'Each figure is the most CPU time in one stall, or the longest stall where Linux cannot tell that.',
  );
}

async function longestStalls(bench, editor, parent, count) {
  const { workbench, report, sidebar } = editor;
  const stalls = {};
  const during = async (measure, work) => {
    bench.progress(`${measure}, ${count} findings`);
    const start = Date.now();
    await work();
    await sleep(SETTLE_MS);
    const gaps = (await editor.records()).filter(({ at }) => at >= start);
    stalls[measure] = Math.max(...gaps.map(({ cpu, ms }) => cpu || ms));
  };
  await editor.open(await writeFlawedProject(parent, count));
  await workbench.run('Pollux: Show Log');
  await sleep(SETTLE_MS);
  const scan = async () => {
    await untilLogged(editor, `security of flaws-${count}: complete`, () =>
      workbench.run('Pollux: Scan Security'),
    );
    await report.button('Export Report').waitFor();
  };
  await during('Scan, diagnostics and report', scan);
  await during('Open the findings tree', async () => {
    await sidebar.open();
    await sidebar
      .finding(/routes0\.js/)
      .first()
      .waitFor();
  });
  await report.cards.first().getByRole('link').first().click();
  await workbench.tab('routes0.js').click();
  await workbench.goTo(4);
  await sleep(SETTLE_MS);
  await during('Type lines above findings', () =>
    workbench.page.keyboard.type('\n'.repeat(5), { delay: 600 }),
  );
  await workbench.run('File: Revert File');
  await during('Scan again', scan);
  await during('Open the earlier report', () => sidebar.reports.getByRole('treeitem').last().click());
  return stalls;
}
