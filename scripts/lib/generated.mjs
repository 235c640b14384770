// The files that repeat what src/ declares. This imports TypeScript, so it runs only through a bundler.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { BUILT_INS } from '../../src/analyses/registry';
import { projectConfigSchema } from '../../src/config/project-config';
import { settingsIn } from '../../src/config/setting';
import { SETTING_SECTIONS } from '../../src/config/settings';
import { COMMANDS } from '../../src/extension/commands/declarations';
import { commandLineTables, settingsTables, withGeneratedPart } from './manual-tables.mjs';

/** The submenus that hold Pollux's rows in the editor's own context menus. */
const SUBMENU_ROWS = {
  'editor/context': [
    { submenu: 'pollux.editor', when: 'resourceScheme =~ /^(file|vscode-remote)$/', group: '8_pollux' },
  ],
  'explorer/context': [{ submenu: 'pollux.explorer', group: '8_pollux' }],
};

/** Where an analysis's command is offered, by its target. `position` keeps the analyses in their order. */
const PLACES = {
  workspace: () => ({}),
  folder: (position) => ({
    palette: 'false',
    menus: { 'pollux.explorer': [{ when: 'explorerResourceIsFolder', group: `1_run@${position}` }] },
  }),
  file: (position) => ({
    menus: {
      'pollux.editor': [{ group: `2_file@${position}` }],
      'pollux.explorer': [{ when: '!explorerResourceIsFolder', group: `1_run@${position}` }],
    },
  }),
  selection: (position) => onSelection('editorHasSelection', position),
  'selected-question': (position) =>
    onSelection('editorHasSelection && editorLangId =~ /^(markdown|mdx|plaintext)$/', position),
};

function onSelection(when, position) {
  return {
    palette: 'editorHasSelection',
    menus: { 'pollux.editor': [{ when, group: `1_selection@${position}` }] },
  };
}

/** The text that each file should have, by its path from `root`. */
export function generatedFiles(root) {
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;
  const page = (path, tables) => ({ [path]: withGeneratedPart(path, read(path), tables) });
  const manifest = JSON.parse(read('package.json'));
  const contributes = { ...manifest.contributes, ...commandsAndMenus(), configuration: configuration() };
  return {
    'package.json': json({ ...manifest, contributes }),
    'schemas/config.schema.json': json(z.toJSONSchema(projectConfigSchema, { target: 'draft-7' })),
    ...page('docs/reference/settings.md', settingsTables()),
    ...page('docs/reference/command-line.md', commandLineTables()),
  };
}

function commandsAndMenus() {
  const declared = [
    ...BUILT_INS.flatMap(({ icon, editorCommands }, index) =>
      editorCommands.map((command) => {
        const place = PLACES[command.target](index + 1);
        const menus = { ...place.menus, ...command.menus };
        return { icon: command.target === 'workspace' ? icon : undefined, ...place, ...command, menus };
      }),
    ),
    ...Object.entries(COMMANDS).map(([id, command]) => ({ id, ...command })),
  ];
  const menus = {
    commandPalette: declared.flatMap(({ id, palette }) => (palette ? { command: id, when: palette } : [])),
    ...structuredClone(SUBMENU_ROWS),
  };
  for (const { id, menus: places = {} } of declared) {
    for (const [menu, rows] of Object.entries(places)) {
      menus[menu] = [...(menus[menu] ?? []), ...rows.map((row) => ({ command: id, ...row }))];
    }
  }
  const commands = declared.map(({ id, title, icon }) => ({
    command: id,
    title,
    category: 'Pollux',
    icon: icon && `$(${icon})`,
  }));
  return { commands, menus };
}

function configuration() {
  return Object.entries(SETTING_SECTIONS).map(([title, shape]) => {
    const offered = settingsIn(shape).filter(({ editor }) => editor !== false);
    const properties = offered.map((setting, order) => [
      `pollux.${setting.name}`,
      {
        order,
        ...(setting.editor ?? keywordsOf(setting)),
        default: setting.schema.parse(undefined),
        scope: setting.setBy === 'user' ? 'machine' : 'resource',
        markdownDescription: setting.description,
      },
    ]);
    return { title, properties: Object.fromEntries(properties) };
  });
}

/** Without the keywords that say nothing. */
function keywordsOf({ schema, namesAnalyses }) {
  const { $schema: _dialect, propertyNames: _strings, ...keywords } = z.toJSONSchema(schema.unwrap());
  if (keywords.maximum === Number.MAX_SAFE_INTEGER) {
    delete keywords.maximum;
  }
  if (namesAnalyses) {
    keywords.items.examples = BUILT_INS.filter(({ options }) => !options.question).map(({ type }) => type);
  }
  return keywords;
}
