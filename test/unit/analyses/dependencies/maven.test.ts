import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { DependenciesDetails } from '../../../../src/report/details/dependencies';
import { osvRecord, type SeenRequest } from '../../../support/package-services';
import { dependenciesOf } from './run';

interface Entry {
  name: string;
  version?: string;
  scope?: string;
  type?: string;
  optional?: string;
  exclusions?: string[];
}

/** In the form in which deps.dev gives a POM. */
interface Model {
  parent?: Entry;
  properties?: { name: string; value: string }[];
  dependencies?: Entry[];
  dependencyManagement?: Entry[];
}

const on = (id: string, more = {}): Entry => {
  const [group, artifact, version] = id.split(':');
  return { name: `${group}:${artifact}`, version, ...more };
};

const PUBLISHED: Record<string, Model> = {
  'org.apache.kit:parent:1': {
    properties: [{ name: 'log', value: '1.0' }],
    dependencyManagement: [on('p:bom:1', { scope: 'import', type: 'pom' }), on('p:log:${log}')],
  },
  'p:bom:1': { dependencyManagement: [on('p:web:2.0')] },
  'p:base:1': { dependencies: [on('p:inherited:${project.version}')] },
  'p:web:2.0': {
    parent: on('p:base:1'),
    dependencies: [
      on('p:json:1'),
      on('p:log:0.5'),
      on('p:extra:1', { optional: 'true' }),
      on('p:api:1', { scope: 'provided' }),
      on('p:mock:1', { scope: 'test' }),
    ],
  },
  'p:json:1': { dependencies: [on('p:text:1'), on('x:banned:1')] },
  'p:check:1': { dependencies: [on('p:text:2'), on('p:match:1')] },
  ...Object.fromEntries(['p:inherited:2.0', 'p:log:1.1', 'p:text:2', 'p:match:1'].map((id) => [id, {}])),
};

const APP: Model = {
  parent: on('org.apache.kit:parent:1'),
  properties: [{ name: 'log', value: '1.1' }],
  dependencies: [on('p:web', { exclusions: ['x:*'] }), on('p:check:1', { scope: 'test' })],
};

const EXPECTED = [
  'p:check 1 dev',
  'p:web 2.0',
  'p:inherited 2.0 p:web',
  'p:json 1 p:web',
  'p:log 1.1 p:web',
  'p:match 1 dev p:check',
  'p:text 2 p:check',
];

const tag = (name: string, text: string | undefined) => (text ? `<${name}>${text}</${name}>` : '');

function fieldsOf({ name, exclusions = [], ...rest }: Entry): string {
  const [groupId, artifactId] = name.split(':');
  const fields = Object.entries({ groupId, artifactId, ...rest }).map(([key, value]) => tag(key, value));
  return (
    fields.join('') +
    tag('exclusions', exclusions.map((each) => tag('exclusion', fieldsOf({ name: each }))).join(''))
  );
}

function pomOf(id: string, { parent, properties = [], dependencies, dependencyManagement }: Model) {
  const list = (entries: Entry[] = []) =>
    tag('dependencies', entries.map((each) => tag('dependency', fieldsOf(each))).join('\n'));
  const values = tag('properties', properties.map(({ name, value }) => tag(name, value)).join(''));
  return tag(
    'project',
    fieldsOf(on(id)) +
      tag('parent', parent && fieldsOf(parent)) +
      values +
      list(dependencies) +
      tag('dependencyManagement', list(dependencyManagement)),
  );
}

const rowsOf = ({ packages }: DependenciesDetails) =>
  packages.map(({ name, version, dev, chain }) =>
    [name, version, dev && 'dev', ...chain.map((at) => packages[at]?.name)].filter(Boolean).join(' '),
  );

function intercept({ path }: SeenRequest) {
  const [, name, version] =
    /packages\/(.+)\/versions\/(.+):requirements$/.exec(decodeURIComponent(path)) ?? [];
  const maven = PUBLISHED[`${name}:${version}`];
  return maven && { status: 200, body: { maven } };
}

test('the local repository gives parents, BOMs and transitive packages, with no request', async () => {
  const { analyse, services } = await dependenciesOf({ 'pom.xml': pomOf('com.shop:app:1', APP) });
  for (const [id, model] of Object.entries(PUBLISHED)) {
    const [group = '', artifact = '', version = ''] = id.split(':');
    const path = join(
      process.env.HOME!,
      '.m2/repository',
      ...group.split('.'),
      artifact,
      version,
      `${artifact}-${version}.pom`,
    );
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, pomOf(id, model));
  }
  const { details } = await analyse({ lookupConsent: 'stored-only' });
  expect(rowsOf(details)).toEqual(EXPECTED);
  expect([details.gaps, services.requests]).toEqual([[], []]);
});

test('deps.dev gives the same under consent, and hears of nothing private', async () => {
  const closed = {
    parent: on('com.corp:secret-parent:1'),
    dependencies: [
      on('com.corp.tools:secret-own:1'),
      on('q:secret-named:1'),
      on('q:secret-draft:1-SNAPSHOT'),
    ],
  };
  const advisories = ['p:web', 'p:json'].map((name) =>
    osvRecord(`TEST-${name}`, { ecosystem: 'Maven', name, fixed: '3' }),
  );
  const files = {
    'pom.xml': pomOf('com.shop:app:1', APP),
    'tools/pom.xml': pomOf('com.corp.tools:app:1', closed),
  };
  const { analyse, services } = await dependenciesOf(files, { intercept, advisories });
  const unasked = await analyse({ lookupConsent: 'stored-only' });
  expect(unasked.details.gaps?.join()).toContain('org.apache.kit:parent');
  expect(services.requests).toEqual([]);

  const { details } = await analyse({ settings: { dependencies: { privatePackages: ['q:secret-named'] } } });
  expect(rowsOf(details).filter((row) => row.startsWith('p:'))).toEqual(EXPECTED);
  expect(JSON.stringify(services.requests)).not.toContain('secret');
  expect(details.upgrades).toMatchObject([
    {
      command: null,
      explanation: expect.stringMatching(
        /p:web is set by p:bom:1.*set p:json to 3 in <dependencyManagement>/,
      ),
    },
  ]);

  services.data.intercept = ({ path }) => (path.endsWith(':requirements') ? { status: 403 } : undefined);
  expect(await analyse()).toMatchObject({ outcome: 'partial', errors: [{ code: 'lookup-failed' }] });
});
