// The MCP server that the extension offers, as the editor's own client sees it.
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { writeFiles } from '../code-server';
import { editor, root } from '../shared-editor';

const row = (text: RegExp) => editor.workbench.quickRows.filter({ hasText: text });

export function agents() {
  test('the editor lists the server, starts it and finds its tools', async () => {
    const { workbench } = editor;
    const panel = workbench.page.locator('.part.panel');
    // An Output view that is still loading stays on its first channel.
    await workbench.run('Pollux: Show Log');
    await expect(panel.locator('.view-lines')).toContainText('[info]');
    await workbench.run('MCP: List Servers');
    await workbench.takeRow(row(/^Pollux/));
    await workbench.takeRow(row(/^Start Server/));
    await expect(panel).toContainText(/Discovered\s7\stools/);
    await workbench.screenshot('mcp-server');
  });

  test('the setting takes it away', async () => {
    // An Output view that loses its channel takes the focus, which would close the list.
    await editor.workbench.run('Pollux: Show Log');
    await expect(editor.workbench.page.locator('.part.panel')).not.toContainText('Discovered');
    await editor.workbench.run('MCP: List Servers');
    await expect(row(/^Pollux/)).toBeVisible();
    writeFiles(join(root, '.vscode'), { 'settings.json': '{ "pollux.mcp.enabled": false }' });
    await expect(row(/^Pollux/)).toHaveCount(0);
    await expect(row(/^Add Server/)).toBeVisible();
  });
}
