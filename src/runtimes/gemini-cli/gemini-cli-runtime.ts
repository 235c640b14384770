import type { Log } from '../../base/log';
import { untrustedPlaces } from '../../platform/paths';
import { streamEvents } from '../event-stream';
import { FailureError, failureOf } from '../failures';
import type {
  Destination,
  ModelCall,
  ModelOffer,
  ModelProfile,
  ModelWish,
  Readiness,
  ReadinessOptions,
  Reworded,
  Runtime,
  RuntimeEvent,
  RuntimeFailure,
} from '../runtime';
import { checkEndpoint, destinationOf } from './destination';
import { failure } from './failures';
import { findExecutable } from './find-executable';
import type { Installation } from './installation';
import { refuseSystemNotes } from './private-home';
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
  /** A key that the host keeps. */
  apiKey?: () => Promise<string | undefined>;
  env?: NodeJS.ProcessEnv;
  /** The analysed roots. A search takes no program from inside them. */
  untrustedFolders?: readonly string[];
  log: Log;
}

const CONTEXT_WINDOW = 1_048_576;

/** The CLI cannot list models. It turns these aliases into the newest that the account may use. */
const ALIASES: ModelOffer[] = [
  { name: 'flash', title: 'The newest Gemini Flash', contextWindow: CONTEXT_WINDOW },
  { name: 'pro', title: 'The newest Gemini Pro', contextWindow: CONTEXT_WINDOW },
];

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
  private readonly cache: ReadinessCache;
  private signIn: Promise<SignIn> | undefined;

  constructor(private readonly options: GeminiCliOptions) {
    this.cache = new ReadinessCache(options.home, options.log);
  }

  listModels(): Promise<ModelOffer[]> {
    return Promise.resolve(ALIASES);
  }

  /** Not `flash-lite` for light work: when that fails, the CLI silently tries dearer models. */
  describeModel({ name }: ModelWish): Promise<ModelProfile> {
    return Promise.resolve({ name: name || 'flash', contextWindow: CONTEXT_WINDOW, supportsTools: true });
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
      if (!options.passive) {
        await this.checkSignIn(installation, options);
      }
      const label = signIn.method ? SIGN_IN_LABELS[signIn.method] : "Gemini CLI's own";
      facts.push(
        { label: 'Sign-in', value: signIn.usesStoredKey ? `${label}, stored in the editor` : label },
        { label: 'Destination', value: destinationOf(signIn).label },
      );
      return { facts };
    } catch (error) {
      return { problem: failureOf(error, failure), facts };
    }
  }

  async reword(request: Pick<ModelCall, 'system' | 'messages' | 'tools'>): Promise<Reworded> {
    const { inputFor, systemPromptFor } = await import('./prompt');
    const { text } = inputFor(request.messages, await this.currentSignIn());
    return { system: systemPromptFor(request), messages: [{ role: 'user', text }] };
  }

  run(call: ModelCall): AsyncIterable<RuntimeEvent> {
    return streamEvents(call, (stoppable, emit) => this.runToEnd(stoppable, emit));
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
      fault = failureOf(error, failure);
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
    const folders = new WorkFolders(home, log);
    await folders.sweep();
    const executable = await findExecutable({
      executable: this.options.executable,
      env,
      untrustedFolders: untrustedFolders.flatMap(untrustedPlaces),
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
    await refuseSystemNotes(signIn, home);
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
}
