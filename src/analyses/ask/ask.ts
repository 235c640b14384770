import { InputError } from '../../base/errors';
import { formatCount } from '../../base/format';
import { paced } from '../../platform/paced';
import { joinMasked, type MaskedText, masked } from '../../report/masked';
import type { Problem } from '../../report/report';
import { estimateTokens } from '../../runtimes/tokens';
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
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { coversFile } from '../scope';
import { findMentions, type Mention } from './mentions';
import { describePiped } from './piped';
import { ANSWER_SHAPE, ATTACHED_TOKENS, QUESTION_ROLE } from './question-prompt';
import { SourcePicker } from './source-picker';

const TASK_TOKENS = 30_000;
/** Of a task's room. The list of files has the rest. */
const SOURCE_SHARE = 0.8;

const SYSTEM = systemPrompt(QUESTION_ROLE, ANSWER_SHAPE);

interface Material {
  /** Those in the scope. */
  files: readonly string[];
  mentions: readonly Mention[];
  piped: MaskedText | undefined;
  /** Planning adds what it had to cut. */
  notices: Problem[];
}

/** A question, which may come with some text, such as a diff. */
export function askAbout(piped: string | undefined): Analysis {
  return {
    needsModel: true,
    quotesEvidence: true,
    survey: (context) => survey(context, piped),
    blank: (_settings, question) => ({ type: 'ask', details: { question } }),
  };
}

async function survey(context: AnalysisContext, piped: string | undefined): Promise<Survey> {
  const masker = await context.snapshot.masker(context.progress('Reading files'));
  const { attached, problems } = findMentions(context.question, context.snapshot, masker);
  const input = piped === undefined ? undefined : describePiped(piped, context.snapshot, masker);
  const material: Material = {
    files: masker.paths.filter((path) => coversFile(context.scope, path)),
    mentions: attached,
    piped: input?.text,
    notices: [...problems, ...(input?.notices ?? [])],
  };
  return {
    analyzedFiles: [...new Set([...material.files, ...attached.flatMap(({ files }) => files)])],
    notices: material.notices,
    plan: async (round) => (round.index === 0 ? plan(context, round, material) : NOTHING_PLANNED),
    merge: (answers) => ({
      type: 'ask',
      details: { question: masker.text(context.question) },
      summary: mergeSummaries(answers),
      findings: mergeFindings(answers),
      recommendations: mergeRecommendations(answers),
    }),
  };
}

async function plan(context: AnalysisContext, round: Round, material: Material): Promise<Planned> {
  const { files, mentions, piped } = material;
  const builder = new TaskBuilder(context, round, SYSTEM);
  const allowed = builder.room(Number.POSITIVE_INFINITY);
  if (allowed <= 0) {
    return builder.leaveOut(files);
  }
  const free = allowed - estimateTokens(piped);
  if (free < 0) {
    throw new InputError(
      `The piped text takes about ${formatCount(estimateTokens(piped))} tokens, and the model’s window and the token budget leave room for ${formatCount(Math.floor(allowed))}. Nothing was sent. Pipe in less.`,
    );
  }
  const room = Math.min(TASK_TOKENS, free);

  const attached = new SourcePicker(round.masker, Math.min(ATTACHED_TOKENS, free) * SOURCE_SHARE);
  attached.addMentions(mentions);
  material.notices.push(...attached.problems);

  const guessed = new SourcePicker(
    round.masker,
    Math.min(room * SOURCE_SHARE, attached.left),
    attached.pieces,
  );
  const { active } = builder.editor;
  const here = context.scope.selection ? context.scope.paths[0] : active?.file;
  if (here) {
    guessed.addAround(here, context.scope.selection?.line ?? active?.cursor.line ?? 1, room / 3);
  }
  const named = files.filter((path) => path !== here && context.scope.paths.includes(path));
  const share = guessed.left / named.length;
  for (const path of named) {
    guessed.addLines(path, undefined, share);
  }
  const endpoints = await guessed.addEndpoints(context, files, guessed.left / 2);
  await guessed.addMatches(context, files, guessed.left - estimateTokens(endpoints));

  const instruction =
    mentions.length > 0
      ? masked`Answer the question at the end. The source below starts with what it names with "@". The rest is only a first guess at what matters.`
      : masked`Answer the question at the end. The source below is only a first guess at what matters.`;
  const list = await paced(() => fileList(files, room * (1 - SOURCE_SHARE)));
  const facts = joinMasked(
    [list, endpoints, piped].flatMap((part) => part ?? []),
    '\n\n',
  );
  const source = [...attached.pieces, ...guessed.pieces];
  const label = piped ? 'Question, with the piped text' : 'Question';
  return {
    tasks: builder.build([{ label, tier: 'review', instruction, facts, source, needsSummary: true }]),
    leftOut: [],
  };
}
