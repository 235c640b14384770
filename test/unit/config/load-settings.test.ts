import { expect, test } from 'vitest';
import { loadSettings } from '../../../src/config/load-settings';
import { tempFolder } from '../../support/temp-folder';

async function load(config: string | Uint8Array, user: object = {}) {
  return loadSettings({
    root: await tempFolder({ '.pollux/config.json': config }),
    user,
    userSource: 'settings',
  });
}

test('the project wins over the user, and excludes add up', async () => {
  const { settings } = await load('{ "exclude": ["b"], "security": { "parts": { "encoding": false } } }', {
    exclude: ['a'],
    security: { severityThreshold: 'low', parts: { secrets: false, encoding: true } },
  });
  expect(settings).toMatchObject({
    exclude: ['a', 'b'],
    security: { severityThreshold: 'low', parts: { secrets: false, encoding: false, owasp: true } },
  });
});

test('a repository cannot choose a runtime, an executable, an endpoint or a budget', async () => {
  const config = {
    runtime: 'gemini-cli',
    geminiCli: { path: './gemini', baseUrl: 'http://127.0.0.1:1' },
    tokenBudget: 9,
  };
  const { settings, notices } = await load(JSON.stringify({ ...config, security: { treshold: 'low' } }));
  expect(settings).toMatchObject({
    runtime: 'auto',
    geminiCli: { path: '', baseUrl: '' },
    tokenBudget: 500_000,
  });
  expect(notices.map(({ message }) => message.match(/"(.*)"/)![1])).toEqual([
    ...Object.keys(config),
    'security.treshold',
  ]);
});

const WRITTEN = '{\r\n  // by hand\r\n  "exclude": ["café"],\r\n}';
test.each([
  ['comments and CRLF', Buffer.from(WRITTEN)],
  ['a BOM', Buffer.from(`\uFEFF${WRITTEN}`)],
  ['UTF-16', Buffer.from(`\uFEFF${WRITTEN}`, 'utf16le')],
])('reads a file with %s', async (_, bytes) => {
  expect((await load(bytes)).settings.exclude).toEqual(['café']);
});

test.each([
  ['UTF-16BE without a BOM', Buffer.from(WRITTEN, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(WRITTEN, 'latin1')],
])('names the cause for a file in %s', async (_, bytes) => {
  await expect(load(bytes)).rejects.toThrow('not text in UTF-8');
});

test.each([
  ['{\n"exclude": [\n"a" "b"] }', /config\.json is not valid JSON: comma expected on line 3/],
  ['{ "security": { "severityThreshold": "severe" } }', /security\.severityThreshold: .*"critical"/],
  ['{"architecture":{"layers":[{"name":"a","paths":["a"],"mayImport":["b"]}]}}', /no layer is named "b"/],
  ['[]', /top level/],
  ['{ "formatVersion": 2 }', /needs a newer Pollux/],
])('names what is wrong with %j', async (config, message) => {
  await expect(load(config)).rejects.toThrow(message);
});
