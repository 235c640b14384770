import { aboveOverview, type BuiltIn, type QuestionOptions } from '../descriptor';

export const search: BuiltIn<'search', QuestionOptions> = {
  type: 'search',
  icon: 'search',
  options: {
    question: {
      kind: 'question',
      help: 'what the code does, in quotes, such as "rate-limit logins"',
      box: {
        verb: 'Search',
        prompt: 'Describe the code, or give parts of its name.',
        placeHolder: 'Where do we rate-limit logins?',
      },
    },
  },
  load: async () => (await import('./search')).search,
  optionsOf: ({ report }) => ({ question: report.details.question }),
  cli: { description: 'find the code that does something' },
  editorCommands: [
    {
      id: 'pollux.search',
      title: 'Search the Code',
      target: 'workspace',
      menus: { ...aboveOverview('navigation@2'), 'pollux.editor': [{ group: '3_more@1' }] },
    },
    {
      id: 'pollux.search.folder',
      title: 'Search in Folder',
      target: 'folder',
      menus: { 'pollux.explorer': [{ when: 'explorerResourceIsFolder', group: '2_find@1' }] },
    },
  ],
  agentTool: async () => (await import('./agent-tool')).searchCode,
};
