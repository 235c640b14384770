import { AffectedVersions, entriesAbout } from './affected-versions';
import type { AffectedCode, KnownAdvisory, PackageVersion } from './lookup-types';
import type { OsvAffected, OsvRecord } from './osv-record';
import { rate } from './rating';

const EMBEDDED_MALICIOUS_CODE = '506';

/** One advisory for each flaw among the records that OSV gave for a package. */
export async function mergeAdvisories(
  records: readonly OsvRecord[],
  entry: PackageVersion,
): Promise<KnownAdvisory[]> {
  const groups = groupAliases(records.filter(({ withdrawn }) => !withdrawn));
  const advisories = await Promise.all(groups.map((group) => toAdvisory(group.sort(byTrust), entry)));
  return advisories.sort((a, b) => a.id.localeCompare(b.id, 'en'));
}

function namesOf({ id, aliases }: OsvRecord): string[] {
  return [id, ...(aliases ?? [])];
}

function groupAliases(records: readonly OsvRecord[]): OsvRecord[][] {
  const groupByName = new Map<string, OsvRecord[]>();
  for (const record of records) {
    const group = [...new Set(namesOf(record).flatMap((name) => groupByName.get(name) ?? [])), record];
    for (const name of group.flatMap(namesOf)) {
      groupByName.set(name, group);
    }
  }
  return [...new Set(groupByName.values())];
}

/** GitHub's records are reviewed and rated. A fixed order also keeps a finding's id from run to run. */
function byTrust(a: OsvRecord, b: OsvRecord): number {
  return (
    Number(b.id.startsWith('GHSA-')) - Number(a.id.startsWith('GHSA-')) || a.id.localeCompare(b.id, 'en')
  );
}

function codeOf({ ecosystem_specific: named }: OsvAffected): AffectedCode[] {
  const { imports = [], affects, affected_functions: functions = [] } = named ?? {};
  const qualified = [
    ...imports.flatMap(({ attribute, modules = [] }) =>
      modules.map((module) => `${module}.${attribute ?? ''}`),
    ),
    ...(affects?.functions ?? []),
    ...functions,
  ];
  return [
    ...imports.flatMap(({ path, symbols }) =>
      path
        ? (symbols?.length ? symbols : ['']).map((symbol) => ({ module: path, name: partsOf(symbol) }))
        : [],
    ),
    ...qualified.map(partsOf).map(([module = '', ...name]) => ({ module, name })),
  ].filter(({ module }) => /^[\w@][\w@./~-]*$/.test(module));
}

/** Only words, since they end up in patterns and sentences. */
function partsOf(qualified: string): string[] {
  return qualified.replace(/<.*>|\(\)$/g, '').match(/[\w-]+/g) ?? [];
}

async function toAdvisory(group: readonly OsvRecord[], entry: PackageVersion): Promise<KnownAdvisory> {
  const [id = '', ...aliases] = new Set(group.flatMap(namesOf));
  const entries = group.flatMap((record) => entriesAbout(record, entry));
  const affected = new AffectedVersions(entry.ecosystem, entries);
  const cwe = /CWE-(\d+)/.exec(
    group.flatMap((record) => record.database_specific?.cwe_ids ?? []).join(),
  )?.[1];
  const isMalware =
    cwe === EMBEDDED_MALICIOUS_CODE || [id, ...aliases].some((name) => name.startsWith('MAL-'));
  const rating = await rate(group, entries);
  const fixedIn = affected.smallestFixAfter(entry.version);
  return {
    id,
    aliases: aliases.sort(),
    summary: group.find(({ summary }) => summary)?.summary ?? 'No description is available.',
    ...rating,
    ...(isMalware && { isMalware, severity: rating.severity ?? 'critical' }),
    ...(cwe !== undefined && { cwe: Number(cwe) }),
    fixedIn,
    lastAffected: fixedIn === null ? affected.lastAffectedFrom(entry.version) : undefined,
    code: entries.flatMap(codeOf),
    fixAfter: (version) => affected.smallestFixAfter(version),
    // Without a record, no version is known to be safe.
    affects: (version) => entries.length === 0 || version === entry.version || affected.includes(version),
  };
}
