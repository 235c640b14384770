import type { Edge } from '../../code/graph/graph';
import type { MeasuredFile, Measurement } from '../../coverage/coverage-types';
import { measureCoverage } from '../../coverage/measure';
import { LANGUAGES } from '../../languages/registry';
import { paced, pacedFilter, pacedFlatMap } from '../../platform/paced';
import { readChurn } from '../../project/churn';
import { yardstickOf } from '../../report/coverage-wording';
import type { CoverageDetails, Gap } from '../../report/details/coverage';
import { compareText } from '../../report/finding';
import type { Problem } from '../../report/report';
import type { SkippedFile } from '../../report/skip';
import { languageOf } from '../../workspace/languages';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { coversFile, coversLocation } from '../scope';
import { errorsOf, noticesOf } from './notices';
import { type ProductIndex, RiskRater, type Stretch } from './risk';
import { Roles } from './roles';
import { loadSinks } from './sinks';
import { fileCoverageOf, foldersOf, shortfall, totalsOf } from './tallies';
import { describeSuite } from './test-suite';
import { shortestPath, statementUnitsOf, stretchesOf, type Unit, unitsOf } from './untested';

export interface Measured {
  details: CoverageDetails;
  masker: Masker;
  edges: readonly Edge[];
  testFiles: string[];
  analyzedFiles: string[];
  unfinished: SkippedFile[];
  notices: Problem[];
  errors: Problem[];
}

const MAX_GAPS = 200;

export function emptyCoverage(threshold: number): CoverageDetails {
  return {
    measured: false,
    threshold,
    reports: [],
    unmapped: [],
    totals: null,
    files: [],
    folders: [],
    unreported: [],
    gaps: [],
    pathToThreshold: null,
    tests: {
      frameworks: [],
      files: 0,
      cases: 0,
      layout: [],
      kinds: [],
      notImported: [],
      skipped: [],
      withoutAssertion: [],
      commands: [],
    },
    advice: { quality: [], cases: [] },
  };
}

export async function measureTests(context: AnalysisContext, named: readonly string[]): Promise<Measured> {
  const { snapshot, code, scope, settings, pool, signal, mayStartProcesses } = context;
  const [measurement, masker, churn] = await Promise.all([
    measureCoverage(
      pool,
      { files: context.localFiles, named },
      { mayStartProcesses: mayStartProcesses && snapshot.commit !== null, signal },
    ),
    snapshot.masker(context.progress('Reading files')),
    readChurn(snapshot.root, snapshot.commit, { mayStartProcesses, signal }),
  ]);
  const graph = await code.importGraph(context.progress('Following imports'));
  const roles = new Roles(await code.roles(), settings.coverage.testFolders);
  const isCode = (path: string): boolean => languageOf(path).kind === 'code';
  const product = await pacedFilter(masker.paths, (path) => isCode(path) && roles.isProduct(path));
  const onProgress = context.progress('Parsing');
  const index = await code.index.facts(['imports', 'symbols', 'calls'], { paths: product, onProgress });
  const runnable = product.filter((path) => coversFile(scope, path) && hasCodeToRun(path, index));
  const modules = runnable.filter((path) => index.files.has(path));
  const suite = await describeSuite(context, { roles, graph, masker, modules });

  const files = measurement.files
    .filter(({ file }) => coversFile(scope, file))
    .map((file) => (settings.coverage.branches ? file : { ...file, branches: undefined }));
  const isMeasured = files.some(({ lines }) => lines.size > 0);
  const units = await pacedFlatMap(files, (file) => [
    { file, units: unitsOf(file, index.files.get(file.file)?.symbols ?? []) },
  ]);
  const stretches = isMeasured
    ? await pacedFlatMap(units, ({ file, units: inFile }) => {
        const text = roles.isProduct(file.file) ? masker.file(file.file) : undefined;
        return text ? stretchesOf(file, inFile, text) : [];
      })
    : suite.tests.notImported.map((file) => wholeModule(file, index));
  await loadSinks(new Set([...index.files.values()].map(({ language }) => language.name)));
  const rater = await paced(() => new RiskRater(index, graph.edges, churn, masker));
  const gaps = await pacedFlatMap(stretches, (stretch) => [rater.rate(stretch)], signal);

  const details: CoverageDetails = {
    ...emptyCoverage(settings.coverage.threshold),
    reports: measurement.reports,
    unmapped: await pacedFlatMap(measurement.unmapped, (path) => [masker.text(path)]),
    ...(isMeasured && (await tally(units, index, settings.coverage.threshold))),
    unreported: isMeasured ? unreportedAmong(runnable, measurement) : [],
    gaps: gaps
      .filter((gap) => coversLocation(scope, gap))
      .sort(riskiestFirst)
      .slice(0, MAX_GAPS),
    tests: suite.tests,
  };
  const tooSlow = [...index.unfinished, ...suite.unfinished].filter(({ file }) => coversFile(scope, file));
  const malformed = measurement.faults.map(
    ({ file, cause }): SkippedFile => ({ file, reason: 'malformed', detail: masker.text(cause) }),
  );
  const noHistory = churn.failure && {
    code: 'no-churn',
    message: `Recent changes do not count towards risk, because git failed: ${masker.text(churn.failure)}`,
  };
  return {
    details,
    masker,
    edges: graph.edges,
    testFiles: suite.testFiles,
    analyzedFiles: masker.paths.filter((path) => coversFile(scope, path) && isCode(path)),
    unfinished: [...malformed, ...tooSlow],
    notices: [
      ...noticesOf(details, measurement),
      ...roles.emptyFolders(masker.paths),
      ...(noHistory ? [noHistory] : []),
    ],
    errors: errorsOf(measurement),
  };
}

