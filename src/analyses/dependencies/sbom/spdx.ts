import { version as polluxVersion } from '../../../../package.json';
import { printableJson } from '../../../base/printable';
import { sentences } from '../../../base/text';
import { describeCredits } from '../../../report/dependency-wording';
import type { Package } from '../../../report/details/dependencies';
import {
  childrenOf,
  type DependenciesReport,
  expressionOf,
  gapsOf,
  isBelowRoot,
  purlOf,
  uuidOf,
} from './contents';

const DOCUMENT = 'SPDXRef-DOCUMENT';
const ROOT = 'SPDXRef-Project';
const UNKNOWN = 'NOASSERTION';
const NOT_STATED = {
  downloadLocation: UNKNOWN,
  filesAnalyzed: false,
  licenseConcluded: UNKNOWN,
  copyrightText: UNKNOWN,
};

/** SPDX 2.3, as JSON. */
export function toSpdx(report: DependenciesReport): string {
  const { details, project } = report;
  const { packages } = details;
  const gaps = gapsOf(report);
  const freeTexts = [
    ...new Set(packages.flatMap((each) => (expressionOf(each) ? [] : (each.license ?? [])))),
  ];
  const referenceTo = (license: string): string => `LicenseRef-${freeTexts.indexOf(license) + 1}`;
  return printableJson({
    spdxVersion: 'SPDX-2.3',
    dataLicense: 'CC0-1.0',
    SPDXID: DOCUMENT,
    name: project,
    documentNamespace: `https://spdx.org/spdxdocs/${encodeURIComponent(project)}-${uuidOf(report)}`,
    creationInfo: {
      created: report.startedAt.replace(/\.\d+Z$/, 'Z'),
      creators: [`Tool: Pollux-${polluxVersion}`],
      comment: sentences('Made from manifests and lockfiles.', describeCredits(details)),
    },
    comment: gaps.length > 0 ? sentences('This inventory is incomplete.', ...gaps) : undefined,
    packages: [
      {
        SPDXID: ROOT,
        name: project,
        versionInfo: report.commit ?? undefined,
        primaryPackagePurpose: 'APPLICATION',
        ...NOT_STATED,
      },
      ...packages.map((each, position) => ({
        ...packageOf(each, position),
        licenseDeclared: expressionOf(each) ?? (each.license === null ? UNKNOWN : referenceTo(each.license)),
      })),
    ],
    hasExtractedLicensingInfos: freeTexts.map((name) => ({
      licenseId: referenceTo(name),
      name,
      extractedText: name,
    })),
    relationships: [
      relationship(DOCUMENT, 'DESCRIBES', ROOT),
      ...packages.flatMap((each, position) => {
        if (!isBelowRoot(each)) {
          return [];
        }
        return each.dev
          ? relationship(idOf(position), 'DEV_DEPENDENCY_OF', ROOT)
          : relationship(ROOT, 'DEPENDS_ON', idOf(position));
      }),
      // The format's way to say that there may be more.
      ...(gaps.length > 0 ? [relationship(ROOT, 'DEPENDS_ON', UNKNOWN)] : []),
      ...childrenOf(report).flatMap((children = [], position) =>
        children.map((child) => relationship(idOf(position), 'DEPENDS_ON', idOf(child))),
      ),
    ],
  });
}

function packageOf(entry: Package, position: number): object {
  const purl = purlOf(entry);
  return {
    SPDXID: idOf(position),
    name: entry.name,
    versionInfo: entry.version ?? undefined,
    primaryPackagePurpose: 'LIBRARY',
    ...NOT_STATED,
    externalRefs: purl && [
      { referenceCategory: 'PACKAGE-MANAGER', referenceType: 'purl', referenceLocator: purl },
    ],
  };
}

function idOf(position: number): string {
  return `SPDXRef-Package-${position}`;
}

function relationship(spdxElementId: string, relationshipType: string, relatedSpdxElement: string): object {
  return { spdxElementId, relationshipType, relatedSpdxElement };
}
