import { firstFew } from '../../base/text';
import { compareFindings } from '../../report/finding';
import type { Problem } from '../../report/report';
import type { Snapshot } from '../../workspace/snapshot-types';
import { type Analysis, type AnalysisContext, NOTHING_PLANNED, type Survey } from '../analysis';
import { asModelsWords } from '../merge-answers';
import { coversFile } from '../scope';
import { loadDismissals, withMaskedReason } from '../security/triage/dismissals';
import { adviceTask } from './advice/advice-task';
import { checkAdvice } from './advice/check-advice';
import { emptyDetails, measureDependencies, type Triage } from './measure';
import { maskerQuoting } from './quoting';
import { measuredSummary } from './summary';

export const dependencies: Analysis = {
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: (settings) => ({ type: 'dependencies', details: emptyDetails(settings) }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const { snapshot, settings, scope } = context;
  const dismissals = await loadDismissals(snapshot.root);
  const files = await snapshot.readMany(snapshot.paths, context.progress('Reading files'));
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const masker = await maskerQuoting(snapshot);
  const triage: Triage = (findings, knowing) =>
    dismissals
      .apply(findings, (path) => knowing.file(path))
      .map((finding) => withMaskedReason(finding, knowing));
  const { details, findings, unfinished, notices, errors } = await measureDependencies(
    context,
    { masker, texts },
    triage,
  );
  const counted = masker.text(measuredSummary(details, settings));
  const sources = [...texts.keys()].filter((path) => coversFile(scope, path));
  // The analysed files are hashed, and after a cancel the snapshot opens no further one.
  const lockfiles = context.signal.aborted ? [] : details.projects.flatMap(({ lockfile }) => lockfile ?? []);

  return {
    analyzedFiles: [...new Set([...sources, ...lockfiles])].sort(),
    unfinished,
    notices: [...notices, ...(settings.runtime === 'none' ? [] : keptFromModel(lockfiles, snapshot))],
    errors,
    plan: async (round) => (round.index > 0 ? NOTHING_PLANNED : adviceTask(context, round, details)),
    merge: (answers) => {
      const { advice, summary, findings: claims, recommendations, rejected } = checkAdvice(answers, details);
      return {
        type: 'dependencies',
        details: { ...details, advice },
        summary: summary ? `${counted}\n\n${asModelsWords(summary)}` : counted,
        findings: [...findings, ...triage(claims, masker)].sort(compareFindings),
        recommendations,
        rejected,
      };
    },
  };
}

function keptFromModel(lockfiles: readonly string[], snapshot: Snapshot): Problem[] {
  const ignored = lockfiles.filter((file) => snapshot.isPrivate(file));
  const message = `No model is told of the packages in ${firstFew(ignored, 3)}, which is ignored.`;
  return ignored.length > 0 ? [{ code: 'not-attached', message }] : [];
}
