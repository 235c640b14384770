import { expect, test } from 'vitest';
import { holds } from '../../../../src/packages/nuget/conditions';
import { declared, edgesOf, fixture, idsOf, read } from './support';

const project = (body: string, sdk = 'Microsoft.NET.Sdk') => `<Project Sdk="${sdk}">\n${body}\n</Project>`;
const items = (...each: string[]) => `<ItemGroup>\n${each.join('\n')}\n</ItemGroup>`;
const reference = (name: string, rest = '') => `<PackageReference Include="${name}" ${rest}/>`;
const withoutLocks = () =>
  Object.fromEntries(Object.entries(fixture('nuget')).filter(([path]) => !path.endsWith('.lock.json')));

test.each([
  ['the lockfile', fixture('nuget'), 'Tests/packages.lock.json'],
  ['the assets file', { ...withoutLocks(), '.gitignore': 'obj/\n' }, null],
])(
  '%s gives what dotnet lists, with another project’s packages on that project’s lines',
  async (_, files, lockfile) => {
    const { project: tests, faults } = await read(files);
    const listed = [...files['listing.txt'].matchAll(/> (\S+) .*?(\S+) *$/gm)].map(
      ([, name, version]) => `${name}@${version}`,
    );
    expect([idsOf(tests), faults]).toEqual([listed.sort(), []]);
    expect(tests).toMatchObject({ lockfile, hasGraph: true, isComplete: true, limits: [] });
    expect(edgesOf(tests)).toContain('Acme.Parent > Acme.Held');
    expect(declared(tests)).toEqual([
      'Directory.Packages.props:9 Acme.Major@1.0.0 1.0.0 development Tests/Tests.csproj',
      'Tests/Tests.csproj:6 Acme.Major@1.0.0 1.0.0 development Tests/Tests.csproj',
      'Directory.Packages.props:10 Acme.Tool@1.0.0 1.0.0 development Tests/Tests.csproj',
      'Directory.Packages.props:6 Acme.Parent@1.0.0 1.0 development Web/Web.csproj',
      'Web/Web.csproj:3 Acme.Parent@1.0.0 1.0 development Web/Web.csproj',
      'Directory.Packages.props:7 Acme.Fits@1.0.0 1.0.0 development Web/Web.csproj',
      'Web/Web.csproj:4 Acme.Fits@1.0.0 1.0.0 development Web/Web.csproj',
      'Web/Web.csproj:5 Acme.Exact@1.0.0 [1.0.0] development Web/Web.csproj',
    ]);
  },
);

test('a version that changed since the restore counts, and an old build’s does not', async () => {
  const changed = {
    'Directory.Packages.props': fixture('nuget')['Directory.Packages.props'].replace(
      'Major" Version="1',
      'Major" Version="2',
    ),
  };
  const majorsIn = async (files: Record<string, string>) => {
    const { project: tests } = await read({ ...files, ...changed });
    expect(tests.limits).toEqual([expect.stringContaining('out of date')]);
    return idsOf(tests).filter((id) => id.includes('Major'));
  };
  expect(await majorsIn(fixture('nuget'))).toEqual(['Acme.Major@1.0.0', 'Acme.Major@2.0.0']);
  expect(await majorsIn(withoutLocks())).toEqual(['Acme.Major@2.0.0']);
});

