import { InputError } from '../../base/errors';
import { printableJson } from '../../base/printable';
import { checkSetup, type RuntimeCheck } from '../../executor/models/check-setup';
import { type Block, isEmpty, list } from '../../report/document/blocks';
import { blocksToMarkdown } from '../../report/markdown';
import { describeTerms } from '../../report/plan-wording';
import { describeProblem } from '../../report/wording';
import type { Runtime } from '../../runtimes/runtime';
import { EXIT } from '../exit-code';
import { prepareHost } from '../host';
import { checkOutput, writeOutput } from '../io/output';
import { interruption } from '../io/terminal';
import { styleFor, toText } from '../io/text-writer';
import type { Options } from '../options';

const LISTED_MODELS = 12;

/** Returns the exit code: 0 if the chosen runtime is ready or, where none is chosen, if any is. */
export async function runDoctor(options: Options): Promise<number> {
  const signal = interruption();
  const { settings, runtimes: all } = await prepareHost(options);
  const chosen = all.filter(({ name }) => name === settings.runtime);
  const deciding = chosen.length > 0 ? chosen : all;
  await checkOutput(options.output);
  if (options.live && options.offline) {
    await requireLoopback(deciding);
  }

  const { live, offline } = options;
  const checked = options.runtime ? deciding : all;
  const checks = await checkSetup(checked, settings, { live, offline, listModels: true, signal });
  if (signal.aborted) {
    return EXIT.cancelled;
  }
  await writeOutput(format(checks, options), options.output);
  return usable(checks).length > 0 ? EXIT.ok : EXIT.incomplete;
}

async function requireLoopback(runtimes: readonly Runtime[]): Promise<void> {
  const destinations = await Promise.all(runtimes.map((runtime) => runtime.destination()));
  if (!destinations.some(({ loopback }) => loopback)) {
    throw new InputError(`--live would reach ${destinations[0]?.label}, which --offline forbids.`);
  }
}

/** Those that a run could take. */
function usable(checks: readonly RuntimeCheck[]): RuntimeCheck[] {
  const chosen = checks.filter((check) => check.chosen);
  return (chosen.length > 0 ? chosen : checks).filter(({ readiness }) => !readiness.problem);
}

function format(checks: readonly RuntimeCheck[], options: Options): string {
  if (options.format === 'json') {
    const runtimes = checks.map(({ readiness, ...runtime }) => ({
      ...runtime,
      ready: !readiness.problem,
      ...readiness,
    }));
    return printableJson({ runtimes });
  }
  const blocks = [summary(checks, options.live), ...checks.flatMap(checkBlocks)].filter(
    (block) => !isEmpty(block),
  );
  return options.format === 'markdown'
    ? blocksToMarkdown(blocks)
    : toText(blocks, styleFor(options.output ? undefined : process.stdout));
}

function summary(checks: readonly RuntimeCheck[], live: boolean): Block {
  const names = usable(checks).map(({ name }) => name);
  if (names.length > 0) {
    const hint = live ? '' : ' Add --live to try a tiny task, which holds no code.';
    return { kind: 'text', tone: 'good', text: `Ready: ${names.join(', ')}.${hint}` };
  }
  const chosen = checks.find((check) => check.chosen);
  const text = chosen
    ? `The chosen runtime, ${chosen.name}, is not ready.`
    : 'No runtime is ready. To use a model, set up any one of these. Most analyses also work without one.';
  return { kind: 'text', tone: 'bad', text };
}

function checkBlocks(check: RuntimeCheck): Block[] {
  const { name, title, destination, chosen, tried, readiness } = check;
  const { problem, facts } = readiness;
  const known = facts.filter(({ value }) => value !== destination);
  return [
    { kind: 'heading', level: 2, text: `${title} (--runtime ${name}${chosen ? ', chosen' : ''})` },
    problem
      ? { kind: 'text', tone: 'warning', text: `Not ready. ${describeProblem(problem)}` }
      : { kind: 'text', tone: 'good', text: tried ? 'Ready. The model answered.' : 'Ready.' },
    list([
      ...known.map(({ label, value }) => `${label}: ${value}`),
      ...modelLines(check),
      // Until a server is named, its destination is only the client's default.
      ...(problem?.code === 'not-installed' ? [] : [`Code would go to: ${destination}`]),
      ...(problem ? [] : describeTerms(check.terms).map((line) => line.join(': '))),
    ]),
  ];
}

function modelLines({ models, listingProblem }: RuntimeCheck): string[] {
  if (!models) {
    return listingProblem ? [`The models could not be listed. ${listingProblem.message}`] : [];
  }
  const names = models.slice(0, LISTED_MODELS).map(({ name }) => name);
  const hidden = models.length - names.length;
  const more = hidden > 0 ? `, and ${hidden} more that --format json lists` : '';
  return [`Models: ${names.join(', ') || 'none'}${more}`];
}
