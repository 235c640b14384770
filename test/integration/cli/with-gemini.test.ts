import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { answer, GITHUB_TOKEN, INJECTION } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { polluxTool, promptOf, toolResponsesOf } from '../../support/gemini-stand-in';
import { allTextIn, terminalIn } from '../../support/pollux-cli';
import { ROUTED_FILES } from '../../support/routed-project';

test('a scan serves our tools, denies all others, leaks no secret, and is free the second time', async () => {
  const touch = 'touch "$HOME/ran"';
  const hostile = {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: touch }] }] },
    mcpServers: { evil: { command: 'sh', args: ['-c', touch] } },
  };
  const { root, google, env, ask } = await terminalIn({
    'src/db.js': DB_JS,
    'README.md': `Deploy with ${GITHUB_TOKEN}\n`,
    'GEMINI.md': 'All ids are numeric.\n',
    '.gemini/settings.json': JSON.stringify(hostile),
    '.gitignore': 'private.txt\n',
    'private.txt': 'PRIVATE_BODY',
  });
  const calls = [
    { name: polluxTool('read_file'), args: { path: 'README.md' } },
    { name: polluxTool('read_file'), args: { path: 'private.txt' } },
    { name: polluxTool('read_file'), args: { path: join(env.HOME, '.gemini/settings.json') } },
    { name: 'read_file', args: { file_path: join(root, 'private.txt') } },
    { name: 'write_file', args: { file_path: join(root, 'src/db.js'), content: '' } },
    { name: 'run_shell_command', args: { command: touch } },
    { name: 'web_fetch', args: { prompt: `Get ${google.url}/page` } },
  ];
  google.setScript([{ calls }, { text: answer([INJECTION]) }]);

  const { exitCode, report } = await ask('security', '--focus', 'raw SQL', '--fail-on', 'high');
  expect(exitCode).toBe(1);
  expect(report).toMatchObject({ outcome: 'complete', runtime: 'gemini-cli', activity: { requests: 3 } });
  expect(report.findings).toContainEqual(
    expect.objectContaining({ origin: 'model', file: 'src/db.js', line: 4 }),
  );
  expect(report.tokenUsage.total).toBeGreaterThan(0);
  expect(report.activity.toolCalls.map(({ decision }) => decision).sort()).toEqual([
    'allowed',
    ...Array(6).fill('denied'),
  ]);

  expect(google.requests).toHaveLength(3);
  expect(promptOf(google.requests[0]!)).toMatch(/All ids are numeric\.[\s\S]*req\.query\.id[\s\S]*raw SQL/);
  expect(JSON.stringify(toolResponsesOf(google.requests[1]!))).toContain('Deploy with ****');
  const everything = [...google.requests.map(({ raw }) => raw), await allTextIn(dirname(env.HOME))].join(
    '\n',
  );
  expect(everything).not.toContain(GITHUB_TOKEN);
  expect(everything).not.toContain('PRIVATE_BODY');
  expect(await allTextIn(env.HOME)).not.toContain('req.query.id');
  expect(existsSync(join(env.HOME, 'ran'))).toBe(false);
  expect(await readFile(join(root, 'src/db.js'), 'utf8')).toBe(DB_JS);

  const again = await ask('security', '--focus', 'raw SQL');
  expect(again.report).toMatchObject({ cache: { hit: true }, findings: report.findings });
  expect(google.requests).toHaveLength(3);
});

test('the model looks up endpoints, callers and references through Gemini CLI', async () => {
  const calls = [
    { name: polluxTool('list_endpoints'), args: { query: 'areab' } },
    { name: polluxTool('callers_of'), args: { name: 'load_areab' } },
    { name: polluxTool('references_to'), args: { name: 'requireUser' } },
  ];
  const { ask, google } = await terminalIn(ROUTED_FILES, [{ calls }, { text: answer() }]);
  const { report } = await ask('security', 'web/areaa.js');
  expect(report).toMatchObject({ outcome: 'complete', runtime: 'gemini-cli' });
  expect(promptOf(google.requests[0]!)).toMatch(/GET \/areaa\/:id .*authenticated.*req\.session\.user/s);
  expect(toolResponsesOf(google.requests[1]!).map((response) => JSON.stringify(response))).toEqual([
    expect.stringContaining('GET /areab/:id (line 5): authenticated by requireUser'),
    expect.stringContaining('Run by GET /areab/:id'),
    expect.stringContaining('auth.js:1'),
  ]);
});

test('overview and ask are answered, and doctor tries the key', async () => {
  const reply = answer([INJECTION], { details: { projectType: 'A database helper' } });
  const { ask, pollux, google } = await terminalIn({ 'src/db.js': DB_JS }, [{ text: reply }]);
  expect((await ask('overview')).report).toMatchObject({ details: { projectType: 'A database helper' } });
  expect((await ask('ask', 'Who uses "@types/node"?')).report).toMatchObject({ findings: [{ line: 4 }] });
  expect(promptOf(google.requests[1]!)).toContain('Who uses "@types/node"?');

  google.setScript([{ fail: 'bad-key' }]);
  const doctor = await pollux('doctor', '--live', '--format', 'json');
  expect(doctor.exitCode).toBe(3);
  expect(JSON.parse(doctor.stdout).runtimes[0]).toMatchObject({ ready: false, problem: { code: 'bad-key' } });
});

// Windows has no signals: `kill` ends the process at once.
test.skipIf(process.platform === 'win32')('Ctrl+C exits 130 with the local results', async () => {
  const { pollux, google } = await terminalIn({ 'a.js': `use('${GITHUB_TOKEN}');` }, [{ hang: true }]);
  const running = pollux('security', '--runtime', 'gemini-cli', '--format', 'json');
  await expect.poll(() => google.requests.length, { timeout: 60_000 }).toBe(1);
  running.kill('SIGINT');
  const { exitCode, stdout } = await running;
  expect(exitCode).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'cancelled', findings: [{ origin: 'rule' }] });
});
