// The settings, policy, flags and environment that leave Gemini CLI nothing but Pollux's tools.
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, join, relative } from 'node:path';
import type { ModelCall } from '../runtime';
import { loopbackHost } from './destination';
import type { Executable } from './find-executable';
import { furnishHome } from './private-home';
import type { SignIn } from './sign-in';
import type { WorkFolder } from './work-folders';

const SERVER_NAME = 'pollux';
/** The CLI puts this before the name of each of our tools. */
export const TOOL_PREFIX = `mcp_${SERVER_NAME}_`;

export interface Invocation {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  folder: WorkFolder;
}

export interface Request extends Pick<ModelCall, 'model' | 'temperature' | 'maxTurns' | 'timeoutMs'> {
  system: string;
  toolServer?: { url: string; token: string };
}

const TOKEN_VARIABLE = 'POLLUX_TOOL_TOKEN';
/** A tool's result is held while the quota is awaited, which the CLI must not take for a dead server. */
const TOOL_TIMEOUT_MS = 24 * 60 * 60 * 1000;
/** Google rejects a request that declares no tool, so a call without tools declares this one and forbids it. */
const PLACEHOLDER_TOOL = 'list_directory';

/** These would add the editor's folders to the workspace, or copy prompts to a log. */
const UNWANTED_VARIABLES =
  /^(GEMINI_CLI_IDE_.*|GEMINI_TELEMETRY_.*|GEMINI_DEBUG_LOG_FILE|GEMINI_CLI_ACTIVITY_LOG_TARGET|GEMINI_CONTEXT_TRACE_DIR|GEMINI_WRITE_SYSTEM_MD|GEMINI_CLI_AUTH_OVERRIDE|DEBUG|DEBUG_MODE|ELECTRON_RUN_AS_NODE|PATH|NO_PROXY)$/i;

/** Writes the run's files into its folder. */
export async function confine(
  executable: Executable,
  signIn: SignIn,
  folder: WorkFolder,
  request: Request,
): Promise<Invocation> {
  const policy = join(folder.path, 'policy.toml');
  const system = join(folder.path, 'system.md');
  const temp = join(folder.path, 'tmp');
  const privateHome = join(folder.path, 'home');
  const settingsFolder = join(folder.cwd, '.gemini');
  await Promise.all([temp, settingsFolder].map((path) => mkdir(path, { mode: 0o700 })));
  await Promise.all([
    furnishHome(privateHome, signIn),
    writeFile(policy, policyFor(request)),
    writeFile(system, request.system, { mode: 0o600 }),
    writeFile(join(settingsFolder, 'settings.json'), JSON.stringify(settingsFor(request, signIn))),
    // The CLI loads the first `.env` on the way up from here, which must not be a repository's.
    writeFile(join(settingsFolder, '.env'), ''),
  ]);

  const args = [
    ...executable.args,
    '--output-format=stream-json',
    `--model=${request.model}`,
    '--approval-mode=default',
    // The CLI splits this value at commas.
    `--policy=${policy.includes(',') ? relative(folder.cwd, policy) : policy}`,
    '--extensions=none',
    `--allowed-mcp-server-names=${SERVER_NAME}`,
  ];
  const env = {
    ...environmentFor(executable, signIn),
    GEMINI_SYSTEM_MD: system,
    // Error reports hold the prompt and go to the temporary folder.
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    GEMINI_CLI_HOME: privateHome,
    ...(request.toolServer && { [TOKEN_VARIABLE]: request.toolServer.token }),
  };
  return { command: executable.command, args, env, folder };
}

function environmentFor(executable: Executable, signIn: SignIn): NodeJS.ProcessEnv {
  const { env } = signIn;
  const direct = [env.NO_PROXY, env.no_proxy, '127.0.0.1', loopbackHost(signIn)];
  const hosts = new Set(direct.flatMap((list) => list?.split(/[,\s]+/) ?? []).filter(Boolean));
  // The wildcard counts only when it stands alone.
  const noProxy = hosts.has('*') ? '*' : [...hosts].join(',');
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !UNWANTED_VARIABLES.test(name))),
    PATH: executable.searchPath.join(delimiter),
    NO_PROXY: noProxy,
    no_proxy: noProxy,
    // Without trust the CLI ignores the settings that confine it.
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    // A sandbox would move the prompt into the command line, and could not reach our tools.
    GEMINI_SANDBOX: 'false',
    // Otherwise a missing login asks a question, and takes the prompt for its answer.
    NO_BROWSER: 'true',
    NO_COLOR: '1',
  };
}

/** The first lock, `tools.core`, registers none of the CLI's own tools. */
function settingsFor(request: Request, signIn: SignIn): object {
  const { toolServer, temperature } = request;
  const generateContentConfig = {
    temperature,
    ...(!toolServer && { toolConfig: { functionCallingConfig: { mode: 'NONE' } } }),
  };
  const server = toolServer && {
    httpUrl: toolServer.url,
    headers: { Authorization: `Bearer \${${TOKEN_VARIABLE}}` },
    timeout: TOOL_TIMEOUT_MS,
  };
  return {
    tools: { core: toolServer ? [] : [PLACEHOLDER_TOOL], sandbox: false, discoveryCommand: '' },
    mcpServers: { [SERVER_NAME]: server },
    // Pinned, so that the CLI goes where the user was told it would.
    ...(signIn.method && { security: { auth: { selectedType: signIn.method } } }),
    general: {
      // The executor retries, with its own quota and backoff.
      maxAttempts: 1,
      plan: { enabled: false },
      checkpointing: { enabled: false },
      enableAutoUpdate: false,
      enableAutoUpdateNotification: false,
    },
    model: {
      maxSessionTurns: request.maxTurns,
      requestTimeoutMs: Math.ceil(request.timeoutMs),
      disableLoopDetection: true,
      skipNextSpeakerCheck: true,
    },
    modelConfigs: {
      customOverrides: [{ match: { isChatModel: true }, modelConfig: { generateContentConfig } }],
    },
    context: { includeDirectoryTree: false, memoryBoundaryMarkers: [] },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    experimental: { enableAgents: false },
    ide: { enabled: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false, logPrompts: false },
  };
}

/** The second lock denies every tool but ours. It fails open if the CLI cannot read it, hence the first. */
function policyFor({ toolServer }: Request): string {
  const ourTools = `mcpName = "${SERVER_NAME}"\ntoolName = "*"`;
  // No arguments match, so the tool is declared and yet every call is denied.
  const placeholder = `toolName = "${PLACEHOLDER_TOOL}"\nargsPattern = "^never$"`;
  return `[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
${toolServer ? ourTools : placeholder}
decision = "allow"
priority = 999
`;
}
