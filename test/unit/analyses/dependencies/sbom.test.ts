import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { toCycloneDx } from '../../../../src/analyses/dependencies/sbom/cyclonedx';
import { toSpdx } from '../../../../src/analyses/dependencies/sbom/spdx';
import { npmFiles, SHOP } from '../../../support/shop-project';
import { dependenciesOf } from './run';

const load = (path: string) =>
  JSON.parse(readFileSync(join(import.meta.dirname, '../../../..', path), 'utf8'));
const cyclone = (name: string) =>
  load(`node_modules/@cyclonedx/cyclonedx-library/res/schema/${name}.SNAPSHOT.schema.json`);

const ajv = new Ajv({
  strict: false,
  validateSchema: false,
  formats: { 'iri-reference': true, 'idn-email': true },
});
addFormats(ajv);
for (const name of ['spdx', 'jsf-0.82']) {
  ajv.addSchema(cyclone(name), `http://cyclonedx.org/schema/${name}.SNAPSHOT.schema.json`);
}
const schemas = {
  cdx: ajv.compile(cyclone('bom-1.6')),
  spdx: ajv.compile(load('test/fixtures/sbom/spdx-2.3.schema.json')),
};

async function billsOf(files: Record<string, string>, overrides = {}) {
  const report = await (await dependenciesOf(files)).analyse(overrides);
  const bills = { cdx: JSON.parse(toCycloneDx(report)), spdx: JSON.parse(toSpdx(report)) };
  for (const kind of ['cdx', 'spdx'] as const) {
    expect(schemas[kind]({ ...bills[kind], packages: 1, components: 1 })).toBe(false);
    schemas[kind](bills[kind]);
    expect(schemas[kind].errors).toBeNull();
  }
  return bills;
}

test('both formats fit their schemas, with package URLs, the graph, licences and advisories', async () => {
  const { cdx, spdx } = await billsOf(SHOP);
  expect(cdx.compositions).toEqual([{ aggregate: 'complete', assemblies: ['project'] }]);
  expect(cdx.components.slice(0, 2)).toMatchObject([
    { group: '@acme', name: 'billing', scope: 'required' },
    { name: 'checker', scope: 'excluded', licenses: [{ license: { id: 'AGPL-3.0-only' } }] },
  ]);
  expect(cdx.dependencies).toContainEqual({
    ref: 'pkg:npm/web-kit@2.1.0',
    dependsOn: ['pkg:npm/crumbs@0.4.0', 'pkg:npm/query-bits@6.1.0'],
  });
  expect(cdx.vulnerabilities[0]).toMatchObject({
    id: 'GHSA-2222-2222-2222',
    references: [{ id: 'CVE-2099-0001' }],
    ratings: [{ severity: 'critical' }],
    affects: [{ ref: 'pkg:npm/stencil@1.2.0' }],
  });
  expect(spdx.comment).toBeUndefined();
  expect(spdx.packages[5]).toMatchObject({
    licenseDeclared: 'MIT',
    externalRefs: [{ referenceLocator: 'pkg:npm/web-kit@2.1.0' }],
  });
  expect(spdx.relationships.map((each: object) => Object.values(each).join(' '))).toEqual(
    expect.arrayContaining([
      'SPDXRef-Package-1 DEV_DEPENDENCY_OF SPDXRef-Project',
      'SPDXRef-Package-4 DEPENDS_ON SPDXRef-Package-7',
    ]),
  );
});

test('an incomplete inventory says so, and what is not known is left out', async () => {
  const { cdx, spdx } = await billsOf(
    {
      ...npmFiles(
        { dependencies: { '@s/a': '1', b: '1', c: '1' } },
        {
          '@s/a': { version: '1.0.0+x', license: 'SEE LICENSE IN "a"' },
          b: { version: '1.0.0', license: '(MIT OR ISC)' },
          c: { version: '1.0.0', resolved: 'git+https://example.org/c.git' },
        },
      ),
      'requirements.txt': 'Flask_Login==0.6.3\nrequests\n',
      'go.mod': 'module m\nrequire example.org/A/b v1.0.0\n',
      'pom.xml':
        '<project><dependencies><dependency><groupId>g.h</groupId><artifactId>a</artifactId><version>1</version></dependency></dependencies></project>',
      'mix.exs': '',
    },
    { lookupConsent: 'stored-only' },
  );
  expect(cdx.components.map(({ purl }: { purl?: string }) => purl)).toEqual([
    'pkg:golang/example.org/A/b@v1.0.0',
    'pkg:maven/g.h/a@1',
    'pkg:pypi/flask-login@0.6.3',
    'pkg:pypi/requests',
    'pkg:npm/%40s/a@1.0.0%2Bx',
    'pkg:npm/b@1.0.0',
    undefined,
  ]);
  expect(cdx.compositions[0].aggregate).toBe('incomplete');
  expect(cdx.vulnerabilities).toBeUndefined();
  expect(JSON.stringify(cdx.dependencies.slice(1))).not.toMatch(/pypi|golang|maven/);
  expect(spdx.comment).toMatch(/incomplete.*mix\.exs.*requirements\.txt may lack.*1 package: requests/);
  expect(spdx.hasExtractedLicensingInfos).toMatchObject([
    { licenseId: 'LicenseRef-1', name: 'SEE LICENSE IN "a"' },
  ]);
  expect(spdx.packages[6].licenseDeclared).toBe('MIT OR ISC');
});
