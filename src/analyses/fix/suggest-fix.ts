import { remember } from '../../base/collections';
import { InputError } from '../../base/errors';
import { LineMap } from '../../base/line-map';
import type { ProposedEdit } from '../../report/details/edit';
import type { Finding } from '../../report/finding';
import type { Masker } from '../../workspace/snapshot-types';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  NOTHING_PLANNED,
  type Survey,
} from '../analysis';
import { mergeSummaries } from '../merge-answers';
import { PathResolver } from '../resolve-path';
import { checkEdit } from './check-edit';
import { planFix } from './fix-task';
import { placeEdits } from './place-edits';
import { Refusal } from './refusal';

const LABEL = 'Suggest a fix';

export interface Proposal {
  edit?: ProposedEdit;
  /** What code has to say about the model's answer. */
  note: string;
}

/** Asks for an edit that fixes one finding, and checks it. It writes nothing. */
export function suggestFix(finding: Finding): Analysis {
  return {
    needsModel: true,
    quotesEvidence: true,
    survey: (context) => survey(context, finding),
    blank: () => ({ type: 'ask', details: { question: LABEL } }),
  };
}

async function survey(context: AnalysisContext, finding: Finding): Promise<Survey> {
  const masker = await context.snapshot.masker(context.progress('Reading files'));
  requireFixable(finding, masker);
  let proposal: Proposal | undefined;
  const proposals = new Map<string, Promise<Proposal>>();
  const proposalOf = (answer: CheckedAnswer): Promise<Proposal> =>
    remember(proposals, JSON.stringify(answer.details), () => propose(context, finding, answer, masker));
  return {
    // The host compares the edited file with its hash, and the model may choose any file.
    analyzedFiles: masker.paths,
    plan: async (round) => {
      if (round.index === 0) {
        const planned = planFix(context, round, finding);
        const isDone = async (answer: CheckedAnswer): Promise<boolean> => isSound(await proposalOf(answer));
        return { ...planned, tasks: planned.tasks.map((task) => ({ ...task, isDone })) };
      }
      const answer = round.answers.find(({ whole }) => whole);
      proposal = answer && (await proposalOf(answer));
      return NOTHING_PLANNED;
    },
    merge: (answers) => ({
      type: 'ask',
      details: { question: `${LABEL}: ${masker.text(finding.title)}`, edit: proposal?.edit },
      summary: [mergeSummaries(answers), proposal?.note].filter(Boolean).join('\n\n'),
      findings: [],
      recommendations: [],
    }),
  };
}

/** Asking again may do better than any other. */
export function isSound({ edit }: Proposal): boolean {
  return edit !== undefined && edit.syntax !== 'broken' && edit.finding !== 'remains';
}

function requireFixable(finding: Finding, masker: Masker): void {
  if (finding.commit !== undefined) {
    throw new InputError('This secret is only in an earlier commit, so no edit can remove it. Revoke it.');
  }
  const text = masker.file(finding.file);
  if (text === undefined) {
    throw new InputError(`${finding.file} cannot be fixed: it is gone, or is not among the analysed files.`);
  }
  if (finding.line > new LineMap(text).lineCount) {
    throw new InputError(`${finding.file} has no line ${finding.line} any more. Analyse it again.`);
  }
}

/** Places and checks the edits in an answer, which may be about no finding. */
export async function propose(
  context: AnalysisContext,
  finding: Finding | undefined,
  answer: CheckedAnswer,
  masker: Masker,
): Promise<Proposal> {
  try {
    const placed = placeEdits(answer.details, masker, new PathResolver(context.snapshot.root, masker.paths));
    const edit = await checkEdit(context, finding, placed);
    return { edit, note: describeChecks(edit, finding !== undefined) };
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    return { note: `No edit is offered, because ${error.message}.` };
  }
}

function describeChecks({ syntax, finding, newFindings }: ProposedEdit, hasFinding: boolean): string {
  const sentences = [
    {
      valid: 'With this edit the file parses.',
      broken: 'With this edit the file no longer parses.',
      unknown: 'The syntax could not be checked.',
    }[syntax],
    hasFinding &&
      {
        gone: 'The rule no longer reports the finding.',
        remains: 'The rule still reports the finding.',
        unknown: 'No rule can tell whether the finding is gone.',
      }[finding],
  ].filter((sentence) => sentence !== false);
  return [...sentences, ...(newFindings.length > 0 ? [`It adds: ${newFindings.join(', ')}.`] : [])].join(' ');
}
