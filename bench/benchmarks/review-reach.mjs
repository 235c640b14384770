import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { APPLICATIONS } from '../lib/applications.mjs';
import { median } from '../lib/measure.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { confirmAll, withStandIn } from '../lib/stand-in.mjs';

export const description = 'the handlers that reach the model with their guards, and the cost of editing one';

const LEAST_REACH = 0.9;
const MAX_EDIT_SHARE = 0.03;
const EDITS = 3;

export async function run(bench) {
  for (const name of APPLICATIONS) {
    await measureOn(bench, name, await bench.copyOf(name));
  }
}

export async function measureOn(bench, name, root) {
  const shown = [];
  const answerTo = (prompt) => {
    const answer = confirmAll(prompt);
    shown.push(answer.verdicts.length > 0 ? new Set() : linesIn(prompt));
    return answer;
  };
  await withStandIn(bench, answerTo, async ({ env }) => {
    const options = { root, home: env.POLLUX_HOME, env, extendEnv: false, mayBePartial: true };
    const scan = async () =>
      (await runPollux(['security', '--runtime', 'gemini-api', '--offline'], options)).report;
    const first = await scan();
    bench.report({
      measure: `${name}: first run`,
      pollux: `${first.tokenUsage.prompt} tokens, ${first.activity.requests} requests, ${first.outcome}`,
    });
    bench.note(first.errors.map(({ message }) => message).join(' '));
    const { report } = await runPollux(['endpoints', '--runtime', 'none'], options);
    const served = report.details.endpoints.filter(({ handler }) => handler);
    if (served.length === 0) {
      return;
    }
    const reached = served.filter(({ handler, guards }) => {
      const places = [handler, { file: handler.file, line: handler.endLine }, ...guards];
      return shown.some((lines) => places.every(({ file, line }) => lines.has(`${file}:${line}`)));
    });
    bench.report({
      measure: `${name}: handlers sent with their guards`,
      pollux: `${reached.length} of ${served.length}`,
      target: `at least ${LEAST_REACH * 100}%`,
      met: reached.length >= served.length * LEAST_REACH,
    });

    const shares = [];
    for (let edit = 0; edit < EDITS; edit++) {
      await addComment(root, reached[Math.floor(((edit + 0.5) * reached.length) / EDITS)].handler);
      shares.push((await scan()).tokenUsage.prompt / first.tokenUsage.prompt);
    }
    bench.report({
      measure: `${name}: after an edit to a handler`,
      pollux: shares.map((share) => `${(share * 100).toFixed(1)}%`).join(', '),
      target: `at most ${MAX_EDIT_SHARE * 100}%`,
      met: median(shares) <= MAX_EDIT_SHARE,
    });
  });
}

/** Each line of source in a prompt, as `file:line`. */
function linesIn(prompt) {
  const files = [...prompt.matchAll(/^<file path="(.+?)".*\n([\s\S]*?)^<\/file>/gm)];
  return new Set(
    files.flatMap(([, file, text]) => (text.match(/^\d+(?=\|)/gm) ?? []).map((line) => `${file}:${line}`)),
  );
}

/** Inside the handler, so that the lines below it move. */
async function addComment(root, { file, endLine }) {
  const lines = (await readFile(join(root, file), 'utf8')).split('\n');
  lines.splice(endLine - 1, 0, file.endsWith('.py') ? '    # Edited.' : '  // Edited.');
  await writeFile(join(root, file), lines.join('\n'));
}
