import { searchLocally } from '../../facts/search/local-search';
import { masked } from '../../report/masked';
import {
  type Analysis,
  type AnalysisContext,
  NOTHING_PLANNED,
  type Planned,
  type Round,
  type Survey,
} from '../analysis';
import { mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { fileList } from '../prompts/file-list';
import { openingsOf, piecesOf } from '../prompts/source';
import { tokensOf } from '../prompts/split';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { coversFile } from '../scope';
import { sourceOfMatches } from '../search/match-source';

const TASK_TOKENS = 30_000;
const TOKENS_A_MATCH = 1500;
const LINES_AROUND_CURSOR = 200;

const SYSTEM = systemPrompt(
  'You answer a developer’s question about their codebase. Give the direct answer first, then the reasons. ' +
    'If the code does not settle the question, say so, and say where you looked.',
  `{ "summary": "Markdown: the answer",
  "findings": [{ "severity": "info", "category": "evidence", "title": "what this code shows", "description": "Markdown: how it supports the answer",
    "file": "path", "line": 12, "snippet": "the code, verbatim" }],
  ${RECOMMENDATIONS_SHAPE} }
"findings" is your evidence, most telling first. Recommend something only if the question calls for it.`,
);

export const ask: Analysis = {
  takesQuestion: true,
  needsModel: true,
  quotesEvidence: true,
  survey,
  blank: (_settings, question) => ({ type: 'ask', details: { question } }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const masker = await context.snapshot.masker(context.progress('Reading files'));
  const files = masker.paths.filter((path) => coversFile(context.scope, path));
  return {
    analyzedFiles: files,
    plan: async (round) => (round.index === 0 ? plan(context, round, files) : NOTHING_PLANNED),
    merge: (answers) => ({
      type: 'ask',
      details: { question: masker.text(context.question) },
      summary: mergeSummaries(answers),
      findings: mergeFindings(answers),
      recommendations: mergeRecommendations(answers),
    }),
  };
}

async function plan(context: AnalysisContext, round: Round, files: readonly string[]): Promise<Planned> {
  const { masker } = round;
  const builder = new TaskBuilder(context, round, SYSTEM);
  const room = builder.room(TASK_TOKENS);
  if (room <= 0) {
    return { tasks: [], leftOut: [...files] };
  }

  const { active } = builder.editor;
  const line = context.scope.selection?.line ?? active?.cursor.line ?? 1;
  const here = context.scope.selection ? context.scope.paths[0] : active?.file;
  const around = { firstLine: line - LINES_AROUND_CURSOR, lastLine: line + LINES_AROUND_CURSOR };
  const nearCursor = here ? piecesOf(here, masker.file(here) ?? masked``, room / 3, around).slice(0, 1) : [];

  const named = files.filter((path) => path !== here && context.scope.paths.includes(path));
  const namedRoom = room * 0.8 - tokensOf(nearCursor);
  const shown = [...nearCursor, ...openingsOf(named, masker, namedRoom / (named.length || 1), namedRoom)];

  const { code, signal } = context;
  const question = masker.text(context.question);
  const { matches } = await searchLocally({ question, paths: files, masker, index: code.index, signal });
  const budget = room * 0.8 - tokensOf(shown);
  const source = [
    ...shown,
    ...(await sourceOfMatches(matches, masker, { perMatch: TOKENS_A_MATCH, budget, shown })),
  ];

  const instruction = masked`Answer the question at the end. The source below is only a first guess at what matters.`;
  const facts = fileList(files, room * 0.2);
  return {
    tasks: builder.build([{ label: 'Question', tier: 'review', instruction, facts, source }]),
    leftOut: [],
  };
}
