import type { Language } from '../../code/language';
import { PHP_ENGINES } from './engines';
import { roles } from './roles';

export const php: Language = {
  name: 'php',
  extensions: ['.php', '.phtml', '.php3', '.php4', '.php5', '.php7'],
  interpreters: ['php'],
  // Other languages use this extension too.
  embeddedIn: { extensions: ['.inc'], holdsCode: (text) => text.includes('<?php') },
  ecosystem: 'Packagist',
  paths: {
    declarations: /(^|\/)(_ide_helper\w*|\.phpstorm\.meta)\.php$/,
    tooling: /(^|\/)(rector|ecs|deploy|\.php[-_]cs[\w.-]*)\.php$/,
    loadedByName: /\.blade\.php$|(^|\/)Pest\.php$/,
  },
  constructorName: '__construct',
  roles,

  grammars: ['php'],
  syntax: async () => (await import('./syntax')).syntax,
  facts: async () => (await import('./facts')).facts,
  resolver: async () => (await import('./resolver')).createPhpResolver,
  conventions: async () => (await import('./conventions')).conventions,
  tests: async () => (await import('./tests')).phpTests,
  lower: async () => (await import('./lower/lower-php')).lowerPhp,
  deployment: async () => (await import('./deployment/read-deployment')).readDeployment,
  templates: PHP_ENGINES,
  semantics: async () => (await import('./semantics')).semantics,
};
