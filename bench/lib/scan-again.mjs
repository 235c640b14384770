// Usage: node scan-again.mjs INTERNALS WORKER ROOT HOME [EDIT...]
//
// Scans through one executor, and again after each edit. Prints what each scan cost and solved, as JSON.
import { createRequire } from 'node:module';
import { EDITS } from './theia-edits.mjs';

const [internals, workerScript, root, home, ...edits] = process.argv.slice(2);
const { Executor, FlowScanner, loadSettings } = createRequire(import.meta.url)(internals);
const log = { info: () => undefined, warn: console.error, error: console.error };
const executor = new Executor({ home, workerScript, log });
const { settings } = await loadSettings({ root, user: { runtime: 'none' } });

// No report says which functions were solved.
let solved;
const { scan } = FlowScanner.prototype;
FlowScanner.prototype.scan = async function (...args) {
  const flows = await scan.apply(this, args);
  solved = flows.solved;
  return flows;
};

const scans = [];
for (const edit of [undefined, ...edits]) {
  await EDITS[edit]?.(root);
  const before = process.cpuUsage();
  const request = { type: 'security', root, scope: { paths: [] }, settings, runtimes: [] };
  const { report } = await executor.start({ ...request, trusted: true, consent: 'given', foreground: true })
    .result;
  const { user, system } = process.cpuUsage(before);
  scans.push({ edit, cpu: (user + system) / 1e6, solved, findings: report.findings.map(({ id }) => id) });
}
await executor.dispose();
console.log(JSON.stringify(scans));
