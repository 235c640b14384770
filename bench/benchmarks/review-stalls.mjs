import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchWithProbe } from '../lib/editor.mjs';
import { writeFlawedProject } from '../lib/flawed-project.mjs';
import { MAX_STALL_MS, probeEventLoop, reportLongest, untilLogged } from '../lib/stalls.mjs';
import { confirmAll, withStandIn } from '../lib/stand-in.mjs';

export const description = "the extension host's longest stall in a security scan that a model reviews";

const SETTLE_MS = 6000;
const SCAN_MS = 300_000;

export async function run(bench) {
  const folders = [
    bench.corpus('eclipse-theia/theia'),
    bench.corpus('openstatusHQ/openstatus'),
    await writeFlawedProject(await bench.tempFolder(), 10_000),
  ];
  await withStandIn(bench, confirmAll, async ({ env }) => {
    const settings = { 'pollux.runtime': 'gemini-api' };
    const editor = await launchWithProbe(bench, probeEventLoop, { env, settings });
    try {
      for (const folder of folders) {
        const measure = basename(folder);
        bench.progress(measure);
        reportLongest(bench, { measure, target: MAX_STALL_MS, gaps: await gapsInScan(editor, folder) });
      }
    } finally {
      await editor.close();
    }
  });
}

async function gapsInScan(editor, folder) {
  const { workbench } = editor;
  await editor.open(folder);
  await workbench.run('Pollux: Show Log');
  await sleep(SETTLE_MS);
  const start = Date.now();
  await untilLogged(editor, `security of ${basename(folder)}: `, async () => {
    await workbench.run('Pollux: Scan Security');
    await workbench.dialog.waitFor({ timeout: SCAN_MS });
    await workbench.press('Send');
  });
  await sleep(SETTLE_MS);
  return (await editor.records()).filter(({ at }) => at >= start);
}
