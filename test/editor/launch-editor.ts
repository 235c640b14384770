import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { lt } from 'semver';
import { type CodeServerOptions, startCodeServer } from './code-server';
import { Problems } from './pages/problems';
import { ReportPage } from './pages/report-page';
import { Sidebar } from './pages/sidebar';
import { Workbench } from './pages/workbench';

export type Editor = Awaited<ReturnType<typeof launchEditor>>;

const CHROMIUM_FLAGS = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  // Keeps the browser on loopback. Playwright's routing would too, but it turns off the cache and slows each reload.
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** Without a GPU, a spinner of the workbench has the window drawn anew 60 times a second. Pollux's views are left alone. */
const STOP_SPINNERS = `if (window === top) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('.codicon-modifier-spin, .codicon-loading, .codicon-loading::before, .progress-bit { animation: none !important }');
  document.adoptedStyleSheets.push(sheet);
}`;

async function installedEditor() {
  const { findEditor, codeServerCommand } = await import('./find-editor.mjs');
  const found = findEditor();
  if ('missing' in found) {
    throw new Error(found.missing);
  }
  return { ...found, command: codeServerCommand(found.codeServer) };
}

/** `version` is one of VS Code, such as `1.101.0`. */
export async function editorIsOlderThan(version: string) {
  const { codeServer } = await installedEditor();
  const manifest = join(codeServer, 'share', 'code-server', 'lib', 'vscode', 'package.json');
  return lt(JSON.parse(readFileSync(manifest, 'utf8')).version, version);
}

/** Booting is the cost, so share one editor among the tests of a file. */
export async function launchEditor(options: CodeServerOptions) {
  const installed = await installedEditor();
  const [browser, server] = await Promise.all([
    chromium.launch({ executablePath: installed.chromium, args: CHROMIUM_FLAGS }),
    startCodeServer(installed.command, options),
  ]);
  const context = await browser.newContext({
    viewport: { width: 1500, height: 950 },
    serviceWorkers: 'allow',
    // Otherwise code-server compresses the whole workbench again for each load.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
  });
  context.setDefaultTimeout(45_000);
  await context.addInitScript(STOP_SPINNERS);
  const workbench = new Workbench(await context.newPage(), server.url);
  return {
    workbench,
    report: new ReportPage(workbench),
    problems: new Problems(workbench),
    sidebar: new Sidebar(workbench),
    /** All that the Pollux output channel has held, across reloads. */
    log: () =>
      readdirSync(server.logFolder, { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('Pollux.log'))
        .map((path) => readFileSync(join(server.logFolder, path), 'utf8'))
        .join(''),
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}
