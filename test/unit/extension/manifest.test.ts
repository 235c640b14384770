import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import { RUNTIME_CHOICES, settingsSchema } from '../../../src/config/settings';
import { SEVERITIES } from '../../../src/report/finding';

const { commands, configuration, jsonValidation, menus, viewsContainers, viewsWelcome, views, walkthroughs } =
  manifest.contributes;
const COMMAND_IDS = commands.map(({ command }) => command);
const settings = Object.assign({}, ...configuration.map(({ properties }) => properties));

function flatten(value: unknown, name: string): [string, unknown][] {
  const isGroup =
    typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 0;
  return isGroup
    ? Object.entries(value).flatMap(([key, inner]) => flatten(inner, `${name}.${key}`))
    : [[name, value]];
}

test('the manifest has exactly the schema’s settings, defaults and choices', () => {
  const defaults = Object.keys(settings).map((name) => [name, settings[name].default]);
  // Layers and a team's own rules belong to a project's own configuration.
  const offered = flatten(settingsSchema.parse({}), 'pollux').filter(
    ([name]) => !/^pollux\.(architecture\.layers|security\.(sources|sinks|sanitizers))$/.test(name),
  );
  expect(Object.fromEntries(defaults)).toEqual(Object.fromEntries(offered));
  expect(settings['pollux.runtime'].enum).toEqual(RUNTIME_CHOICES);
  expect(settings['pollux.security.severityThreshold'].enum).toEqual(SEVERITIES);
});

// A gateway picks its vendor by the model's name, so that name is an address too.
test('a workspace cannot name a program, an address, a runtime, a model, a system prompt or a consent', () => {
  const guarded =
    /(path|executable|command|url|endpoint|host|proxy|mirrors|runtime|model|prompt|key)$|consent|\.(lookups|autoRun|quota)\./i;
  const names = Object.keys(settings).filter((name) => guarded.test(name));
  expect(names).toEqual(expect.arrayContaining(['pollux.geminiCli.path', 'pollux.lookups.enabled']));
  expect(names.filter((name) => settings[name].scope !== 'machine')).toEqual([]);
});

test('the manifest has each command once, and refers to no other', () => {
  expect(COMMAND_IDS).toEqual([...new Set(COMMAND_IDS)]);
  const used = [...JSON.stringify([menus, viewsWelcome]).matchAll(/command(?:":"|:)([\w.]+)/g)].map(
    ([, id]) => id,
  );
  expect(used.length).toBeGreaterThan(20);
  expect(COMMAND_IDS).toEqual(expect.arrayContaining(used));
});

test.each(walkthroughs[0]!.steps)('the walkthrough’s step $id has a page, an action and an end', (step) => {
  const known = [...COMMAND_IDS, 'vscode.openFolder', ...views.pollux.map(({ id }) => `${id}.focus`)];
  const named = [...JSON.stringify(step).matchAll(/(?:\(c|onC)ommand:([\w.]+)/g)].map(([, id]) => id);
  expect(step.description).toMatch(/\n\[.+\]\(command:.+\)$/);
  expect(known).toEqual(expect.arrayContaining(named));
  expect(step.completionEvents).not.toEqual([]);
  expect(existsSync(step.media.markdown)).toBe(true);
});

test('the files that the manifest names exist', () => {
  const files = [manifest.icon, viewsContainers.activitybar[0]!.icon, jsonValidation[0]!.url];
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});
