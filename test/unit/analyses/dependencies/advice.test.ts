import { expect, test } from 'vitest';
import { checkDependencies } from '../../../../src/analyses/dependencies/agent-tool';
import { toMarkdown } from '../../../../src/report/markdown';
import { osvRecord } from '../../../support/package-services';
import { npmFiles } from '../../../support/shop-project';
import { dependenciesOf } from './run';

function withFields(record: ReturnType<typeof osvRecord>, fields: object) {
  Object.assign(record.affected[0]!, fields);
  return record;
}

test('malware, a range without a fix, and a package that two parents hold back', async () => {
  const v1 = { version: '1.0.0' };
  const files = npmFiles(
    { dependencies: { evil: '1', ended: '^1.0.0', lost: '1', near: '1', far: '1' } },
    {
      evil: v1,
      ended: v1,
      lost: v1,
      near: { ...v1, dependencies: { leaf: '1.0.0' } },
      far: { ...v1, dependencies: { middle: '1' } },
      middle: { ...v1, dependencies: { leaf: '~1.0.0' } },
      leaf: v1,
    },
  );
  const ranges = [{ type: 'SEMVER', events: [{ introduced: '0' }, { last_affected: '1.4.0' }] }];
  const advisories = [
    osvRecord('MAL-2099-1', { name: 'evil' }),
    withFields(osvRecord('GHSA-ended', { name: 'ended' }), { ranges }),
    withFields(osvRecord('GHSA-lost', { name: 'lost' }), { ranges }),
    osvRecord('GHSA-leaf', { name: 'leaf', fixed: '2.0.0' }),
  ];
  const report = await (
    await dependenciesOf(files, { advisories, packages: [{ name: 'ended', latest: '1.5.0' }] })
  ).analyse();
  const text = toMarkdown(report).replaceAll('\\', '');
  expect(report.findings[0]).toMatchObject({
    severity: 'critical',
    remediation: expect.stringMatching(/^Remove.*secrets/),
  });
  expect(text).not.toMatch(/cannot be reached|No version|no fix yet/);
  expect(text).toContain('ended 1.0.0 → 1.5.0');
  expect(text).toContain('ends at lost 1.4.0');
  expect(text).toMatch(/### far 1\.0\.0[^#]*in far 1\.0\.0 → middle 1\.0\.0 → leaf/);
  expect(text).toMatch(/### near 1\.0\.0[^#]*in near 1\.0\.0 → leaf/);
  expect(report.summary).toContain('Latest version unknown: 4 packages.');
});

test('each advisory says what this code does with the affected part, and never more than is known', async () => {
  const go = (id: string, name: string, path: string, symbols?: string[]) =>
    withFields(osvRecord(id, { ecosystem: 'Go', name, fixed: '1.22.9' }), {
      ecosystem_specific: { imports: [{ path, symbols }] },
    });
  const named = (id: string, ecosystem: 'crates.io' | 'PyPI', name: string, specific: object) =>
    withFields(osvRecord(id, { ecosystem, name }), { ecosystem_specific: specific });
  const advisories = [
    go('GO-alias', 'example.org/kit', 'example.org/kit/html', ['Parse']),
    go('GO-method', 'example.org/kit', 'example.org/kit/html', ['Reader.Next']),
    go('GO-comment', 'example.org/kit', 'example.org/kit/html', ['Render']),
    go('GO-other', 'example.org/kit', 'example.org/kit/ssh', ['Dial']),
    go('GO-indirect', 'example.org/deep', 'example.org/deep', ['Parse']),
    go('GO-library', 'stdlib', 'net/url', ['Parse']),
    go('GO-whole', 'stdlib', 'net/url'),
    go('GO-unused', 'stdlib', 'archive/zip', ['OpenReader']),
    named('RUST-used', 'crates.io', 'tiny-vec', { affects: { functions: ['tiny_vec::raw::grow'] } }),
    named('RUST-type', 'crates.io', 'tiny-vec', { affects: { functions: ['tiny_vec::List::splice'] } }),
    named('RUST-not', 'crates.io', 'tiny-vec', { affects: { functions: ['tiny_vec::shrink'] } }),
    named('PY-alias', 'PyPI', 'loader', { affected_functions: ['loader.core.load'] }),
    named('PY-own', 'PyPI', 'loader', { imports: [{ attribute: 'dump', modules: ['loader'] }] }),
    ...['used', 'tested', 'idle', 'inner'].map((name) => osvRecord(`NPM-${name}`, { name })),
  ];
  const v1 = { version: '1.0.0' };
  const files = {
    'go.mod':
      'module m\ngo 1.21\ntoolchain go1.22.3\nrequire example.org/kit v1.0.0\nrequire example.org/deep v1.0.0 // indirect\n',
    'old/go.mod': 'module old\ngo 1.21\n',
    'main.go':
      'package main\nimport (\n\t"net/url"\n\th "example.org/kit/html"\n)\nfunc main() {\n\tr := h.Parse("h.Render()") // h.Render()\n\tr.Next()\n\turl.Parse("")\n}\n',
    'Cargo.toml': '[package]\nname = "m"\n[dependencies]\ntiny-vec = "=1.0.0"\n',
    'src/main.rs': 'use tiny_vec::{raw::grow, List};\nfn main() {\n    grow(1);\n    List::splice(2);\n}\n',
    'requirements.txt': 'loader==1.0.0\n',
    'app.py': 'import json\nimport loader as ld\nld.load(1)\njson.dump(1)\n',
    ...npmFiles(
      { dependencies: { used: '1', tested: '1', idle: '1' } },
      { used: { ...v1, dependencies: { inner: '1' } }, tested: v1, idle: v1, inner: v1 },
    ),
    'src/app.js': "require('used');\n",
    'test/app.test.js': "require('tested');\n",
  };
  const report = await (await dependenciesOf(files, { advisories })).analyse();
  const { packages, upgrades } = report.details;
  const states = report.details.advisories.map(({ id, reach, package: at }) =>
    [
      id,
      ...(packages[at]?.name === 'stdlib' ? [packages[at].version] : []),
      reach?.state,
      ...reach!.places.map(({ file, line }) => `${file}:${line}`),
    ].join(' '),
  );
  expect(states.sort()).toEqual([
    'GO-alias called main.go:7',
    'GO-comment no-call-found main.go:4',
    'GO-indirect unknown',
    'GO-library v1.21.0 unknown',
    'GO-library v1.22.3 called main.go:9',
    'GO-method possibly-called main.go:8',
    'GO-other no-import-found',
    'GO-unused v1.21.0 unknown',
    'GO-unused v1.22.3 unknown',
    'GO-whole v1.21.0 unknown',
    'GO-whole v1.22.3 imported main.go:3',
    'NPM-idle no-import-found',
    'NPM-inner unknown',
    'NPM-tested not-shipped test/app.test.js:1',
    'NPM-used imported src/app.js:1',
    'PY-alias called app.py:3',
    'PY-own no-call-found app.py:2',
    'RUST-not no-call-found src/main.rs:1',
    'RUST-type called src/main.rs:4',
    'RUST-used called src/main.rs:3',
  ]);
  const ofLibrary = report.findings.filter(({ ruleId }) => ruleId === 'advisory/GO-library');
  expect(ofLibrary.map(({ file, line, confidence }) => [file, line, confidence])).toEqual([
    ['go.mod', 3, undefined],
    ['old/go.mod', 2, 'low'],
  ]);
  expect(upgrades.map(({ command }) => command)).toContain('go get toolchain@go1.22.9');
  expect(JSON.stringify(checkDependencies.present(report, { package: 'kit' }))).toContain(
    'This code calls example.org/kit/html.Parse. See main.go:7',
  );
});
