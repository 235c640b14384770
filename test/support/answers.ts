// Scripted model answers. They prove the plumbing, and say nothing of a model's accuracy.
export const DB_JS = [
  "const pg = require('pg');",
  '',
  'function find(req) {',
  "  return db.query('SELECT * FROM users WHERE id = ' + req.query.id);",
  '}',
  '',
].join('\n');

export const INJECTION = {
  severity: 'high',
  category: 'injection',
  cwe: 89,
  title: 'SQL injection',
  description: 'The id reaches the query.',
  file: 'src/db.js',
  line: 4,
  snippet: "db.query('SELECT * FROM users WHERE id = ' + req.query.id)",
  remediation: 'Use a parameter.',
};

export function answer(findings: unknown[] = [], rest: object = {}) {
  return JSON.stringify({ summary: 'Reviewed.', findings, ...rest });
}

/** Put together here, so that no real-looking key is committed. */
export const GITHUB_TOKEN = ['ghp', 'Zk3Vb8Qw1Xr5Tn7Lm2Hc9Jd4Fs6Gy0PaEuWi'].join('_');

/** A scripted answer that says nothing of verdicts stands for a judge that answers for each finding, and cannot tell. */
export function asDutifulJudge(reply: string, request: unknown) {
  const asked = [...JSON.stringify(request).matchAll(/\{\\"id\\":\\"(\w+)\\",\\"title/g)];
  const verdicts = asked.map(([, id]) => ({ id, verdict: 'unreviewed' }));
  return asked.length > 0 && !reply.includes('"verdicts"')
    ? reply.replace(/\{(?=\s*"summary")/, `{"verdicts":${JSON.stringify(verdicts)},`)
    : reply;
}
