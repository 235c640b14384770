// Usage: npm run bench -- CORPORA_FOLDER [benchmark...]
//
// Each file in benchmarks/ exports `description` and `async run(bench)`; lib/bench.mjs says what `bench` offers.
// Exit code: 0 if every measured target is met, 1 after a miss or a failure, 2 for bad usage or nothing measured.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Bench, Skip } from './lib/bench.mjs';
import { CLI } from './lib/pollux.mjs';
import { formatTable } from './lib/table.mjs';

const folder = join(import.meta.dirname, 'benchmarks');
const known = readdirSync(folder)
  .filter((file) => file.endsWith('.mjs'))
  .map((file) => basename(file, '.mjs'));
const [written, ...chosen] = process.argv.slice(2);

function refuse(problem) {
  console.error(`${problem}\nUsage: npm run bench -- CORPORA_FOLDER [${known.join('|')}]...`);
  process.exit(2);
}

if (!written) {
  refuse('Name the folder that holds the checked-out corpora. docs/reference/performance.md lists them.');
}
// npm runs scripts from the package's folder, and keeps the user's own in INIT_CWD.
const corpora = resolve(process.env.INIT_CWD ?? '.', written);
if (!statSync(corpora, { throwIfNoEntry: false })?.isDirectory()) {
  refuse(`${corpora} is not a folder.`);
}
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  refuse(`There is no benchmark named ${unknown}.`);
}
if (!existsSync(CLI)) {
  refuse('Pollux is not built. Run `npm run build` first.');
}

console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
    `${process.platform}, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)}`,
);
const verdicts = [];
for (const name of chosen.length > 0 ? chosen : known) {
  const { description, run } = await import(pathToFileURL(join(folder, `${name}.mjs`)).href);
  console.log(`\n## ${name}: ${description}\n`);
  const bench = new Bench(corpora);
  try {
    await run(bench);
  } catch (error) {
    const isSkip = error instanceof Skip;
    bench.note(isSkip ? `Skipped: ${error.message}` : `Failed: ${error.stack}`);
    verdicts.push(isSkip ? 'skipped' : 'failed');
  } finally {
    await bench.cleanUp();
  }
  verdicts.push(...bench.rows.map((row) => row.Result));
  console.log([formatTable(bench.rows), ...bench.notes].filter(Boolean).join('\n\n'));
}

const count = (verdict) => verdicts.filter((other) => other === verdict).length;
console.log(
  `\n${count('pass')} met, ${count('MISS')} missed, ${count('failed')} failed, ${count('skipped')} skipped`,
);
if (count('MISS') + count('failed') > 0) {
  process.exitCode = 1;
} else if (count('skipped') === verdicts.length) {
  process.exitCode = 2;
}
