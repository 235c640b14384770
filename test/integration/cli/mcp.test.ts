import { existsSync } from 'node:fs';
import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PAGE_LENGTH } from '../../../src/cli/mcp/pages';
import { launchFor } from '../../../src/extension/mcp/server-launch';
import { lcov } from '../../support/covered-project';
import { declaredToolsOf, polluxTool, toolResponsesOf } from '../../support/gemini-stand-in';
import { agentOn } from '../../support/mcp-client';
import { allTextIn, CLI, terminalIn } from '../../support/pollux-cli';
import { json, SHOP, servicesFor } from '../../support/shop-project';
import { tempFolder } from '../../support/temp-folder';

const SECRET = ['ghp', 'Zk3vQ8mWn2Lr7TxY5bHc9JdF4sGa6PeU1oKi'].join('_');
const flaw = (route: string) => `app.get('/${route}', (req, res) => exec(req.query.${route}));\n`;
const SERVER = `const { exec } = require('node:child_process');\nconst app = require('express')();\n`;
const FILES = {
  ...SHOP,
  '.gitignore': 'private/\n',
  'src/server.js': `${SERVER}const { signToken } = require('./token');\n${flaw('ping')}`,
  'src/token.js': `exports.signToken = function signToken(user) {\n  return user + '${SECRET}';\n};\n`,
  'private/plans.js': `require('../src/token');\n${SERVER}${flaw('signToken')}`,
  'notes.lua': 'puts 1\n',
};

/** Each tool with arguments, and a piece of its answer. */
const CALLS: [string, Record<string, unknown>, string][] = [
  ['scan_security', {}, 'src/server.js:4:'],
  ['list_endpoints', {}, '### GET /ping: public'],
  ['get_overview', {}, 'GET | /ping | src/server.js:4'],
  ['get_imports', { path: 'src/token.js' }, '## Imported by (1)\n- src/server.js:3 → src/token.js'],
  ['check_dependencies', {}, '- stencil 1.2.0: npm, MIT, declared at package.json:'],
  ['find_coverage_gaps', {}, 'Coverage: not measured.'],
  ['search_code', { query: 'sign token' }, "2|   return user + '"],
];

async function serve(files: Record<string, string> = FILES, ...flags: string[]) {
  const terminal = await terminalIn(files);
  const services = await servicesFor();
  await mkdir(terminal.env.POLLUX_HOME);
  const settings = { runtime: 'gemini-cli', lookups: services.settings };
  await writeFile(join(terminal.env.POLLUX_HOME, 'settings.json'), json(settings));
  return { ...terminal, services, ...(await agentOn([CLI, 'mcp', ...flags], terminal.env, terminal.root)) };
}

test('the SDK’s client lists and calls every tool, and nothing leaks, is sent or is written', async () => {
  const { client, call, text, faults, root, env, google, services } = await serve();
  const onDisk = async () => [await readdir(root, { recursive: true }), await allTextIn(root)];
  const before = await onDisk();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(CALLS.map(([name]) => name));
  expect(tools.filter(({ annotations }) => !annotations?.readOnlyHint)).toEqual([]);

  const results = await Promise.all(CALLS.map(([name, args]) => call(name, args)));
  for (const [index, result] of results.entries()) {
    expect(result).toEqual({ isError: false, text: expect.stringContaining(CALLS[index]![2]) });
    expect(result.text).toMatch(/^Outcome: complete\..*Page 1 of 1\. End of results\.$/s);
    expect(result.text).not.toContain(SECRET.slice(8));
    expect(result.text).not.toMatch(/private\/|plans/);
  }
  expect(await text('scan_security')).toMatch(/^Advisories: not checked\..*Lua/ms);
  expect(await text('check_dependencies')).toContain('\nAdvisories: not checked.');
  expect(await text('get_imports', { path: 'notes.lua' })).toContain('Imports: not known.');
  expect(await text('scan_security', { min_severity: 'critical', path: 'src/token.js' })).not.toContain(
    '### HIGH',
  );

  await client.close();
  expect([faults, google.requests, services.requests]).toEqual([[], [], []]);
  expect(await onDisk()).toEqual(before);
  expect(existsSync(join(env.POLLUX_HOME, 'history'))).toBe(false);
});

