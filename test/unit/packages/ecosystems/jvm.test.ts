import { expect, test } from 'vitest';
import { declared, fixture, idsOf, lines, read, sourcesOf } from './support';

const coordinates = (text: string) =>
  text
    .split(':')
    .map((value, index) => {
      const tag = ['groupId', 'artifactId', 'version', 'scope'][index];
      return `<${tag}>${value}</${tag}>`;
    })
    .join('');
const dependencies = (...each: string[]) =>
  `<dependencies>${each.map((one) => `<dependency>${coordinates(one)}</dependency>`).join('')}</dependencies>`;
const managed = (...each: string[]) =>
  `<dependencyManagement>${dependencies(...each)}</dependencyManagement>`;
const pom = (name: string, ...parts: string[]) => `<project>${coordinates(name)}${parts.join('')}</project>`;

test('resolves a BOM in the repository, and names those outside it', async () => {
  const { project } = await read({
    'pom.xml': pom(
      'com.shop:app:1',
      `<parent>${coordinates('org.boot:parent:3')}</parent><modules><module>bom</module></modules>`,
      managed('com.shop:bom:1:import', 'org.far:bom:2:import'),
      dependencies(
        'a:near',
        'a:far',
        'a:range:[1,2)',
        'a:hard:[1.5]',
        'com.shop.ui:kit:2',
        'a:wip:1-SNAPSHOT',
      ),
      `<!-- ${dependencies('a:comment:1')} -->`,
      `<build><plugins><plugin>${dependencies('a:plugin:1')}</plugin></plugins></build>`,
      `<profiles><profile><id>extra</id>${dependencies('a:idle:1')}</profile></profiles>`,
    ),
    'bom/pom.xml': pom('com.shop:bom:1', managed('a:near:1.10')),
  });
  expect(idsOf(project)).toEqual([
    'a:far@null',
    'a:hard@1.5',
    'a:near@1.10',
    'a:range@null',
    'a:wip@1-SNAPSHOT',
    'com.shop.ui:kit@2',
  ]);
  expect(sourcesOf(project)).toMatchObject({ 'com.shop.ui:kit': 'private', 'a:wip': 'private' });
  expect(project.limits.join()).toMatch(/not known: org\.boot:parent, org\.far:bom\..*left out: extra\./);
});

test('circular properties, parents and BOMs come to an end', async () => {
  const { project } = await read({
    'pom.xml': pom(
      'g:a:1',
      `<parent>${coordinates('g:b:1')}</parent><properties><v>\${v}\${v}\${v}</v></properties>`,
      managed('g:b:1:import'),
      dependencies('x:y:${v}'),
    ),
    'b/pom.xml': pom('g:b:1', `<parent>${coordinates('g:a:1')}</parent>`, managed('g:a:1:import')),
  });
  expect(declared(project)).toEqual(['pom.xml:1 x:y@null ${v} production compile']);
});

test('reads what a Groovy script spells out', async () => {
  const { project } = await read({
    'gradle.properties': 'one = 1.1\n',
    'build.gradle': lines(
      "ext.two = '2.2'",
      'dependencies {',
      '  implementation "a:one:$one" // api "a:comment:1"',
      "  api group: 'a', name: 'two', version: two",
      '  testImplementation platform("a:bom:${two}")',
      "  runtimeOnly 'a:moving:1.+'",
      "  annotationProcessor 'a:managed'",
      "  implementation project(':core')",
      '}',
    ),
  });
  expect(declared(project)).toEqual([
    'build.gradle:3 a:one@1.1 1.1 production implementation',
    'build.gradle:4 a:two@2.2 2.2 production api',
    'build.gradle:5 a:bom@2.2 2.2 development testImplementation',
    'build.gradle:6 a:moving@null 1.+ production runtimeOnly',
    'build.gradle:7 a:managed@null build annotationProcessor',
  ]);
});

test('with no lockfile, a catalog gives the versions', async () => {
  const { 'app/gradle.lockfile': _lockfile, ...files } = fixture('gradle');
  const { project } = await read(files);
  expect(idsOf(project)).toEqual([
    'commons-io:commons-io@2.6',
    'javax.servlet:javax.servlet-api@4.0.1',
    'junit:junit@4.12',
    'org.apache.commons:commons-text@1.9',
    'org.slf4j:slf4j-api@1.7.30',
  ]);
  expect(project.limits.at(-1)).toContain('no script names them: commons-io:commons-io.');
});
