// A loopback stand-in for what Gemini CLI asks of Google beyond the Gemini API: tokens, and Code Assist.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';

export const MADE_UP_ACCESS_TOKEN = 'made-up-access-token';

const ANSWER = {
  candidates: [{ index: 0, content: { role: 'model', parts: [{ text: 'OK' }] }, finishReason: 'STOP' }],
  usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 1, totalTokenCount: 11 },
};
const TOKEN = { access_token: MADE_UP_ACCESS_TOKEN, token_type: 'Bearer', expires_in: 3600 };
const ACCOUNT = { currentTier: { id: 'standard-tier' }, cloudaicompanionProject: 'made-up-project' };

/** It also plays a virtual machine's source of tokens, and answers every model request with "OK". */
export async function startSignInStandIn() {
  const requests: { path: string; credential: string | undefined; raw: string }[] = [];
  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const path = incoming.url ?? '';
    const credential = incoming.headers.authorization ?? incoming.headers['x-goog-api-key']?.toString();
    requests.push({ path, credential, raw: await readText(incoming) });
    if (path.includes(':streamGenerateContent')) {
      const event = path.startsWith('/v1internal') ? { response: ANSWER } : ANSWER;
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end(`data: ${JSON.stringify(event)}\n\n`);
      return;
    }
    const page = path.includes(':loadCodeAssist') ? ACCOUNT : path.includes('/token') && TOKEN;
    response.writeHead(200, { 'content-type': 'application/json', 'metadata-flavor': 'Google' });
    response.end(JSON.stringify(page || {}));
  }
  const server = createServer((incoming, response) => void serve(incoming, response));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
