import { plural } from '../../base/format';
import type { ArchitectureDetails } from '../../report/details/architecture';
import { compareFindings } from '../../report/finding';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  type Merged,
  NOTHING_PLANNED,
  type Survey,
} from '../analysis';
import { asModelsWords, mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { PathResolver } from '../resolve-path';
import { coversFile } from '../scope';
import { planExplanation } from './explain-plan';
import { withExplanations } from './explained';
import { EMPTY_ARCHITECTURE, type Measured, measureArchitecture } from './measure';
import { withRequests } from './requests';

export const architecture: Analysis = {
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: () => ({ type: 'architecture', details: EMPTY_ARCHITECTURE }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const graph = await context.code.importGraph(context.progress('Reading imports'));
  let measured = await measureArchitecture(graph, context);
  return {
    analyzedFiles: measured.paths,
    unfinished: graph.indexed.unfinished.filter(({ file }) => coversFile(context.scope, file)),
    notices: measured.notices,
    addSlowFacts: async () => {
      measured = { ...measured, details: await withRequests(measured.details, context) };
    },
    plan: async (round) =>
      round.index === 0
        ? planExplanation(context, round, measured.details, await context.code.roles())
        : NOTHING_PLANNED,
    merge: (answers) => merge(measured, answers, context),
  };
}

function merge(
  { details, findings }: Measured,
  answers: readonly CheckedAnswer[],
  { snapshot, settings }: AnalysisContext,
): Merged {
  const answer = answers.find(({ whole }) => whole);
  return {
    type: 'architecture',
    details: answer
      ? withExplanations(
          details,
          answer,
          settings.architecture,
          new PathResolver(snapshot.root, snapshot.paths),
        )
      : details,
    summary: [countedSummary(details), asModelsWords(mergeSummaries(answers))].filter(Boolean).join('\n\n'),
    findings: [...findings, ...mergeFindings(answers)].sort(compareFindings),
    recommendations: settings.architecture.parts.suggestions ? mergeRecommendations(answers) : [],
  };
}

function countedSummary({
  files,
  components,
  imports,
  requests,
  cycles,
  violations,
  layerRules,
  unresolved,
}: ArchitectureDetails): string {
  if (files.length === 0) {
    return 'No file is in a language that Pollux parses, so no imports were read.';
  }
  const typeOnly = cycles.filter((cycle) => cycle.typeOnly).length;
  const counts = [
    `${plural(cycles.length, 'cycle')}${typeOnly > 0 ? ` (${typeOnly} type-only)` : ''}`,
    layerRules > 0 && plural(violations.length, 'layer violation'),
    plural(unresolved.length, 'unresolved import'),
  ];
  const size = `${plural(files.length, 'file')} in ${plural(components.length, 'component')}`;
  const calls = requests.length > 0 ? ` and ${plural(requests.length, 'call')} of endpoints` : '';
  return `${size}, joined by ${plural(imports.length, 'import')}${calls}: ${counts.filter(Boolean).join(', ')}.`;
}
