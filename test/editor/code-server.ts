// One code-server with the packaged extension, on loopback, in folders of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const REPOSITORY = resolve(__dirname, '..', '..');

/** No welcome page, chat panel, update or telemetry. */
const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.reduceMotion': 'on',
  // A tooltip under the resting mouse would cover the next thing to click.
  'workbench.hover.delay': 600_000,
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.editor.enablePreview': false,
  'workbench.commandPalette.showAskInChat': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'typescript.tsserver.useSyntaxServer': 'always',
  'editor.quickSuggestions': { other: false },
  'security.workspace.trust.startupPrompt': 'always',
};

/** Each would start in every window, and Pollux uses none. */
const UNUSED_BUILT_INS = [
  'configuration-editing',
  'debug-auto-launch',
  'emmet',
  'extension-editing',
  'git',
  'git-base',
  'github',
  'json-language-features',
  'markdown-language-features',
  'merge-conflict',
  'npm',
  'typescript-language-features',
];

/** A browser has no place to run an extension of the kind `ui`. */
const WITHOUT_BUILT_INS = {
  'remote.extensionKind': Object.fromEntries(UNUSED_BUILT_INS.map((name) => [`vscode.${name}`, ['ui']])),
};

export interface CodeServerOptions {
  /** The whole environment of the extension host. Its HOME holds the editor's data. */
  env: Record<string, string> & { HOME: string };
  settings?: Record<string, unknown>;
  /** True leaves workspace trust on, so that the editor asks. */
  askTrust?: boolean;
  /** True also runs the editor's own extensions that Pollux does not use, such as the TypeScript server. */
  hasAllBuiltIns?: boolean;
}

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

let installedExtensions: string | undefined;

/** Only the first editor of a run installs the package. The others get a copy of what that made. */
function provideExtensions(folder: string, install: () => void) {
  // The editor lists an extension that a spec put there only as it installs another.
  if (existsSync(folder)) {
    install();
  } else if (installedExtensions) {
    cpSync(installedExtensions, folder, { recursive: true });
  } else {
    install();
    const copy = mkdtempSync(join(tmpdir(), 'pollux-extensions-'));
    process.once('exit', () => rmSync(copy, { recursive: true, force: true }));
    cpSync(folder, copy, { recursive: true });
    installedExtensions = copy;
  }
}

export async function startCodeServer(
  [node, entry]: string[],
  { env, settings, askTrust, hasAllBuiltIns }: CodeServerOptions,
) {
  const vsix = resolve(process.env.POLLUX_VSIX || join(REPOSITORY, 'pollux.vsix'));
  if (!existsSync(vsix)) {
    throw new Error(`${vsix} does not exist. Run \`npm run package\` first.`);
  }
  const home = writeFiles(join(env.HOME, 'code-server'), {
    'config.yaml': 'auth: none\n',
    'data/User/settings.json': JSON.stringify({
      ...QUIET_SETTINGS,
      ...(!hasAllBuiltIns && WITHOUT_BUILT_INS),
      ...settings,
    }),
    // This is a remote window, which takes settings of `machine` scope only from here.
    'data/Machine/settings.json': JSON.stringify({ 'pollux.lookups.enabled': false, ...settings }),
  });
  // The editor takes its PATH from a login shell, and the system's profile would replace ours.
  const profile = 'export PATH="$EDITOR_TEST_PATH"\n';
  writeFiles(env.HOME, { '.profile': profile, '.zprofile': profile });
  const extensions = join(home, 'extensions');
  const common = [
    entry!,
    `--config=${join(home, 'config.yaml')}`,
    `--user-data-dir=${join(home, 'data')}`,
    `--extensions-dir=${extensions}`,
    '--disable-telemetry',
    '--disable-update-check',
  ];
  const offline = { ...env, EDITOR_TEST_PATH: env.PATH, EXTENSIONS_GALLERY: '{}' };
  provideExtensions(extensions, () =>
    execFileSync(node!, [...common, '--install-extension', vsix], { env: offline, stdio: 'pipe' }),
  );

  const serve = ['--bind-addr=127.0.0.1:0', '--disable-proxy', '--disable-getting-started-override'];
  const trust = askTrust ? [] : ['--disable-workspace-trust'];
  const server = spawn(node!, [...common, ...serve, ...trust], { env: offline, detached: true });
  const exited = once(server, 'exit');
  const killGroup = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', killGroup);

  let output = '';
  const url = await new Promise<string>((found, failed) => {
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (address) {
        found(address);
      }
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => failed(new Error(`code-server stopped:\n${output}`)), failed);
  });
  return {
    url,
    logFolder: join(home, 'data', 'logs'),
    async stop() {
      process.off('exit', killGroup);
      killGroup();
      await exited;
    },
  };
}
