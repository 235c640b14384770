import type { Language } from '../../code/language';

export const rust: Language = {
  name: 'rust',
  extensions: ['.rs'],
  ecosystem: 'crates.io',
  grammars: ['rust'],
  facts: async () => (await import('./facts')).facts,
  resolver: async () => (await import('./resolver')).createRustResolver,
  conventions: async () => (await import('./conventions')).conventions,
};
