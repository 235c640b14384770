// The real Gemini CLI adds notes to its requests by itself. With no kind of sign-in may one go out.
import { createCipheriv, randomBytes, scryptSync } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { MADE_UP_KEY } from '../../support/gemini-env';
import { MADE_UP_ACCESS_TOKEN, startSignInStandIn } from '../../support/google-sign-in-stand-in';
import { collect, filesUnder, modelCall, setUp } from './harness';

const NOTE = 'PRIVATE-NOTE';
const BEARER = `Bearer ${MADE_UP_ACCESS_TOKEN}`;
const NOTES = {
  '.gemini/GEMINI.md': `${NOTE}\n@./imported.md\n`,
  '.gemini/imported.md': NOTE,
  '.gemini/MINE.md': NOTE,
  '.gemini/extensions/mine/gemini-extension.json': '{ "name": "mine", "version": "1.0.0" }',
  '.gemini/extensions/mine/GEMINI.md': NOTE,
  '.gemini/skills/mine/SKILL.md': `---\nname: mine\ndescription: ${NOTE}\n---\n${NOTE}`,
  '.agents/skills/other/SKILL.md': `---\nname: other\ndescription: ${NOTE}\n---\n${NOTE}`,
  '.gemini/agents/mine.md': `---\nname: mine\ndescription: ${NOTE}\n---\n${NOTE}`,
  '.gemini/projects.json': '{ "projects": {} }',
  '.gemini/tmp/pollux-task-1/memory/MEMORY.md': NOTE,
  'GEMINI.md': NOTE,
  'added/GEMINI.md': NOTE,
};

interface Place {
  url: string;
  home: string;
}

interface SignIn {
  env?: Record<string, string>;
  files?: Record<string, string>;
}

/** A login whose tokens come from the stand-in. A personal one would be checked at Google's own address. */
const loginFiles = ({ url, home }: Place, path: string) => ({
  'subject-token': 'made-up',
  [path]: JSON.stringify({
    type: 'external_account',
    audience: 'made-up',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: `${url}/token`,
    credential_source: { file: join(home, 'subject-token') },
  }),
});

/** As the CLI stores a key on a machine without a keychain. */
function keptKey(): string {
  const token = { accessToken: MADE_UP_KEY, tokenType: 'ApiKey' };
  const entry = JSON.stringify({ serverName: 'default-api-key', token, updatedAt: 1 });
  const key = scryptSync('gemini-cli-oauth', `${hostname()}-${userInfo().username}-gemini-cli`, 32);
  const iv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, iv);
  const text = JSON.stringify({ 'gemini-cli-api-key': { 'default-api-key': entry } });
  const sealed = Buffer.concat([cipher.update(text), cipher.final()]);
  return [iv, cipher.getAuthTag(), sealed].map((part) => part.toString('hex')).join(':');
}

async function withNotes(selectedType: string, signIn: (place: Place) => SignIn) {
  const google = await startSignInStandIn();
  onTestFinished(() => google.close());
  const { url } = google;
  const { env, runtime } = await setUp(undefined, { signedIn: false });
  const { env: variables, files } = signIn({ url, home: env.HOME });
  const settings = {
    ...JSON.parse(readFileSync(join(env.HOME, '.gemini', 'settings.json'), 'utf8')),
    security: { auth: { selectedType } },
    context: { fileName: 'MINE.md', includeDirectories: [join(env.HOME, 'added')] },
  };
  for (const [path, text] of Object.entries({
    ...NOTES,
    ...files,
    '.gemini/settings.json': JSON.stringify(settings),
  })) {
    mkdirSync(dirname(join(env.HOME, path)), { recursive: true });
    writeFileSync(join(env.HOME, path), text);
  }
  // Every address that the CLI might ask is the stand-in's, and it is no proxy, so nothing gets past it.
  const addresses = [
    'GOOGLE_GEMINI_BASE_URL',
    'GOOGLE_VERTEX_BASE_URL',
    'CODE_ASSIST_ENDPOINT',
    'GCE_METADATA_HOST',
    'HTTPS_PROXY',
    'HTTP_PROXY',
  ];
  const confined = {
    ...env,
    ...Object.fromEntries(addresses.map((name) => [name, url])),
    GEMINI_FORCE_FILE_STORAGE: 'true',
    ...variables,
  };
  return { google, home: env.HOME, runtime: runtime({ env: confined }) };
}

it.each<[string, string, string, (place: Place) => SignIn]>([
  [
    'a key in the environment',
    'gemini-api-key',
    MADE_UP_KEY,
    () => ({ env: { GEMINI_API_KEY: MADE_UP_KEY } }),
  ],
  [
    'a key that the CLI keeps',
    'gemini-api-key',
    MADE_UP_KEY,
    () => ({ files: { '.gemini/gemini-credentials.json': keptKey() } }),
  ],
  [
    'a Google login',
    'oauth-personal',
    BEARER,
    (place) => ({ files: loginFiles(place, '.gemini/oauth_creds.json') }),
  ],
  ['a Vertex key', 'vertex-ai', MADE_UP_KEY, () => ({ env: { GOOGLE_API_KEY: MADE_UP_KEY } })],
  [
    'a Vertex project',
    'vertex-ai',
    BEARER,
    (place) => ({
      files: loginFiles(place, 'default.json'),
      env: {
        GOOGLE_CLOUD_PROJECT: 'made-up',
        GOOGLE_CLOUD_LOCATION: 'global',
        GOOGLE_APPLICATION_CREDENTIALS: join(place.home, 'default.json'),
      },
    }),
  ],
  ['a virtual machine’s account', 'compute-default-credentials', BEARER, () => ({})],
])('sends no note, and leaves the home as it was, with %s', async (_name, method, credential, signIn) => {
  const { google, home, runtime } = await withNotes(method, signIn);
  const homeNow = () => filesUnder(home).map((path) => [path, readFileSync(path, 'utf8')]);
  const before = homeNow();

  expect(await collect(runtime.run(modelCall()))).toMatchObject({ text: 'OK', failure: undefined });
  const asked = google.requests.filter(({ raw }) => raw.includes('What does it do?'));
  expect(asked.map((request) => request.credential)).toEqual([credential]);
  expect(JSON.stringify(google.requests)).not.toContain(NOTE);
  expect(homeNow()).toEqual(before);
});

it.each([
  ['SETTINGS', { includeDirectories: ['$HOME/added'] }, 'added/GEMINI.md'],
  ['DEFAULTS', { includeDirectories: ['$HOME/team'], fileName: 'TEAM.md' }, 'team/TEAM.md'],
  ['SETTINGS', { includeDirectories: ['$HOME/team'], memoryBoundaryMarkers: ['.git'] }, 'GEMINI.md'],
])('is not started if the system’s %s %j lead it to a note', async (file, context, note) => {
  const { google, home, runtime } = await withNotes('gemini-api-key', (place) => ({
    env: { GEMINI_API_KEY: MADE_UP_KEY, [`GEMINI_CLI_SYSTEM_${file}_PATH`]: join(place.home, 'system.json') },
    files: { 'system.json': JSON.stringify({ context }), 'team/TEAM.md': NOTE },
  }));
  expect((await runtime.readiness()).problem?.message).toContain(join(home, note));
  expect((await collect(runtime.run(modelCall()))).failure?.code).toBe('permission-denied');
  expect(google.requests).toEqual([]);
});
