import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { InventoryOptions } from '../../../src/packages/inventory-types';
import { describeRegistry } from '../../../src/packages/private-registries';
import { readAllPackages } from '../../../src/packages/readers';
import { withoutSystemSettings } from '../../support/package-tools';
import { tempFolder } from '../../support/temp-folder';

type Files = Record<string, string>;
/** Paths are from a scratch folder, for which `%` stands, with the project in `up/app/`. Keys in `$…` are variables. */
type Setting = Record<string, string>;

const CORP = 'https://corp.example/repository';

/** The names that count as private. */
async function privateIn(project: Files, setting: Setting, options: Partial<InventoryOptions> = {}) {
  const entries = Object.entries(setting);
  const inProject = Object.entries(project).map(([path, text]) => [`up/app/${path}`, text]);
  const files = Object.fromEntries([...inProject, ...entries.filter(([key]) => !key.startsWith('$'))]);
  const scratch = await tempFolder(files);
  const variables = entries
    .filter(([key]) => key.startsWith('$'))
    .map(([key, value]) => [key.slice(1), value.replace('%', scratch)]);
  const sources = Object.keys(files).flatMap((path) => /^up\/app\/(.*)/.exec(path)?.[1] ?? []);
  const environment = {
    platform: 'linux',
    home: join(scratch, 'home'),
    variables: { ...withoutSystemSettings(scratch), ...Object.fromEntries(variables) },
  };
  const { projects } = readAllPackages(
    { root: join(scratch, 'up/app'), sources, passedOver: [], buffers: new Map() },
    { installed: false, mirrors: [], publicPackages: [], environment, ...options },
  );
  const nodes = projects.flatMap((each) => each.nodes);
  expect(nodes).not.toEqual([]);
  return nodes.filter(({ source }) => source === 'private').map(({ name }) => name);
}

