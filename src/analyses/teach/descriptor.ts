import type { BuiltIn } from '../descriptor';

export const teach: BuiltIn<'teach'> = {
  type: 'teach',
  icon: 'mortar-board',
  options: {},
  load: async () => (await import('./teach')).teach,
  cli: {
    description: 'list the calls that no rule describes, and have a model propose rules for them',
    action: {
      flag: '--write',
      help: 'add the proposed rules to .pollux/rules',
      run: async ({ details: { changes } }, root) => {
        await (await import('../../security/teach/write-rules')).writeRules(root, changes);
        const files = changes.map(({ file }) => file);
        return files.length > 0 ? `Wrote ${files.join(' and ')}.` : 'There are no rules to write.';
      },
      hint: ({ details }) =>
        details.changes.length > 0 ? 'Nothing was written. Add --write to add these rules.' : undefined,
    },
  },
  editorCommands: [
    {
      id: 'pollux.teach',
      title: 'Teach Pollux This Codebase',
      target: 'workspace',
      menus: { 'view/title': [{ when: 'view == pollux.findings', group: 'rules@1' }] },
    },
    { id: 'pollux.teach.folder', title: 'Teach Pollux This Folder', target: 'folder' },
  ],
};
