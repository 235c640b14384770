import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BrowserContext, type BrowserContextOptions, chromium } from 'playwright-core';
import { type Page, webviewHtml } from '../../src/extension/webviews/webview-html';
import { embeddedFont } from '../../src/report/html/escape';
import { type ViewMessage, viewMessageSchema } from '../../src/report/messages';
import { findChromium } from '../editor/find-editor.mjs';
import { type Theme, themeCss } from './themes';

const DIST = join(import.meta.dirname, '../../dist');

/** All pages of a context share one process, and so find their scripts compiled and their fonts loaded. */
const ONE_RENDERER = ['--renderer-process-limit=1', '--disable-site-isolation-trials'];

/** Saved state lives in the tab's session storage, so it outlives a reload as it does in the editor. */
const EDITOR_API = `
  window.posted = [];
  window.acquireVsCodeApi = () => ({
    postMessage: (message) => posted.push(message),
    getState: () => JSON.parse(sessionStorage.getItem('state')) ?? undefined,
    setState: (state) => sessionStorage.setItem('state', JSON.stringify(state)),
  });`;

/** The extension's own page, with the theme and the API that the editor adds. */
function pageFor(element: Page['element']) {
  const read = (name: string, encoding: BufferEncoding) => readFileSync(join(DIST, name), encoding);
  return webviewHtml({
    element,
    nonce: 'test',
    script: EDITOR_API + read('webview.js', 'utf8'),
    icons: themeCss + embeddedFont(read('codicon.css', 'utf8'), read('codicon.ttf', 'base64')),
  }).replace('<body>', '<body class="vscode-dark">');
}

/** Serves the views on loopback. Needs `npm run build`. */
export async function startViews() {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error('The view tests need Chromium: put it on PATH, or set CHROMIUM.');
  }
  const pages: Record<string, string> = {
    '/report': pageFor('pollux-report'),
    '/sidebar': pageFor('pollux-sidebar'),
    '/usage': pageFor('pollux-usage'),
  };
  const server = createServer((request, response) => {
    const page = pages[request.url!];
    response.writeHead(page ? 200 : 204, { 'content-type': 'text/html' }).end(page);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-background-networking', ...ONE_RENDERER],
  });
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  await context.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  const offline = await browser.newContext({ reducedMotion: 'reduce', offline: true });
  // A process would end with its last page.
  const holders = [
    (await visit(context, `${origin}/report`, 900)).page,
    (await visit(offline, pathToFileURL(join(DIST, 'codicon.css')).href, 900)).page,
  ];

  const open = (view: 'report' | 'sidebar' | 'usage', width = view === 'sidebar' ? 280 : 900) =>
    visit(context, `${origin}/${view}`, width);

  /** From disk, in a browser that has no network. */
  async function openFile(path: string, options?: BrowserContextOptions) {
    const own = options && (await browser.newContext({ reducedMotion: 'reduce', offline: true, ...options }));
    return visit(own ?? offline, pathToFileURL(path).href, 900);
  }

  async function visit(where: BrowserContext, url: string, width: number) {
    const page = await where.newPage();
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    const errors: string[] = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.setViewportSize({ width, height: 700 });
    await page.goto(url);
    return {
      page,
      requests,
      /** Script errors and policy violations. */
      errors,
      /** Resolves once the view has drawn the message. */
      send: (message: unknown) =>
        page.evaluate(async (json) => {
          window.dispatchEvent(new MessageEvent('message', { data: JSON.parse(json) }));
          await (document.body.firstElementChild as { updateComplete?: Promise<boolean> }).updateComplete;
        }, JSON.stringify(message)),
      posted: async () =>
        (await page.evaluate<ViewMessage[]>('posted')).map((message) => viewMessageSchema.parse(message)),
      setTheme: (theme: Theme) => page.evaluate((name) => document.body.setAttribute('class', name), theme),
    };
  }

  async function closePages() {
    const pages = browser.contexts().flatMap((each) => each.pages());
    await Promise.all(pages.filter((page) => !holders.includes(page)).map((page) => page.close()));
  }

  async function stop() {
    await browser.close();
    server.close();
  }
  return { open, openFile, closePages, stop };
}

export type Views = Awaited<ReturnType<typeof startViews>>;
export type ViewPage = Awaited<ReturnType<Views['open']>>;
