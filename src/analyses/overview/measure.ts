import { basename } from 'node:path';
import { importsByUse } from '../../code/imports/refine';
import { depthOf } from '../../code/index/depth';
import type { Indexed } from '../../code/index/index-types';
import { paced } from '../../platform/paced';
import { type RankedFile, rankByImports } from '../../project/centrality';
import { readChurn } from '../../project/churn';
import { findCommands } from '../../project/commands/find-commands';
import { findDataModels } from '../../project/data-models';
import { findEntryPoints } from '../../project/entry-points';
import { findEnvironment } from '../../project/environment';
import { findHotspots } from '../../project/hotspots';
import { findPackages } from '../../project/packages';
import { filesWithSigns, parsedCode } from '../../project/parsed-code';
import { findParts } from '../../project/parts/find-parts';
import { folderOf } from '../../project/places';
import { readProjectFiles } from '../../project/project-files';
import { NO_DEPTH } from '../../report/details/depth';
import type { OverviewDetails } from '../../report/details/overview';
import { languageOf } from '../../workspace/languages';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { ownRoutes } from '../own-routes';
import { coversFile, folderInScope, isSingleFile } from '../scope';
import { outlineOf } from './file-outline';
import { takeInventory } from './inventory';
import { readingOrder } from './reading-order';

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
  parts: [],
  dataModels: [],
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
  const stated = await code.importGraph(context.progress('Following imports'));
  const edges = await importsByUse(stated, snapshot);
  const graph = { ...stated, edges };

  const file = isSingleFile(scope, paths) ? paths[0] : undefined;
  const base = file ? folderOf(file) : folderInScope(scope);
  const project = await readProjectFiles(paths, base, { masker, roles: await code.roles() }, signal);
  const ranked = await rankByImports(project.ownCode, edges);
  const present = await paced(
    () => new Set([...snapshot.paths, ...snapshot.skipped().map((skip) => skip.file)]),
  );
  const textOf = (path: string): string | undefined => masker.file(path);
  const entryPoints = await findEntryPoints(project, { textOf, index: code.index, edges });
  const ownCode = new Set(project.ownCode);
  const parts = await findParts({
    ...project,
    title: basename(snapshot.root),
    code: project.code.filter(({ path }) => ownCode.has(path)),
    graph,
    entryPoints,
    textOf,
  });
  const packages = await findPackages(project.manifests, project.code, edges);
  const parsed = await parsedCode(project, withSpans);
  const details: OverviewDetails = {
    ...EMPTY_OVERVIEW,
    ...(await takeInventory(project, { entryPoints, parts, external: graph.external })),
    dataModels: await findDataModels(project.own, textOf),
    centralFiles: ranked.filter(({ importers }) => importers > 0).slice(0, MAX_CENTRAL_FILES),
    hotspots: await paced(() => findHotspots(project.ownCode, indexed, churn)),
    commitsRead: churn.commitsRead,
    commands: await findCommands(project, present, entryPoints),
    routes: (await ownRoutes(context))
      .filter((route) => (route.kind === 'http' || route.kind === 'page') && coversFile(scope, route.file))
      .map(({ method, path, file: declaring, line }) => ({ method, path, file: declaring, line })),
    environment: await findEnvironment(project, parsed),
    packages,
    depth: await paced(() => depthOf(paths, indexed.files)),
  };
  if (file) {
    details.projectType = `${languageOf(file).kind === 'other' ? 'A' : languageOf(file).name} file`;
    details.parts = [];
    details.outline = await outlineOf(file, indexed, graph, masker);
  } else {
    details.readingOrder = await paced(() =>
      readingOrder(details, project, { parts, ranked, edges, indexed }),
    );
  }
  return { details, ranked, indexed, historyFailure: churn.failure && masker.text(churn.failure) };
}