async function tally(
  measured: readonly { file: MeasuredFile; units: Unit[] }[],
  index: ProductIndex,
  threshold: number,
): Promise<Partial<CoverageDetails>> {
  const files = await pacedFlatMap(measured, ({ file }) => [fileCoverageOf(file)]);
  const totals = totalsOf(files);
  const countsStatements = files.every(({ lines, statements }) => statements || lines.total === 0);
  const linesNeeded = shortfall(yardstickOf({ countsStatements }).of(totals), threshold);
  const units = await pacedFlatMap(measured, ({ file, units: byLine }) =>
    countsStatements ? statementUnitsOf(file, index.files.get(file.file)?.symbols ?? []) : byLine,
  );
  return {
    measured: true,
    ...(countsStatements && { countsStatements }),
    totals,
    files,
    folders: await paced(() => foldersOf(files)),
    pathToThreshold: linesNeeded > 0 ? await paced(() => shortestPath(units, linesNeeded)) : null,
  };
}

/** False for a file of types, constants or re-exports. One that is not parsed gets the benefit of the doubt. */
function hasCodeToRun(path: string, index: ProductIndex): boolean {
  const facts = index.files.get(path);
  return !facts || facts.calls.length > 0 || facts.symbols.some(({ complexity }) => complexity > 0);
}

function unreportedAmong(paths: readonly string[], { files }: Measurement): string[] {
  const familyOf = (path: string): string => LANGUAGES.of(path)?.name ?? languageOf(path).name;
  const reported = new Set(files.map(({ file }) => file));
  const families = new Set([...reported].map(familyOf));
  return paths.filter((path) => !reported.has(path) && families.has(familyOf(path)));
}

function wholeModule(file: string, index: ProductIndex): Stretch {
  const endLine = Math.max(1, index.files.get(file)?.lines ?? 1);
  return {
    kind: 'module',
    file,
    line: 1,
    endLine,
    owner: undefined,
    uncoveredLines: null,
    reason: 'No test imports it',
  };
}

function riskiestFirst(a: Gap, b: Gap): number {
  return b.risk - a.risk || compareText(a.file, b.file) || a.line - b.line;
}
