// Works out, without starting it, how Gemini CLI will sign in and where it will send requests.
import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { parse as parseJsonc } from 'jsonc-parser';
import * as z from 'zod';
import { ifPresent } from './optional-files';
import { userHome } from './search-folders';

const methodSchema = z.enum(['gemini-api-key', 'oauth-personal', 'vertex-ai', 'compute-default-credentials']);
export type SignInMethod = z.infer<typeof methodSchema>;

export interface SignIn {
  method: SignInMethod | undefined;
  /** The custom endpoint that this method really uses. */
  endpoint: string | undefined;
  /** The key comes from the editor, so the CLI needs nothing from the user's home. */
  usesStoredKey: boolean;
  /** Credentials are in plain sight. If not, the CLI may still find some in the keychain. */
  evident: boolean;
  /** The user's environment, with their `.env`, the stored key and the endpoint setting applied. */
  env: NodeJS.ProcessEnv;
  /** The user's `.gemini` folder. */
  cliFolder: string;
  /** What the system-wide settings say of notes. The user's own such settings never reach the CLI. */
  systemContext: { folders: string[]; noteNames: string[]; searchesUpward: boolean };
}

const names = z.union([z.array(z.string()), z.string().transform((name) => [name])]).catch([]);
const settingsSchema = z.object({
  security: z
    .object({ auth: z.object({ selectedType: methodSchema }) })
    .optional()
    .catch(undefined),
  context: z
    .object({ includeDirectories: names, fileName: names, memoryBoundaryMarkers: names })
    .optional()
    .catch(undefined),
});
type CliSettings = z.infer<typeof settingsSchema>;

const ENDPOINT_VARIABLES: Record<SignInMethod, string> = {
  'gemini-api-key': 'GOOGLE_GEMINI_BASE_URL',
  'vertex-ai': 'GOOGLE_VERTEX_BASE_URL',
  'oauth-personal': 'CODE_ASSIST_ENDPOINT',
  'compute-default-credentials': 'CODE_ASSIST_ENDPOINT',
};

export async function resolveSignIn(
  hostEnv: NodeJS.ProcessEnv,
  chosen: { storedKey?: string; baseUrl?: string },
): Promise<SignIn> {
  const storedKey = chosen.storedKey?.trim();
  const baseUrl = chosen.baseUrl?.trim();
  const cliFolder = join(hostEnv.GEMINI_CLI_HOME || userHome(hostEnv), '.gemini');
  const env = { ...(await readUserDotEnv(cliFolder)), ...hostEnv };
  const systemFile = hostEnv.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(systemFolder(), 'settings.json');
  const [system, user, defaults] = await Promise.all([
    readSettings(systemFile),
    readSettings(join(cliFolder, 'settings.json')),
    readSettings(
      hostEnv.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(systemFile), 'system-defaults.json'),
    ),
  ]);

  const usual = selectedIn(user) ?? selectedIn(defaults) ?? methodFromEnvironment(env);
  // A Google login would ignore the endpoint setting, and send the code where the user did not expect.
  const needsKey = storedKey || (baseUrl && usual !== 'vertex-ai');
  const method = selectedIn(system) ?? (needsKey ? 'gemini-api-key' : usual);
  const usesStoredKey = Boolean(storedKey) && method === 'gemini-api-key';
  if (usesStoredKey) {
    env.GEMINI_API_KEY = storedKey;
    // The SDK would prefer it.
    delete env.GOOGLE_API_KEY;
  }
  if (baseUrl && (method === 'gemini-api-key' || method === 'vertex-ai')) {
    env[ENDPOINT_VARIABLES[method]] = baseUrl;
  }
  return {
    method,
    endpoint: (method && env[ENDPOINT_VARIABLES[method]]) || undefined,
    usesStoredKey,
    evident: await hasCredentials(method, env, cliFolder),
    env,
    cliFolder,
    systemContext: {
      folders: [system, defaults].flatMap((file) => file?.context?.includeDirectories ?? []),
      noteNames: ['GEMINI.md', ...[system, defaults].flatMap((file) => file?.context?.fileName ?? [])],
      searchesUpward: Boolean(system?.context?.memoryBoundaryMarkers.length),
    },
  };
}

/** Takes keys, tokens and the passwords in URLs out of text that the CLI wrote. */
export function redact(text: string, env: NodeJS.ProcessEnv): string {
  let redacted = text.replace(/(:\/\/)[^\s/@]+@/g, '$1***@').replace(/([?&]key=)[^\s&"']+/g, '$1***');
  for (const [name, value] of Object.entries(env)) {
    if (/KEY|TOKEN|SECRET|PASSWORD|HEADERS/i.test(name) && value && value.length >= 8) {
      redacted = redacted.replaceAll(value, '***');
    }
  }
  return redacted;
}

function selectedIn(settings: CliSettings | undefined): SignInMethod | undefined {
  return settings?.security?.auth.selectedType;
}

/** In the CLI's own order. */
function methodFromEnvironment(env: NodeJS.ProcessEnv): SignInMethod | undefined {
  if (env.GOOGLE_GENAI_USE_GCA === 'true') {
    return 'oauth-personal';
  }
  if (env.GOOGLE_GENAI_USE_VERTEXAI === 'true') {
    return 'vertex-ai';
  }
  if (env.GEMINI_API_KEY || env.GOOGLE_GEMINI_BASE_URL) {
    return 'gemini-api-key';
  }
  const onGoogleCloud = env.CLOUD_SHELL === 'true' || env.GEMINI_CLI_USE_COMPUTE_ADC === 'true';
  return onGoogleCloud ? 'compute-default-credentials' : undefined;
}

async function hasCredentials(
  method: SignInMethod | undefined,
  env: NodeJS.ProcessEnv,
  cliFolder: string,
): Promise<boolean> {
  switch (method) {
    case 'gemini-api-key':
      return Boolean(env.GEMINI_API_KEY);
    case 'vertex-ai':
      return Boolean(env.GOOGLE_API_KEY || (env.GOOGLE_CLOUD_PROJECT && env.GOOGLE_CLOUD_LOCATION));
    case 'oauth-personal':
      return (await ifPresent(stat(join(cliFolder, 'oauth_creds.json')))) !== undefined;
    default:
      return false;
  }
}

/** Pollux stops the CLI's own search for a `.env`, which could reach into a repository, and reads the user's. */
async function readUserDotEnv(cliFolder: string): Promise<NodeJS.ProcessEnv> {
  const text =
    (await ifPresent(readFile(join(cliFolder, '.env'), 'utf8'))) ??
    (await ifPresent(readFile(join(dirname(cliFolder), '.env'), 'utf8')));
  return text === undefined ? {} : { ...parseEnv(text) };
}

/** A damaged file counts as empty here; the CLI reports it when it starts. */
async function readSettings(path: string): Promise<CliSettings | undefined> {
  const text = await ifPresent(readFile(path, 'utf8'));
  return text === undefined ? undefined : settingsSchema.safeParse(parseJsonc(text)).data;
}

function systemFolder(): string {
  if (process.platform === 'win32') {
    return 'C:\\ProgramData\\gemini-cli';
  }
  return process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
}
