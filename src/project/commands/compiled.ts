// The build tools of compiled languages.
import { posix } from 'node:path';
import { type BuildFile, type Found, ifShown, isPlain, when } from './build-file';

const MAX_PROGRAMS = 3;

const MAVEN_GOALS: [sign: RegExp, goal: string][] = [
  [/spring-boot-maven-plugin/, 'spring-boot:run'],
  [/quarkus-maven-plugin/, 'quarkus:dev'],
  [/micronaut-maven-plugin/, 'mn:run'],
  [/jetty(-ee\d+)?-maven-plugin/, 'jetty:run'],
];
const GRADLE_TASKS: [sign: RegExp, task: string][] = [
  [/^(?!.*apply\W+false).*(id\W+org\.springframework\.boot|plugins\.spring\.boot)/m, 'bootRun'],
  [/^(?!.*apply\W+false).*id\W+io\.quarkus/m, 'quarkusDev'],
  [/^(?!.*apply\W+false).*(com\.android\.application|plugins\.android\.application)/m, 'installDebug'],
  [
    /^(?!.*apply\W+false).*(id\W+(application\b|io\.ktor\.plugin)|plugins\.ktor\b)|^[ \t]*application\b/m,
    'run',
  ],
];

/** The folders of the build files below that hold a program. */
function modulesWithPrograms({ below, entryPoints }: BuildFile, name: RegExp): string[] {
  return below(name)
    .filter(
      (path) => isPlain(path) && entryPoints.some((entry) => entry.startsWith(`${posix.dirname(path)}/src/`)),
    )
    .slice(0, MAX_PROGRAMS);
}

export function maven(file: BuildFile): Found[] {
  const { text, hasBeside, textOf } = file;
  const mvn = hasBeside('mvnw') ? './mvnw' : 'mvn';
  // A goal that is given to the parent runs in every module, and fails in the first without a program.
  const own = /<modules>/.test(text)
    ? []
    : MAVEN_GOALS.flatMap(([sign, goal]) => ifShown(text, sign, 'run', `${mvn} ${goal}`));
  const ofModules = modulesWithPrograms(file, /\/pom\.xml$/).flatMap((path): Found[] => {
    const [folder, pom] = [posix.dirname(path), textOf(path)];
    const [, goal] = MAVEN_GOALS.find(([sign]) => sign.test(pom)) ?? [];
    const jar = goal === 'spring-boot:run' ? jarOf(pom) : undefined;
    const command = jar
      ? `java -jar ${folder}/target/${jar}`
      : `${mvn} install && ${mvn} -pl ${folder} ${goal}`;
    return when(goal !== undefined, 'run', command);
  });
  return [
    ['build', `${mvn} package`, 0],
    ...own,
    ...ofModules,
    ['test', `${mvn} test`, 0],
    ...ifShown(text, /spotless-maven-plugin/, 'lint', `${mvn} spotless:check`),
    ...ifShown(text, /maven-checkstyle-plugin/, 'lint', `${mvn} checkstyle:check`),
  ];
}

/** Only where the module fixes its name, which otherwise holds a version. */
function jarOf(pom: string): string | undefined {
  const id = /<artifactId>([^<]+)/.exec(pom.replace(/<parent>[\s\S]{0,1000}?<\/parent>/, ''))?.[1] ?? '';
  const name = /<finalName>([^<]+)/.exec(pom)?.[1]?.replace(/\$\{(project\.)?artifactId\}/, id);
  return name && isPlain(name) && !pom.includes('<packaging>war') ? `${name}.jar` : undefined;
}

export function gradle(file: BuildFile): Found[] {
  const { text, hasBeside, textOf, name } = file;
  const tool = hasBeside('gradlew') ? './gradlew' : 'gradle';
  if (name.startsWith('settings') && (hasBeside('build.gradle') || hasBeside('build.gradle.kts'))) {
    return [];
  }
  const runs = (script: string, project: string): Found[] =>
    GRADLE_TASKS.flatMap(([sign, task]) => ifShown(script, sign, 'run', `${tool} ${project}${task}`)).slice(
      0,
      1,
    );
  const ofModules = modulesWithPrograms(file, /\/build\.gradle(\.kts)?$/)
    .flatMap((path) => runs(textOf(path), `:${posix.dirname(path).replaceAll('/', ':')}:`))
    .map(([purpose, command]): Found => [purpose, command, 0]);
  return [['build', `${tool} build`, 0], ...runs(text, ''), ...ofModules, ['test', `${tool} test`, 0]];
}

export function go({ entryPoints, below }: BuildFile): Found[] {
  const modules = below(/\/go\.mod$/).map((path) => path.slice(0, -'go.mod'.length));
  const folders = entryPoints
    .filter((file) => file.endsWith('.go') && !modules.some((inner) => file.startsWith(inner)))
    .map((file) => posix.dirname(`./${file}`));
  const programs = [...new Set(folders)].filter(isPlain);
  return [
    ['install', 'go mod download', 0],
    ['build', 'go build ./...', 0],
    ...programs.slice(0, MAX_PROGRAMS).map((folder): Found => ['run', `go run ${folder}`, 0]),
    ['test', 'go test ./...', 0],
    ['lint', 'go vet ./...', 0],
  ];
}

export function cargo({ hasBeside }: BuildFile): Found[] {
  return [
    ['build', 'cargo build', 0],
    ...when(hasBeside('src/main.rs'), 'run', 'cargo run'),
    ['test', 'cargo test', 0],
    ['lint', 'cargo clippy', 0],
  ];
}

const PROJECT = /\.(cs|fs|vb)proj$/;
const TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|MSTest|xunit|NUnit|TUnit/i;
const STARTS = /Sdk="Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)"|<OutputType>(Win)?Exe/;

/** For a solution, or a project outside any. */
export function dotnet(file: BuildFile): Found[] {
  const { name, below, textOf, isDocumented } = file;
  const solutions = below(/^[^/]+\.sln[xf]?$/);
  const chosen = solutions.find(isDocumented) ?? solutions.find((path) => !path.endsWith('f')) ?? name;
  if (name !== chosen || !isPlain(name)) {
    return [];
  }
  const projects = (PROJECT.test(name) ? [name] : below(PROJECT)).filter(isPlain);
  // Projects of the .NET Framework are beyond the `dotnet` command.
  if (projects.length > 0 && !projects.some((path) => /\bSdk\b/.test(textOf(path)))) {
    return [['build', `msbuild ${name}`, 0]];
  }
  const others = projects.filter((path) => !TEST_PROJECT.test(textOf(path)));
  const hosts = others.filter((path) => /Aspire\.(AppHost\.Sdk|Hosting\.AppHost)/.test(textOf(path)));
  const programs =
    hosts.length > 0
      ? hosts
      : others.filter((path) => STARTS.test(textOf(path)) && !/<UseMaui>/.test(textOf(path)));
  // The newer test platform takes its target only after an option.
  const option = PROJECT.test(name) ? '--project ' : '--solution ';
  const target = `${textOf('global.json').includes('Microsoft.Testing.Platform') ? option : ''}${name}`;
  return [
    ['build', `dotnet build ${name}`, 0],
    ...programs.slice(0, MAX_PROGRAMS).map((path): Found => ['run', `dotnet run --project ${path}`, 0]),
    ...when(others.length < projects.length, 'test', `dotnet test ${target}`),
  ];
}