describe('npm, pnpm, Yarn and Bun', () => {
  const dependencies = { '@acme/plan': '1.0.0', ms: '2.1.3' };
  const project = { 'package.json': JSON.stringify({ dependencies }) };
  const scope = `@acme:registry=${CORP}`;
  const token = '//registry.npmjs.org/:_authToken=made-up';
  const manifest = (fields: object) => ({
    'up/app/package.json': JSON.stringify({ dependencies, ...fields }),
  });
  const locked = (resolved?: string) =>
    JSON.stringify({ lockfileVersion: 3, packages: { 'node_modules/ms': { version: '2.1.3', resolved } } });

  test.each<Setting>([
    { 'home/.npmrc': scope },
    { 'up/.npmrc': scope },
    { rc: scope, $NPM_CONFIG_USERCONFIG: '%/rc' },
    { rc: scope, $npm_config_globalconfig: '%/rc' },
    { 'no-system/etc/npmrc': scope, $npm_config_globalconfig: '' },
    {
      'node/bin/node': '',
      'node/etc/npmrc': scope,
      $PATH: '%/node/bin',
      $PREFIX: '',
      $npm_config_globalconfig: '',
    },
    { 'home/.npmrc': 'prefix=~/g', 'home/g/etc/npmrc': scope, $npm_config_globalconfig: '' },
    { '$npm_config_@acme:registry': CORP },
    { 'home/.config/pnpm/rc': scope },
    { 'x/pnpm/config.yaml': `registries:\n  "@acme": ${CORP}`, $XDG_CONFIG_HOME: '%/x' },
    { 'up/.yarnrc': `"@acme:registry" "${CORP}"` },
    { 'home/.yarnrc.yml': `npmScopes:\n  acme:\n    npmRegistryServer: ${CORP}` },
    { 'home/.yarnrc.yml': 'npmScopes:\n  acme:\n    npmAuthToken: made-up' },
    { 'home/.bunfig.toml': `[install.scopes]\nacme = "${CORP}"` },
    manifest({ name: '@acme/shop' }),
    manifest({ name: '@acme/shop', publishConfig: { access: 'public', registry: CORP } }),
    { ...manifest({ repository: { url: 'git@github.com:Acme/shop.git' } }), 'home/.npmrc': token },
    { 'home/.npmrc': `${token}\n@acme:registry=https://registry.npmjs.org/` },
    { 'home/.npmrc': `${token}\nscope=acme` },
    { 'up/app/.gitlab-ci.yml': `a:\n  script: npm config set @acme:registry $OURS && npm ci` },
    {
      'up/app/package.json': JSON.stringify({ dependencies, workspaces: ['a'] }),
      'up/app/a/package.json': '{}',
      'up/app/a/.npmrc': scope,
    },
  ])('a scope is private with %j', async (setting) => {
    expect(await privateIn(project, setting)).toEqual(['@acme/plan']);
  });

  test.each<Setting>([
    { 'home/.npmrc': `registry=${CORP}` },
    { 'home/.npmrc': `registry=${CORP}`, $npm_config_registry: 'https://registry.npmjs.org/' },
    { 'home/.yarnrc.yml': 'npmScopes: [unclosed' },
    { 'up/app/Dockerfile': `RUN npm ci \\\n  --registry=${CORP}` },
    manifest({ scripts: { setup: `pnpm install --registry "${CORP}"` } }),
    { $NPM_CONFIG_REGISTRY: CORP },
    { $YARN_REGISTRY: CORP },
    { $YARN_NPM_REGISTRY_SERVER: CORP },
    { $BUN_CONFIG_REGISTRY: CORP },
  ])('all are private with %j', async (setting) => {
    expect(await privateIn(project, setting)).toEqual(['@acme/plan', 'ms']);
  });

  test.each<Setting>([
    { 'home/.npmrc': 'registry=https://registry.npmmirror.com' },
    { ...manifest({ name: '@acme/shop', publishConfig: { access: 'public' } }), 'home/.npmrc': token },
    manifest({ repository: 'acme/shop', scripts: { release: `npm publish --registry ${CORP}` } }),
    { 'up/app/a.sh': `npm ci --registry http://localhost:4873; npm ci --registry $MIRROR` },
    { 'up/app/a.sh': `npm install --registry ${CORP} -g tool\n# npm ci --registry ${CORP}` },
    { 'home/.npmrc': `registry=${CORP}`, 'up/app/.npmrc': 'registry=https://registry.npmjs.org/' },
    { 'home/.yarnrc.yml': `npmRegistryServer: ${CORP}`, 'up/app/package-lock.json': locked() },
    { $npm_config_userconfig: '%', 'home/.npmrc': `registry=${CORP}` },
  ])('none is private with %j', async (setting) => {
    expect(await privateIn(project, setting)).toEqual([]);
  });

  test('a public address in any lockfile, or the user’s word, settles a doubt but not a scope', async () => {
    const setting = { 'home/.npmrc': `registry=${CORP}\n${scope}` };
    const other = { 'other/package-lock.json': locked('https://registry.npmjs.org/ms/-/ms-2.1.3.tgz') };
    expect(await privateIn({ ...project, ...other }, setting)).toEqual(['@acme/plan']);
    expect(await privateIn(project, setting, { publicPackages: ['*'] })).toEqual(['@acme/plan']);
  });
});

