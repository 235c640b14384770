// The MCP server that the extension offers, as the editor's own client sees it.
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { writeFiles } from './code-server';
import { editorIsOlderThan } from './launch-editor';
import { editor, root, useEditor } from './shared-editor';

useEditor({
  project: { name: 'till', files: { 'src/tax.js': 'export const tax = (amount) => amount * 0.2;\n' } },
  settings: { 'pollux.runtime': 'none', 'chat.disableAIFeatures': false },
});

const NO_MCP_API = 'Extensions can offer MCP servers from VS Code 1.101 on';

const lacksMcpApi = () => editorIsOlderThan('1.101.0');
const server = () => editor.workbench.quickInput.locator('.monaco-list-row', { hasText: /^Pollux/ });

/** The list is drawn once, so it is opened until it holds what is expected. */
async function listServersUntil(check: () => Promise<void>) {
  await expect(async () => {
    await editor.workbench.run('MCP: List Servers');
    await expect(editor.workbench.quickInput).toContainText('Add Server', { timeout: 5000 });
    await check();
  }).toPass({ timeout: 45_000 });
}

test('the extension starts cleanly, and says so if the editor is too old for the server', async () => {
  const { sidebar, log } = editor;
  await sidebar.open();
  await expect(sidebar.overview.getByText('JavaScript').first()).toBeVisible();
  await expect.poll(() => log().includes('takes no MCP servers')).toBe(await lacksMcpApi());
  expect(log()).not.toMatch(/\[(error|warning)\]/);
});

test('the editor lists the server, starts it and finds its tools', async () => {
  test.skip(await lacksMcpApi(), NO_MCP_API);
  const { workbench } = editor;
  await listServersUntil(() => expect(server()).toBeVisible({ timeout: 3000 }));
  await workbench.pick('Pollux');
  await workbench.pick('Start Server');
  // An Output view that is still loading stays on another channel.
  await expect(async () => {
    await workbench.run('MCP: List Servers');
    await workbench.pick('Pollux', { timeout: 3000 });
    await workbench.pick('Show Output', { timeout: 3000 });
    const panel = workbench.page.locator('.part.panel');
    await expect(panel).toContainText(/Discovered\s7\stools/, { timeout: 5000 });
  }).toPass({ timeout: 45_000 });
  await workbench.screenshot('mcp-server');
});

test('the setting takes it away', async () => {
  test.skip(await lacksMcpApi(), NO_MCP_API);
  writeFiles(join(root, '.vscode'), { 'settings.json': '{ "pollux.mcp.enabled": false }' });
  await listServersUntil(() => expect(server()).toHaveCount(0, { timeout: 1000 }));
});
