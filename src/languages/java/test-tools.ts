import type { TestedPackage, Testing } from '../../code/conventions/conventions';

const JACOCO = 'org.jacoco:jacoco-maven-plugin';
const KOVER = 'org.jetbrains.kotlinx.kover';

export const testing: Testing = {
  frameworks: [
    ['JUnit', /^(org\.junit\.|junit($|[.-]))/],
    ['TestNG', /^(org\.testng\.|testng$)/],
    ['kotlin.test', /^kotlin[.-]test($|[.-])/],
    ['Kotest', /^(io\.kotest\.|kotest-)/],
    ['MockK', /^(io\.mockk\.|mockk$)/],
    ['Mockito', /^(org\.mockito\.|mockito-)/],
  ],
  imports: { endToEnd: /^org\.openqa\./, integration: /\.SpringBootTest$/ },
  integrationName: /(IT|IntegrationTests?)\.(java|kt)$/,
  coverageCommand,
};

function coverageCommand({ manifestName, dependencies, has }: TestedPackage): string {
  const tasks = dependencies.includes(KOVER) ? 'koverXmlReport' : 'test jacocoTestReport';
  return manifestName.startsWith('build.gradle')
    ? `${has('gradlew') ? './gradlew' : 'gradle'} ${tasks}`
    : `${has('mvnw') ? './mvnw' : 'mvn'} ${JACOCO}:prepare-agent test ${JACOCO}:report`;
}
