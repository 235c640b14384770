import type { TeamAnalysis } from '../../config/team-analyses/definition';
import { type MaskedText, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import { searchLocally } from '../../search/local-search';
import type { AnalysisContext, Delegate, Round, Task } from '../analysis';
import { fileList } from '../prompts/file-list';
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { sourceOfMatches } from '../search/match-source';
import { matchingFiles } from './matching-files';
import { teamInstruction, turnAdvice } from './team-instruction';

/** Half of a review's task, since one review may ask several questions. */
const TASK_TOKENS = 12_000;
const TOKENS_A_MATCH = 1500;

const SYSTEM = systemPrompt(
  'Another reviewer of this codebase hands you one question. Answer only that, with the expertise that the task ' +
    'describes. If the code does not settle the question, say so, and say where you looked.',
  `{ "summary": "Markdown: the direct answer first, then the reasons",
  "findings": [{ "severity": "info", "category": "evidence", "title": "what this code shows", "file": "path", "line": 12, "snippet": "the code, verbatim" }] }
"findings" is your evidence, most telling first.`,
);

export function delegateFor(context: AnalysisContext, round: Round, definition: TeamAnalysis): Delegate {
  const { name, title, description } = definition;
  return {
    name,
    description: round.masker.text(description || title),
    taskFor: (question) => taskFor(context, round, definition, question),
  };
}

/** The run's scope, focus and editor play no part, so the same question is the same task in every run. */
async function taskFor(
  context: AnalysisContext,
  round: Round,
  definition: TeamAnalysis,
  question: MaskedText,
): Promise<Task | undefined> {
  const { masker } = round;
  const { name, title, tools, maxTurns } = definition;
  const alone = { ...context, question, focus: '', scope: { paths: [] }, editor: undefined };
  const builder = new TaskBuilder(alone, round, SYSTEM);
  const instruction = masked`Answer the question at the end. The source below is only a first guess at what matters.\n\n${teamInstruction(definition, masker)}`;
  const room = Math.min(TASK_TOKENS, builder.room(Number.POSITIVE_INFINITY) - estimateTokens(instruction));
  if (room <= 0) {
    return undefined;
  }

  const paths = matchingFiles(masker.paths, definition.files);
  const { code, signal } = context;
  const { matches } = await searchLocally({ question, paths, masker, code, signal });
  const limits = { perMatch: TOKENS_A_MATCH, budget: room * 0.8, shown: [] };
  const source = await sourceOfMatches(matches, masker, limits);
  const facts = fileList(paths, room * 0.2);
  const [task] = builder.build([
    { label: `Delegate ${name}`, tier: 'review', instruction, facts, source, needsSummary: true },
  ]);
  return (
    task && {
      ...task,
      tools,
      toolAdvice: turnAdvice(definition),
      maxTurns,
      delegated: { name, title: masker.text(title), question },
    }
  );
}
