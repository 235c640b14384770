import type { Language } from '../../code/language';
import { JAVA_ENGINES } from '../template-engines/engines';
import { roles } from './roles';

export const java: Language = {
  name: 'java',
  extensions: ['.java'],
  embeddedIn: {
    extensions: ['.xml'],
    holdsCode: (text) => /<mapper\s+namespace\s*=/.test(text),
    lower: async () => (await import('./mybatis/mapper-file')).lowerMapperFile,
  },
  ecosystem: 'Maven',
  paths: { declarations: /(^|\/)(package|module)-info\.java$/, loadedByName: /\.xml$/i },
  roles,
  callNames: { prelude: 'java.lang' },
  grammars: ['java'],
  syntax: async () => (await import('./syntax')).syntax,
  facts: async () => (await import('./facts')).facts,
  resolver: async () => (await import('./resolver')).createJavaResolver,
  conventions: async () => (await import('./conventions')).conventions,
  tests: async () => (await import('./tests')).javaTests,
  lower: async () => (await import('./lower/lower-java')).lowerJava,
  published: async () => (await import('./published')).published,
  deployment: async () => (await import('./deployment/read-deployment')).readDeployment,
  templates: JAVA_ENGINES,
  semantics: async () => (await import('./semantics')).semantics,
};
