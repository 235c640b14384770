import { depthOf } from '../../code/index/depth';
import type { Indexed } from '../../code/index/index-types';
import { paced } from '../../platform/paced';
import { type RankedFile, rankByImports } from '../../project/centrality';
import { readChurn } from '../../project/churn';
import { findCommands } from '../../project/commands/find-commands';
import { findEntryPoints } from '../../project/entry-points';
import { findEnvironment } from '../../project/environment';
import { findHotspots } from '../../project/hotspots';
import { findPackages } from '../../project/packages';
import { filesWithSigns, parsedCode } from '../../project/parsed-code';
import { readProjectFiles } from '../../project/project-files';
import { NO_DEPTH } from '../../report/details/depth';
import type { OverviewDetails } from '../../report/details/overview';
import { languageOf } from '../../workspace/languages';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { isSingleFile } from '../scope';
import { outlineOf } from './file-outline';
import { takeInventory } from './inventory';
import { readingOrder } from './reading-order';
import { routesIn } from './routes';

export interface Measured {
  details: OverviewDetails;
  /** The code in scope without tests and examples, most central first. */
  ranked: RankedFile[];
  indexed: Indexed<'symbols'>;
  historyFailure: string | undefined;
}

const MAX_CENTRAL_FILES = 15;

export const EMPTY_OVERVIEW: OverviewDetails = {
  projectType: '',
  totals: { files: 0, lines: 0 },
  languages: [],
  folders: [],
  dataFlow: '',
  stack: [],
  components: [],
  entryPoints: [],
  conventions: [],
  patterns: [],
  testing: [],
  integrations: [],
  configuration: [],
  features: [],
  sizes: [],
  centralFiles: [],
  hotspots: [],
  commitsRead: 0,
  readingOrder: [],
  commands: [],
  routes: [],
  environment: [],
  packages: [],
  depth: NO_DEPTH,
};

/** The overview of `paths` as far as code can tell it. */
export async function measureOverview(
  context: AnalysisContext,
  paths: readonly string[],
  masker: Masker,
): Promise<Measured> {
  const { snapshot, scope, code, signal, mayStartProcesses } = context;
  // These come first, and with every kind of fact, so that no file is parsed twice.
  const withSpans = await code.index.facts(['imports', 'symbols', 'spans'], {
    paths: await filesWithSigns(paths, masker),
    onProgress: context.progress('Finding entry points'),
  });
  const onProgress = context.progress('Parsing');
  const [indexed, churn] = await Promise.all([
    code.index.facts(['imports', 'symbols'], { paths, onProgress }),
    readChurn(snapshot.root, snapshot.commit, { mayStartProcesses, signal }),
  ]);
  const graph = await code.importGraph(context.progress('Following imports'));
  const { edges } = graph;

  const file = isSingleFile(scope, paths) ? paths[0] : undefined;
  const [only] = scope.paths.length === 1 ? scope.paths : [];
  const base = only ? `${only}/`.slice(0, file ? file.lastIndexOf('/') + 1 : undefined) : '';
  const project = await readProjectFiles(paths, base, { masker, roles: await code.roles() }, signal);
  const ranked = await rankByImports(project.ownCode, edges);
  const present = await paced(
    () => new Set([...snapshot.paths, ...snapshot.skipped().map((skip) => skip.file)]),
  );
  const entryPoints = await findEntryPoints(project, {
    textOf: (path) => masker.file(path),
    index: code.index,
  });
  const packages = await findPackages(project.manifests, project.code, edges);
  const parsed = await parsedCode(project, withSpans);
  const details: OverviewDetails = {
    ...EMPTY_OVERVIEW,
    ...(await takeInventory(project, entryPoints, packages.length)),
    centralFiles: ranked.filter(({ importers }) => importers > 0).slice(0, MAX_CENTRAL_FILES),
    hotspots: await paced(() => findHotspots(project.ownCode, indexed, churn)),
    commitsRead: churn.commitsRead,
    commands: await findCommands(project, present, entryPoints),
    routes: await routesIn(context),
    environment: await findEnvironment(project, parsed),
    packages,
    depth: await paced(() => depthOf(paths, indexed.files)),
  };
  if (file) {
    details.projectType = `${languageOf(file).kind === 'other' ? 'A' : languageOf(file).name} file`;
    details.outline = await outlineOf(file, indexed, graph, masker);
  } else {
    details.readingOrder = await paced(() => readingOrder(details, project, entryPoints, indexed));
  }
  return { details, ranked, indexed, historyFailure: churn.failure && masker.text(churn.failure) };
}