describe('pip and uv', () => {
  const project = { 'requirements.txt': 'acme_plan==1.0\nsix==1.16.0\n' };
  const pip = { $PIP_CONFIG_FILE: '' };
  const uv = { $UV_CONFIG_FILE: '' };
  const conf = `[global]\nindex-url = ${CORP}\n`;
  const index = `[[index]]\nurl = "${CORP}"\n`;

  test.each<Setting>([
    { $PIP_INDEX_URL: CORP },
    { $PIP_EXTRA_INDEX_URL: `https://pypi.org/simple ${CORP}` },
    { $UV_INDEX: `corp=${CORP}` },
    { $UV_DEFAULT_INDEX: CORP },
    { $UV_FIND_LINKS: `https://pypi.org/,${CORP}` },
    { conf, $PIP_CONFIG_FILE: '%/conf' },
    { ...pip, 'home/.config/pip/pip.conf': conf },
    {
      ...pip,
      'home/.pip/pip.conf': `[install]\r\nextra_index_url:\r\n  https://pypi.org/simple\r\n  # ours\r\n  ${CORP}\r\n`,
    },
    { ...pip, 'etc/pip/pip.conf': conf, $XDG_CONFIG_DIRS: '%/etc' },
    { ...pip, 'up/app/.venv/pip.conf': conf },
    { ...pip, 'env/pip.conf': conf, $VIRTUAL_ENV: '%/env' },
    { ...uv, 'up/uv.toml': index },
    { ...uv, 'home/.config/uv/uv.toml': `[pip]\nextra-index-url = ["${CORP}"]` },
    { 'up/pyproject.toml': `[tool.uv]\nindex-url = "${CORP}"` },
    { 'up/app/pyproject.toml': `[tool.uv.pip]\nindex-url = "${CORP}"` },
    { 'up/app/pyproject.toml': `[[tool.poetry.source]]\nname = "corp"\nurl = "${CORP}"` },
  ])('all are private with %j', async (setting) => {
    expect(await privateIn(project, setting)).toEqual(['acme-plan', 'six']);
  });

  test.each<[Setting, string[]]>([
    [{ $PIP_INDEX_URL: 'https://pypi.tuna.tsinghua.edu.cn/simple' }, []],
    [{ toml: `${index}explicit = true`, $UV_CONFIG_FILE: '%/toml' }, []],
    [{ 'home/.config/pip/pip.conf': conf }, []],
    [
      {
        'wheels/acme_plan-1.0-py3-none-any.whl': '',
        'wheels/six_more-1.tar.gz': '',
        $PIP_FIND_LINKS: '%/wheels',
      },
      ['acme-plan'],
    ],
    [
      {
        $PIP_INDEX_URL: CORP,
        'up/app/poetry.lock': '[[package]]\nname = "six"\nversion = "1.16.0"\n[metadata]',
      },
      ['acme-plan'],
    ],
  ])('with %j only %j are', async (setting, names) => {
    expect(await privateIn(project, setting)).toEqual(names);
  });
});

describe('Go', () => {
  const [own, other] = ['git.corp.example/team/plan', 'github.com/Pkg/errors'];
  const project = {
    'go.mod': `module app\nrequire (\n${own} v1.0.0\n${other} v0.9.1\ngolang.org/x/net v0.1.0\n)\n`,
  };

  test.each<[Setting, string[]]>([
    [{ $GOPRIVATE: '*.corp.example' }, [own]],
    [{ $GONOPROXY: 'a.example,git.corp.example/team/' }, [own]],
    [{ $GONOSUMDB: 'git.corp.example/*' }, [own]],
    [{ 'home/.config/go/env': 'GOFLAGS=-mod=mod\nGOPRIVATE=git.corp.example\n' }, [own]],
    [{ env: 'GONOSUMDB=git.corp.example\n', $GOENV: '%/env' }, [own]],
    [{ 'home/.config/go/env': 'GOPRIVATE=git.corp.example\n', $GOENV: 'off' }, []],
    [{ 'no-system/go.env': `GOPROXY=${CORP}\n` }, [own, other]],
    [{ $GOPROXY: 'https://proxy.golang.org|proxy.corp.example,direct' }, [own, other]],
    [{ $GOPROXY: 'https://goproxy.cn,direct' }, []],
    [{ $GOPROXY: CORP, $GONOSUMDB: 'git.corp.example' }, [own]],
    [{ $GOPROXY: CORP, $GOPRIVATE: 'a.example', $GOSUMDB: 'off' }, [own, other]],
    [{ $GONOSUMDB: '*' }, [own, other]],
    [
      {
        $GOPROXY: CORP,
        'home/go/pkg/mod/cache/download/sumdb/sum.golang.org/lookup/github.com/!pkg/errors@v0.9.1': '',
      },
      [own],
    ],
  ])('with %j, %j are private', async (setting, names) => {
    expect(await privateIn(project, setting)).toEqual(names);
  });
});

