// Sinks and misuses that hold only for some versions of a package.
import { LANGUAGES } from '../languages/registry';
import type { PackageProject } from '../packages/inventory-types';
import { pacedFlatMap } from '../platform/paced';
import { adviceOf } from './flaws';
import type { Flow } from './flow/requests';
import type { Rules } from './rules/rule-types';

export interface VersionedFlow extends Flow {
  /** A machine that has all of Maven's POMs might drop it. */
  lacksPoms?: boolean;
}

/** Drops a flow if the project shows a version that its rule is not about. Packages are read only if a rule asks. */
export async function forVersionsInUse(
  flows: readonly Flow[],
  rules: Rules,
  readPackages: () => Promise<readonly PackageProject[]>,
): Promise<readonly VersionedFlow[]> {
  const rangesOf = (flow: Flow): [string, string][] => Object.entries(adviceOf(flow, rules)?.versions ?? {});
  if ((await pacedFlatMap(flows, rangesOf)).length === 0) {
    return flows;
  }
  const [projects, { isInRange, lacksPoms }] = await Promise.all([
    readPackages(),
    import('../packages/version-in-use'),
  ]);
  return pacedFlatMap(flows, (flow): VersionedFlow[] => {
    const ecosystem = LANGUAGES.of(flow.file)?.ecosystem;
    const own = projects.filter((project) => project.ecosystem === ecosystem);
    const verdicts = rangesOf(flow).map(([name, range]) => isInRange(own, flow.file, name, range));
    if (verdicts.length === 0 || verdicts.includes(true)) {
      return [flow];
    }
    const isAround = ({ manifests }: PackageProject): boolean =>
      manifests.some((file) => flow.file.startsWith(file.replace(/[^/]*$/, '')));
    return verdicts.includes(false) ? [] : [{ ...flow, lacksPoms: own.filter(isAround).some(lacksPoms) }];
  });
}
