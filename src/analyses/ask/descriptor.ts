import { aboveOverview, type BuiltIn, type QuestionOptions } from '../descriptor';

export interface AskOptions extends QuestionOptions {
  /** Text that comes with the question, such as a diff. */
  piped?: string;
}

export const ask: BuiltIn<'ask', AskOptions> = {
  type: 'ask',
  icon: 'comment-discussion',
  options: {
    question: {
      kind: 'question',
      help: 'the question, in quotes; @path attaches a file or folder',
      box: {
        verb: 'Ask about',
        prompt: 'The answer quotes the code that it rests on.',
        placeHolder: 'Where are passwords checked?',
      },
      needsTrust: 'Asking about the code',
    },
    piped: { kind: 'stdin' },
  },
  load: async ({ piped }) => (await import('./ask')).askAbout(piped),
  optionsOf: ({ report }) => ({ question: report.details.question }),
  cli: { description: 'answer a question, with quoted code as evidence (needs a model)' },
  editorCommands: [
    {
      id: 'pollux.ask',
      title: 'Ask About the Code',
      target: 'workspace',
      menus: aboveOverview('navigation@3'),
    },
    { id: 'pollux.ask.folder', title: 'Ask About Folder', target: 'folder' },
    { id: 'pollux.ask.file', title: 'Ask About File', target: 'file' },
    { id: 'pollux.ask.selection', title: 'Ask About Selection', target: 'selection' },
  ],
};
