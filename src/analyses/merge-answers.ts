import { compareText, type Finding, isAtLeast, type Recommendation } from '../report/finding';
import type { CheckedAnswer } from './analysis';

const PRIORITIES = ['high', 'medium', 'low'];
const MAX_SUMMARIES = 6;

/** Each finding once, at the highest severity that it was given. */
export function mergeFindings(answers: readonly CheckedAnswer[]): Finding[] {
  const byId = new Map<string, Finding>();
  for (const finding of inStableOrder(answers).flatMap((answer) => answer.findings)) {
    const earlier = byId.get(finding.id);
    if (!earlier || !isAtLeast(earlier.severity, finding.severity)) {
      byId.set(finding.id, finding);
    }
  }
  return [...byId.values()];
}

export function mergeRecommendations(answers: readonly CheckedAnswer[]): Recommendation[] {
  const byTitle = new Map<string, Recommendation>();
  for (const recommendation of inStableOrder(answers).flatMap((answer) => answer.recommendations)) {
    const key = recommendation.title.toLowerCase();
    const earlier = byTitle.get(key) ?? recommendation;
    byTitle.set(key, { ...earlier, files: [...new Set([...earlier.files, ...recommendation.files])] });
  }
  return [...byTitle.values()].sort(
    (a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority),
  );
}

/** One task's summary as it is. Of many, those of the tasks that found most, each under its label. */
export function mergeSummaries(answers: readonly CheckedAnswer[]): string {
  const summarised = inStableOrder(answers).filter((answer) => answer.summary !== '');
  if (summarised.length <= 1) {
    return summarised[0]?.summary ?? '';
  }
  return summarised
    .sort((a, b) => b.findings.length - a.findings.length)
    .slice(0, MAX_SUMMARIES)
    .map((answer) => `\`${answer.task.label.replaceAll('`', "'")}\`: ${answer.summary}`)
    .join('\n\n');
}

/** For a summary that also holds Pollux's own words. As a quotation, no line of it can pass for those. */
export function asModelsWords(text: string): string {
  return text === '' ? '' : `From the model:\n\n${text.replace(/^/gm, '> ')}`;
}

/** Tasks finish in any order, and the report must not depend on that. */
function inStableOrder(answers: readonly CheckedAnswer[]): CheckedAnswer[] {
  return answers.toSorted((a, b) => compareText(a.task.label, b.task.label));
}
