import { Readable } from 'node:stream';
import type { Log } from '../../report/log';
import { masked } from '../../report/masked';
import type {
  Destination,
  ModelCall,
  ModelTier,
  Readiness,
  ReadinessOptions,
  Runtime,
  RuntimeEvent,
  RuntimeFailure,
} from '../runtime';
import { checkEndpoint, destinationOf } from './destination';
import { FailureError, failure, failureOf } from './failures';
import { findExecutable } from './find-executable';
import type { Installation } from './installation';
import { ReadinessCache } from './readiness-cache';
import { resolveSignIn, type SignIn, type SignInMethod } from './sign-in';
import { checkVersion, packagedVersion } from './version';
import { WorkFolders } from './work-folders';

export interface GeminiCliOptions {
  /** Pollux's own folder. */
  home: string;
  /** A full path or a command name. If empty, Pollux searches. */
  executable?: string;
  /** Outranks GOOGLE_GEMINI_BASE_URL. */
  baseUrl?: string;
  /** A key that the host keeps. With one, the CLI gets a private home. */
  apiKey?: () => Promise<string | undefined>;
  env?: NodeJS.ProcessEnv;
  /** The analysed roots. A search takes no program from inside them. */
  untrustedFolders?: readonly string[];
  log: Log;
}

const LIVE_CHECK_TIMEOUT_MS = 90_000;

const SIGN_IN_LABELS: Record<SignInMethod, string> = {
  'gemini-api-key': 'Gemini API key',
  'oauth-personal': 'Google account (Code Assist)',
  'vertex-ai': 'Vertex AI',
  'compute-default-credentials': 'Google Cloud default credentials',
};

/** Reaches Gemini through the user's own Gemini CLI, one confined process a task. */
export class GeminiCliRuntime implements Runtime {
  readonly name = 'gemini-cli';
  readonly title = 'Gemini CLI';
  readonly contextWindow = 1_048_576;
  readonly supportsTools = true;
  private readonly cache: ReadinessCache;
  private signIn: Promise<SignIn> | undefined;

  constructor(private readonly options: GeminiCliOptions) {
    this.cache = new ReadinessCache(options.home, options.log);
  }

  /** Not `flash-lite` for light work: when that fails, the CLI silently tries dearer models. */
  defaultModel(_tier: ModelTier): string {
    return 'flash';
  }

  async destination(): Promise<Destination> {
    return destinationOf(await this.currentSignIn());
  }

  async readiness(options: ReadinessOptions = {}): Promise<Readiness> {
    const facts: Readiness['facts'] = [];
    if (options.fresh) {
      this.signIn = undefined;
    }
    try {
      const installation = await this.findInstallation(options, facts);
      const { signIn } = installation;
      await this.checkSignIn(installation, options);
      const label = signIn.method ? SIGN_IN_LABELS[signIn.method] : "Gemini CLI's own";
      facts.push(
        { label: 'Sign-in', value: signIn.usesStoredKey ? `${label}, stored in the editor` : label },
        { label: 'Destination', value: destinationOf(signIn).label },
      );
      if (options.liveModel) {
        facts.push({ label: 'Live check', value: await this.checkLive(options.liveModel, options.signal) });
      }
      return { facts };
    } catch (error) {
      return { problem: failureOf(error), facts };
    }
  }

  async *run(call: ModelCall): AsyncIterable<RuntimeEvent> {
    const events = new Readable({ objectMode: true, read: () => undefined });
    const abandoned = new AbortController();
    const signal = AbortSignal.any([call.signal, abandoned.signal]);
    const finished = this.runToEnd(withSignal(call, signal), (event) => events.push(event)).then((fault) => {
      events.push(fault ? { type: 'end', failure: fault } : { type: 'end' });
      events.push(null);
    });
    try {
      yield* events;
    } finally {
      abandoned.abort();
      await finished;
    }
  }

