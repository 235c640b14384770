import { existsSync, realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { type AnyBuiltIn, BUILT_INS, requestOf } from '../../analyses/registry';
import { InputError } from '../../base/errors';
import { printable, printableJson } from '../../base/printable';
import type { RunRequest } from '../../executor/run-types';
import { isInside } from '../../platform/paths';
import { reportBlocks } from '../../report/document/report-blocks';
import { forExport } from '../../report/exported';
import { toHtml } from '../../report/html/page';
import { toMarkdown } from '../../report/markdown';
import { terminalAdvice } from '../../report/next-steps';
import { toPromptText } from '../../report/prompt-text';
import type { AnalysisType, Report, Scope } from '../../report/report';
import { EXIT, exitCodeFor } from '../exit-code';
import { createExecutor, prepareHost } from '../host';
import { checkOutput, writeOutput } from '../io/output';
import { readPiped } from '../io/piped-text';
import { askConsent, askLookupConsent, canAsk, interruption, ProgressLine } from '../io/terminal';
import { styleFor, toText } from '../io/text-writer';
import { COMMON_FORMATS, type Options } from '../options';

export interface AnalysisArguments {
  type: AnalysisType;
  /** The options that only this analysis takes. */
  own: Record<string, unknown>;
  paths: readonly string[];
  /** The flag of its descriptor's `action` was given. */
  acts?: boolean;
  /** Gives what is printed in the report's place. */
  digest?: (report: Report, root: string) => Promise<string>;
}

/** Returns the exit code. */
export async function runAnalysis(
  { type, own, paths, acts, digest }: AnalysisArguments,
  options: Options,
): Promise<number> {
  const builtIn = BUILT_INS.find((candidate) => candidate.type === type);
  const write = writerFor(builtIn, options);
  const interrupted = interruption();
  const { root, settings, notices, runtimes, log } = await prepareHost(options);
  await checkOutput(options.output);
  const scope = scopeOf(paths, root);
  const [pipedAs] = Object.entries(builtIn?.options ?? {}).find(([, { kind }]) => kind === 'stdin') ?? [];
  const piped = pipedAs ? await readPiped(options.stdin, interrupted) : {};
  const progress = new ProgressLine();
  const request: RunRequest = {
    ...requestOf(type, pipedAs ? { ...own, [pipedAs]: piped.text } : own),
    root,
    scope,
    focus: options.focus,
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
    const showsPrompts = options.showPrompt && options.format !== 'json';
    const text = showsPrompts
      ? printable(toPromptText(report))
      : await (digest?.(report, root) ?? write(report, root));
    await writeOutput(text, options.output);
    const action = report.outcome === 'cancelled' ? undefined : builtIn?.cli.action;
    const remark = acts ? await action?.run(report, root) : action?.hint(report);
    if (remark !== undefined) {
      process.stderr.write(`${printable(remark)}\n`);
    }
    const gaps = builtIn?.cli.formats?.[options.format]?.gaps?.(report) ?? [];
    for (const gap of gaps) {
      process.stderr.write(`Incomplete: ${printable(gap)}\n`);
    }
    const code = exitCodeFor(report, options.failOn, options.minConfidence);
    return gaps.length > 0 && code !== EXIT.cancelled ? EXIT.incomplete : code;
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

type Writer = (report: Report, options: Options, root: string) => string | Promise<string>;

const WRITERS: Record<(typeof COMMON_FORMATS)[number], Writer> = {
  text: (report, { output }) =>
    toText(reportBlocks(report, terminalAdvice(report)), styleFor(output ? undefined : process.stdout)),
  json: (report) => printableJson(forExport(report)),
  markdown: (report) => toMarkdown(report),
  html: (report) => toHtml(report, (name, encoding) => readFile(join(__dirname, name), encoding)),
  sarif: async (report, _options, root) =>
    (await import('../../analyses/security/host-exports')).sarifOf(report, root),
};

function writerFor(
  analysis: AnyBuiltIn | undefined,
  options: Options,
): (report: Report, root: string) => string | Promise<string> {
  const { format } = options;
  const common = COMMON_FORMATS.find((name) => name === format);
  if (common) {
    return (report, root) => WRITERS[common](report, options, root);
  }
  const own = analysis?.cli.formats?.[format];
  if (!own) {
    const owners = BUILT_INS.filter(({ cli }) => cli.formats?.[format]).map(({ type }) => type);
    throw new InputError(`--format ${format} is for the ${owners.join(' or ')} command.`);
  }
  return (report, root) => own.write(report, root);
}

/** A path is looked for from the current folder, as a shell completes it, and then from the root. */
function scopeOf(written: readonly string[], root: string): Scope {
  const paths = written.map((path) => {
    const existing = [resolve(path), resolve(root, path)]
      .filter(existsSync)
      .map((found) => realpathSync.native(found));
    const inside = existing.find((found) => isInside(root, found));
    if (inside === undefined) {
      throw new InputError(
        existing.length > 0
          ? `${path} is outside the analysed folder ${root}. Choose another folder with --root.`
          : `${path} does not exist. Paths are looked for from the current folder, then from --root.`,
      );
    }
    return relative(root, inside).split(sep).join('/');
  });
  return { paths: paths.includes('') ? [] : [...new Set(paths)] };
}