test('imports, properties, conditions and updates decide as in MSBuild', async () => {
  const { projects } = await read({
    'eng/Versions.props': project(
      "<PropertyGroup><Json>13.0.1</Json><Json Condition=\"'$(Json)' == ''\">1.0</Json></PropertyGroup>",
    ),
    'Directory.Build.props': project(
      `<Import Project="$(MSBuildThisFileDirectory)eng\\Versions.props"/>
      <ItemGroup Condition="$(MSBuildProjectName.EndsWith('Tests'))">${reference('xunit', 'Version="2.4"')}</ItemGroup>`,
    ),
    'Directory.Build.targets': project(
      items('<PackageReference Update="Updated" Version="3.0.0"/>', '<PackageReference Remove="Removed"/>'),
    ),
    'src/Directory.Build.props': project(
      `<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/>`,
    ),
    'src/App/App.vbproj': project(
      `<PropertyGroup><TargetFrameworks>net48;net8.0</TargetFrameworks><Log>8.0.0</Log>
        <Log Condition="'$(TargetFramework)' == 'net48'">2.1.0.0</Log></PropertyGroup>
      ${items(
        reference('Json', 'Version="$(json)"'),
        '<PackageReference Include="Log"><Version>$(Log)</Version></PackageReference>',
        reference('Floats', 'Version="6.*"'),
        reference('Unknown', 'Version="$(Elsewhere)"'),
        reference('Analyzer', 'Version="1.0.0" PrivateAssets="All"'),
        reference('Updated;Removed'),
        reference('Debug', `Version="1.0.0" Condition="'$(Configuration)' == 'Debug'"`),
        reference(
          'Never',
          `Version="1.0.0" Condition="'$(TargetFramework)' == 'net6.0' or Exists('none.props')"`,
        ),
        `<!-- ${reference('Comment', 'Version="1.0.0"')} -->`,
      )}
      <Choose><When Condition="true">${items(reference('When', 'Version="[1.0,2.0)"'))}</When>
        <Otherwise>${items(reference('Otherwise', 'Version="1.0.0"'))}</Otherwise></Choose>`,
    ),
    'src/App.Tests/App.Tests.fsproj': project(items(reference('Moq', 'Version="4.0.0"'))),
  });
  const [tests, app] = projects.map((each) =>
    declared(each).map((line) => line.split(' ')[1] + (line.includes('development') ? ' dev' : '')),
  );
  expect(tests).toEqual(['xunit@2.4.0 dev', 'Moq@4.0.0 dev']);
  expect(app.map((id) => id.replace(/@\D*$/, ''))).toEqual([
    'Json@13.0.1',
    'Log@2.1.0',
    'Floats',
    'Unknown',
    'Analyzer@1.0.0 dev',
    'Updated@3.0.0',
    'Debug@1.0.0',
    'When@1.0.0',
    'Log@8.0.0',
  ]);
  expect(projects[1].nodes[0].pin?.by).toBe('the property json in eng/Versions.props');
  expect(projects[1].manifests).toContain('eng/Versions.props');
});

test('a central version that no project asks for is listed only if it may pin a transitive package', async () => {
  const namesWith = async (pins: boolean) => {
    const { projects } = await read({
      'Directory.Packages.props': project(
        `<PropertyGroup><CentralPackageTransitivePinningEnabled>${pins}</CentralPackageTransitivePinningEnabled></PropertyGroup>
        ${items('<PackageVersion Include="Asked" Version="1.0.0"/>', '<PackageVersion Include="Other" Version="2.0.0"/>')}`,
      ),
      'a/a.csproj': project(items(reference('Asked'))),
    });
    return projects.flatMap(idsOf);
  };
  expect(await namesWith(false)).toEqual(['Asked@1.0.0']);
  expect(await namesWith(true)).toEqual(['Asked@1.0.0', 'Other@2.0.0']);
});

test('an old project has its packages in packages.config, and says which assemblies are none', async () => {
  const { projects, faults } = await read({
    'Web.csproj': `<Project ToolsVersion="4.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">${items(
      '<Reference Include="log4net"><HintPath>..\\packages\\log4net.2.0.8\\lib\\log4net.dll</HintPath></Reference>',
      '<Reference Include="MySql.Data, Version=6.4"><HintPath>lib\\mysql.dll</HintPath></Reference>',
    )}</Project>`,
    'packages.config':
      '<packages>\n<package id="log4net" version="2.0.8"/>\n<package id="Cop" version="1.0" developmentDependency="true"/>\n</packages>',
    'cut/Cut.csproj': '<Project><ItemGroup>',
  });
  expect(projects.map(declared)).toEqual([
    ['packages.config:2 log4net@2.0.8 2.0.8 production', 'packages.config:3 Cop@1.0.0 1.0 development'],
  ]);
  expect(projects[0].limits.at(-1)).toMatch(/neither listed nor checked: MySql.Data.$/);
  expect(faults).toEqual([{ file: 'cut/Cut.csproj', cause: 'it is cut off' }]);
});

