import type { BuiltIn } from '../descriptor';

export const overview: BuiltIn<'overview'> = {
  type: 'overview',
  icon: 'map',
  options: {},
  load: async () => (await import('./overview')).overview,
  cli: { description: 'describe the project, and where to start reading' },
  editorCommands: [
    { id: 'pollux.overview', title: 'Show Overview', target: 'workspace' },
    { id: 'pollux.overview.folder', title: 'Show Overview of Folder', target: 'folder' },
    { id: 'pollux.explainFile', title: 'Explain This File', target: 'file' },
  ],
  agentTool: async () => (await import('./agent-tool')).getOverview,
};
