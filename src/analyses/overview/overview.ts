import { languageOf } from '../../facts/languages';
import { isManifest } from '../../facts/project/manifests';
import {
  OVERVIEW_SECTION_KEYS,
  OVERVIEW_SECTIONS,
  type OverviewDetails,
} from '../../report/details/overview';
import { assumeMasked, type MaskedText, masked } from '../../report/masked';
import { formatShare, plural } from '../../report/wording';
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
import { openingsOf } from '../prompts/source';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { estimateTokens } from '../prompts/tokens';
import { PathResolver } from '../resolve-path';
import { coversFile } from '../scope';
import { DETAILS_SHAPE, withExplanations } from './explained';
import { EMPTY_OVERVIEW, measureOverview } from './measure';

const TASK_TOKENS = 22_000;
const TOKENS_A_FILE = 2500;
const SMALL_PROJECT_FILES = 40;

const SYSTEM = systemPrompt(
  'You explain a codebase to an experienced developer on their first day with it. ' +
    'Be specific to this project, and leave out what is true of any project.',
  `{ "summary": "Markdown: what the project is for and how it is built, in one or two paragraphs",
  "findings": [],
  ${RECOMMENDATIONS_SHAPE},
  ${DETAILS_SHAPE}`,
);

export const overview: Analysis = {
  takesQuestion: false,
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: () => ({ type: 'overview', details: EMPTY_OVERVIEW }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const { snapshot, scope } = context;
  const masker = await snapshot.masker(context.progress('Reading files'));
  const paths = masker.paths.filter((path) => coversFile(scope, path));
  const resolver = new PathResolver(snapshot.root, masker.paths);
  const folder = scope.paths.length === 1 ? resolver.folder(scope.paths[0] ?? '') : '';
  const measured = measureOverview(await snapshot.readMany(paths), folder ? `${folder}/` : '', masker);

  return {
    analyzedFiles: paths,
    plan: async (round) =>
      round.index === 0 && paths.length > 0 ? plan(context, round, paths, measured) : NOTHING_PLANNED,
    merge: (answers) => ({
      type: 'overview',
      details: withExplanations(measured, answers.find((answer) => answer.whole)?.details, resolver),
      summary: mergeSummaries(answers) || measuredSummary(measured),
      findings: mergeFindings(answers),
      recommendations: mergeRecommendations(answers),
    }),
  };
}

function plan(
  context: AnalysisContext,
  round: Round,
  paths: readonly string[],
  measured: OverviewDetails,
): Planned {
  const builder = new TaskBuilder(context, round, SYSTEM);
  const facts = describeFacts(measured);
  const room = builder.room(TASK_TOKENS) - estimateTokens(facts);
  if (room <= 0) {
    return { tasks: [], leftOut: [...paths] };
  }
  const introductions = paths
    .filter((path) => /(^|\/)readme[^/]*$/i.test(path) || isManifest(path))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, 4);
  const entries = measured.entryPoints.flatMap((entry) => entry.files);
  const rest =
    paths.length <= SMALL_PROJECT_FILES ? paths.filter((path) => languageOf(path).kind === 'code') : [];
  const tasks = builder.build([
    {
      label: 'Overview',
      tier: 'review',
      instruction: masked`Describe this project. The facts are measured: build on them and do not repeat their numbers.`,
      facts: masked`${facts}\n${fileList(paths, room * 0.3)}`,
      source: openingsOf([...introductions, ...entries, ...rest], round.masker, TOKENS_A_FILE, room * 0.7),
    },
  ]);
  return { tasks, leftOut: [] };
}

function measuredSummary({ projectType, totals }: OverviewDetails): string {
  return `${projectType}: ${plural(totals.lines, 'line')} in ${plural(totals.files, 'file')}.`;
}

/** Built from paths, counts and our own tables. */
function describeFacts(measured: OverviewDetails): MaskedText {
  const languages = measured.languages.map(({ name, share }) => `${name} ${formatShare(share)}`);
  const sections = OVERVIEW_SECTION_KEYS.filter((section) => measured[section].length > 0).map((section) => {
    const items = measured[section].map((item) => `${item.name} (${item.files.join(', ')})`);
    return `${OVERVIEW_SECTIONS[section]}: ${items.join('; ')}`;
  });
  return assumeMasked(
    [
      measuredSummary(measured),
      `Languages: ${languages.join(', ')}`,
      `Folders: ${measured.folders.map((folder) => folder.path).join(', ')}`,
      ...sections,
    ].join('\n'),
  );
}
