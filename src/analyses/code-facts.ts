import type { ImportGraph } from '../code/imports/import-graph-types';
import type { SnapshotIndex } from '../code/index/index-types';
import { isEmbedded } from '../code/language';
import { paced, pacedFlatMap } from '../platform/paced';
import { findRoles } from '../project/role-evidence';
import type { EndpointDepth, EndpointFacts, EndpointMap, RouteFacts } from '../security/endpoints/facts';
import { compareRoutes } from '../security/endpoints/order';
import { servicesIn } from '../security/endpoints/rpc/proto-services';
import { unserved } from '../security/endpoints/rpc/unserved';
import { seedsOf } from '../security/endpoints/seeds';
import type { Flows } from '../security/flow/requests';
import type { FlowProject, FlowQuery, FlowScanner } from '../security/flow/scanner';
import { flowProjectOf } from '../security/flow-project';
import type { Checked } from '../security/infrastructure/job';
import type { InfrastructureQuery, InfrastructureScanner } from '../security/infrastructure/scanner';
import type { Rules } from '../security/rules/rule-types';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { OnFileProgress, Snapshot } from '../workspace/snapshot-types';

export interface EndpointQuery extends Pick<FlowQuery, 'team' | 'trial'> {
  /** The files that may declare endpoints. What those run may be anywhere. */
  isWanted: (path: string) => boolean;
  /** With the team's, whose files are `documents`. */
  rules: Rules;
  documents: FlowQuery['rules'];
}

/** What is known about one snapshot's code. An analysis and the model's tools share it, so nothing is done twice. */
export class CodeFacts {
  private fileRoles: Promise<FileRoles> | undefined;
  private roughRoles: Promise<FileRoles> | undefined;
  private project: Promise<FlowProject> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    readonly index: SnapshotIndex,
    private readonly scanner: FlowScanner,
    private readonly deployment: InfrastructureScanner,
    private readonly signal: AbortSignal,
  ) {}

  /** What the taint engine finds, starting from these files. */
  async flows(query: FlowQuery): Promise<Flows> {
    return this.scanner.scan(await this.flowProject(), query, this.signal);
  }

  /** What the rules find in the files that build and deploy the code. `signal` is for a check after the snapshot's run. */
  infrastructure(query: InfrastructureQuery, signal: AbortSignal = this.signal): Promise<Checked> {
    return this.deployment.scan(this.snapshot, query, signal);
  }

  /** By path. No handler is read, so it is quick. */
  async routes(query: EndpointQuery): Promise<RouteFacts[]> {
    const maps = await this.endpointMaps(query, 'routes');
    return paced(() =>
      maps.flatMap(({ endpoints }) => endpoints.map(({ route }) => route)).sort(compareRoutes),
    );
  }

  /** By path, with their guards and all that they run. `unfinished` are files whose routes may be missing. */
  async endpoints(query: EndpointQuery): Promise<{ endpoints: EndpointFacts[]; unfinished: string[] }> {
    const maps = await this.endpointMaps(query, 'full');
    const whole = await pacedFlatMap(
      maps.flatMap(({ endpoints }) => endpoints),
      ({ route, behaviour }) => (behaviour ? [{ ...route, ...behaviour }] : []),
    );
    return {
      endpoints: await paced(() => whole.sort(compareRoutes)),
      unfinished: maps.flatMap(({ unfinished }) => unfinished),
    };
  }

  private async endpointMaps(
    { isWanted, team, rules, documents, trial }: EndpointQuery,
    depth: EndpointDepth,
  ): Promise<EndpointMap[]> {
    const masker = await this.snapshot.masker();
    const files = [...(await this.importGraph()).indexed.files.values()]
      .filter(({ path, language }) => language.lower && isWanted(path) && !isEmbedded(language, path))
      .map(({ path, language }) => ({ path, language: language.name }));
    const textOf = (path: string): string | undefined => masker.file(path);
    const { services, unread } = await servicesIn(masker.paths.filter(isWanted), textOf);
    const seeds = await seedsOf(files, textOf, rules, services, masker.paths.filter(isWanted));
    const maps =
      seeds.length > 0
        ? await this.scanner.endpoints(
            await this.flowProject(),
            { team, rules: documents, seeds, depth, trial },
            this.signal,
          )
        : [];
    return [...maps, { endpoints: unserved(services, maps), unfinished: unread }];
  }

  private flowProject(): Promise<FlowProject> {
    this.project ??= this.roles().then(async (roles) =>
      flowProjectOf(this.snapshot, await this.importGraph(), roles),
    );
    return this.project;
  }

  roles(): Promise<FileRoles> {
    this.fileRoles ??= this.importGraph().then((graph) => findRoles(this.snapshot, graph.edges));
    return this.fileRoles;
  }

  /** Without what imports show, which would double the time of a search. Enough to rank by, and not to leave out. */
  rolesForRanking(): Promise<FileRoles> {
    this.roughRoles ??= findRoles(this.snapshot, []);
    return this.roughRoles;
  }

  importGraph(onProgress?: OnFileProgress): Promise<ImportGraph> {
    return this.index.importGraph(onProgress);
  }
}
