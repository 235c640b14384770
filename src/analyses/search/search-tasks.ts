import * as z from 'zod';
import { paced } from '../../platform/paced';
import type { SearchMatch } from '../../report/details/search';
import { assumeMasked, masked } from '../../report/masked';
import type { AnalysisContext, CheckedAnswer, Planned, Round } from '../analysis';
import { lenientList } from '../lenient';
import { fileList } from '../prompts/file-list';
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { sourceOfMatches } from './match-source';

const WIDEN_LABEL = 'Widen the search';
const WIDEN_TOKENS = 5000;
const RANK_TOKENS = 22_000;
const MAX_WIDENED = 12;

const WIDEN_SYSTEM = systemPrompt(
  'You turn a developer’s question into words for a keyword search of their codebase.',
  `{ "summary": "", "findings": [], "details": { "words": ["throttle", "retryAfter"] } }
"words" holds up to ${MAX_WIDENED} synonyms, identifiers and library names that the code in question probably contains and the question does not.`,
);

const RANK_SYSTEM = systemPrompt(
  'You find the places in a codebase that a developer is looking for.',
  `{ "summary": "Markdown: one or two sentences on where it is, or that you did not find it", "findings": [],
  "details": { "matches": [{ "file": "path", "line": 12, "snippet": "the code, verbatim", "reason": "Markdown: one sentence on what this code does for the question" }] } }
"matches" holds at most 10 places, best first. Leave out code that only shares words with the question. A match's snippet is checked like a finding's. "findings" stays empty.`,
);

const widenedSchema = z.object({ words: lenientList(z.string().trim().min(2).max(60)) }).catch({ words: [] });

/** The best local matches go along, to show the project's vocabulary. */
export async function widenTask(
  context: AnalysisContext,
  round: Round,
  paths: readonly string[],
  matches: readonly SearchMatch[],
): Promise<Planned> {
  const builder = new TaskBuilder(context, { ...round, ...round.light }, WIDEN_SYSTEM);
  // Most of a small budget is kept for the ranking.
  const room = builder.room(Math.min(WIDEN_TOKENS, round.tokenBudget / 5));
  if (room <= 0) {
    return builder.leaveOut(paths);
  }
  const tasks = builder.build([
    {
      label: WIDEN_LABEL,
      tier: 'light',
      instruction: masked`Suggest further words for the question at the end. The source is what its own words found.`,
      toolAdvice: masked`This task needs no tools: answer at once.`,
      facts: await paced(() => fileList(paths, room * 0.3)),
      source: await sourceOfMatches(matches, round.masker, { perMatch: 400, budget: room * 0.7 }),
    },
  ]);
  return { tasks, leftOut: [] };
}

export function widenedWords(answers: readonly CheckedAnswer[]): string[] {
  const details = answers.find(({ task, whole }) => whole && task.label === WIDEN_LABEL)?.details;
  return [...new Set(widenedSchema.parse(details).words)].slice(0, MAX_WIDENED);
}

export async function rankTask(
  context: AnalysisContext,
  round: Round,
  matches: readonly SearchMatch[],
): Promise<Planned> {
  const builder = new TaskBuilder(context, round, RANK_SYSTEM);
  const room = builder.room(RANK_TOKENS);
  const source = await sourceOfMatches(matches, round.masker, { perMatch: 900, budget: room });
  if (room <= 0 || (matches.length > 0 && source.length === 0)) {
    return builder.leaveOut([...new Set(matches.map(({ file }) => file))]);
  }
  const { paths } = context.scope;
  const tasks = builder.build([
    {
      label: 'Rank the matches',
      tier: 'review',
      instruction: masked`Find the code that the question at the end asks for. The source holds the candidates of a keyword search.`,
      toolAdvice: masked`If the answer is not among the candidates, look further with the tools.`,
      facts: paths.length > 0 ? assumeMasked(`Matches must lie within ${JSON.stringify(paths)}.`) : undefined,
      source,
      quotedLists: ['matches'],
    },
  ]);
  return { tasks, leftOut: [] };
}
