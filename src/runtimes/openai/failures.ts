import { FailureError, type FailureMaker, failureMaker } from '../failures';

export const CHANGE_ADDRESS = 'Put it in OPENAI_BASE_URL or the openai.baseUrl setting.';

export const failure: FailureMaker = failureMaker({
  'not-installed': {
    message: 'No OpenAI-compatible server is set up.',
    remedy:
      'Give its address in OPENAI_BASE_URL or the openai.baseUrl setting, such as http://localhost:11434/v1 for Ollama.',
  },
  'bad-address': {
    message: 'The server has no OpenAI-compatible API at this address.',
    remedy: `Look up the address of its API, which mostly ends in /v1. ${CHANGE_ADDRESS}`,
  },
  'not-signed-in': {
    message: 'The server wants an API key.',
    remedy:
      'Set OPENAI_API_KEY, with the server’s address in OPENAI_BASE_URL, or run "Pollux: Set OpenAI-Compatible Server Key" in the editor.',
  },
  'model-not-found': {
    message: 'The server does not have this model.',
    remedy: 'Name one that it has with --model or "Pollux: Choose Model".',
  },
  network: { remedy: 'Check that the server is running, and its address and the proxy.' },
  'prompt-too-large': {
    remedy: 'Give the server a larger window, or tell Pollux its real size in the contextWindow setting.',
  },
});

export function endedEarly(): FailureError {
  return new FailureError(failure('network', 'The reply ended before the model had finished.'));
}