  private async runToEnd(
    call: ModelCall,
    emit: (event: RuntimeEvent) => void,
  ): Promise<RuntimeFailure | undefined> {
    let fault: RuntimeFailure | undefined;
    try {
      const installation = await this.findInstallation({ signal: call.signal }, []);
      const { runTask } = await import('./run-task');
      fault = await runTask(installation, call, emit);
      if (fault?.code === 'not-signed-in') {
        await this.cache.note(installation.executable, { signedInWith: undefined });
      }
    } catch (error) {
      fault = failureOf(error);
    }
    this.options.log.info(`Gemini CLI with ${call.model}: ${fault?.code ?? 'answered'}.`);
    return fault;
  }

  /** Worked out once, so that tasks go to the destination that the user agreed to. */
  private currentSignIn(): Promise<SignIn> {
    const { apiKey, baseUrl, env = process.env } = this.options;
    this.signIn ??= (async () => resolveSignIn(env, { storedKey: await apiKey?.(), baseUrl }))();
    return this.signIn;
  }

  private async findInstallation(
    options: ReadinessOptions,
    facts: Readiness['facts'],
  ): Promise<Installation> {
    const { home, log, env = process.env, untrustedFolders = [] } = this.options;
    const signIn = await this.currentSignIn();
    const folders = new WorkFolders(home, signIn.cliFolder, log);
    await folders.sweep();
    const executable = await findExecutable({
      executable: this.options.executable,
      env,
      untrustedFolders,
      platform: process.platform,
      ownNode: process.versions.electron ? undefined : process.execPath,
    });
    facts.push({ label: 'Executable', value: executable.path });
    const installation = { executable, signIn, folders, log };
    const version =
      (await packagedVersion(executable.target)) ?? (await this.askVersion(installation, options));
    facts.push({ label: 'Version', value: version });
    checkVersion(version);
    checkEndpoint(signIn);
    return installation;
  }

  private async askVersion(installation: Installation, { fresh, signal }: ReadinessOptions): Promise<string> {
    const known = fresh ? undefined : (await this.cache.read(installation.executable)).version;
    if (known) {
      return known;
    }
    const version = await (await import('./probes')).askVersion(installation, signal);
    // A version manager's launcher stays the same through an update, so a refusal is not remembered.
    checkVersion(version);
    await this.cache.note(installation.executable, { version });
    return version;
  }

  private async checkSignIn(installation: Installation, { fresh, signal }: ReadinessOptions): Promise<void> {
    const { executable, signIn } = installation;
    const method = signIn.method ?? 'unknown';
    if (!fresh && (signIn.evident || (await this.cache.read(executable)).signedInWith === method)) {
      return;
    }
    const fault = await (await import('./probes')).probeSignIn(installation, signal);
    // Credentials in plain sight are looked for each time, so only hidden ones are remembered.
    await this.cache.note(executable, { signedInWith: fault || signIn.evident ? undefined : method });
    if (fault) {
      throw new FailureError(fault);
    }
  }

  private async checkLive(model: string, signal: AbortSignal | undefined): Promise<string> {
    const deadline = AbortSignal.timeout(LIVE_CHECK_TIMEOUT_MS);
    const call: ModelCall = {
      system: masked`This is a connection test.`,
      messages: [{ role: 'user', text: masked`Reply with the word OK.` }],
      tools: [],
      model,
      temperature: undefined,
      maxTurns: 1,
      timeoutMs: LIVE_CHECK_TIMEOUT_MS,
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      callTool: () => Promise.resolve({ text: masked`There are no tools.`, isError: true }),
      admitRequest: () => Promise.resolve(),
    };
    let answeredBy = model;
    const fault = await this.runToEnd(call, (event) => {
      answeredBy = event.type === 'usage' ? event.model : answeredBy;
    });
    if (fault) {
      const timedOut = failure('network', `No answer came in ${LIVE_CHECK_TIMEOUT_MS / 1000} s.`);
      throw new FailureError(deadline.aborted ? timedOut : fault);
    }
    return `${answeredBy} answered`;
  }
}

function withSignal(call: ModelCall, signal: AbortSignal): ModelCall {
  return {
    ...call,
    signal,
    callTool: (name, args) => call.callTool(name, args),
    admitRequest: () => call.admitRequest(),
  };
}
