import type { SearchMatch } from '../../report/details/search';
import { assumeMasked, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import { searchLocally } from '../../search/local-search';
import type { AnalysisContext, Round, Task } from '../analysis';
import { endpointOpening } from '../ask/asked-endpoints';
import { fileList } from '../prompts/file-list';
import { tokensOf } from '../prompts/split';
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { sourceOfMatches } from '../search/match-source';
import { taskTokens } from '../task-tokens';
import { isDocumentation } from './evidence-kinds';
import { readClaimAnswer, readListAnswer } from './read-answer';
import type { Listed } from './spec-list';

const TASK_TOKENS = 30_000;
const LEAST_SOURCE_TOKENS = 1500;
const TOKENS_A_MATCH = 1200;
const MOST_IN_A_TASK = 8;
/** Each requirement needs room for its source, its tool results and its part of the answer. */
const WINDOW_A_REQUIREMENT = 4000;

const SYSTEM = systemPrompt(
  'You check whether a codebase implements what is claimed of it. Only code that does the work is evidence: ' +
    'not documentation, a comment, a test, a name, or code that nothing calls.',
  `{ "summary": "Markdown: one or two sentences", "findings": [],
  "details": { "requirements": [{ "id": 1, "text": "the requirement", "implemented": "yes|partly|no", "confidence": 0.8, "reason": "one sentence; for no, where you looked",
    "evidence": [{ "file": "path", "line": 12, "snippet": "the code, verbatim", "description": "what it shows" }], "missing": ["what is not there"] }] } }
"confidence" is from 0 to 1. Evidence is checked like a finding, and one wrong quote rules out "yes". What is absent goes in "missing". "findings" stays empty.`,
);

const SPLIT_CLAIM = masked`Split the claim at the end into the separate requirements that it states, and judge each. A simple claim is one requirement. Add none of your own. The source is only a first guess at what matters.`;
const JUDGE_LIST = masked`Judge each numbered requirement at the end, under its number as "id". Leave none out. Words in brackets say what it stands under. The source is only a first guess at what matters.`;

/** Requirements that are asked together. There is no task if they did not fit. */
export interface Batch {
  asked: Listed[];
  task: Task | undefined;
  /** The window left no room, so a larger budget would not help. */
  exceedsWindow?: boolean;
}

export interface Subject {
  /** A free-text claim is the only item. */
  items: readonly Listed[];
  isList: boolean;
  files: readonly string[];
}

export async function planBatches(
  context: AnalysisContext,
  round: Round,
  subject: Subject,
): Promise<Batch[]> {
  const { items, isList, files } = subject;
  const groups = groupsOf(items, round.contextWindow);
  const codeFiles = files.filter((path) => !isDocumentation(path));
  const { paths } = context.scope;
  const where = paths.length > 0 ? `The claim is about the code within ${JSON.stringify(paths)}.\n` : '';
  const batches: Batch[] = [];
  let left = round.tokenBudget;
  let first = 1;
  for (const asked of groups) {
    const question = isList ? asked.map(numbered).join('\n') : context.question;
    // A verdict must not depend on the cursor, and a selection would repeat the whole list in every task.
    const own = { ...context, question, editor: undefined };
    const builder = new TaskBuilder(own, { ...round, tokenBudget: left }, SYSTEM);
    // Half of a task's share is kept for its tool rounds.
    const share = left / (groups.length - batches.length) / 2 - builder.overheadTokens;
    const room = builder.room(Math.min(TASK_TOKENS, Math.max(LEAST_SOURCE_TOKENS, share)));
    const last = first + asked.length - 1;
    let task: Task | undefined;
    if (room > 0) {
      const matches = await matchesInTurn(context, round, asked, codeFiles);
      const { masker } = round;
      const texts = asked.map(({ text, under }) => masker.text([...under.slice(-1), text].join(' ')));
      const opening = await endpointOpening(context, texts, {
        masker,
        files: codeFiles,
        maxTokens: room * 0.4,
      });
      const budget = room * 0.8 - tokensOf(opening.source) - estimateTokens(opening.facts);
      const list = masked`${assumeMasked(where)}${fileList(files, room * 0.2)}`;
      const perMatch = Math.min(TOKENS_A_MATCH, budget / asked.length);
      [task] = builder.build([
        {
          label: isList ? labelOf(first, last) : 'Claim',
          tier: 'review',
          instruction: isList ? JUDGE_LIST : SPLIT_CLAIM,
          toolAdvice: masked`Search with other words before you answer "no".`,
          facts: opening.facts ? masked`${list}\n\n${opening.facts}` : list,
          source: [
            ...opening.source,
            ...(await sourceOfMatches(matches, masker, { perMatch, budget, shown: opening.source })),
          ],
          isDone: (answer) =>
            (isList
              ? readListAnswer(asked, answer)
              : asked.flatMap((claim) => readClaimAnswer(claim, answer))
            ).every(({ implemented }) => implemented !== null),
          quotedLists: ['requirements.evidence', 'evidence'],
        },
      ]);
    }
    batches.push({ asked, task, exceedsWindow: builder.windowRoom <= 0 });
    left -= task ? taskTokens(task) : 0;
    first = last + 1;
  }
  return batches;
}

function groupsOf(items: readonly Listed[], contextWindow: number): Listed[][] {
  const most = Math.min(MOST_IN_A_TASK, contextWindow / WINDOW_A_REQUIREMENT);
  const groups: Listed[][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    const grown = [...(group ?? []), item];
    if (group && grown.length <= most && estimateTokens(...grown.map(numbered)) <= contextWindow / 16) {
      group.push(item);
    } else {
      groups.push([item]);
    }
  }
  return groups;
}

/** Each requirement's best match, then each one's second best, so that none goes without source. */
async function matchesInTurn(
  { code, signal }: AnalysisContext,
  { masker }: Round,
  asked: readonly Listed[],
  paths: readonly string[],
): Promise<SearchMatch[]> {
  const ranked: { match: SearchMatch; rank: number }[] = [];
  for (const { text, under } of asked) {
    const question = masker.text([...under.slice(-1), text].join(' '));
    const { matches } = await searchLocally({ question, paths, masker, code, signal });
    ranked.push(...matches.map((match, rank) => ({ match, rank })));
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ match }) => match);
}

function numbered({ text, under }: Listed, index: number): string {
  return `${index + 1}. ${under.length > 0 ? `[${under.join(' > ')}] ` : ''}${text}`;
}

function labelOf(first: number, last: number): string {
  return first === last ? `Requirement ${first}` : `Requirements ${first} to ${last}`;
}
