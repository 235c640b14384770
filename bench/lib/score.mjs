import { readdir, readFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';

/** The cases that an OWASP Benchmark lists in its `expectedresults-*.csv`. */
export async function readCases(root) {
  const name = (await readdir(root)).find((file) => /^expectedresults-.*\.csv$/.test(file));
  if (!name) {
    throw new Error(`${root} has no expectedresults-*.csv.`);
  }
  const lines = (await readFile(join(root, name), 'utf8')).split(/\r?\n/);
  return lines
    .filter((line) => line.trim() !== '' && !line.startsWith('#'))
    .map((line) => {
      const [test, category, isReal, cwe] = line.split(',').map((cell) => cell.trim());
      if (!/^(true|false)$/.test(isReal) || !/^\d+$/.test(cwe)) {
        throw new Error(`${name} has a line that is not a case: ${line}`);
      }
      return { test, category, isReal: isReal === 'true', cwe: Number(cwe) };
    });
}

/**
 * A case is flagged when a finding with its CWE lies in its file. A category scores its true-positive rate
 * minus its false-positive rate, in percent, and the whole scores their average.
 */
export function scoreOf(cases, findings) {
  const flagged = new Set(findings.map(({ file, cwe }) => `${basename(file, extname(file))} ${cwe}`));
  const tally = (some) => {
    const count = some.filter(({ test, cwe }) => flagged.has(`${test} ${cwe}`)).length;
    return { count, total: some.length, rate: some.length === 0 ? 0 : count / some.length };
  };
  const names = [...new Set(cases.map(({ category }) => category))].sort((a, b) => a.localeCompare(b));
  const categories = names.map((name) => {
    const own = cases.filter(({ category }) => category === name);
    const real = tally(own.filter(({ isReal }) => isReal));
    const harmless = tally(own.filter(({ isReal }) => !isReal));
    return { name, real, harmless, score: (real.rate - harmless.rate) * 100 };
  });
  return { categories, score: categories.reduce((sum, { score }) => sum + score, 0) / categories.length };
}
