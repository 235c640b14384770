import { groupBy, includesSorted } from '../../base/collections';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { frameworksAmong, reportCommands, type TestedPackage } from '../../coverage/tests/frameworks';
import { type JudgedCase, readTests } from '../../coverage/tests/read-tests';
import { kindsOf, layoutOf } from '../../coverage/tests/test-layout';
import { LANGUAGES } from '../../languages/registry';
import { type Manifest, readManifests } from '../../packages/manifests';
import { paced, pacedFilter, pacedFlatMap } from '../../platform/paced';
import type { TestSuite } from '../../report/details/coverage';
import type { SkippedFile } from '../../report/skip';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { coversFile, coversLocation } from '../scope';
import { loadEdges, reachedFrom } from './reach';
import type { Roles } from './roles';

export interface Suite {
  tests: TestSuite;
  /** Files with test cases that lie in the scope or import something in it. */
  testFiles: string[];
  unfinished: SkippedFile[];
}

export interface SuiteInput {
  roles: Roles;
  graph: ImportGraph;
  masker: Masker;
  /** The product's files in scope that hold something to run. */
  modules: readonly string[];
}

const MAX_NAME_LENGTH = 200;
/** Tests in these languages are counted as files, and not read. */
const UNPARSED_TEST = /\.(rs|rb|php|kt|scala|groovy|cs|swift|dart|exs|c|cc|cpp)$/;

export async function describeSuite(context: AnalysisContext, input: SuiteInput): Promise<Suite> {
  const { snapshot, scope, pool, signal } = context;
  const { roles, graph, masker, modules } = input;
  const testCode = await pacedFilter(masker.paths, (path) => roles.isTest(path) && !roles.isSampleData(path));
  const parsed = testCode.filter((path) => LANGUAGES.of(path)?.tests);
  const tools = await pacedFilter(
    graph.indexed.files.keys(),
    (path) => roles.isTestTool(path) && !roles.isTest(path),
  );
  const onProgress = context.progress('Reading tests');
  const read = await readTests(await snapshot.readMany([...parsed, ...tools]), {
    pool,
    signal,
    onProgress,
    imported: new Set(graph.edges.map(({ to }) => to)),
  });

  const loads = await paced(() => loadEdges(graph));
  const imported = await paced(() => reachedFrom(parsed, loads));
  const inScope = masker.paths.filter((path) => coversFile(scope, path));
  const importers = loads.map(({ from, to }) => ({ from: to, to: from }));
  const related = await paced(() => reachedFrom(inScope, importers));
  const testFiles = testCode.filter(
    (path) => related.has(path) && (read.cases.has(path) || UNPARSED_TEST.test(path)),
  );
  const cases = testFiles.flatMap((path) => read.cases.get(path) ?? []);

  const importsOf = (path: string): string[] =>
    (graph.indexed.files.get(path)?.imports.statements ?? []).map(({ specifier }) => specifier);
  const listed = (wanted: JudgedCase['state']): Promise<TestSuite['skipped']> =>
    pacedFlatMap(cases, ({ state, name, ...location }) =>
      state === wanted && coversLocation(scope, location)
        ? [{ ...location, name: masker.text(name).replace(/\s+/g, ' ').slice(0, MAX_NAME_LENGTH) }]
        : [],
    );
  const notSamples = await pacedFilter(masker.paths, (path) => !roles.isSampleData(path));
  const manifests = await readManifests(notSamples, (path) => masker.file(path), context);
  const packages = await paced(() =>
    packagesOf(testFiles.length > 0 ? testFiles : modules, manifests, importsOf),
  );
  const signs = packages.flatMap(({ manifest, imports }) => [...manifest.dependencies, ...imports]);
  return {
    tests: {
      frameworks: frameworksAmong(signs),
      files: testFiles.length,
      cases: cases.length,
      layout: layoutOf(testFiles, (path) => roles.folderOf(path)),
      kinds: kindsOf(testFiles, importsOf),
      notImported: modules.filter((path) => !imported.has(path)),
      skipped: await listed('skipped'),
      withoutAssertion: await listed('asserts-nothing'),
      commands: reportCommands(packages, (path) => includesSorted(masker.paths, path)),
    },
    testFiles,
    unfinished: read.unfinished,
  };
}

/** Groups files under the nearest manifest of their language. */
function packagesOf(
  files: readonly string[],
  manifests: readonly Manifest[],
  importsOf: (path: string) => string[],
): TestedPackage[] {
  // A `requirements.txt` among the tests does not make their folder a package.
  const candidates = manifests
    .filter(({ file }) => !/(^|\/)(tests?|requirements)\/[^/]*\.txt$/.test(file))
    .sort((a, b) => b.folder.length - a.folder.length);
  const placed = files.flatMap((path) => {
    const ecosystem = LANGUAGES.of(path)?.ecosystem;
    if (!ecosystem) {
      return [];
    }
    const nearest = candidates.find((each) => each.ecosystem === ecosystem && path.startsWith(each.folder));
    return [{ path, manifest: nearest ?? { file: '', folder: '', ecosystem, dependencies: [] } }];
  });
  const groups = groupBy(placed, ({ manifest }) => `${manifest.folder} ${manifest.ecosystem}`);
  return [...groups.keys()].sort().flatMap((key) => {
    const group = groups.get(key) ?? [];
    const imports = group.flatMap(({ path }) => importsOf(path));
    return group.slice(0, 1).map(({ manifest }) => ({ manifest, imports }));
  });
}
