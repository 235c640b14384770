import type { Terms } from '../../report/plan';
import { parseEndpoint } from '../endpoint';
import { FailureError } from '../failures';
import type { Destination } from '../runtime';
import { CODE_ASSIST_TERMS, GEMINI_API_TERMS, termsAt, VERTEX_TERMS } from '../terms';
import { failure } from './failures';
import type { SignIn } from './sign-in';

export function destinationOf({ method, endpoint, env }: SignIn): Destination {
  if (endpoint !== undefined) {
    const { address = 'an invalid address', loopback = false, host } = parseEndpoint(endpoint) ?? {};
    return {
      ...destination(`endpoint:${address}`, `The custom endpoint at ${address}`, termsAt(host)),
      loopback,
    };
  }
  switch (method) {
    case 'gemini-api-key':
      return destination('gemini-api', "Google's Gemini API", GEMINI_API_TERMS);
    case 'vertex-ai': {
      const project = env.GOOGLE_CLOUD_PROJECT;
      return project
        ? destination(`vertex:${project}`, `Google's Vertex AI (project ${project})`, VERTEX_TERMS)
        : destination('vertex', "Google's Vertex AI", VERTEX_TERMS);
    }
    case 'oauth-personal':
    case 'compute-default-credentials':
      return destination('code-assist', "Google's Gemini Code Assist", CODE_ASSIST_TERMS);
    default:
      // The CLI may find a key of its own.
      return destination('google', 'Google', GEMINI_API_TERMS);
  }
}

/** The endpoint's host, if it is this machine. */
export function loopbackHost({ endpoint }: SignIn): string | undefined {
  const parsed = parseEndpoint(endpoint ?? '');
  return parsed?.loopback ? parsed.host : undefined;
}

export function checkEndpoint({ endpoint }: SignIn): void {
  if (endpoint !== undefined && !parseEndpoint(endpoint)) {
    throw new FailureError({
      ...failure('runtime-error'),
      message: 'The custom endpoint is not an http or https URL.',
      remedy: "Correct or clear Pollux's endpoint setting and GOOGLE_GEMINI_BASE_URL.",
    });
  }
}

function destination(id: string, recipient: string, terms: Terms | undefined): Destination {
  return { id: `gemini-cli:${id}`, label: `${recipient}, through Gemini CLI`, loopback: false, terms };
}
