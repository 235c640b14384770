import { InputError } from '../../base/errors';
import { formatCount, plural } from '../../base/format';
import type { Requirement, VerifyDetails } from '../../report/details/verify';
import type { Problem } from '../../report/report';
import { describeTally, NOT_PROVEN, standingOf, VERDICT_LABELS } from '../../report/verify-wording';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  NOTHING_PLANNED,
  type Survey,
} from '../analysis';
import { asModelsWords, mergeRecommendations } from '../merge-answers';
import { coversFile } from '../scope';
import { answerDetailsSchema } from './answer-schema';
import { EvidenceKinds } from './evidence-kinds';
import { type Judged, notChecked, readClaimAnswer, readListAnswer } from './read-answer';
import { readSpecList } from './spec-list';
import { type Batch, planBatches } from './verify-tasks';
import { overall, weigh } from './weigh';

const MAX_REQUIREMENTS = 200;

export const verify: Analysis = {
  needsModel: true,
  quotesEvidence: true,
  survey,
  blank: (_settings, question) => ({ type: 'verify', details: { question, isList: false, ...overall([]) } }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const masker = await context.snapshot.masker(context.progress('Reading files'));
  const files = masker.paths.filter((path) => coversFile(context.scope, path));
  const question = masker.text(context.question);
  const list = await readSpecList(question);
  if (list.items.length > MAX_REQUIREMENTS) {
    throw new InputError(
      `The list has ${formatCount(list.items.length)} requirements, and the limit is ${MAX_REQUIREMENTS}. Verify it in parts.`,
    );
  }
  const isList = list.items.length > 0;
  const claim = { text: question.replace(/\s+/g, ' '), under: [] };
  const items = isList ? list.items : [claim];
  const kinds = new EvidenceKinds(masker, await context.code.roles(), question);
  const errors: Problem[] = [];
  let batches: Batch[] = [{ asked: items, task: undefined }];

  function judge({ asked, task }: Batch, answers: readonly CheckedAnswer[]): Judged[] | undefined {
    const answer = answers.find((candidate) => candidate.task.label === task?.label && candidate.whole);
    return answer && (isList ? readListAnswer(asked, answer) : readClaimAnswer(claim, answer));
  }

  return {
    analyzedFiles: files,
    notices: isList && list.passedOver > 0 ? [passedOverNotice(list.passedOver)] : [],
    errors,
    plan: async (round) => {
      if (round.index > 0) {
        errors.push(...unansweredErrors(batches.flatMap((batch) => judge(batch, round.answers) ?? [])));
        return NOTHING_PLANNED;
      }
      batches = await planBatches(context, round, { items, isList, files });
      errors.push(...unaskedErrors(batches, round.contextWindow));
      return { tasks: batches.flatMap(({ task }) => task ?? []), leftOut: [] };
    },
    merge: (answers) => {
      const requirements: Requirement[] = batches
        .flatMap((batch) => judge(batch, answers) ?? batch.asked.map(notChecked))
        .map((judged) => weigh(judged, kinds));
      const details = { question, isList, ...overall(requirements) };
      return {
        type: 'verify',
        details,
        summary: summaryOf(details, batches.length === 1 ? answers[0] : undefined),
        findings: [],
        recommendations: mergeRecommendations(answers),
      };
    },
  };
}

/** The model's own summary follows only if it saw every requirement and code agrees with it. */
function summaryOf({ implemented, requirements }: VerifyDetails, only: CheckedAnswer | undefined): string {
  const isUnproven = implemented === 'no' && requirements.every(({ lowered }) => lowered);
  const label = isUnproven ? NOT_PROVEN : VERDICT_LABELS[standingOf({ implemented })];
  const verdict = `**${label}.** ${describeTally(requirements)}.`;
  const lowered = requirements.filter((requirement) => requirement.lowered).length;
  if (lowered > 0) {
    return `${verdict} Pollux lowered ${plural(lowered, 'verdict')} that the model’s evidence did not bear out.`;
  }
  const said = only && answerDetailsSchema.parse(only.details).implemented;
  const agrees =
    requirements.every((item) => item.implemented !== null) && (said ?? implemented) === implemented;
  return agrees && only?.summary ? `${verdict}\n\n${asModelsWords(only.summary)}` : verdict;
}

function passedOverNotice(count: number): Problem {
  return {
    code: 'not-in-list',
    message: `Only list items are verified. Left out: ${plural(count, 'paragraph or table', 'paragraphs or tables')} outside the list.`,
  };
}

function unaskedErrors(batches: readonly Batch[], contextWindow: number): Problem[] {
  const unasked = batches.filter(({ task }) => !task);
  const count = unasked.flatMap(({ asked }) => asked).length;
  const unfit = `${plural(count, 'requirement')} did not fit`;
  if (count > 0 && unasked.every(({ exceedsWindow }) => exceedsWindow)) {
    const message = `${unfit} the model’s window (${formatCount(contextWindow)} tokens).`;
    return [{ code: 'context-window', message, remedy: 'Choose a model with a larger window.' }];
  }
  const message = `${unfit} the token budget.`;
  const remedy = 'Verify less at a time, or raise the tokenBudget setting (--token-budget).';
  return count > 0 ? [{ code: 'budget', message, remedy }] : [];
}

function unansweredErrors(judged: readonly Judged[]): Problem[] {
  const count = judged.filter(({ implemented }) => implemented === null).length;
  const message = `The model gave no verdict on ${plural(count, 'requirement')}.`;
  const remedy = 'Verify what was not checked on its own, or in other words.';
  return count > 0 ? [{ code: 'unanswered', message, remedy }] : [];
}
