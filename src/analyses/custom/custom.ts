import { join } from 'node:path';
import { InputError } from '../../base/errors';
import { withKind } from '../../code/findings/identity';
import { definitionPath } from '../../config/team-analyses/definition';
import { ASK, listTeamAnalyses, requireTeamAnalysis } from '../../config/team-analyses/list-team-analyses';
import type { Delegation } from '../../report/details/custom';
import { compareFindings, compareText, type Finding } from '../../report/finding';
import { SKIP_REASONS } from '../../report/skip';
import { describeScope } from '../../report/wording';
import type { Snapshot } from '../../workspace/snapshot-types';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  type Merged,
  NOTHING_PLANNED,
  type Survey,
} from '../analysis';
import { asModelsWords, mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { coversFile, isWithin } from '../scope';
import { loadDismissals, subjectOf, withMaskedReason } from '../security/triage/dismissals';
import { matchingFiles } from './matching-files';
import { planTeamReview } from './review-tasks';

/** The analysis that `.pollux/analyses/NAME.md` defines. The file is read when the run starts. */
export function teamAnalysis(name: string): Analysis {
  return {
    needsModel: true,
    quotesEvidence: false,
    survey: (context) => survey(context, name),
    blank: () => ({
      type: 'custom',
      name,
      details: { title: name, description: '', definition: definitionPath(name), delegations: [] },
    }),
  };
}

async function survey(context: AnalysisContext, name: string): Promise<Survey> {
  const { snapshot, scope, localFiles } = context;
  const definition = requireTeamAnalysis(
    await listTeamAnalyses(snapshot.root, localFiles.buffers),
    name,
    snapshot.root,
  );
  for (const used of [definition, ...definition.delegateDefinitions].filter((one) => one !== ASK)) {
    requireSendable(definitionPath(used.name), snapshot);
  }
  const dismissals = await loadDismissals(snapshot.root);
  const masker = await snapshot.masker(context.progress('Reading files'));
  const files = matchingFiles(masker.paths, definition.files).filter((path) => coversFile(scope, path));
  if (files.length === 0) {
    // A review of nothing would look clean.
    const where = scope.paths.length === 0 ? 'this folder' : describeScope(scope);
    const globs = definition.files.join(', ') || '**';
    throw new InputError(`No file in ${where} matches the "files" of ${definitionPath(name)}: ${globs}`, {
      file: join(snapshot.root, definitionPath(name)),
    });
  }
  const reviewed = new Set(files);

  function merge(answers: readonly CheckedAnswer[]): Merged {
    const reviews = answers.filter(({ task }) => !task.delegated);
    const claims = mergeFindings(reviews);
    const own = claims.filter(({ file }) => reviewed.has(file)).map((claim) => asOwn(claim, name));
    return {
      type: 'custom',
      name,
      details: {
        title: masker.text(definition.title),
        description: masker.text(definition.description),
        definition: definitionPath(name),
        delegations: delegationsIn(answers),
      },
      summary: asModelsWords(mergeSummaries(reviews)),
      findings: dismissals
        .apply(own, (path) => masker.file(path))
        .map((finding) => withMaskedReason(finding, masker))
        .sort(compareFindings),
      recommendations: mergeRecommendations(reviews),
      rejected: claims
        .filter(({ file }) => !reviewed.has(file))
        .map(({ title, file }) => ({ title, file, reason: 'out-of-scope' })),
    };
  }

  return {
    analyzedFiles: files,
    plan: async (round) => {
      if (round.index === 0) {
        return planTeamReview(context, round, definition, files);
      }
      const claims = mergeFindings(round.answers).map((claim) => asOwn(claim, name));
      await dismissals.follow(claims, subjectOf(snapshot, masker, context));
      return NOTHING_PLANNED;
    },
    merge,
  };
}

/** An ignored file never reaches a model, and a definition is no exception. */
function requireSendable(path: string, snapshot: Snapshot): void {
  if (!snapshot.paths.includes(path)) {
    const skip = snapshot.skipped().find(({ file }) => isWithin(path, file.replace(/\/$/, '')));
    const reason = skip ? SKIP_REASONS[skip.reason] : 'It is not among the folder’s files';
    throw new InputError(`${path} may not go to a model. ${reason}.`);
  }
}

/** Two analyses may object to the same code, and dismissing one must not silence the other. */
function asOwn(finding: Finding, name: string): Finding {
  return { ...finding, id: withKind(finding.id, name), ruleId: `team/${name}` };
}

/** Once each, though several tasks may have asked the same. */
function delegationsIn(answers: readonly CheckedAnswer[]): Delegation[] {
  const byQuestion = new Map<string, Delegation>();
  for (const { task, whole, summary, findings } of answers) {
    const key = `${task.delegated?.name} ${task.delegated?.question}`;
    if (task.delegated && (whole || !byQuestion.has(key))) {
      const evidence = findings.map(({ title, file, line, column, endLine, endColumn }) => ({
        title,
        file,
        line,
        column,
        endLine,
        endColumn,
      }));
      byQuestion.set(key, { ...task.delegated, answer: whole ? summary : null, evidence });
    }
  }
  return [...byQuestion].sort(([a], [b]) => compareText(a, b)).map(([, delegation]) => delegation);
}