test('a bad call says what to do, and an ignored path reads like a missing one', async () => {
  const { call, text, root } = await serve();
  const outside = await tempFolder({ 'other.js': SERVER + flaw('other') });
  await symlink(outside, join(root, 'linked'), 'junction');
  const refusal = async (name: string, args: Record<string, unknown>) => {
    const result = await call(name, args);
    expect(result).toEqual({ isError: true, text: expect.stringMatching(/^Outcome: failed\./) });
    return result.text;
  };

  const missing = await refusal('get_imports', { path: 'gone.js' });
  expect(missing).toContain('gone.js is not among the files');
  const ignored = await refusal('get_imports', { path: 'private/plans.js' });
  expect(ignored).toBe(missing.replace('gone.js', 'private/plans.js'));
  expect(await refusal('scan_security', { path: '../other.js' })).toContain('outside the project');
  expect(await refusal('scan_security', { path: outside })).toContain('outside the project');
  expect(await refusal('scan_security', { path: 'linked/other.js' })).toContain('A link');
  expect(await refusal('search_code', { text: 'x' })).toContain('search_code takes: query, path, page');
  expect(await refusal('get_overview', { page: 2 })).toContain('this result has 1 page');
  expect(await refusal('scan_security', { since: 'HEAD' })).toContain('git');
  await expect(call('read_file')).rejects.toThrow('Pollux has: scan_security, list_endpoints');

  expect(await text('get_imports', { path: join(root, 'src/token.js'), page: null })).toContain(
    'Imported by (1)',
  );
  expect(await text('get_overview', { paths: ['src'] })).toContain('Ignored: paths.');
});

test('neither a review, the packages nor an import gives away what is ignored or secret', async () => {
  const password = 'Xk29fjQp81mZwq';
  const { text, root, env } = await serve({
    ...FILES,
    'requirements-plans.txt': 'plans==1.0\n',
    'src/db.js': `const password = '${password}';\nrequire('./${password}');\n`,
  });
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: root, env });
  await git('init');
  await git('add', '--force', '.');
  await git('commit', '-m', 'Start');
  await writeFile(join(root, '.gitignore'), 'private/\nrequirements-plans.txt\n');
  await writeFile(join(root, 'private/plans.js'), '');
  await writeFile(join(root, 'src/added.js'), SERVER + flaw('added'));

  const review = await text('scan_security', { since: 'HEAD' });
  expect(review).toMatch(/## New \(1\)\n.*\nsrc\/added\.js:3/);
  const packages = await text('check_dependencies');
  expect(packages).toContain('Ignored manifests and lockfiles were not read');
  expect(review + packages).not.toContain('plans');
  expect(await text('get_imports', { path: 'src/db.js' })).toContain(`./${'*'.repeat(password.length)}`);
});

test('pages hold every finding once despite an edit, and the next first page sees the edit', async () => {
  const routes = Array.from({ length: 40 }, (_, index) => flaw(`route${index}`));
  const { text, root } = await serve({ 'server.js': SERVER + routes.join('') });
  const pages = [await text('scan_security')];
  await writeFile(join(root, 'server.js'), SERVER);
  await writeFile(join(root, 'added.js'), SERVER + flaw('added'));
  while (pages.at(-1)!.endsWith(`"page": ${pages.length + 1}.`)) {
    pages.push(await text('scan_security', { page: pages.length + 1 }));
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.filter((page) => page.length > PAGE_LENGTH || !page.startsWith('Outcome: '))).toEqual([]);
  const lines = [...pages.join('\n').matchAll(/^server\.js:(\d+):/gm)].map(([, line]) => Number(line));
  expect(lines).toEqual(routes.map((_, index) => index + 3));
  expect((await text('scan_security')).match(/^\w+\.js:\d+/gm)).toEqual(['added.js:3']);
});

