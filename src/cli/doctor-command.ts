import { checkSetup, type RuntimeCheck } from '../executor/check-setup';
import { type Block, list } from '../report/document/blocks';
import { describeProblem } from '../report/document/report-blocks';
import { InputError } from '../report/errors';
import { blocksToMarkdown } from '../report/markdown';
import { EXIT } from './exit-code';
import { prepareHost } from './host';
import type { Options } from './options';
import { checkOutput, writeOutput } from './output';
import { interruption } from './terminal';
import { styleFor, toText } from './text-writer';

/** Returns the exit code: 0 if some runtime is ready. */
export async function runDoctor(options: Options): Promise<number> {
  const signal = interruption();
  const { settings, runtimes: all } = await prepareHost(options);
  const runtimes = all.filter(({ name }) => name === options.runtime);
  const checked = runtimes.length > 0 ? runtimes : all;
  await checkOutput(options.output);
  for (const runtime of options.live && options.offline ? checked : []) {
    const { loopback, label } = await runtime.destination();
    if (!loopback) {
      throw new InputError(`--live would reach ${label}, which --offline forbids.`);
    }
  }

  const checks = await checkSetup(checked, settings, { live: options.live, signal });
  if (signal.aborted) {
    return EXIT.cancelled;
  }
  await writeOutput(format(checks, options), options.output);
  return checks.some(({ readiness }) => !readiness.problem) ? EXIT.ok : EXIT.incomplete;
}

function format(checks: readonly RuntimeCheck[], options: Options): string {
  if (options.format === 'json') {
    const runtimes = checks.map(({ readiness, ...runtime }) => ({
      ...runtime,
      ready: !readiness.problem,
      ...readiness,
    }));
    return `${JSON.stringify({ runtimes }, undefined, 2)}\n`;
  }
  const blocks = checks.flatMap((check) => checkBlocks(check, options.live));
  return options.format === 'markdown'
    ? blocksToMarkdown(blocks)
    : toText(blocks, styleFor(options.output ? undefined : process.stdout));
}

function checkBlocks({ title, destination, readiness }: RuntimeCheck, live: boolean): Block[] {
  const { problem, facts } = readiness;
  const ready = live
    ? 'Ready. The model answered.'
    : 'Ready. Add --live to try the sign-in with one tiny request.';
  return [
    { kind: 'heading', level: 2, text: title },
    problem
      ? { kind: 'text', tone: 'bad', text: `Not ready. ${describeProblem(problem)}` }
      : { kind: 'text', tone: 'good', text: ready },
    list([...facts.map(({ label, value }) => `${label}: ${value}`), `Code would go to: ${destination}`]),
  ];
}
