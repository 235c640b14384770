import type { BuiltIn } from '../descriptor';

export const endpoints: BuiltIn<'endpoints'> = {
  type: 'endpoints',
  icon: 'plug',
  options: {},
  load: async () => (await import('./endpoints')).endpoints,
  cli: { description: 'list the endpoints with their guards, and find those that lack one' },
  editorCommands: [{ id: 'pollux.endpoints', title: 'Show Endpoints', target: 'workspace' }],
  agentTool: async () => (await import('./agent-tool')).listEndpoints,
};
