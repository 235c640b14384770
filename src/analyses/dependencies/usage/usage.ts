import type { PackageProject } from '../../../packages/inventory-types';
import type { DependenciesDetails } from '../../../report/details/dependencies';
import type { Finding } from '../../../report/finding';
import type { SkippedFile } from '../../../report/skip';
import type { Masker } from '../../../workspace/snapshot-types';
import type { AnalysisContext } from '../../analysis';
import { coversFile } from '../../scope';
import type { ManifestFindings } from '../manifest-findings';
import type { PackageList } from '../package-list';
import { maskerQuoting } from '../quoting';
import { findHeavy } from './heavy';
import { addImports, findImportSites, type ImportSites } from './import-sites';
import { describeUndeclared, findUndeclared } from './undeclared';
import { findUnused } from './unused';

export interface UsageSubject {
  projects: readonly PackageProject[];
  list: PackageList;
  /** Every readable file, by path. Not masked: only for searching. */
  texts: ReadonlyMap<string, string>;
  masker: Masker;
  maker: ManifestFindings;
}

export interface Usage {
  details: Pick<DependenciesDetails, 'heavy' | 'unused' | 'undeclared'>;
  sites: ImportSites;
  findings: Finding[];
  unfinished: SkippedFile[];
  /** It also knows the source files that the findings quote. */
  masker: Masker;
}

/** Holds the imports against the manifests, and fills in each row's `imports`. */
export async function measureUsage(context: AnalysisContext, subject: UsageSubject): Promise<Usage> {
  const { projects, list, texts, masker } = subject;
  if (projects.length === 0) {
    return {
      details: { heavy: [], unused: [], undeclared: [] },
      sites: { all: [], byUse: new Map() },
      findings: [],
      unfinished: [],
      masker,
    };
  }
  const { snapshot, code, scope, signal } = context;
  const graph = await code.importGraph(context.progress('Reading imports'));
  const sites = await findImportSites(graph, await code.roles(), projects, list, signal);
  await addImports(list, sites);
  const { unused, findings: ofUnused } = await findUnused(list.uses, sites, { ...subject, signal });
  const groups = await findUndeclared(sites.all, scope, texts);
  const quoted = groups.map(([{ file }]) => file);
  const names = groups.map(([{ name }]) => name);
  const quoting = quoted.length > 0 ? await maskerQuoting(snapshot, quoted, names) : masker;
  const { undeclared, findings: ofUndeclared } = describeUndeclared(groups, quoting);
  return {
    details: { heavy: await findHeavy(list, sites), unused, undeclared },
    sites,
    findings: [...ofUnused, ...ofUndeclared],
    unfinished: graph.indexed.unfinished.filter(({ file }) => coversFile(scope, file)),
    masker: quoting,
  };
}
