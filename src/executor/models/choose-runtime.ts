import type { Problem } from '../../report/report';
import type { Destination, Runtime } from '../../runtimes/runtime';
import type { ConsentStore } from '../../store/consent-store';
import type { RunRequest } from '../run-types';

export type Choice =
  | { kind: 'model'; runtime: Runtime; destination: Destination; hasConsent: boolean }
  /** `why` is missing if the user asked for no model. */
  | { kind: 'none'; why?: Problem }
  /** The user named a runtime, and it cannot be used. */
  | { kind: 'unusable'; runtime: Runtime; problem: Problem };

type Candidate = Extract<Choice, { kind: 'model' }>;
type Obstacle = Candidate & { problem: Problem };

/** A runtime that nobody has set up is no news. */
const NOT_SET_UP = new Set(['not-installed', 'not-signed-in']);

const RESTRICTED: Problem = {
  code: 'restricted-mode',
  message: 'No model was asked, because the workspace is in Restricted Mode.',
  remedy: 'Trust the workspace to use a model.',
};

export async function chooseRuntime(
  request: RunRequest,
  consents: ConsentStore,
  signal: AbortSignal,
): Promise<Choice> {
  const wanted = request.settings.runtime;
  if (wanted === 'none') {
    return { kind: 'none' };
  }
  if (!request.trusted) {
    return { kind: 'none', why: RESTRICTED };
  }

  const obstacles: Obstacle[] = [];
  const named = request.runtimes.filter((runtime) => wanted === 'auto' || runtime.name === wanted);
  const candidates = agreedFirst(named, request, consents);
  if (request.dryRun) {
    return likeliest(candidates, signal);
  }
  for await (const candidate of candidates) {
    const problem = await obstacleTo(candidate, request, signal);
    if (!problem) {
      return candidate;
    }
    if (wanted !== 'auto') {
      return { kind: 'unusable', runtime: candidate.runtime, problem };
    }
    obstacles.push({ ...candidate, problem });
  }
  const why = explain(obstacles);
  const isPlain = !why || why.code === 'no-model-ready';
  return { kind: 'none', why: isPlain ? why : { ...why, message: `No model was asked. ${why.message}` } };
}

/** Lazy, because finding a destination may wake another extension. */
async function* agreedFirst(
  runtimes: readonly Runtime[],
  request: RunRequest,
  consents: ConsentStore,
): AsyncIterable<Candidate> {
  const others: Candidate[] = [];
  for (const runtime of runtimes) {
    const destination = await runtime.destination();
    const hasConsent = request.consent === 'given' || (await consents.has(request.root, destination.id));
    const candidate: Candidate = { kind: 'model', runtime, destination, hasConsent };
    if (hasConsent) {
      yield candidate;
    } else {
      others.push(candidate);
    }
  }
  yield* others;
}

/** A dry run previews the runtime that a run would take, and works even if none is ready. */
async function likeliest(candidates: AsyncIterable<Candidate>, signal: AbortSignal): Promise<Choice> {
  let first: Candidate | undefined;
  for await (const candidate of candidates) {
    if (!(await candidate.runtime.readiness({ passive: true, signal })).problem) {
      return candidate;
    }
    first ??= candidate;
  }
  return first ?? { kind: 'none' };
}

/** The trouble with a runtime that was in use matters most. Failing that, every way in is named. */
function explain(obstacles: readonly Obstacle[]): Problem | undefined {
  const reachable = obstacles.filter(({ problem }) => problem.code !== 'offline');
  const [first] = reachable;
  if (!first || first.hasConsent) {
    return (first ?? obstacles[0])?.problem;
  }
  if (first.problem.code === 'no-consent') {
    return noConsent(reachable.map(({ runtime }) => runtime.name));
  }
  const faults = reachable
    .filter(({ problem }) => !NOT_SET_UP.has(problem.code))
    .map(({ runtime, problem }) => `${runtime.title}: ${problem.message}`);
  const inEditor = obstacles.some(({ runtime }) => runtime.name === 'vscode');
  return {
    code: 'no-model-ready',
    message: ['No model is ready.', ...faults].join(' '),
    remedy: inEditor
      ? 'Run “Pollux: Choose Model” to use Gemini CLI, a Gemini API key, GitHub Copilot, or a server such as Ollama.'
      : 'Install Gemini CLI, set GEMINI_API_KEY, or set OPENAI_BASE_URL for a server such as Ollama. `pollux doctor` says what each needs.',
  };
}

function noConsent(names: readonly string[]): Problem {
  const choices = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
  return {
    code: 'no-consent',
    message: 'You have not agreed to send this folder’s code to a model.',
    remedy: `Pass --runtime ${choices} to agree for one run; --dry-run shows what would be sent.`,
  };
}

async function obstacleTo(
  { runtime, destination, hasConsent }: Candidate,
  request: RunRequest,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  if (request.offline && !destination.loopback) {
    return {
      code: 'offline',
      message: `This run is offline, and ${runtime.title} would send code off this machine. Destination: ${destination.label}.`,
      remedy: 'Leave out --offline, or use a model server on this machine with --runtime openai.',
    };
  }
  if (!hasConsent && request.consent === 'stored-only') {
    return noConsent([runtime.name]);
  }
  return (await runtime.readiness({ signal })).problem;
}
