import type { Ecosystem } from '../../report/details/dependencies';
import { compareVersions } from '../versions/versions';
import type { PackageVersion } from './lookup-types';
import type { OsvAffected, OsvEvent, OsvRecord } from './osv-record';
import { canonicalName, PLAIN_VERSION } from './public-packages';

/** In the order in which they apply when they name the same version. */
const EVENT_KINDS = ['fixed', 'introduced', 'last_affected'] as const;

interface Bound {
  kind: (typeof EVENT_KINDS)[number];
  version: string;
}

/** What a record says about one package. It may name others too. */
export function entriesAbout(record: OsvRecord, { ecosystem, name }: PackageVersion): OsvAffected[] {
  const wanted = canonicalName(ecosystem, name).toLowerCase();
  return (record.affected ?? []).filter(
    ({ package: named }) =>
      named?.ecosystem === ecosystem && canonicalName(ecosystem, named.name).toLowerCase() === wanted,
  );
}

/** The versions of one package that an advisory covers. */
export class AffectedVersions {
  private readonly ranges: { fromStart: boolean; bounds: Bound[] }[];
  private readonly listed: string[];

  constructor(
    private readonly ecosystem: Ecosystem,
    entries: readonly OsvAffected[],
  ) {
    this.listed = entries.flatMap(({ versions }) => versions ?? []);
    this.ranges = entries
      .flatMap(({ ranges }) => ranges ?? [])
      .filter(({ type }) => type !== 'GIT')
      .map(({ events }) => ({
        fromStart: events.some(({ introduced }) => introduced !== undefined && !this.isBound(introduced)),
        bounds: this.boundsOf(events),
      }));
  }

  includes(version: string): boolean {
    const inRange = this.ranges.some(({ fromStart, bounds }) => {
      const passed = bounds.findLast(
        (bound) => this.order(version, bound.version) >= (bound.kind === 'last_affected' ? 1 : 0),
      );
      return passed ? passed.kind === 'introduced' : fromStart;
    });
    return inRange || this.listed.some((listed) => listed === version || this.order(listed, version) === 0);
  }

  /** A fix on one release line may itself lie in another range. */
  smallestFixAfter(version: string): string | null {
    const fix = this.ranges
      .flatMap(({ bounds }) => bounds)
      .filter((bound) => bound.kind === 'fixed' && this.order(bound.version, version) > 0)
      .map((bound) => bound.version)
      .sort((a, b) => this.order(a, b))
      .find((candidate) => !this.includes(candidate));
    return fix && this.ecosystem === 'Go' ? fix.replace(/^v?/, 'v') : (fix ?? null);
  }

  /** Undefined if a range goes on after it. */
  lastAffectedFrom(version: string): string | undefined {
    const bounds = this.ranges.flatMap((range) => range.bounds);
    const isOpen = this.ranges.some(({ bounds: own }) => (own.at(-1)?.kind ?? 'introduced') === 'introduced');
    const last = bounds
      .filter((bound) => bound.kind === 'last_affected' && this.order(bound.version, version) >= 0)
      .sort((a, b) => this.order(a.version, b.version))
      .at(-1);
    return isOpen ? undefined : last?.version;
  }

  /** A bound that cannot be read is left out, which widens its range. */
  private boundsOf(events: readonly OsvEvent[]): Bound[] {
    return EVENT_KINDS.flatMap((kind) => events.map((event) => ({ kind, version: event[kind] ?? '' })))
      .filter(({ version }) => this.isBound(version))
      .sort((a, b) => this.order(a.version, b.version));
  }

  /** "0" stands before every version, even a pre-release of 0.0.0. */
  private isBound(version: string): boolean {
    return version !== '0' && PLAIN_VERSION.test(version) && this.order(version, version) === 0;
  }

  private order(a: string, b: string): number {
    return compareVersions(this.ecosystem, a, b) ?? Number.NaN;
  }
}
