import { formatCount } from '../../base/format';
import { printableJson } from '../../base/printable';
import { type Block, list, section, table } from '../../report/document/blocks';
import { blocksToMarkdown } from '../../report/markdown';
import {
  countToolCalls,
  describeEnd,
  describeStart,
  describeToday,
  NO_USAGE,
  USAGE_IS_LOCAL,
  type Usage,
} from '../../report/usage';
import { createExecutor, prepareHost } from '../host';
import { checkOutput, writeOutput } from '../io/output';
import { styleFor, toText } from '../io/text-writer';
import type { Options } from '../options';

const LISTED_RUNS = 20;
const COLUMNS = [
  'Started',
  'Run',
  'Outcome',
  'Tokens',
  'Requests',
  'Cached',
  'Tools',
  'Retries',
  'Fallbacks',
];

export async function runUsage(options: Options): Promise<void> {
  const { settings, log } = await prepareHost(options);
  await checkOutput(options.output);
  await writeOutput(format(await createExecutor(log).usage(settings), options), options.output);
}

function format(usage: Usage, options: Options): string {
  if (options.format === 'json') {
    return printableJson(usage);
  }
  return options.format === 'markdown'
    ? blocksToMarkdown(usageBlocks(usage))
    : toText(usageBlocks(usage), styleFor(options.output ? undefined : process.stdout));
}

function usageBlocks(usage: Usage): Block[] {
  const { runs } = usage;
  const rows = runs.slice(0, LISTED_RUNS).map((run) => {
    const { tokens, requests, cachedTasks, retries, fallbacks } = run;
    const figures = [tokens.total, requests, cachedTasks, countToolCalls(run), retries, fallbacks];
    return [
      describeStart(run),
      `${run.title}: ${run.project}`,
      describeEnd(run),
      ...figures.map(formatCount),
    ];
  });
  const more = runs.length > rows.length ? ` --format json lists all ${formatCount(runs.length)} runs.` : '';
  return [
    { kind: 'heading', level: 1, text: 'Usage' },
    ...section('Today', list(describeToday(usage).map(([name, value]) => `${name}: ${value}`))),
    ...section('Runs', rows.length > 0 ? table(COLUMNS, rows) : { kind: 'text', text: NO_USAGE }),
    { kind: 'text', tone: 'quiet', text: `${USAGE_IS_LOCAL}${more}` },
  ];
}