const feeds = (body: string, rest = '') =>
  `<configuration><packageSources>${body}</packageSources>${rest}</configuration>`;
const CORP = '<add key="Corp" value="https://corp.example/v3/index.json"/>';
const PUBLIC = '<add key="nuget" value="https://api.nuget.org/v3/index.json"/>';
const mapping = (key: string, pattern: string) =>
  `<packageSource key="${key}"><package pattern="${pattern}"/></packageSource>`;
const ORIGIN = 'no-home/.nuget/packages/json/1.0.0/.nupkg.metadata';

test.each<[string, Record<string, string>, string[]]>([
  ['nuget.org alone', { 'nuget.config': feeds(PUBLIC) }, []],
  ['a company’s feed', { 'NuGet.Config': feeds(PUBLIC + CORP) }, ['Json', 'Corp.Pay']],
  ['a folder', { 'nuget.config': feeds('<add key="a" value="./feed"/>') }, ['Json', 'Corp.Pay']],
  ['the user’s feed', { 'no-home/.nuget/NuGet/NuGet.Config': feeds(CORP) }, ['Json', 'Corp.Pay']],
  [
    'a feed that is cleared',
    { 'nuget.config': feeds(CORP), 'a/nuget.config': feeds(`<clear/>${PUBLIC}`) },
    [],
  ],
  [
    'a disabled feed',
    {
      'nuget.config': feeds(
        CORP,
        '<disabledPackageSources><add key="corp" value="true"/></disabledPackageSources>',
      ),
    },
    [],
  ],
  [
    'a mapping',
    {
      'nuget.config': feeds(
        PUBLIC + CORP,
        `<packageSourceMapping>${mapping('nuget', '*')}${mapping('Corp', 'corp.*')}</packageSourceMapping>`,
      ),
    },
    ['Corp.Pay'],
  ],
  [
    'a download from nuget.org',
    { 'nuget.config': feeds(CORP), [ORIGIN]: '{"source":"https://api.nuget.org/v3/index.json"}' },
    ['Corp.Pay'],
  ],
  ['a download from elsewhere', { [ORIGIN]: '{"source":"https://corp.example/v3/index.json"}' }, ['Json']],
  [
    'a property',
    {
      'Directory.Build.props': project(
        '<PropertyGroup><RestoreSources>$(RestoreSources);https://corp.example</RestoreSources></PropertyGroup>',
      ),
    },
    ['Json', 'Corp.Pay'],
  ],
  ['damaged settings', { 'nuget.config': '<configuration>' }, ['Json', 'Corp.Pay']],
])('what is withheld with %s', async (_, files, withheld) => {
  const {
    project: { nodes },
  } = await read({ ...files, 'a/a.csproj': project(items(reference('Json;Corp.Pay', 'Version="1.0.0"'))) });
  expect(nodes.filter(({ source }) => source === 'private').map(({ name }) => name)).toEqual(withheld);
});

test('a package on this machine gives its own spelling and its licence', async () => {
  const {
    project: { nodes },
  } = await read({
    'a.csproj': project(items(reference('jquery', 'Version="3.4"'))),
    'no-home/.nuget/packages/jquery/3.4.0/jquery.nuspec':
      '<package><metadata><id>jQuery</id><license type="expression">MIT</license></metadata></package>',
  });
  expect(nodes).toMatchObject([{ name: 'jQuery', version: '3.4.0', license: 'MIT' }]);
});

test('a condition whose quote is never closed is read without backtracking', () => {
  const around = { expand: (text: string) => text, exists: () => false };
  expect(holds(`'${'$(A)'.repeat(80)}`, around)).toBeUndefined();
});
