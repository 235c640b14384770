import * as z from 'zod';
import { formatCount, plural } from '../../base/format';
import { sentences } from '../../base/text';
import {
  describeChain,
  describeFix,
  describeReach,
  isOutdated,
  type LookupLine,
  lookupLines,
  packageLabel,
} from '../../report/dependency-wording';
import type { DependenciesDetails } from '../../report/details/dependencies';
import { dependenciesBlocks } from '../../report/document/dependencies-blocks';
import type { Report, ReportOf } from '../../report/report';
import { type AgentTool, listed, optionalPath, type Result, sectionsOf, summaryOf } from '../agent-tool';
import type { NoOptions } from '../descriptor';
import { ignoredPackageFiles } from './ignored-files';

const args = z.object({
  path: optionalPath,
  package: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe('Show only packages whose name contains this, also indirect ones, and what brings them in.'),
});

export const checkDependencies: AgentTool<'dependencies', NoOptions, z.infer<typeof args>> = {
  name: 'check_dependencies',
  title: 'Dependencies',
  description:
    'List the packages from manifests and lockfiles, with licences and unused, undeclared or duplicate ones. ' +
    'If the user allows look-ups, also advisories and the upgrades that fix them.',
  looksUp: true,
  args,
  options: () => ({}),
  present: (report, { package: name }) => present(report, name),
};

function present(report: ReportOf<'dependencies'>, name: string | undefined): Result {
  const { details } = report;
  const lookups = lookupLines(details, Date.now());
  const standing = [...lookups.map(describeLookup), ...describeUnread(report)];
  const rows = details.packages.map((entry, position) => ({ ...entry, position }));
  const describe = ({ position }: { position: number }): string => describePackage(details, position);
  if (name !== undefined) {
    const found = rows.filter((row) => row.name.toLowerCase().includes(name.toLowerCase())).map(describe);
    const none = `None among ${plural(rows.length, 'package')}.`;
    return { standing, sections: [listed('Matching packages', found.length > 0 ? found : [none])] };
  }
  const direct = rows.filter((row) => row.direct !== false).map(describe);
  // The document opens with the look-ups' state, which every page has already.
  const blocks = dependenciesBlocks(report).slice(lookups.length);
  return {
    standing,
    sections: [
      ...sectionsOf([summaryOf(report), ...blocks]),
      listed(`Packages (${formatCount(direct.length)}). For an indirect one, pass "package"`, direct),
    ],
  };
}

export function describeUnread({ skippedFiles }: Report): string[] {
  return ignoredPackageFiles(skippedFiles).length > 0
    ? ['Ignored manifests and lockfiles were not read, so packages and their advisories may be missing.']
    : [];
}

/** A remedy that names a flag is for whoever starts the server. */
export function describeLookup({ title, text }: LookupLine): string {
  const note = /--lookups|--offline/.test(text) ? ' That flag is the user’s to change.' : '';
  return `${title}. ${text}${note}`;
}

function describePackage({ packages, advisories }: DependenciesDetails, position: number): string {
  const entry = packages[position];
  if (!entry) {
    return packageLabel(entry);
  }
  const facts = [
    entry.ecosystem,
    entry.dev && 'development only',
    entry.license,
    entry.declared[0] && `declared at ${entry.declared[0].file}:${entry.declared[0].line}`,
    entry.chain.length > 0 && `through ${describeChain(packages, position)}`,
    isOutdated(entry) && `latest ${entry.latest}`,
    entry.deprecated !== undefined && 'deprecated',
    ...advisories
      .filter((advisory) => advisory.package === position)
      .map(
        (advisory) =>
          `${advisory.id} (${advisory.dismissal ? 'dismissed' : sentences(`${describeFix(advisory)}.`, describeReach(advisory)).slice(0, -1)})`,
      ),
  ];
  return `${packageLabel(entry)}: ${facts.filter(Boolean).join(', ')}`;
}
