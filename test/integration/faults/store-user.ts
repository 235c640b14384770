// A process that uses every part of the store: `store-user HOME ROOT NAME ROUNDS [PART...]`.
// It prints each write that has finished, and each failure.
import { readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { updateEntries } from '../../../src/analyses/security/triage/dismissal-file';
import { messageOf } from '../../../src/base/errors';
import { Quota } from '../../../src/executor/ask/quota';
import { assumeMasked } from '../../../src/report/masked';
import { reportSchema } from '../../../src/report/report';
import { ConsentStore } from '../../../src/store/consent-store';
import { History } from '../../../src/store/history';

const [home, root, name, rounds, ...wanted] = process.argv.slice(2) as [string, string, string, string];
const print = (line: string) => void writeSync(1, `${line}\n`);
const log = { info: print, warn: (message: string) => print(`warning ${message}`), error: print };
const history = new History(join(home, 'history'), log);
const report = reportSchema.parse(JSON.parse(readFileSync(join(home, 'sample.json'), 'utf8')));
const text = 'Some words. '.repeat(400);

const parts: Record<string, (id: string) => Promise<unknown>> = {
  history: (id) =>
    history.save(root, { report: assumeMasked({ ...report, id, summary: text }), fileHashes: {} }),
  quota: () => new Quota(join(home, 'quota.json'), log).record(),
  consent: (id) => new ConsentStore(join(home, 'consent'), log).grant(root, id),
  conversation: (id) =>
    history.conversation(root, report.id).update((current) => {
      const turn = { id, askedAt: report.startedAt, text, attachments: [], notes: [] };
      return assumeMasked({ ...current, turns: [...current.turns, turn] });
    }),
  dismissal: (id) => updateEntries(root, (entries) => [...entries, { id, reason: text }]),
};

async function main() {
  for (let round = 0; round < Number(rounds); round++) {
    for (const part of wanted.length > 0 ? wanted : Object.keys(parts)) {
      const id = `${name}-${round}`;
      await parts[part]!(id).then(
        () => print(`${part} ${id}`),
        (error: unknown) => print(`failed ${messageOf(error)}`),
      );
    }
  }
}
void main();
