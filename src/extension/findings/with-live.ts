import { type Finding, withVerdict } from '../../report/finding';
import { isAboutPackage } from '../../report/package-findings';
import type { PlacedFinding } from '../tracking/finding-tracker';

/**
 * Joins one folder's security findings from reports with the rules' newest. Where the rules have checked
 * again, theirs count, and a finding that is still there keeps its report and the model's verdict.
 */
export function withLive<Reported extends PlacedFinding, Live extends PlacedFinding>(
  reported: readonly Reported[],
  live: readonly Live[],
  isChecked: (path: string) => boolean,
): (Reported | Live)[] {
  const liveIds = new Set(live.map(({ finding }) => finding.id));
  const twins = reported.filter(({ finding }) => liveIds.has(finding.id));
  const byId = new Map(twins.map((placed) => [placed.finding.id, placed]));
  const isReplaced = ({ finding, file }: PlacedFinding): boolean =>
    liveIds.has(finding.id) || (isChecked(file) && isFoundLive(finding));
  const current = live.map((placed) => {
    const twin = byId.get(placed.finding.id);
    if (!twin) {
      return placed;
    }
    const { verdict, verdictReason } = twin.finding;
    return {
      ...twin,
      trace: undefined,
      ...placed,
      finding: withVerdict(placed.finding, { verdict, verdictReason }),
    };
  });
  return [...reported.filter((placed) => !isReplaced(placed)), ...current];
}

/** The files that the rules must check again, since code on the way of a finding there has changed. */
export function filesInDoubt(
  reported: readonly PlacedFinding[],
  changedFiles: readonly string[],
): Set<string> {
  const changed = new Set(changedFiles);
  const isInDoubt = ({ finding }: PlacedFinding): boolean =>
    isFoundLive(finding) && [finding, ...(finding.trace ?? [])].some(({ file }) => changed.has(file));
  return new Set(reported.filter((placed) => placed.fileExists && isInDoubt(placed)).map(({ file }) => file));
}

/** The checks while typing read no history and look up no package. */
function isFoundLive(finding: Finding): boolean {
  return finding.origin === 'rule' && finding.commit === undefined && !isAboutPackage(finding);
}
