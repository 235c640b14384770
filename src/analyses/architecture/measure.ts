import { groupBy } from '../../base/collections';
import type { Edge } from '../../code/graph/graph';
import { findLoops } from '../../code/graph/loops';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { importsByUse } from '../../code/imports/refine';
import { depthOf } from '../../code/index/depth';
import { paced, pacedFilter, pacedFlatMap } from '../../platform/paced';
import type { ArchitectureDetails } from '../../report/details/architecture';
import { NO_DEPTH } from '../../report/details/depth';
import { compareFindings, compareText, type Finding } from '../../report/finding';
import type { Problem } from '../../report/report';
import type { AnalysisContext } from '../analysis';
import { maskerQuoting } from '../dependencies/quoting';
import { coversFile, isSingleFile } from '../scope';
import { structureOf } from './components';
import { describeLoop, violationFinding } from './import-findings';
import { LayerRules } from './layer-rules';
import { orphansAmong } from './orphans';
import { partsIn } from './parts';
import { usesOfSelection } from './symbol-uses';

export const EMPTY_ARCHITECTURE: ArchitectureDetails = {
  files: [],
  imports: [],
  parts: [],
  requests: [],
  cycles: [],
  components: [],
  dependencies: [],
  layers: [],
  orphans: [],
  violations: [],
  layerRules: 0,
  unresolved: [],
  externalPackages: [],
  depth: NO_DEPTH,
  communication: [],
  dataFlow: '',
  state: '',
  separation: '',
  patterns: [],
};

export interface Measured {
  details: ArchitectureDetails;
  findings: Finding[];
  notices: Problem[];
  /** The parsed files in scope. */
  paths: string[];
}

/** Everything about the architecture that code can tell. */
export async function measureArchitecture(graph: ImportGraph, context: AnalysisContext): Promise<Measured> {
  const { snapshot, scope, settings } = context;
  const inScope = (path: string): boolean => coversFile(scope, path);
  const parsed = graph.indexed.files;
  const paths = [...parsed.keys()].filter(inScope);
  const all = await importsByUse(graph, snapshot);
  const edges = all.filter(({ from, to }) => inScope(from) || inScope(to));
  const file = isSingleFile(scope, snapshot.paths) ? scope.paths[0] : undefined;
  const parts = file ? [] : await partsIn({ ...graph, edges: all }, context);
  const connected = await paced(() => endsOf(edges));
  const files = [...new Set([...paths, ...connected])]
    .sort()
    .map((path) => ({ path, lines: parsed.get(path)?.lines ?? 0 }));

  const imported = [
    ...graph.external.map(({ name }) => name),
    ...graph.unresolved.map(({ specifier }) => specifier),
  ];
  const masker = await maskerQuoting(snapshot, [], imported);
  const loops = await Promise.all(
    (await findLoops(all, inScope)).map((loop) => describeLoop(loop, snapshot, masker)),
  );
  const rules = new LayerRules(settings.architecture.layers);
  const roles = await context.code.roles();
  // Tests may import anything.
  const bound = await pacedFilter(edges, ({ from }) => inScope(from) && !roles.isTest(from));
  const violations = await paced(() => rules.violationsIn(bound));
  const violationFindings = await Promise.all(
    violations.map((violation) => violationFinding(violation, snapshot, masker)),
  );

  // Only reading tells that a tool wrote them, so they are still among the paths.
  const generated = new Set(
    snapshot.skipped().flatMap(({ file: path, reason }) => (reason === 'generated' ? path : [])),
  );

  const details: ArchitectureDetails = {
    ...EMPTY_ARCHITECTURE,
    ...(await paced(() =>
      structureOf(
        files.filter(({ path }) => parsed.has(path)),
        edges,
        { roles, parts },
      ),
    )),
    files: files.map(({ path, lines }) => ({
      file: path,
      lines,
      ...(roles.isOwn(path) ? {} : { aside: true }),
    })),
    parts: parts.map((part) => ({ ...part, name: masker.text(part.name) })),
    symbol:
      file && scope.selection
        ? await usesOfSelection(file, scope.selection, { edges: all }, context)
        : undefined,
    imports: await paced(() =>
      edges.map(({ from, to, line, kind, typeOnly }) => ({ from, to, line, kind, typeOnly })),
    ),
    cycles: loops.map(({ cycle }) => cycle),
    orphans: await orphansAmong(
      paths.filter((path) => !connected.has(path) && roles.isOwn(path)),
      context,
    ),
    violations: violations.map(({ edge: { from, to, line }, fromLayer, toLayer }) => ({
      from,
      to,
      line,
      fromLayer,
      toLayer,
    })),
    layerRules: settings.architecture.layers.length,
    unresolved: await pacedFlatMap(graph.unresolved, (use) =>
      inScope(use.file) ? [{ ...use, specifier: masker.text(use.specifier) }] : [],
    ),
    externalPackages: await pacedFlatMap(
      externalPackages(graph.external.filter(({ file }) => inScope(file))),
      (use) => [{ ...use, name: masker.text(use.name) }],
    ),
    depth: await paced(() =>
      depthOf(
        snapshot.paths.filter((path) => inScope(path) && !generated.has(path)),
        parsed,
      ),
    ),
  };
  const findings = [...loops.flatMap((loop) => loop.findings), ...violationFindings].sort(compareFindings);
  return { details, findings, notices: rules.emptyLayers(snapshot.paths), paths };
}

function endsOf(edges: readonly Edge[]): Set<string> {
  const ends = new Set<string>();
  for (const { from, to } of edges) {
    ends.add(from).add(to);
  }
  return ends;
}

function externalPackages(external: ImportGraph['external']): ArchitectureDetails['externalPackages'] {
  return [...groupBy(external, ({ name }) => name)]
    .map(([name, uses]) => ({ name, files: new Set(uses.map(({ file }) => file)).size }))
    .sort((a, b) => b.files - a.files || compareText(a.name, b.name));
}