describe('Cargo', () => {
  const project = {
    'Cargo.toml': '[package]\nname = "app"\n[dependencies]\nplan = "=1.0.0"\nlog = "=0.4.0"\n',
  };
  const replaced = '[source.crates-io]\nreplace-with = "corp"\n';
  const source = `[source.corp]\nregistry = "sparse+${CORP}/"\n`;

  test.each<[Setting, string[]]>([
    [{ 'home/.cargo/config.toml': replaced + source }, ['plan', 'log']],
    [
      {
        'up/.cargo/config': replaced,
        'c/config.toml': `registries.corp.index = "${CORP}"`,
        $CARGO_HOME: '%/c',
      },
      ['plan', 'log'],
    ],
    [{ 'up/app/.cargo/config.toml': replaced, $CARGO_REGISTRIES_CORP_INDEX: CORP }, ['plan', 'log']],
    [
      {
        'home/.cargo/config.toml': replaced + source,
        'home/.cargo/registry/cache/index.crates.io-1/log-0.4.0.crate': '',
      },
      ['plan'],
    ],
    [{ 'up/app/.cargo/config.toml': `${replaced}[source.corp]\ndirectory = "vendor"` }, []],
    [{ 'home/.cargo/config.toml': `registries.corp.index = "${CORP}"` }, []],
  ])('with %j, %j are private', async (setting, names) => {
    expect(await privateIn(project, setting)).toEqual(names);
  });
});

describe('Maven and Gradle', () => {
  const [own, other] = ['com.acme.internal:billing', 'io.small:tool'];
  const all = [own, other, 'org.apache.commons:commons-text'];
  const dependencies = all
    .map((name) => name.split(':'))
    .map(
      ([group, id]) =>
        `<dependency><groupId>${group}</groupId><artifactId>${id}</artifactId><version>1</version></dependency>`,
    );
  const pom = (more = '') =>
    `<project><groupId>com.shop</groupId><artifactId>a</artifactId>${more}<dependencies>${dependencies.join('')}</dependencies></project>`;
  const repository = (url = CORP, more = '') =>
    `<repositories><repository><id>c</id><url>${url}</url>${more}</repository></repositories>`;
  const mirror = (more = '<id>c</id>') =>
    `<settings><mirrors><mirror>${more}<url>${CORP}</url></mirror></mirrors></settings>`;
  const profile = `<profiles><profile>${repository()}</profile></profiles>`;
  const fetched = (id: string) => ({
    'home/.m2/repository/io/small/tool/1/_remote.repositories': `#NOTE\ntool-1.jar>${id}=\n`,
  });

  test.each<[string, string, Setting, string[]]>([
    ['a repository', repository(), {}, [own, other]],
    ['a profile’s repository', profile, {}, [own, other]],
    [
      'a parent above the folder',
      '<parent><artifactId>p</artifactId></parent>',
      { 'up/pom.xml': `<project>${repository()}</project>` },
      [own, other],
    ],
    ['the user’s mirror', '', { 'home/.m2/settings.xml': mirror() }, [own, other]],
    ['the user’s profile', '', { 'home/.m2/settings.xml': `<settings>${profile}</settings>` }, [own, other]],
    ['global settings', '', { 'no-system/conf/settings.xml': mirror() }, [own, other]],
    [
      'named settings',
      '',
      { 'up/app/.mvn/maven.config': '-s ci/own.xml', 'up/app/ci/own.xml': mirror() },
      [own, other],
    ],
    ['a download from Central', repository(), fetched('central'), [own]],
    [
      'a mirror that is called central',
      '',
      { 'home/.m2/settings.xml': mirror('<id>central</id>'), ...fetched('central') },
      [own, other],
    ],
    ['a download from elsewhere', '', fetched('unseen'), [other]],
    ['Maven’s own blocker', '', { 'no-system/conf/settings.xml': mirror('<blocked>true</blocked>') }, []],
    [
      'a public repository',
      `<properties><at>https://repo.spring.io</at></properties>${repository('${at}/milestone')}`,
      {},
      [],
    ],
    ['a repository of snapshots', repository(CORP, '<releases><enabled>false</enabled></releases>'), {}, []],
    [
      'an address for uploads',
      `<distributionManagement><repository><url>${CORP}</url></repository></distributionManagement>`,
      {},
      [],
    ],
  ])('Maven, with %s', async (_name, more, setting, names) => {
    expect(await privateIn({ 'pom.xml': pom(more) }, setting)).toEqual(names);
  });

  const script = `dependencies {\n${all.map((name) => `implementation("${name}:1")`).join('\n')}\n}\n`;
  const corp = `maven { url '${CORP}' }`;

  test.each<[string, Setting, string[]]>([
    [corp, {}, [own, other]],
    [`maven("${CORP}")`, {}, [own, other]],
    ['maven { url = uri(System.getenv("REPO")) }', {}, [own, other]],
    [
      'mavenCentral()',
      { 'up/app/settings.gradle.kts': `dependencyResolutionManagement { repositories { ${corp} } }` },
      [own, other],
    ],
    ['mavenCentral()', { 'up/app/other.gradle': `apply from: '${CORP}/shared.gradle'` }, [own, other]],
    ['mavenCentral()', { 'up/build.gradle': `allprojects { repositories { ${corp} } }` }, [own, other]],
    ['mavenCentral()', { 'home/.gradle/init.gradle': corp }, [own, other]],
    ['mavenCentral()', { 'g/init.d/corp.gradle.kts': corp, $GRADLE_USER_HOME: '%/g' }, [own, other]],
    [`maven { url '${CORP}'; content { includeGroup 'com.acme.internal' } }`, {}, [own]],
    [
      `exclusiveContent { forRepository { ${corp} }\nfilter { includeGroupByRegex("com\\\\.acme.*") } }`,
      {},
      [own],
    ],
    [`maven { url '${CORP}'; content { includeGroup 'a.b'; includeGroup(ours) } }`, {}, [own, other]],
    [
      `google()\n// ${corp}\nmaven(url = "https://plugins.gradle.org/m2")\nmaven { url = uri("$spring/release") }`,
      { 'up/app/gradle.properties': 'spring=https://repo.spring.io' },
      [],
    ],
    [
      'mavenCentral()',
      {
        'up/app/publish.gradle': `publishing { repositories { ${corp} } }\npublishing.publications { maven(MavenPublication) {} }`,
      },
      [],
    ],
  ])('Gradle, with %j and %j', async (repositories, setting, names) => {
    expect(
      await privateIn({ 'build.gradle': `repositories {\n${repositories}\n}\n${script}` }, setting),
    ).toEqual(names);
  });

  test('the user can name a repository as a mirror, or a group as public', async () => {
    const project = { 'pom.xml': pom(repository()) };
    expect(await privateIn(project, {}, { mirrors: ['corp.example'] })).toEqual([]);
    expect(await privateIn(project, {}, { publicPackages: ['io.small'] })).toEqual([own]);
  });
});

