import type { Language } from '../../code/language';

export const go: Language = {
  name: 'go',
  extensions: ['.go'],
  ecosystem: 'Go',
  grammars: ['go'],
  syntax: async () => (await import('./syntax')).syntax,
  facts: async () => (await import('./facts')).facts,
  skimmer: async () => (await import('./skim')).skimmer,
  resolver: async () => (await import('./resolver')).createGoResolver,
  tests: async () => (await import('./tests')).goTests,
  lower: async () => (await import('./lower/lower-go')).lowerGo,
};
