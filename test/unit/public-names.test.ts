// Other people's scripts, settings and allow lists hold these names. Add to the sample, and never take from it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { EXIT } from '../../src/cli/exit-code';
import { loadTools } from '../../src/cli/mcp/tools';
import { createProgram } from '../../src/cli/program';
import { TOOLS } from '../../src/executor/tools/all-tools';

const withArguments = (name: string, schema) => [
  name,
  ...Object.keys(schema.properties).map((key) => `${name} ${key}`),
];

const NAMES = {
  editorCommands: manifest.contributes.commands.map(({ command }) => command),
  settings: manifest.contributes.configuration.flatMap(({ properties }) => Object.keys(properties)),
  commandLine: createProgram().commands.map((command) => command.name()),
  flags: createProgram().commands.flatMap(({ options }) =>
    options.flatMap(({ long, argChoices = [] }) => [
      long,
      ...argChoices.map((choice) => `${long} ${choice}`),
    ]),
  ),
  exitCodes: Object.entries(EXIT).map(([meaning, code]) => `${code} ${meaning}`),
  agentTools: (await loadTools()).flatMap(({ name, inputSchema }) => withArguments(name, inputSchema)),
  modelTools: TOOLS.map(({ declaration }) => declaration.name),
};
const promised = JSON.parse(readFileSync(new URL('../fixtures/public-names.json', import.meta.url), 'utf8'));

test.each(Object.keys(NAMES))('%s are those of the sample', (kind) => {
  expect(new Set(NAMES[kind])).toEqual(new Set(promised[kind]));
});