test.each([
  ['https://user:word@corp.example:8443/token/simple?key=word', 'corp.example:8443 (here)'],
  ['sparse+https://corp.example/@acme/index', 'corp.example (here)'],
  ['https://wo/rd@corp.example/', 'the registry in here'],
  ['user:word@corp.example', 'the registry in here'],
  ['https://${HOST}/npm', 'the registry in here'],
])('%s is described without its credentials', (address, described) => {
  expect(describeRegistry({ address, place: 'here' })).toBe(described);
});

test.each([
  [`pip install -i ${CORP} -r requirements.txt`, ['plan']],
  ['pip install -r requirements.txt --extra-index-url "$OURS"', ['plan']],
  [`pip config set global.index-url ${CORP}`, ['plan']],
  [`dotnet restore --source ${CORP}`, ['Plan']],
  [`pip install tool --index-url ${CORP}`, []],
  ['pip install -r requirements.txt -i https://pypi.org/simple', []],
])('a job that runs %s withholds %j', async (command, names) => {
  const project = {
    'requirements.txt': 'plan==1.0.0',
    'a.csproj':
      '<Project><ItemGroup><PackageReference Include="Plan" Version="1.0.0" /></ItemGroup></Project>',
    '.github/workflows/ci.yml': `- run: ${command}`,
  };
  expect(await privateIn(project, {})).toEqual(names);
});
