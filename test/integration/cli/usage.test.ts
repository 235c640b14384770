import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../../support/answers';
import { terminalIn } from '../../support/pollux-cli';

const SOURCE = `// Café – clé\nconst token = '${GITHUB_TOKEN}';\n`;
const FILES = { 'src/keys.js': SOURCE, 'clean.js': 'go();\n' };

test.each(['text', 'markdown', 'json', 'html'])(
  'writes %s to stdout, masked, and sends nothing unasked',
  async (format) => {
    const { pollux, google } = await terminalIn(FILES);
    const { exitCode, stdout, stderr } = await pollux('security', '--format', format);
    expect(exitCode).toBe(0);
    expect(stdout).toContain('src/keys.js');
    expect(stdout).toContain('No model was asked');
    expect(stdout).not.toContain(GITHUB_TOKEN);
    expect(stderr).toContain('Scanning for secrets');
    expect(google.requests).toEqual([]);
  },
);

test('--fail-on looks at the findings in scope, and --output takes the report', async () => {
  const { pollux, root } = await terminalIn(FILES);
  expect((await pollux('security', 'clean.js', '--fail-on', 'info')).exitCode).toBe(0);
  expect(await pollux('security', './src/', '--fail-on', 'high', '--output', 'out.txt')).toMatchObject({
    exitCode: 1,
    stdout: '',
  });
  expect(await readFile(join(root, 'out.txt'), 'utf8')).toContain('src/keys.js:2:16');
});

test('every encoding and file name gives the same finding on the same line', async () => {
  const crlf = SOURCE.replaceAll('\n', '\r\n');
  const files = {
    'utf 8.js': SOURCE,
    'bom é.js': `\uFEFF${SOURCE}`,
    'crlf.js': crlf,
    'utf16.js': Buffer.from(`\uFEFF${crlf}`, 'utf16le'),
    'utf16be.js': Buffer.from(`\uFEFF${SOURCE}`, 'utf16le').swap16(),
    'windows.js': Buffer.from(crlf.replace('–', '\x96'), 'latin1'),
  };
  const { findings } = JSON.parse(
    (await (await terminalIn(files)).pollux('security', '--format', 'json')).stdout,
  );
  expect(findings).toMatchObject(
    Object.keys(files)
      .sort()
      .map((file) => ({
        file,
        line: 2,
        column: 16,
        endColumn: 56,
        excerpt: {
          text: expect.stringContaining(file === 'windows.js' ? 'Caf\uFFFD \uFFFD cl\uFFFD' : 'Café – clé'),
        },
      })),
  );
});

test.each([
  [['scan'], 'unknown command'],
  [['security', '--format', 'pdf'], 'Allowed choices are text'],
  [['security', '--timeout', 'soon'], 'above zero'],
  [['security', '--model', '--yolo'], 'is not a model name'],
  [['security', 'nope.js'], 'nope.js does not exist'],
  [['security', '..'], 'outside the analysed folder'],
  [['security', '--root', 'nope'], 'nope: it does not exist'],
  [['security', '--root', 'clean.js'], 'must be a folder'],
  [['security', '--config', 'nope.json'], 'nope.json does not exist'],
  [['security', '--output', 'nope/out.txt'], 'its folder does not exist'],
  [['ask'], "missing required argument 'text'\nAdd --help"],
  [['doctor', '--format', 'sarif'], 'Allowed choices are text, json, markdown.'],
  [['ask', ' '], 'The question is empty'],
])('%j exits 2 and names the cause', async (args, cause) => {
  const result = await (await terminalIn(FILES)).pollux(...args);
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('doctor says what is missing, and a named runtime that is missing fails the run', async () => {
  const { pollux, ask } = await terminalIn(FILES, undefined, { installed: false, signedIn: false });
  const doctor = await pollux('doctor');
  expect(doctor.exitCode).toBe(3);
  expect(doctor.stdout).not.toContain('would go to: OpenAI');
  expect(doctor.stdout).toMatch(
    /^No runtime is ready.*npm install.*https:.*GEMINI_API_KEY.*OPENAI_BASE_URL/s,
  );
  expect(await ask('security', '--fail-on', 'low')).toMatchObject({
    exitCode: 3,
    report: { outcome: 'failed', errors: [{ code: 'not-installed' }], findings: [{ origin: 'rule' }] },
  });
});
