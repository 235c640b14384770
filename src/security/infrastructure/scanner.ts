// The host's side: picks the files, and sends to a worker only those whose result is not known.
import * as z from 'zod';
import { digest } from '../../platform/hash';
import { pacedFilter, pacedFlatMap } from '../../platform/paced';
import type { WorkerPool } from '../../platform/workers/pool';
import { assumeMasked } from '../../report/masked';
import { SavedWork, type SavePlace } from '../../store/saved-work';
import type { Snapshot } from '../../workspace/snapshot-types';
import { hashText } from '../../workspace/text';
import type { RuleDocument } from '../rules/compile-rules';
import { formatByName, formatOf, mayBeInfrastructure } from './formats';
import { type Checked, checkedSchema, infrastructureJob, type Unit } from './job';
import { terraformUnits } from './units';

export interface InfrastructureQuery {
  /** The files that count at all, if only to give values to others. */
  isWanted: (path: string) => boolean;
  /** The files to check. Results may come for others too. */
  isSubject: (path: string) => boolean;
  /** The team's rule files. */
  documents: RuleDocument[];
  /** Text that was typed since the snapshot. */
  edited?: ReadonlyMap<string, string>;
}

type Files = Pick<Unit, 'paths' | 'context'>;

const NOTHING: Checked = { matches: [], faults: [] };
const UNITS_A_JOB = 200;
/** Beside the results for today's files, there is room for a base's and for some edits. */
const SPARE_RESULTS = 200;

/** One root's results, by the content that they are true for. */
export class InfrastructureScanner {
  private readonly saved: SavedWork<[string, Checked][]>;
  /** The latest used come last. */
  private results: Promise<Map<string, Checked>> | undefined;

  constructor(
    place: SavePlace,
    private readonly pool: Pick<WorkerPool, 'run'>,
  ) {
    this.saved = new SavedWork(place, 'infrastructure check', z.array(z.tuple([z.string(), checkedSchema])));
  }

  flush(): Promise<void> {
    return this.saved.flush();
  }

  async scan(snapshot: Snapshot, query: InfrastructureQuery, signal: AbortSignal): Promise<Checked> {
    const { isWanted, isSubject, documents, edited = new Map<string, string>() } = query;
    const candidates = await pacedFilter(
      snapshot.paths,
      (path) => mayBeInfrastructure(path) && isWanted(path),
    );
    if (!candidates.some(isSubject)) {
      return NOTHING;
    }
    const read = async (paths: readonly string[]): Promise<{ path: string; text: string }[]> =>
      (await snapshot.readMany(paths)).map(({ path, text }) => ({ path, text: edited.get(path) ?? text }));
    const groups = await groupsOf(candidates, isSubject, read);
    const hashes = await snapshot.hashes([...new Set(groups.flatMap(filesOf))]);
    for (const [path, text] of edited) {
      hashes.set(path, hashText(text));
    }
    const rules = digest(documents);
    const keyOf = (group: Files): string =>
      digest(rules, group.paths.length, ...filesOf(group).map((path) => [path, hashes.get(path)])).slice(
        0,
        20,
      );

    this.results ??= this.saved.read().then((entries) => new Map(entries));
    const results = await this.results;
    const found = new Map(groups.map((group) => [group, results.get(keyOf(group))]));
    const unknown = groups.filter((group) => !found.get(group));
    for (let start = 0; start < unknown.length; start += UNITS_A_JOB) {
      const batch = unknown.slice(start, start + UNITS_A_JOB);
      const files = await read([...new Set(batch.flatMap(filesOf))]);
      for (const [group, checked] of await this.check(batch, files, documents, signal)) {
        found.set(group, checked);
      }
    }
    for (const [group, checked] of found) {
      results.delete(keyOf(group));
      // With more time, the next scan may get further.
      if (checked && !checked.faults.some(({ cause }) => cause === 'bound')) {
        results.set(keyOf(group), checked);
      }
    }
    if (unknown.length > 0) {
      for (const key of [...results.keys()].slice(0, -(2 * candidates.length + SPARE_RESULTS))) {
        results.delete(key);
      }
      // Beside numbers and digests, it holds only paths.
      this.saved.saveLater(() => assumeMasked([...results]));
    }
    const all = [...found.values()].flatMap((checked) => checked ?? []);
    return { matches: all.flatMap(({ matches }) => matches), faults: all.flatMap(({ faults }) => faults) };
  }

  /** A group whose file cannot be read has no result. The snapshot lists that file. */
  private async check(
    groups: readonly Files[],
    files: readonly { path: string; text: string }[],
    documents: RuleDocument[],
    signal: AbortSignal,
  ): Promise<Map<Files, Checked>> {
    const formats = new Map(
      await pacedFlatMap(files, ({ path, text }) => [[path, formatOf(path, text)] as const]),
    );
    const readable = groups.filter((group) => filesOf(group).every((path) => formats.has(path)));
    const work = readable.flatMap((group) => {
      const format = formats.get(group.paths[0] ?? '');
      return format ? { group, unit: { ...group, format } } : [];
    });
    const texts = new Map(
      files.flatMap(({ path, text }) => (formats.get(path) ? [[path, text] as const] : [])),
    );
    const request = { units: work.map(({ unit }) => unit), texts, documents };
    const checked = work.length > 0 ? await this.pool.run(infrastructureJob, request, { signal }) : [];
    return new Map([
      ...readable.map((group) => [group, NOTHING] as const),
      ...work.map(({ group }, index) => [group, checked[index] ?? NOTHING] as const),
    ]);
  }
}

function filesOf({ paths, context }: Files): string[] {
  return [...paths, ...context];
}

async function groupsOf(
  candidates: readonly string[],
  isSubject: (path: string) => boolean,
  read: (paths: readonly string[]) => Promise<{ path: string; text: string }[]>,
): Promise<Files[]> {
  const ofFormat = (format: string): string[] => candidates.filter((path) => formatByName(path) === format);
  const [terraform, workflows] = [new Set(ofFormat('terraform')), ofFormat('github')];
  const modules = [...terraform].some(isSubject) ? terraformUnits(await read([...terraform])) : [];
  // An action is reported where it is first used, whatever the scope.
  const along = new Set(workflows.some(isSubject) ? workflows : []);
  return [
    ...candidates
      .filter((path) => !terraform.has(path) && (isSubject(path) || along.has(path)))
      .map((path) => ({ paths: [path], context: [] })),
    ...modules.filter(({ paths }) => paths.some(isSubject)),
  ];
}
