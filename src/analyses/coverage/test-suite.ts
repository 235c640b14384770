import { includesSorted } from '../../base/collections';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { findFrameworks } from '../../coverage/tests/frameworks';
import { type JudgedCase, judgeCases } from '../../coverage/tests/judge-cases';
import { kindsOf, layoutOf } from '../../coverage/tests/test-layout';
import { LANGUAGES } from '../../languages/registry';
import { readManifests } from '../../packages/manifests';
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
const UNPARSED_TEST = /\.(rs|rb|kt|scala|groovy|cs|swift|dart|exs|c|cc|cpp)$/;

export async function describeSuite(context: AnalysisContext, input: SuiteInput): Promise<Suite> {
  const { code, scope } = context;
  const { roles, graph, masker, modules } = input;
  const testCode = await pacedFilter(masker.paths, (path) => roles.isTest(path) && !roles.isSampleData(path));
  const parsed = testCode.filter((path) => LANGUAGES.of(path)?.tests);
  const tools = await pacedFilter(
    graph.indexed.files.keys(),
    (path) => roles.isTestTool(path) && !roles.isTest(path),
  );
  const onProgress = context.progress('Reading tests');
  const read = await code.index.facts(['tests'], { paths: [...parsed, ...tools], onProgress });
  const casesIn = await judgeCases(read, new Set(graph.edges.map(({ to }) => to)), masker);

  const loads = await paced(() => loadEdges(graph));
  const imported = await paced(() => reachedFrom(parsed, loads));
  const inScope = masker.paths.filter((path) => coversFile(scope, path));
  const importers = loads.map(({ from, to }) => ({ from: to, to: from }));
  const related = await paced(() => reachedFrom(inScope, importers));
  const testFiles = testCode.filter(
    (path) => related.has(path) && (casesIn.has(path) || UNPARSED_TEST.test(path)),
  );
  const cases = testFiles.flatMap((path) => casesIn.get(path) ?? []);

  const importsOf = (path: string): string[] =>
    (graph.indexed.files.get(path)?.imports.statements ?? []).map(({ specifier }) => specifier);
  const listed = (wanted: JudgedCase['state']): Promise<TestSuite['skipped']> =>
    pacedFlatMap(cases, ({ state, name, ...location }) =>
      state === wanted && coversLocation(scope, location)
        ? [{ ...location, name: name.replace(/\s+/g, ' ').slice(0, MAX_NAME_LENGTH) }]
        : [],
    );
  const notSamples = await pacedFilter(masker.paths, (path) => !roles.isSampleData(path));
  const manifests = await readManifests(notSamples, (path) => masker.file(path));
  const { frameworks, commands } = await findFrameworks(testFiles.length > 0 ? testFiles : modules, {
    manifests,
    importsOf,
    exists: (path) => includesSorted(masker.paths, path),
  });
  return {
    tests: {
      frameworks,
      files: testFiles.length,
      cases: cases.length,
      layout: layoutOf(testFiles, (path) => roles.folderOf(path)),
      kinds: await kindsOf(testFiles, importsOf),
      notImported: modules.filter((path) => !imported.has(path)),
      skipped: await listed('skipped'),
      withoutAssertion: await listed('asserts-nothing'),
      commands,
    },
    testFiles,
    unfinished: read.unfinished,
  };
}
