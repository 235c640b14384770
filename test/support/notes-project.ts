// A project whose flaws the rules can find, and the stand-in's model as their judge.
import { promptOf, type RecordedRequest } from './gemini-stand-in';

export const UNSAFE_QUERY = "pool.query('SELECT * FROM notes WHERE id = ' + id)";
export const SAFE_QUERY = "pool.query('SELECT * FROM notes WHERE id = $1', [id])";
export const DISPUTE = 'The hash only names a cache entry.';

const INVENTION = '`src/login.js:40` runs `eval(req.body.code)`.';

export const NOTES_FILES = {
  'package.json': JSON.stringify({ name: 'notes', dependencies: { express: '^5.1.0', pg: '^8.13.0' } }),
  'src/routes.js': `const app = require('express')();
const { findNote } = require('./store');

app.get('/notes/:id', async (req, res) => {
  const id = 1;
  res.json(await findNote(id));
});
`,
  'src/store.js': `const { Pool } = require('pg');
const pool = new Pool();

exports.findNote = (id) =>
  ${UNSAFE_QUERY};
`,
  'src/digest.js': `const crypto = require('node:crypto');

exports.digest = (signed) =>
  crypto.createHash('md5').update(signed).digest('hex');
`,
};

export const CALCULATOR = `const app = require('express')();

app.get('/sum', (req, res) => {
  res.json(eval(req.query.sum));
});
`;

export const OTHER_SCANNER = JSON.stringify({
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name: 'Other' } },
      results: [
        {
          ruleId: 'pool-without-tls',
          level: 'warning',
          message: { text: 'The pool connects without TLS' },
          locations: [
            { physicalLocation: { artifactLocation: { uri: 'src/store.js' }, region: { startLine: 2 } } },
          ],
        },
        {
          ruleId: 'old-driver',
          message: { text: 'An old driver' },
          suppressions: [{ kind: 'external' }],
          locations: [
            { physicalLocation: { artifactLocation: { uri: 'src/store.js' }, region: { startLine: 1 } } },
          ],
        },
      ],
    },
  ],
});

export function isJudging(request: RecordedRequest) {
  return promptOf(request).includes('Judge each finding');
}

/** Reviews without a finding, disputes the hash, confirms the rest, and fixes the query. */
export function notesModel(request: RecordedRequest) {
  const prompt = promptOf(request);
  const claims = isJudging(request) ? [...prompt.matchAll(/^\{"id":.*\}$/gm)] : [];
  const verdicts = claims
    .map(([line]) => JSON.parse(line))
    .map(({ id, file }) =>
      file === 'src/digest.js'
        ? { id, verdict: 'disputed', reason: DISPUTE }
        : { id, verdict: 'confirmed', reason: 'Nothing checks the value on its way.' },
    );
  const isFix = prompt.includes('Propose an edit');
  const edits = [{ file: 'src/store.js', snippet: UNSAFE_QUERY, replacement: SAFE_QUERY }];
  const review = prompt.includes('legacy.lua') ? INVENTION : 'Reviewed.';
  const summary = isFix ? 'The id becomes a parameter.' : review;
  return { text: JSON.stringify({ summary, findings: [], verdicts, details: isFix ? { edits } : {} }) };
}
