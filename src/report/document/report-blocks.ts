import { formatCount, formatDuration, plural } from '../../base/format';
import { summaryWithoutLookups } from '../dependency-wording';
import type { Plan } from '../plan';
import { CONTINUE_ADVICE, describeCosts } from '../plan-wording';
import { analysisTitle, type Outcome, REJECTION_REASONS, type Report } from '../report';
import { isGapNotice } from '../security-wording';
import { isGap, SKIP_REASONS, type SkippedFile } from '../skip';
import { describeOutcome, describeProblem, describeScope, OUTCOME_LABELS } from '../wording';
import { type Block, isEmpty, list, section, table } from './blocks';
import { detailsBlocks } from './details-blocks';
import { findingSections } from './finding-blocks';
import { scanTables } from './security-blocks';

const FILES_NAMED = 5;
const TONES = {
  complete: 'good',
  planned: 'good',
  partial: 'warning',
  cancelled: 'warning',
  refused: 'bad',
  failed: 'bad',
} as const satisfies Record<Outcome, string>;

/** `advice` follows the errors, and says what the host can do about them. */
export function reportBlocks(report: Report, advice = ''): Block[] {
  // A scan has sections of its own for its gaps and its summary, below what to fix first.
  const isScan = report.type === 'security' && !report.details.changes;
  const notices = report.notices.filter((notice) => !(isScan && isGapNotice(notice)));
  const blocks: Block[] = [
    { kind: 'heading', level: 1, text: titleOf(report) },
    {
      kind: 'text',
      tone: TONES[report.outcome],
      text: `${OUTCOME_LABELS[report.outcome]}. ${describeOutcome(report)}`,
    },
    { kind: 'text', text: report.canContinue && report.outcome === 'cancelled' ? CONTINUE_ADVICE : '' },
    ...report.errors.map((error): Block => ({ kind: 'text', tone: 'bad', text: describeProblem(error) })),
    { kind: 'text', text: advice },
    ...notices.map((notice): Block => ({ kind: 'text', tone: 'warning', text: describeProblem(notice) })),
    { kind: 'text', text: describeQuestion(report) },
    {
      kind: 'markdown',
      text: isScan ? '' : summaryWithoutLookups(report),
      label: report.type === 'ask' ? 'From the model' : undefined,
    },
    ...(report.plan ? planBlocks(report.plan) : []),
    ...detailsBlocks(report),
    ...findingSections(report),
    ...(isScan ? scanTables(report) : []),
    ...section(
      'Recommendations (from the model)',
      ...report.recommendations.flatMap(({ priority, title, description, files }): Block[] => [
        { kind: 'heading', level: 3, text: `${title} (${priority} priority)` },
        { kind: 'text', tone: 'quiet', text: files.join(', ') },
        { kind: 'markdown', text: description },
      ]),
    ),
    ...section(
      'What was dropped of the model’s answers',
      list(
        report.rejected.map(
          ({ title, file, reason }) => `${title}${file && ` (${file})`}. ${REJECTION_REASONS[reason]}.`,
        ),
      ),
    ),
    ...section(
      'Answers that could not be used',
      ...report.unusableAnswers.flatMap(({ task, code, text }): Block[] => [
        { kind: 'text', tone: 'quiet', text: `${task}: ${code}. Nothing in it was checked.` },
        { kind: 'code', text },
      ]),
    ),
    ...section('Skipped', list(describeSkips(report.skippedFiles))),
    { kind: 'text', tone: 'quiet', text: describeCost(report) },
  ];
  return blocks.filter((block) => !isEmpty(block));
}

export function planBlocks(plan: Plan): Block[] {
  if (plan.tasks.length === 0) {
    return section('Plan', { kind: 'text', text: 'Nothing would be sent.' });
  }
  return section(
    'Plan',
    list([
      `To: ${plan.destination}, model ${plan.model}`,
      ...describeCosts(plan).map(([name, value]) => `${name}: ${value}`),
      `The model may ask to read any of ${plural(plan.readableFiles, 'file')}`,
      `Masked: ${plural(plan.maskedSecrets, 'secret')}`,
      ...describeSkips(plan.withheld).map((skip) => `Withheld. ${skip}`),
    ]),
    table(
      ['Task', 'Files', 'Tokens'],
      plan.tasks.map(({ label, files, estimatedTokens, cached }) => [
        label,
        formatCount(files.length),
        cached ? 'cached' : formatCount(estimatedTokens),
      ]),
    ),
  );
}

function describeQuestion(report: Report): string {
  if (report.type === 'verify') {
    // The checklist repeats a list.
    return report.details.isList ? '' : `Claim: ${report.details.question}`;
  }
  const label = report.type === 'search' ? 'Searched for' : 'Question';
  return 'question' in report.details ? `${label}: ${report.details.question}` : '';
}

function titleOf(report: Report): string {
  const changes = report.type === 'security' ? report.details.changes : undefined;
  const scope = changes && report.scope.paths.length === 0 ? '' : describeScope(report.scope);
  const subject = [scope, changes && (changes.isStaged ? 'staged changes' : `changes since ${changes.since}`)]
    .filter(Boolean)
    .join(', ');
  return `${analysisTitle(report, report)}: ${report.project} (${subject})`;
}

/** One line a reason, gaps first. */
function describeSkips(skipped: readonly SkippedFile[]): string[] {
  const gapsFirst = [...skipped.filter(isGap), ...skipped.filter((skip) => !isGap(skip))];
  return [...new Set(gapsFirst.map((skip) => skip.reason))].map((reason) => {
    const files = skipped.filter((skip) => skip.reason === reason).map((skip) => skip.file);
    const more = files.length > FILES_NAMED ? ` and ${formatCount(files.length - FILES_NAMED)} more` : '';
    return `${SKIP_REASONS[reason]}: ${files.slice(0, FILES_NAMED).join(', ')}${more}`;
  });
}

function describeCost(report: Report): string {
  const { durationMs, runtime, models, tokenUsage, activity, cache } = report;
  const local = usesLookups(report) ? 'no code was sent' : 'nothing was sent';
  const spent = [
    [runtime, ...models].join(', '),
    plural(activity.requests, 'request'),
    plural(tokenUsage.total, 'token'),
    activity.toolCalls.length > 0 && plural(activity.toolCalls.length, 'tool call'),
    activity.retries > 0 && plural(activity.retries, 'retry', 'retries'),
    activity.fallbacks && plural(activity.fallbacks, 'fallback'),
    cache.hits > 0 && `${cache.hits} of ${plural(cache.hits + cache.misses, 'task')} from the cache`,
  ];
  return [formatDuration(durationMs), ...(runtime === 'none' ? [local] : spent)].filter(Boolean).join(' · ');
}

/** A look-up sends the names of packages, also one that then fails. */
function usesLookups(report: Report): boolean {
  return (
    report.type === 'dependencies' || (report.type === 'security' && report.details.advisories !== undefined)
  );
}
