import { aboveOverview, type BuiltIn } from '../descriptor';

export const architecture: BuiltIn<'architecture'> = {
  type: 'architecture',
  icon: 'type-hierarchy',
  options: {},
  load: async () => (await import('./architecture')).architecture,
  cli: {
    description: 'map the imports, and find cycles among them',
    formats: {
      mermaid: {
        help: 'a diagram',
        write: async ({ details }) => (await import('../../report/mermaid')).toMermaid(details),
      },
    },
    hasNoHotLoops: true,
  },
  editorCommands: [
    {
      id: 'pollux.architecture',
      title: 'Show Architecture',
      target: 'workspace',
      menus: aboveOverview('navigation@1'),
    },
    { id: 'pollux.architecture.folder', title: 'Show Architecture of Folder', target: 'folder' },
  ],
  agentTool: async () => (await import('./agent-tool')).getImports,
};
