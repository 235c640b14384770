import type { Language } from '../../code/language';

export const python: Language = {
  name: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  interpreters: ['python', 'pypy', 'uv'],
  ecosystem: 'PyPI',
  grammars: ['python'],
  syntax: async () => (await import('./syntax')).syntax,
  facts: async () => (await import('./facts')).facts,
  skimmer: async () => (await import('./skim')).skimmer,
  resolver: async () => (await import('./resolver')).createPythonResolver,
  tests: async () => (await import('./tests')).pythonTests,
  lower: async () => (await import('./lower/lower-python')).lowerPython,
};
