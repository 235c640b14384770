import { basename } from 'node:path';
import type { Merged, Survey } from '../analyses/analysis';
import { coversFile } from '../analyses/scope';
import { plural } from '../base/format';
import { firstFew } from '../base/text';
import { depthNotices } from '../code/index/depth';
import { compareText } from '../report/finding';
import { assumeMasked, type Masked } from '../report/masked';
import { CONTINUE_ADVICE } from '../report/plan-wording';
import { type Outcome, type Problem, REPORT_FORMAT_VERSION, type Report } from '../report/report';
import { isGap, type SkippedFile } from '../report/skip';
import { languageOf } from '../workspace/languages';
import type { Snapshot } from '../workspace/snapshot-types';
import { isRefusal } from './ask/faults';
import { budgetError, canContinue, withContinueAdvice } from './plan/continuing';
import type { RunAccount } from './run-account';
import type { RunRequest } from './run-types';

const FILES_NAMED = 3;

export interface ReportParts {
  id: string;
  startedAt: Date;
  request: RunRequest;
  /** Masked already. */
  focus: string | undefined;
  snapshot: Snapshot | undefined;
  analyzedFiles: readonly string[];
  /** Files that the survey could not finish. */
  unfinished: readonly SkippedFile[];
  isConcern?: Survey['isConcern'];
  /** The survey's own faults. */
  errors: readonly Problem[];
  merged: Merged;
  account: RunAccount;
  state: 'running' | 'ended' | 'cancelled';
}

/** All text in it comes from masked files, masked answers, paths or Pollux itself. */
export function buildReport(parts: ReportParts): Masked<Report> {
  const { request, account, snapshot, startedAt, merged } = parts;
  // A lockfile is no source, but an analysis may have read it all the same.
  const analyzed = new Set(parts.analyzedFiles);
  const skippedFiles = distinct([
    ...(snapshot?.skipped() ?? []).filter(
      (skip) => coversFile(request.scope, skip.file) && (isGap(skip) || !analyzed.has(skip.file)),
    ),
    ...parts.unfinished,
    ...account.skipped,
  ]).sort((a, b) => compareText(a.file, b.file));
  const concerning = skippedFiles.filter((skip) => parts.isConcern?.(skip) ?? true);
  const { hits, misses } = account.cache;
  const outcome = outcomeOf(parts, concerning);
  const goesOn = canContinue(request, account, outcome);
  const faults = distinct(account.faults).map((fault) => (goesOn ? withContinueAdvice(fault) : fault));

  return assumeMasked<Report>({
    formatVersion: REPORT_FORMAT_VERSION,
    id: parts.id,
    project: basename(request.root),
    runtime: account.runtime,
    models: [...account.models],
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    scope: request.scope,
    focus: parts.focus,
    commit: snapshot?.commit ?? null,
    outcome,
    canContinue: goesOn || undefined,
    ...merged,
    rejected: distinct([...account.rejected, ...(merged.rejected ?? [])]),
    analyzedFiles: [...parts.analyzedFiles],
    modelFiles: [...account.modelFiles].sort(),
    skippedFiles,
    tokenUsage: { ...account.tokenUsage },
    cache: { hit: hits > 0 && misses === 0, hits, misses },
    activity: { ...account.activity, toolCalls: [...account.activity.toolCalls] },
    errors: [...faults, ...parts.errors, ...gapErrors(parts, concerning)],
    notices: [
      ...(request.notices ?? []),
      ...account.notices,
      ...notCovered(merged, skippedFiles),
      ...lowerRiskNotices(skippedFiles, goesOn),
    ],
    unusableAnswers: [...account.unusableAnswers],
    plan: account.plan,
  });
}

function outcomeOf(
  { state, request, account, errors }: ReportParts,
  skipped: readonly SkippedFile[],
): Outcome {
  if (state !== 'ended') {
    return state === 'cancelled' ? 'cancelled' : 'partial';
  }
  if (request.dryRun) {
    return 'planned';
  }
  if (account.wasDeclined) {
    return 'cancelled';
  }
  const hasModelResults = account.answers.some((answer) => answer.whole || answer.findings.length > 0);
  if (account.faults.length > 0 && !hasModelResults) {
    return account.faults.every(isRefusal) ? 'refused' : 'failed';
  }
  const hasFaults = account.faults.length > 0 || errors.length > 0;
  return hasFaults || account.overBudget || skipped.some(isGap) ? 'partial' : 'complete';
}

/** Every `partial` outcome has an error that says why. */
function gapErrors({ account, request }: ReportParts, skipped: readonly SkippedFile[]): Problem[] {
  const files = (reason: string): number => skipped.filter((skip) => skip.reason === reason).length;
  const errors: Problem[] = [];
  if (account.overBudget) {
    errors.push(budgetError(request, account, files('budget')));
  }
  if (account.tightWindow) {
    errors.push({
      code: 'context-window',
      message: `The request for ${plural(files('window'), 'file')} did not fit ${account.tightWindow}.`,
      remedy: 'Give the model a larger window, or choose another model, and check the contextWindow setting.',
    });
  }
  const unreadable = skipped.filter(({ reason }) => reason === 'unreadable');
  if (unreadable.length > 0) {
    errors.push({
      code: 'unreadable',
      message: `${plural(unreadable.length, 'file')} could not be read: ${named(unreadable)}.`,
      remedy: 'Check the permissions, or leave such files out with the exclude setting.',
    });
  }
  for (const { file, detail } of skipped.filter(({ reason }) => reason === 'malformed')) {
    errors.push({ code: 'malformed', message: `${file} was left out: ${detail}.`, file });
  }
  if (files('missing') > 0) {
    errors.push({
      code: 'not-checked-out',
      message: 'A part of the repository is not checked out.',
      remedy:
        'Run "git submodule update --init --recursive" or "git sparse-checkout disable", or exclude that part.',
    });
  }
  if (files('deadline') > 0) {
    errors.push({
      code: 'deadline',
      message: `${plural(files('deadline'), 'file')} took too long to analyse.`,
      remedy: 'Run again, or leave such files out with the exclude setting.',
    });
  }
  return errors;
}

/** A security scan says for itself what its rules do not cover. */
function notCovered({ type, details }: Merged, skipped: readonly SkippedFile[]): Problem[] {
  const missing = skipped.filter(({ reason }) => reason === 'missing');
  const large = skipped.filter(
    ({ file, reason }) => reason === 'oversized' && languageOf(file).kind === 'code',
  );
  const unread = [
    missing.length > 0 && `Not checked out, and so not read: ${named(missing)}.`,
    large.length > 0 && `Too large to read: ${named(large)}.`,
  ];
  return [
    ...unread.flatMap((message) => (message ? { code: 'not-covered', message } : [])),
    ...(type !== 'security' && 'depth' in details ? depthNotices(details.depth) : []),
  ];
}

function lowerRiskNotices(skipped: readonly SkippedFile[], goesOn: boolean): Problem[] {
  const { length } = skipped.filter(({ reason }) => reason === 'lower-risk');
  const message = `The token budget went to riskier code, so the model’s review leaves out all or part of ${plural(length, 'file')}, such as markup and code that no endpoint was seen to run.`;
  return length > 0 ? [{ code: 'not-covered', message, remedy: goesOn ? CONTINUE_ADVICE : undefined }] : [];
}

function named(skipped: readonly SkippedFile[]): string {
  return firstFew(
    skipped.map(({ file, detail }) => (detail ? `${file} (${detail})` : file)),
    FILES_NAMED,
  );
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
