import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runPollux } from '../lib/pollux.mjs';

export const description = 'flaws that deliberately unsafe applications are known to have';

/** A flaw is a rule, a file and some text of its line, so that the list outlives moved lines. */
const FLAWS = {
  'juice-shop/juice-shop': [
    ['sql-injection', 'routes/login.ts', 'sequelize.query('],
    ['sql-injection', 'routes/search.ts', 'SELECT * FROM Products'],
  ],
  'OWASP/NodeGoat': [
    ['code-injection', 'app/routes/contributions.js', 'eval(req.body.preTax)'],
    ['code-injection', 'app/routes/contributions.js', 'eval(req.body.afterTax)'],
    ['code-injection', 'app/routes/contributions.js', 'eval(req.body.roth)'],
    ['nosql-injection', 'app/data/allocations-dao.js', 'threshold}'],
  ],
  'Contrast-Security-OSS/go-test-bench': [
    ['command-injection', 'internal/injection/cmdi/cmd-injection.go', 'exec.Command(args[0]'],
    ['command-injection', 'internal/injection/cmdi/cmd-injection.go', 'exec.CommandContext(ctx, args[0]'],
    ['sql-injection', 'internal/injection/sqli/sql-injection.go', 'db.Exec(query)'],
    ['path-traversal', 'internal/pathtraversal/path-traversal.go', 'os.ReadFile(payload)'],
    ['path-traversal', 'internal/pathtraversal/path-traversal.go', 'os.Open(payload)'],
    ['path-traversal', 'internal/pathtraversal/path-traversal.go', 'os.WriteFile(payload'],
    ['path-traversal', 'internal/pathtraversal/path-traversal.go', 'os.Create(payload)'],
    ['ssrf', 'internal/ssrf/ssrf.go', 'http.Get(payload)'],
    // These two branches end in the server that their routes are registered with.
    ['open-redirect', 'pkg/servestd/servestd.go', 'http.Redirect(w, r, payload'],
    ['xss', 'pkg/servestd/servestd.go', 'fmt.Fprint(w, data)'],
  ],
};

export async function run(bench) {
  for (const [repository, flaws] of Object.entries(FLAWS)) {
    const root = bench.corpus(repository);
    bench.progress(repository);
    const home = await bench.tempFolder();
    const { report } = await runPollux(['security', '--runtime', 'none'], { root, home });
    for (const [rule, file, text] of flaws) {
      const lines = await linesWith(join(root, file), text);
      const found = report.findings.find(
        (finding) => finding.ruleId === rule && finding.file === file && lines.includes(finding.line),
      );
      bench.report({
        measure: `${repository.split('/')[1]}: ${rule} at ${text}`,
        pollux: found ? `${file}:${found.line}` : 'not found',
        target: 'found',
        met: found !== undefined,
      });
    }
  }
}

async function linesWith(path, text) {
  const lines = (await readFile(path, 'utf8')).split('\n');
  const numbers = lines.flatMap((line, index) => (line.includes(text) ? [index + 1] : []));
  if (numbers.length === 0) {
    throw new Error(`${path} no longer holds ${text}.`);
  }
  return numbers;
}
