import { remember } from '../../../base/collections';
import { sentences } from '../../../base/text';
import { pacedEach } from '../../../platform/paced';
import type { DependenciesDetails } from '../../../report/details/dependencies';
import { compareText, type Finding } from '../../../report/finding';
import { code, describeWay, type ManifestFindings } from '../manifest-findings';
import type { Listed } from '../package-list';
import { labelOf, type Use } from '../package-tree';
import { type Choices, choicesOf, normaliseLicense } from './expression';
import { kindOf } from './kinds';
import { type LicenseProblem, type Policy, problemOf } from './policy';

type Group = DependenciesDetails['licenses'][number];

const MAX_LICENSE_LENGTH = 200;

/** Also gives each row its licence as an expression, and its kind. */
export async function groupLicenses(
  listed: readonly Listed[],
  policy: Policy,
  maker: ManifestFindings,
): Promise<{ groups: Group[]; findings: Finding[] }> {
  const readings = new Map<string, { license: string; choices: Choices | undefined }>();
  const read = (written: string): { license: string; choices: Choices | undefined } =>
    remember(readings, written, () => {
      const license = normaliseLicense(written);
      return { license: license.slice(0, MAX_LICENSE_LENGTH), choices: choicesOf(license) };
    });

  const groups = new Map<string, Group>();
  const findings: Finding[] = [];
  await pacedEach(listed, ({ row, uses, position }) => {
    const { license = null, choices } = row.license === null ? {} : read(row.license);
    row.license = license;
    row.licenseKind = kindOf(choices);
    let problem: LicenseProblem | undefined;
    for (const use of license === null ? [] : uses) {
      // What does not ship cannot conflict.
      const own = use.dev || use.project.license === null ? undefined : read(use.project.license).choices;
      const found = problemOf(choices, policy, own);
      if (found) {
        problem = found;
        findings.push(findingOf(use, license ?? '', found, maker));
      }
    }
    const group = (): Group => ({ license, kind: row.licenseKind, packages: [], problem });
    remember(groups, JSON.stringify([license, problem]), group).packages.push(position);
  });
  const ordered = [...groups.values()].sort(
    (a, b) => b.packages.length - a.packages.length || compareText(a.license ?? '', b.license ?? ''),
  );
  return { groups: ordered, findings };
}

function findingOf(use: Use, license: string, problem: LicenseProblem, maker: ManifestFindings): Finding {
  const why = {
    denied: 'which the licence policy denies',
    'not-allowed': 'which the licence policy does not allow',
    conflict: `which may conflict with this project’s ${use.project.license}`,
  }[problem];
  return maker.about(use, {
    ruleId: `license/${problem}`,
    severity: problem === 'denied' ? 'high' : 'medium',
    title: `${labelOf(use.node)} is under ${license}, ${why}`,
    description: sentences(
      `The licence of ${code(use.node.name)} is ${code(license)}.`,
      problem === 'conflict' &&
        'Its terms can extend to a work that includes it, or cannot be met together with the project’s.',
      describeWay(use),
      use.dev && 'Only development needs it.',
    ),
    remediation: 'Replace the package, or have its terms reviewed and dismiss this finding.',
  });
}
