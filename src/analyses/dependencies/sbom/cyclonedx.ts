import { version as polluxVersion } from '../../../../package.json';
import { groupBy } from '../../../base/collections';
import { printableJson } from '../../../base/printable';
import { sentences } from '../../../base/text';
import {
  describeCredits,
  describeFix,
  describeUnchecked,
  packageLabel,
} from '../../../report/dependency-wording';
import type { Advisory, Package } from '../../../report/details/dependencies';
import {
  childrenOf,
  type DependenciesReport,
  expressionOf,
  gapsOf,
  isBelowRoot,
  purlOf,
  uuidOf,
} from './contents';

const ROOT = 'project';

/** CycloneDX 1.6, as JSON. */
export function toCycloneDx(report: DependenciesReport): string {
  const { details } = report;
  const { packages, lookups } = details;
  const refs = referencesOf(packages);
  const gaps = gapsOf(report);
  const children = childrenOf(report);
  return printableJson({
    $schema: 'http://cyclonedx.org/schema/bom-1.6.schema.json',
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: `urn:uuid:${uuidOf(report)}`,
    version: 1,
    metadata: {
      timestamp: report.startedAt,
      lifecycles: [{ phase: 'pre-build' }],
      tools: { components: [{ type: 'application', name: 'Pollux', version: polluxVersion }] },
      component: {
        type: 'application',
        'bom-ref': ROOT,
        name: report.project,
        version: report.commit ?? undefined,
      },
      properties: propertiesOf([
        ...gaps.map((gap): Property => ['incomplete', gap]),
        ['advisories', sentences(`${lookups.advisories.state}.`, describeUnchecked(lookups.advisories))],
        ['credits', describeCredits(details)],
      ]),
    },
    components: packages.map((each, position) => componentOf(each, refs[position])),
    dependencies: [
      {
        ref: ROOT,
        dependsOn: packages.flatMap((each, position) => (isBelowRoot(each) ? refs[position] : [])),
      },
      // The format reads an empty list as "none", and a missing one as "unknown".
      ...children.flatMap((some, position) =>
        some ? { ref: refs[position], dependsOn: some.map((child) => refs[child]) } : [],
      ),
    ],
    compositions: [{ aggregate: gaps.length > 0 ? 'incomplete' : 'complete', assemblies: [ROOT] }],
    vulnerabilities:
      lookups.advisories.state === 'not-checked'
        ? undefined
        : [...groupBy(details.advisories, ({ id }) => id).values()].map((same) =>
            vulnerabilityOf(same, packages, refs),
          ),
  });
}

/** A public and a private package can share a package URL. */
function referencesOf(packages: readonly Package[]): string[] {
  const taken = new Set<string>();
  return packages.map((each, position) => {
    const purl = purlOf(each);
    const ref = purl === undefined || taken.has(purl) ? `package-${position}` : purl;
    taken.add(ref);
    return ref;
  });
}

function componentOf(entry: Package, ref: string | undefined): object {
  const { ecosystem, name, version, dev, source } = entry;
  const [, group, artifact = name] =
    (ecosystem === 'Maven'
      ? /^(.+?):(.+)$/
      : ecosystem === 'Packagist'
        ? /^(.+?)\/(.+)$/
        : /^(@.+?)\/(.+)$/
    ).exec(name) ?? [];
  return {
    type: 'library',
    'bom-ref': ref,
    group,
    name: artifact,
    version: version ?? undefined,
    scope: dev === null ? undefined : dev ? 'excluded' : 'required',
    licenses: licensesOf(entry),
    purl: purlOf(entry),
    properties: propertiesOf([['source', source]]),
  };
}

function licensesOf(entry: Package): object[] | undefined {
  const expression = expressionOf(entry);
  if (expression === undefined) {
    return entry.license === null ? undefined : [{ license: { name: entry.license } }];
  }
  return [/^[\w.-]+$/.test(expression) ? { license: { id: expression } } : { expression }];
}

/** A dismissal or a missing call is no proof of "not affected", so neither becomes an `analysis`. */
function vulnerabilityOf(
  same: readonly [Advisory, ...Advisory[]],
  packages: readonly Package[],
  refs: readonly string[],
): object {
  const [{ id, url, aliases, severity, score, summary }] = same;
  const about = (advisory: Advisory, text: string | undefined): string =>
    text === undefined ? '' : `${packageLabel(packages[advisory.package])}: ${text}`;
  return {
    id,
    source: { name: 'OSV', url },
    references: aliases.map((alias) => ({ id: alias, source: { name: 'OSV', url } })),
    ratings: [{ severity: severity ?? 'unknown', score: score ?? undefined }],
    description: summary,
    recommendation: same.map((each) => about(each, describeFix(each))).join('\n'),
    affects: same.map((each) => ({ ref: refs[each.package] })),
    properties: propertiesOf(
      same.flatMap((each): Property[] => [
        ['reach', about(each, each.reach?.explanation)],
        ['dismissed', about(each, each.dismissal?.reason)],
      ]),
    ),
  };
}

type Property = [name: string, value: string];

function propertiesOf(properties: readonly Property[]): object[] {
  return properties
    .filter(([, value]) => value !== '')
    .map(([name, value]) => ({ name: `pollux:${name}`, value }));
}
