import { sentences } from '../../base/text';
import type { Finding } from '../../report/finding';
import { code, type ManifestFindings, plainText } from './manifest-findings';
import type { Listed } from './package-list';
import { labelOf } from './package-tree';

/** Only for direct dependencies, since the others cannot be changed from here. */
export function outdatedFindings({ row, uses }: Listed, maker: ManifestFindings): Finding[] {
  const { name, deprecated, latest, gap } = row;
  return uses
    .filter(({ direct }) => direct)
    .flatMap((use) => {
      if (deprecated !== undefined) {
        return maker.about(use, {
          ruleId: 'dependency/deprecated',
          severity: 'low',
          title: `${labelOf(row)} is deprecated`,
          description: sentences('Its publisher no longer supports it.', plainText(deprecated)),
          remediation: `Move to a supported version of ${code(name)}, or to its successor.`,
        });
      }
      if (gap !== 'major' || latest === undefined) {
        return [];
      }
      return maker.about(use, {
        ruleId: 'dependency/outdated',
        severity: 'info',
        title: `${labelOf(row)} is behind by a major version`,
        description: `The latest version is ${code(latest)}.`,
        remediation: 'Read its release notes for breaking changes, then upgrade.',
      });
    });
}
