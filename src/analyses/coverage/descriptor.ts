import { aboveOverview, type BuiltIn } from '../descriptor';

export interface CoverageOptions {
  /** In place of those that would be found. */
  coverageReports?: readonly string[];
}

export const coverage: BuiltIn<'coverage', CoverageOptions> = {
  type: 'coverage',
  icon: 'beaker',
  options: {
    coverageReports: {
      kind: 'files',
      flag: '--report <file>',
      help: 'read this coverage report instead of searching',
    },
  },
  load: async ({ coverageReports = [] }) => (await import('./coverage')).coverageFrom(coverageReports),
  cli: { description: 'read coverage reports, and rank what is untested by risk' },
  editorCommands: [
    {
      id: 'pollux.coverage',
      title: 'Show Test Coverage',
      target: 'workspace',
      menus: aboveOverview('analyses@2'),
    },
    { id: 'pollux.coverage.folder', title: 'Show Test Coverage of Folder', target: 'folder' },
  ],
  agentTool: async () => (await import('./agent-tool')).findCoverageGaps,
};
