import { groupBy, remember } from '../../../base/collections';
import type { KnownAdvisory } from '../../../packages/lookups/lookup-types';
import { compareVersions, satisfies } from '../../../packages/versions/versions';
import { pacedFlatMap } from '../../../platform/paced';
import type { Ecosystem, Package, Upgrade } from '../../../report/details/dependencies';
import { SEVERITIES } from '../../../report/finding';
import type { Masker } from '../../../workspace/snapshot-types';
import type { Affected } from '../look-up';
import { placeOf } from '../manifest-findings';
import type { PackageList } from '../package-list';
import { entranceOf, type Use } from '../package-tree';
import { describeUpgrade, type Need } from './describe-upgrade';

/** `open` holds the advisories that are not dismissed, by their position in the report. */
export async function planUpgrades(
  open: ReadonlyMap<number, Affected>,
  { byUse }: PackageList,
  masker: Masker,
): Promise<Upgrade[]> {
  const groups = new Map<Use, Need[]>();
  for (const need of needsOf(open)) {
    for (const entrance of entrancesOf(need)) {
      remember(groups, entrance, () => []).push(need);
    }
  }
  const ranked = await pacedFlatMap(groups, ([entrance, needs]) => {
    const advisories = needs.flatMap((need) => need.advisories).sort((a, b) => a - b);
    const urgency = urgencyOf(needs, open);
    return manifestsOf(entrance, needs).map((manifest) => {
      const { command, explanation, ...facts } = describeUpgrade(entrance, manifest, needs);
      const upgrade: Upgrade = {
        package: byUse.get(entrance)?.position ?? 0,
        manifest,
        advisories,
        chains: needs.map((need) => chainOf(need, entrance).flatMap((use) => byUse.get(use)?.position ?? [])),
        ...facts,
        command: command === null ? null : masker.text(command),
        explanation: masker.text(explanation),
      };
      return { upgrade, urgency };
    });
  });
  // Projects that share a file of versions need one change, unless each has to ask for a transitive package.
  const distinct = groupBy(ranked, ({ upgrade: { manifest, advisories, chains, command } }) =>
    JSON.stringify([manifest, advisories, chains, chains?.some(({ length }) => length > 1) && command]),
  );
  return [...distinct.values()]
    .map((alike) => alike.reduce((best, each) => (each.urgency < best.urgency ? each : best)))
    .sort((a, b) => a.urgency - b.urgency || b.upgrade.advisories.length - a.upgrade.advisories.length)
    .map(({ upgrade }) => upgrade);
}

function needsOf(open: ReadonlyMap<number, Affected>): Need[] {
  const byPackage = groupBy(open, ([, { listed }]) => listed);
  return [...byPackage].flatMap(([{ row, uses }, entries]) => {
    const known = entries.map(([, affected]) => affected.known);
    const target = latestIfBetter(row, known, smallestFix(row.ecosystem, known));
    const unfixed = known.filter((each) => target === null || each.affects(target));
    return uses.map((use): Need => {
      const fits = use.parents.map(({ range, fixedBy }) => {
        if (target !== null && fixedBy !== undefined) {
          return false;
        }
        // An override takes the place of what the parents ask for.
        const asked = use.node.pin?.key === undefined ? range : '';
        return target === null || asked === undefined ? null : satisfies(row.ecosystem, target, asked);
      });
      return {
        use,
        advisories: entries.map(([position]) => position),
        target,
        unfixed,
        isMalware: known.some(({ isMalware }) => isMalware),
        blockers: use.parents.filter((_, index) => fits[index] === false),
        parentsAllow: fits.length > 0 && fits.every((fit) => fit === true),
      };
    });
  });
}

function smallestFix(ecosystem: Ecosystem, known: readonly KnownAdvisory[]): string | null {
  const latestOf = (versions: (string | null | undefined)[]): string | undefined =>
    versions
      .flatMap((version) => version ?? [])
      .sort((a, b) => compareVersions(ecosystem, a, b) ?? 0)
      .at(-1);
  let target: string | null = null;
  let next = latestOf(known.map(({ fixedIn }) => fixedIn));
  // One advisory's fix can lie in a later range of another.
  while (next !== undefined) {
    const version = next;
    target = version;
    next = latestOf(known.filter((each) => each.affects(version)).map((each) => each.fixAfter?.(version)));
  }
  return target;
}

/** An advisory that only names the last affected version leaves the latest one as the only known way out. */
function latestIfBetter(
  { ecosystem, version, latest }: Package,
  known: readonly KnownAdvisory[],
  fix: string | null,
): string | null {
  const left = known.filter((each) => each.lastAffected !== undefined && (fix === null || each.affects(fix)));
  const isLater = latest !== undefined && (compareVersions(ecosystem, latest, fix ?? version ?? '') ?? 0) > 0;
  return isLater && left.some((each) => !each.affects(latest)) ? latest : fix;
}

/** From `entrance` down to the package, through the parent that holds it back if there is one. */
function chainOf({ use, blockers }: Need, entrance: Use): Use[] {
  const holding = blockers.find(({ parent }) => entranceOf(parent) === entrance)?.parent;
  return [...(holding && use !== entrance ? [...holding.chain, holding] : use.chain), use];
}

/** Where to act: on the package itself if it is declared, and on whatever holds it back. */
function entrancesOf({ use, blockers }: Need): Set<Use> {
  const holding = blockers.map(({ parent }) => entranceOf(parent));
  if (use.declarations.length > 0) {
    return new Set([use, ...holding]);
  }
  return new Set(holding.length > 0 ? holding : [entranceOf(use)]);
}

/** A lockfile is refreshed once, but each manifest of a monorepo has a range of its own. */
function manifestsOf(entrance: Use, needs: readonly Need[]): string[] {
  const hasOwn = entrance.declarations.length > 0 && needs.some(({ use }) => use === entrance);
  return hasOwn && entrance.project.ecosystem !== 'NuGet'
    ? [...new Set(entrance.declarations.map(({ file }) => file))]
    : [placeOf(entrance).file];
}

/** Lower comes first: by severity, then what ships, then what this code imports. */
function urgencyOf(needs: readonly Need[], open: ReadonlyMap<number, Affected>): number {
  const ranks = needs.flatMap(({ use, advisories }) =>
    advisories.map((position) => {
      const affected = open.get(position);
      const severity = SEVERITIES.indexOf(affected?.known.severity ?? 'medium');
      return severity * 4 + (use.dev ? 2 : 0) + (affected?.listed.row.imports?.length ? 0 : 1);
    }),
  );
  return Math.min(...ranks);
}
