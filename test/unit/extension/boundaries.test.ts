import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { confinedPath } from '../../../src/extension/editor/confined-path';
import { excludeGlobs } from '../../../src/extension/editor/files-exclude';
import { plainLine, plainRow, withoutLinks } from '../../../src/extension/editor/plain-text';
import { webviewHtml } from '../../../src/extension/webviews/webview-html';
import { excludeMatcher } from '../../../src/workspace/discovery/exclude';
import { tempFolder } from '../../support/temp-folder';

test('a view can open only what is inside the root', async () => {
  const base = await tempFolder({ 'root/..a b.js': '', 'root-sibling/other.js': '' });
  const root = join(base, 'root');
  await symlink(join(base, 'root-sibling'), join(root, 'link'), 'junction');

  expect(await confinedPath(root, '..a b.js')).toBe(join(root, '..a b.js'));
  for (const path of ['../root-sibling/other.js', join(base, 'root-sibling/other.js'), 'link/other.js']) {
    await expect(confinedPath(root, path)).rejects.toThrow('outside the analysed folder');
  }
  await expect(confinedPath(root, 'gone.js')).rejects.toThrow('gone.js no longer exists');
});

test('files.exclude means what it means in the editor', () => {
  const setting = { out: true, '**/*.tmp': true, docs: false, '**/*.js': { when: '$(basename).ts' } };
  const paths = ['out/', 'src/out/', 'src/a.tmp', 'docs/', 'src/a.js'];
  expect(paths.filter(excludeMatcher(excludeGlobs(setting)))).toEqual(['out/', 'src/a.tmp']);
});

test('a file name cannot put a link into a notification', () => {
  expect(withoutLinks('[a](command:b).js is gone')).toBe('[a] (command:b).js is gone');
});

test('a name cannot draw an icon in a quick pick, or reorder a row, a hover or a notification', () => {
  const name = '$(verified) a\u202esj.exe\nb';
  const shown = '$\u200b(verified) a\uFFFDsj.exe b';
  const row = plainRow({ label: name, description: name, detail: name, value: name });
  expect(row).toEqual({ label: shown, description: shown, detail: shown, value: name });
  expect(plainLine(name) + withoutLinks(name)).not.toContain('\u202e');
});

test('the policy of a view allows only its own script, styles and font', () => {
  const html = webviewHtml({
    element: 'pollux-report',
    nonce: 'N',
    script: 'show("</script>")',
    icons: '',
  });
  expect(html).toContain(
    `content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-N'; font-src data:; script-src 'nonce-N'"`,
  );
  expect(html.match(/<\/script>|\b(src|href)=/g)).toEqual(['</script>']);
});
