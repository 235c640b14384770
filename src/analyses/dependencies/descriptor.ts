import { aboveOverview, type BuiltIn } from '../descriptor';

export const dependencies: BuiltIn<'dependencies'> = {
  type: 'dependencies',
  icon: 'package',
  options: {},
  load: async () => (await import('./dependencies')).dependencies,
  cli: {
    description: 'list packages, with known vulnerabilities, upgrades and licences',
    formats: {
      cyclonedx: {
        help: 'an SBOM, with advisories',
        write: async (report) => (await import('./sbom/cyclonedx')).toCycloneDx(report),
        gaps: ({ details }) => details.gaps ?? [],
      },
      spdx: {
        help: 'an SBOM',
        write: async (report) => (await import('./sbom/spdx')).toSpdx(report),
        gaps: ({ details }) => details.gaps ?? [],
      },
    },
    hasNoHotLoops: true,
  },
  editorCommands: [
    {
      id: 'pollux.dependencies',
      title: 'Check Dependencies',
      target: 'workspace',
      menus: aboveOverview('analyses@1'),
    },
    { id: 'pollux.dependencies.folder', title: 'Check Dependencies in Folder', target: 'folder' },
  ],
  agentTool: async () => (await import('./agent-tool')).checkDependencies,
};
