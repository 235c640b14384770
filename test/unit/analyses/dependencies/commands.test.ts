import { expect, test } from 'vitest';
import type { Use } from '../../../../src/analyses/dependencies/package-tree';
import { refreshCommand, setVersionCommand } from '../../../../src/analyses/dependencies/upgrades/commands';
import type { Declaration } from '../../../../src/packages/inventory-types';

function commandsFor(manager: string, name: string, declared: object = {}, version = '2.0.1') {
  const declaration = { name, range: '^1.0.0', kind: 'production', file: 'top', ...declared } as Declaration;
  const project = { manager, manifests: [...new Set(['top', declaration.file])] };
  const use = { project, node: { name, version: '1.0.0' }, direct: true, declarations: [declaration] } as Use;
  return [setVersionCommand({ use, version }, declaration), refreshCommand(use, [{ use, version }])];
}

test.each([
  ['npm', '@a/b', {}, 'npm install "@a/b@^2.0.1"', 'npm update @a/b'],
  [
    'npm',
    'a',
    { name: 'old', range: 'npm:a@1.0.0' },
    'npm install --save-exact old@npm:a@2.0.1',
    'npm update a',
  ],
  ['pnpm', 'a', {}, 'pnpm update "a@^2.0.1"', 'pnpm update a'],
  ['yarn-classic', 'a', {}, 'yarn upgrade "a@^2.0.1"', 'yarn upgrade a'],
  ['yarn-berry', 'a', {}, 'yarn up "a@^2.0.1"', 'yarn up --recursive a'],
  ['bun', 'a', { kind: 'development' }, 'bun add --dev "a@^2.0.1"', 'bun update a'],
  ['pip', 'a', {}, 'python -m pip install a==2.0.1', null],
  [
    'poetry',
    'a',
    { kind: 'development', group: 'docs' },
    'poetry add --group docs "a@^2.0.1"',
    'poetry update a',
  ],
  [
    'uv',
    'a',
    { kind: 'optional', group: 'fast', range: '==1.0.0' },
    'uv add --optional fast a==2.0.1',
    'uv lock --upgrade-package a',
  ],
  ['go', 'example.org/a', {}, 'go get example.org/a@v2.0.1', null],
  [
    'cargo',
    'a',
    { kind: 'build' },
    'cargo add --build a@2.0.1',
    'cargo update --package a@1.0.0 --precise 2.0.1',
  ],
  [
    'maven',
    'org.a:b',
    {},
    'mvn versions:use-dep-version "-Dincludes=org.a:b" "-DdepVersion=2.0.1" -DprocessProperties=true -DgenerateBackupPoms=false',
    null,
  ],
  ['pnpm', 'a', { file: 'm/member' }, 'pnpm update "a@^2.0.1"', 'pnpm update --recursive a'],
  ['yarn-classic', 'a', { file: 'm/member', kind: 'development' }, 'yarn add --dev "a@^2.0.1"', null],
  ['poetry', 'a', { editIn: 'top' }, null, 'poetry update a'],
  [
    'cargo',
    'a',
    { range: '=1.0.0', group: 'wasm32-wasip1' },
    'cargo add --target wasm32-wasip1 a@=2.0.1',
    'cargo update --package a@1.0.0 --precise 2.0.1',
  ],
  ['maven', 'a:b', { file: 'm/member' }, expect.stringMatching(/^mvn --file \.\.\/top versions:/), null],
  ['gradle', 'org.a:b', {}, null, './gradlew dependencies --update-locks org.a:b'],
])('%s moves %s %j', (manager, name, declared, ...commands) => {
  expect(commandsFor(manager, name, declared)).toEqual(commands);
});

test.each(['a b', 'a;b', '$(a)', '`a`', 'a"b', '%a%', '--global', 'a\nb'])('%j gets no command', (word) => {
  for (const manager of ['npm', 'cargo', 'uv']) {
    expect([...commandsFor(manager, word), ...commandsFor(manager, 'a', {}, word)]).toEqual(
      Array(4).fill(null),
    );
  }
});
