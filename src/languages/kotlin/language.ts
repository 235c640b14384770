import type { Language } from '../../code/language';
import { java } from '../java/language';

export const kotlin: Language = {
  name: 'kotlin',
  family: java.name,
  extensions: ['.kt', '.kts'],
  except: /\.gradle\.kts$/i,
  ecosystem: java.ecosystem,
  paths: { loadedByName: /\.kts$/i },
  roles: {
    // The source sets of a multiplatform build.
    testBuild: /(?:^|\/)src\/[a-z]\w*Test\/(?:kotlin|resources)\//,
    productBuild: /(?:^|\/)src\/[a-z]\w*Main\//,
    declaresTests: /^import io\.kotest\.core\.spec\b/m,
  },
  callNames: java.callNames,
  grammars: ['kotlin'],
  syntax: async () => (await import('./syntax')).syntax,
  facts: async () => (await import('./facts')).facts,
  skimmer: async () => ({ imports: (await import('./imports')).importsIn }),
  resolver: java.resolver,
  conventions: async () => (await import('./conventions')).conventions,
  tests: async () => (await import('./tests')).kotlinTests,
  lower: async () => (await import('./lower/lower-kotlin')).lowerKotlin,
  published: java.published,
  semantics: async () => (await import('./semantics')).semantics,
};
