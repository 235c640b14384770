import { expect, test } from 'vitest';
import { testing } from '../../../src/languages/java/test-tools';
import { readManifests } from '../../../src/packages/manifests';

const KOVER = 'org.jetbrains.kotlinx.kover';

async function dependenciesIn(files: Record<string, string>) {
  const manifests = await readManifests(Object.keys(files), (path) => files[path]);
  return Object.fromEntries(manifests.map(({ file, dependencies }) => [file, dependencies]));
}

test('a script names libraries and plugins through the nearest catalog', async () => {
  const script = 'plugins { alias(libs.plugins.test.cover) }\ndependencies { api(libs.orm.core) }';
  const catalog = `[libraries]\norm-core = "a:orm:1"\nunused = "a:unused:1"\n[plugins]\ntest-cover = { id = "${KOVER}" }\n`;
  expect(
    await dependenciesIn({
      'gradle/libs.versions.toml': `\uFEFF${catalog.replaceAll('\n', '\r\n')}`,
      'app/build.gradle.kts': script,
      'other/gradle/libs.versions.toml': '[plugins]\ntest_cover = "a.cover:1.0"\n',
      'other/build.gradle.kts': script,
      'damaged/gradle/libs.versions.toml': '[libraries',
      'damaged/build.gradle.kts': `${script}\ndependencies { api("a:spelled:1") }`,
    }),
  ).toEqual({
    'app/build.gradle.kts': ['orm', KOVER],
    'other/build.gradle.kts': ['a.cover'],
    'damaged/build.gradle.kts': ['spelled'],
  });
});

test('only plugins that are applied are listed', async () => {
  const script = `plugins {
    id("a.one") version "1"
    id 'a.two'
    id("a.off") version "1" apply false
    alias(libs.plugins.on.not).apply(false)
    // id("a.comment")
  }
  apply plugin: 'a.three'
  apply(plugin = "a.four")`;
  const catalog = '[plugins]\non = "a.on:1"\non-not = "a.not:1"\n';
  expect(await dependenciesIn({ 'build.gradle': script, 'gradle/libs.versions.toml': catalog })).toEqual({
    'build.gradle': ['a.one', 'a.two', 'a.three', 'a.four'],
  });
});

test.each([
  [[KOVER], './gradlew koverXmlReport'],
  [[], './gradlew test jacocoTestReport'],
])('with the plugins %j, coverage is measured by %s', (dependencies, command) => {
  const tested = { manifestName: 'build.gradle.kts', dependencies, frameworks: [], has: () => true };
  expect(testing.coverageCommand(tested)).toBe(command);
});
