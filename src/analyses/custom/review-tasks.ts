import type { RunnableAnalysis } from '../../config/team-analyses/list-team-analyses';
import { pacedFlatMap } from '../../platform/paced';
import { type MaskedText, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { AnalysisContext, Planned, Round } from '../analysis';
import { pathsOf, piecesOf } from '../prompts/source';
import { describeFiles, importsOf, splitSource } from '../prompts/split';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder, type TaskParts } from '../prompts/task-builder';
import { riskiestFirst } from '../security/risk';
import { delegateFor } from './delegate-task';
import { teamInstruction, turnAdvice } from './team-instruction';

const TASK_TOKENS = 24_000;
const MIN_TASK_TOKENS = 200;
const LINES_AROUND_SELECTION = 40;
/** Of the token budget. The review may not plan with it, or a large project would leave delegates nothing. */
const DELEGATES_SHARE = 0.3;

const SYSTEM = systemPrompt(
  'You review code for the team that owns it. The task says what they want found; report that and nothing else.',
  `{ "summary": "Markdown: two or three sentences on the state of this code",
  "findings": [{ "severity": "critical|high|medium|low|info", "category": "one or two words", "title": "short and specific",
    "description": "Markdown: what is wrong, and why it matters", "file": "path", "line": 12, "snippet": "the code, verbatim", "remediation": "Markdown: the concrete change" }],
  ${RECOMMENDATIONS_SHAPE} }`,
);

/** Splits the files into tasks. A team's definition says nothing of risk, so the security review's measure is used. */
export async function planTeamReview(
  context: AnalysisContext,
  round: Round,
  definition: RunnableAnalysis,
  files: readonly string[],
): Promise<Planned> {
  const { masker } = round;
  const delegates = definition.delegateDefinitions.map((delegate) => delegateFor(context, round, delegate));
  const reserve = delegates.length > 0 ? DELEGATES_SHARE : 0;
  const tokenBudget = Math.floor(round.tokenBudget * (1 - reserve));
  const builder = new TaskBuilder(context, { ...round, tokenBudget }, SYSTEM);
  const instruction = masked`${subjectOf(context)}\n\n${teamInstruction(definition, masker)}`;
  const room = builder.room(Number.POSITIVE_INFINITY) - estimateTokens(instruction);
  if (room < MIN_TASK_TOKENS) {
    return builder.leaveOut(files);
  }

  const size = Math.min(room, TASK_TOKENS);
  const { selection } = context.scope;
  const lines = selection && {
    firstLine: selection.line - LINES_AROUND_SELECTION,
    lastLine: selection.endLine + LINES_AROUND_SELECTION,
  };
  const pieces = await pacedFlatMap(files, (path) =>
    piecesOf(path, masker.file(path) ?? masked``, size, lines),
  );
  const terms = { maxTokens: size, layouts: round.layouts, name: 'review', imports: importsOf(context) };
  const parts = (await riskiestFirst(await splitSource(pieces, terms), masker, [])).map(
    ({ source, risk }): TaskParts => ({
      label: describeFiles(pathsOf(source)),
      tier: 'review',
      priority: risk,
      instruction,
      source,
      reviews: pathsOf(source),
    }),
  );
  const { tools, maxTurns } = definition;
  const tasks = (await builder.buildAll(parts)).map((task) => ({
    ...task,
    tools,
    toolAdvice: turnAdvice(definition),
    maxTurns,
    delegates,
  }));
  return { tasks, reserve, leftOut: [] };
}

function subjectOf({ scope: { selection } }: AnalysisContext): MaskedText {
  return selection
    ? masked`Review lines ${selection.line} to ${selection.endLine} of the source below; the rest is context.`
    : masked`Review the source below. Report findings in these files only; other files are context.`;
}
