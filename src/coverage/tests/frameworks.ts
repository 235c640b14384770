import { posix } from 'node:path';
import type { TestSuite } from '../../report/details/coverage';
import type { Ecosystem } from '../../report/details/dependencies';

/** By the name of a dependency or an import. */
const FRAMEWORKS: [name: string, sign: RegExp][] = [
  ['Vitest', /^vitest($|\/)/],
  ['Jest', /^(jest|@jest\/globals|ts-jest|react-scripts)$/],
  ['Mocha', /^mocha$/],
  ['Jasmine', /^jasmine(-core)?$/],
  ['Karma', /^karma$/],
  ['AVA', /^ava$/],
  ['tap', /^tape?$/],
  ['node:test', /^node:test$/],
  ['bun:test', /^bun:test$/],
  ['Playwright', /^@playwright\/test$/],
  ['Cypress', /^cypress$/],
  ['Testing Library', /^@testing-library\//],
  ['SuperTest', /^supertest$/],
  ['pytest', /^pytest($|[.-])/],
  ['unittest', /^unittest$/],
  ['Django tests', /^django\.test($|\.)/],
  ['JUnit', /^(org\.junit\.|junit($|[.-]))/],
  ['TestNG', /^(org\.testng\.|testng$)/],
  ['Mockito', /^(org\.mockito\.|mockito-)/],
  ['Go testing', /^testing$/],
  ['Testify', /^github\.com\/stretchr\/testify/],
  ['Ginkgo', /^github\.com\/onsi\/ginkgo/],
];

export function frameworksAmong(names: Iterable<string>): string[] {
  const distinct = [...new Set(names)];
  return FRAMEWORKS.filter(([, sign]) => distinct.some((name) => sign.test(name))).map(([name]) => name);
}

export interface TestedPackage {
  /** Without a manifest, the language of the tests stands in. */
  manifest: { file: string; folder: string; ecosystem: Ecosystem; dependencies: string[] };
  /** What its tests import. */
  imports: readonly string[];
}

const JACOCO = 'org.jacoco:jacoco-maven-plugin';
const COVERAGE_PY = (run: string): string => `coverage run --branch ${run} && coverage xml`;

/** A command for each package that writes a report in a place where it is found. */
export function reportCommands(
  packages: readonly TestedPackage[],
  exists: (path: string) => boolean,
): TestSuite['commands'] {
  return packages.map((tested) => {
    const { folder } = tested.manifest;
    return {
      folder: folder.replace(/\/$/, ''),
      command: commandFor(tested, (name) => exists(folder + name)),
    };
  });
}

function commandFor({ manifest, imports }: TestedPackage, has: (name: string) => boolean): string {
  const frameworks = frameworksAmong([...manifest.dependencies, ...imports]);
  switch (manifest.ecosystem) {
    case 'npm':
      return javascriptCommand(frameworks, manifest.dependencies, has('package.json'));
    case 'PyPI':
      if (frameworks.includes('pytest')) {
        return COVERAGE_PY('-m pytest');
      }
      if (has('manage.py')) {
        return COVERAGE_PY('manage.py test');
      }
      return COVERAGE_PY(frameworks.includes('unittest') ? '-m unittest discover' : '-m pytest');
    case 'Maven':
      return posix.basename(manifest.file).startsWith('build.gradle')
        ? `${has('gradlew') ? './gradlew' : 'gradle'} test jacocoTestReport`
        : `${has('mvnw') ? './mvnw' : 'mvn'} ${JACOCO}:prepare-agent test ${JACOCO}:report`;
    case 'Go':
      return 'go test -coverprofile=coverage.out ./...';
    case 'crates.io':
      return 'cargo llvm-cov --lcov --output-path lcov.info';
  }
}

function javascriptCommand(frameworks: string[], dependencies: string[], hasManifest: boolean): string {
  if (dependencies.includes('@angular/cli')) {
    return `npx ng test --no-watch ${frameworks.includes('Karma') ? '--code-coverage' : '--coverage'}`;
  }
  if (dependencies.includes('react-scripts')) {
    return 'npx react-scripts test --coverage --watchAll=false';
  }
  if (frameworks.includes('Vitest')) {
    return 'npx vitest run --coverage --coverage.reporter=lcov';
  }
  if (frameworks.includes('Jest')) {
    return 'npx jest --coverage --coverageReporters=lcov';
  }
  if (frameworks.includes('bun:test')) {
    return 'bun test --coverage --coverage-reporter=lcov';
  }
  const tool = dependencies.includes('nyc') ? 'nyc' : 'c8';
  return `npx ${tool} --reporter=lcov ${hasManifest ? 'npm test' : 'node --test'}`;
}
