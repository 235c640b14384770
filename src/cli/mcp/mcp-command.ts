import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createExecutor, createLog, findRoot } from '../host';
import { interruption } from '../io/terminal';
import type { Options } from '../options';
import { Analyser } from './analyser';
import { PagedCalls } from './paged-calls';
import { createServer } from './server';
import { loadTools } from './tools';

/** Serves until the client goes away. Nothing but the transport may write to stdout. */
export async function runMcp(options: Options): Promise<void> {
  const root = await findRoot(options.root);
  const log = createLog(options.verbose);
  const executor = createExecutor(log, { isForOneRun: false });
  const calls = new PagedCalls(new Analyser(executor, root, options));
  const server = createServer(root, await loadTools(), calls, log);
  const ended = new Promise<unknown>((resolve) => {
    // The SDK's transport does not notice the end of its input.
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', resolve);
    interruption().addEventListener('abort', resolve);
    server.onclose = () => resolve(undefined);
  });
  if (process.stdin.isTTY) {
    process.stderr.write(`Serving ${root} over MCP. An agent should start this command. Ctrl+C ends it.\n`);
  }
  try {
    await server.connect(new StdioServerTransport());
    await ended;
    await server.close();
  } finally {
    process.stdin.destroy();
    await executor.dispose();
  }
}