test('settings and coverage reports are read for each call', async () => {
  const { call, text, root } = await serve();
  await mkdir(join(root, '.pollux'));
  await writeFile(join(root, '.pollux/config.json'), '{ "exclude": ');
  expect(await call('get_overview')).toEqual({ isError: true, text: expect.stringContaining('config.json') });
  await writeFile(join(root, '.pollux/config.json'), json({ exclude: ['server.js'] }));
  expect(await text('scan_security')).not.toContain('server.js');

  const report = lcov('src/token.js', { 1: 1, 2: 0 }) + lcov('private/plans.js', { 1: 0 });
  await writeFile(join(root, 'lcov.info'), report);
  const gaps = await text('find_coverage_gaps');
  expect(gaps).toMatch(/Coverage: measured.*- src\/token\.js:1 .*untested function/s);
  expect(gaps).not.toContain('plans');
});

test('with --lookups advisories are checked, and a service that is down is not a clean result', async () => {
  const { text, services } = await serve(SHOP, '--lookups');
  expect(await text('check_dependencies')).toMatch(/Advisories: checked.*npm update stencil/s);
  expect(await text('check_dependencies', { package: 'query' })).toContain(
    'through web-kit 2.1.0 → query-bits 6.1.0, GHSA-4444-4444-4444 (fixed in 6.2.0. No code that ships imports it',
  );
  expect(services.requests).not.toEqual([]);

  const down = await serve(SHOP, '--lookups');
  await down.services.close();
  expect(await down.text('scan_security')).toMatch(/^Outcome: partial\..*\nAdvisories: not checked/);
});

test('started as the editor starts it, it keeps to the editor’s settings', async () => {
  const { root, env } = await terminalIn(FILES);
  const settings: Record<string, unknown> = {
    'pollux.exclude': ['token.js'],
    'pollux.lookups': { enabled: false },
    'files.exclude': { '**/server.js': true },
  };
  const launch = launchFor(CLI, root, (name) => settings[name]);
  const { text } = await agentOn(launch.args, { ...env, ...launch.env });
  const scan = await text('scan_security');
  expect(scan).toContain('Look-ups are turned off');
  expect(scan).not.toMatch(/token\.js|server\.js/);
});

test('a cancelled call stops its run, and the process ends with its input', async () => {
  const { root, env, pollux } = await terminalIn(FILES);
  const server = execa(process.execPath, [CLI, 'mcp', '--verbose'], { cwd: root, env, extendEnv: false });
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const callTool = (id: number, name: string) =>
    send({ id, method: 'tools/call', params: { name, _meta: { progressToken: id } } });
  server.stdin.write('not JSON\n');
  callTool(1, 'scan_security');
  const answered: number[] = [];
  let cancelled = false;
  for await (const line of server) {
    const { id } = JSON.parse(line);
    if (!cancelled) {
      cancelled = true;
      send({ method: 'notifications/cancelled', params: { requestId: 1 } });
      callTool(2, 'get_overview');
    } else if (id !== undefined) {
      answered.push(id);
      callTool(3, 'scan_security');
      server.stdin.end();
    }
  }
  expect(answered).toEqual([2]);
  expect(await server).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/security of .*: cancelled/),
  });
  expect(await pollux('mcp', '--root', 'gone')).toMatchObject({ exitCode: 2, stdout: '' });
});

test('Gemini CLI adds the server with its own command, lists the tools and calls each', async () => {
  const calls = CALLS.map(([name, args]) => ({ name: polluxTool(name), args }));
  const { root, env, google } = await terminalIn(FILES, [{ calls }, { text: 'Done.' }], {
    settings: { security: { auth: { selectedType: 'gemini-api-key' } } },
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
  });
  const gemini = (...args: string[]) =>
    execa('gemini', args, { cwd: root, env, extendEnv: false, stdin: 'ignore' });
  await gemini('mcp', 'add', '--scope', 'user', '--trust', 'pollux', process.execPath, CLI, 'mcp');
  expect((await gemini('--model', 'gemini-2.5-flash', '--prompt', 'Look around.')).stdout).toContain('Done.');

  const last = google.requests.findLast(({ method }) => method === 'streamGenerateContent')!;
  expect(declaredToolsOf(last)).toEqual(expect.arrayContaining(calls.map(({ name }) => name)));
  const responses = new Map(toolResponsesOf(last).map(({ name, response }) => [name, response.output]));
  for (const [name, , expected] of CALLS) {
    expect(responses.get(polluxTool(name))).toContain(expected);
  }
  expect(last.raw).not.toContain(SECRET);
});
