import { aboveOverview, type BuiltIn, type QuestionOptions } from '../descriptor';

export const verify: BuiltIn<'verify', QuestionOptions> = {
  type: 'verify',
  icon: 'checklist',
  options: {
    question: {
      kind: 'question',
      help: 'a claim in quotes, such as "reset links expire", or a Markdown list of them',
      mayBeList: true,
      box: {
        verb: 'Verify a feature of',
        prompt: 'Say what the code should do. For a list, select it and use “Verify Selected Requirements”.',
        placeHolder: 'Password reset links expire',
      },
      needsTrust: 'Verifying a feature',
    },
  },
  load: async () => (await import('./verify')).verify,
  optionsOf: ({ report }) => ({ question: report.details.question }),
  cli: { description: 'check a claim or a list of requirements against the code (needs a model)' },
  editorCommands: [
    { id: 'pollux.verify', title: 'Verify Feature', target: 'workspace', menus: aboveOverview('analyses@3') },
    { id: 'pollux.verify.folder', title: 'Verify Feature in Folder', target: 'folder' },
    { id: 'pollux.verify.selection', title: 'Verify Selected Requirements', target: 'selected-question' },
  ],
};
