import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { version } from '../../../package.json';
import { InputError } from '../../base/errors';
import { printable, printableJson } from '../../base/printable';
import type { RunRequest } from '../../executor/run-types';
import { reportBlocks } from '../../report/document/report-blocks';
import { toHtml } from '../../report/html/page';
import { toMarkdown } from '../../report/markdown';
import { toMermaid } from '../../report/mermaid';
import { toPromptText } from '../../report/prompt-text';
import type { AnalysisType, Report } from '../../report/report';
import { toSarif } from '../../report/sarif';
import { exitCodeFor } from '../exit-code';
import { createExecutor, prepareHost } from '../host';
import { checkOutput, writeOutput } from '../io/output';
import { readPiped } from '../io/piped-text';
import { askConsent, askLookupConsent, canAsk, interruption, ProgressLine } from '../io/terminal';
import { styleFor, toText } from '../io/text-writer';
import type { Options } from '../options';
import { scopeOf } from '../scope-paths';

export interface AnalysisArguments {
  type: AnalysisType;
  /** Of a team's analysis. */
  name?: string;
  question?: string;
  paths: readonly string[];
}

/** Returns the exit code. */
export async function runAnalysis(
  { type, name, question, paths }: AnalysisArguments,
  options: Options,
): Promise<number> {
  if (options.format === 'mermaid' && type !== 'architecture') {
    throw new InputError('--format mermaid is for the architecture command.');
  }
  const interrupted = interruption();
  const { root, settings, notices, runtimes, log } = await prepareHost(options);
  await checkOutput(options.output);
  const scope = scopeOf(paths, root);
  const piped = type === 'ask' ? await readPiped(options.stdin, interrupted) : {};
  const progress = new ProgressLine();
  const request: RunRequest = {
    type,
    name,
    root,
    scope,
    question,
    piped: piped.text,
    focus: options.focus,
    since: options.since,
    sarifFiles: options.import.map((file) => resolve(file)),
    coverageReports: options.report.map((file) => resolve(file)),
    settings,
    notices: piped.notice ? [...notices, piped.notice] : notices,
    runtimes,
    trusted: true,
    consent: consentFor(options, interrupted),
    lookupConsent: lookupConsentFor(options, interrupted, progress),
    offline: options.offline,
    continues: options.continue,
    dryRun: options.dryRun || options.showPrompt,
    showPrompts: options.showPrompt,
    foreground: true,
  };

  const executor = createExecutor(log);
  try {
    const run = executor.start(request, (event) => {
      if (event.type === 'progress') {
        progress.show(event.progress);
      }
    });
    interrupted.addEventListener('abort', () => run.cancel());
    if (interrupted.aborted) {
      run.cancel();
    }
    const { report } = await run.result.finally(() => progress.clear());
    await writeOutput(await format(report, options), options.output);
    return exitCodeFor(report, options.failOn);
  } finally {
    await executor.dispose();
  }
}

function consentFor({ runtime }: Options, interrupted: AbortSignal): RunRequest['consent'] {
  if (runtime !== undefined && runtime !== 'auto') {
    return 'given';
  }
  return canAsk() ? (plan) => askConsent(plan, interrupted) : 'stored-only';
}

function lookupConsentFor(
  { lookups }: Options,
  interrupted: AbortSignal,
  progress: ProgressLine,
): RunRequest['lookupConsent'] {
  if (lookups) {
    return 'given';
  }
  return canAsk() ? (offer) => progress.pausedFor(askLookupConsent(offer, interrupted)) : 'stored-only';
}

async function format(report: Report, options: Options): Promise<string> {
  if (options.showPrompt && options.format !== 'json') {
    return printable(toPromptText(report));
  }
  switch (options.format) {
    case 'json':
      return printableJson(report);
    case 'markdown':
      return toMarkdown(report);
    case 'html':
      return toHtml(report, (name, encoding) => readFile(join(__dirname, name), encoding));
    case 'sarif':
      return toSarif(report, version);
    case 'mermaid':
      return report.type === 'architecture' ? toMermaid(report.details) : toMarkdown(report);
    case 'text':
      return toText(reportBlocks(report), styleFor(options.output ? undefined : process.stdout));
  }
}
