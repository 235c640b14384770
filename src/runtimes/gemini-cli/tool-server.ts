import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../base/errors';
import type { Log } from '../../base/log';
import type { ToolDeclaration, ToolResult } from '../runtime';

export interface ToolHost {
  tools: readonly ToolDeclaration[];
  onListed(): void;
  call(name: string, args: unknown): Promise<ToolResult>;
}

export interface ToolServer {
  url: string;
  token: string;
  close(): Promise<void>;
}

/** Serves one run's tools over MCP, on loopback, to whoever has that run's token. */
export async function startToolServer(host: ToolHost, log: Log): Promise<ToolServer> {
  const token = randomBytes(32).toString('hex');
  const http = createServer((request, response) => {
    if (!hasToken(request, token)) {
      response.writeHead(403).end();
    } else if (request.method !== 'POST') {
      response.writeHead(405, { allow: 'POST' }).end();
    } else {
      serve(host, request, response).catch((error: unknown) => {
        log.warn(`The tool server failed: ${messageOf(error)}`);
        response.destroy();
      });
    }
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    token,
    close: () =>
      new Promise((resolve) => {
        http.close(() => resolve());
        http.closeAllConnections();
      }),
  };
}

function hasToken(request: IncomingMessage, token: string): boolean {
  const given = Buffer.from(request.headers.authorization ?? '');
  const expected = Buffer.from(`Bearer ${token}`);
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** Without sessions, the SDK wants a server and a transport for each request. */
async function serve(host: ToolHost, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const server = new Server({ name: 'pollux', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => {
    host.onListed();
    return {
      tools: host.tools.map(({ name, description, parameters }) => ({
        name,
        description,
        inputSchema: { ...parameters, type: 'object' as const },
        annotations: { readOnlyHint: true },
      })),
    };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const { text, isError } = await host.call(params.name, params.arguments ?? {});
    return { content: [{ type: 'text', text }], isError };
  });
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  const closed = once(response, 'close');
  await server.connect(transport);
  await Promise.all([transport.handleRequest(request, response), closed]);
  await server.close();
}
