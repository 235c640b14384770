import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/temp-folder';

async function check(files: Record<string, string>) {
  return execa(process.execPath, ['scripts/check-imports.mjs', await tempFolder(files)], { reject: false });
}

test('imports that run downward pass', async () => {
  const result = await check({
    'cli/a.ts': "import { b } from '../executor/b';",
    'extension/a.ts': "import 'vscode';",
  });
  expect(result).toMatchObject({ exitCode: 0, stdout: '2 imports in 2 files, 0 against the layers' });
});

test.each([
  [
    'search/deep/a.ts',
    "import type {\n  B,\n} from '../../executor/b';",
    'search/ may not import from executor/',
  ],
  ['search/a.ts', "export * from '../runtimes/b';", 'search/ may not import from runtimes/'],
  ['store/a.ts', "const b = await import('../workspace/b');", 'store/ may not import from workspace/'],
  ['cli/a.ts', "import * as vscode from 'vscode';", 'only extension/'],
  ['extension/a.ts', "import '../webview/b';", 'nothing may import webview/'],
  ['report/a.ts', "import { join } from 'node:path';", 'runs in a browser'],
  ['utils/a.ts', "import './b';", 'is in no layer'],
])('a planted violation in %s fails', async (file, text, message) => {
  expect(await check({ [file]: text })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(message),
  });
});
