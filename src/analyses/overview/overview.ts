import { type Analysis, type AnalysisContext, NOTHING_PLANNED, type Survey } from '../analysis';
import { asModelsWords, mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { PathResolver } from '../resolve-path';
import { coversFile } from '../scope';
import { measuredSummary } from './describe-facts';
import { withExplanations } from './explained';
import { EMPTY_OVERVIEW, measureOverview } from './measure';
import { fileTask, projectTask } from './overview-tasks';

export const overview: Analysis = {
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: () => ({ type: 'overview', details: EMPTY_OVERVIEW }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const { snapshot, scope } = context;
  const masker = await snapshot.masker(context.progress('Reading files'));
  const paths = masker.paths.filter((path) => coversFile(scope, path));
  const measured = await measureOverview(context, paths, masker);
  const { details, historyFailure } = measured;
  const note = historyFailure ? `\n\nThere are no hotspots, because git failed: ${historyFailure}` : '';
  let resolver: PathResolver | undefined;

  return {
    analyzedFiles: paths,
    unfinished: measured.indexed.unfinished.filter(({ file }) => coversFile(scope, file)),
    plan: async (round) => {
      if (round.index > 0 || paths.length === 0) {
        return NOTHING_PLANNED;
      }
      return details.outline
        ? fileTask(context, round, details.outline.file, measured)
        : projectTask(context, round, paths, measured);
    },
    merge: (answers) => {
      const answer = answers.find(({ whole }) => whole);
      resolver ??= answer && new PathResolver(snapshot.root, masker.paths);
      return {
        type: 'overview',
        details: answer && resolver ? withExplanations(details, answer.details, resolver) : details,
        summary: (asModelsWords(mergeSummaries(answers)) || measuredSummary(details)) + note,
        findings: mergeFindings(answers),
        recommendations: mergeRecommendations(answers),
      };
    },
  };
}
