import type { TemplateEngine } from '../../code/templates';

export const BLADE_EXTENSION = '.blade.php';

export const PHP_ENGINES: readonly TemplateEngine[] = [
  {
    name: 'blade',
    extensions: [BLADE_EXTENSION],
    readsRequest: /\b(?:request|old)\(|\b(?:Request|Input)::|\$_(?:GET|POST|REQUEST|COOKIE|SERVER|SESSION)\b/,
    // A package's name comes before `::`.
    pathOf: (name) => name.replace(/^.*::/, '').replaceAll('.', '/'),
    reader: async () => (await import('./blade')).readBlade,
  },
  {
    name: 'twig',
    extensions: ['.twig'],
    sign: /\{[{%]/,
    readsRequest: /\bapp\.request\b/,
    pathOf: (name) => name.replace(/^@\w+\/|^\w*:/, '').replaceAll(':', '/'),
    reader: async () => (await import('../template-engines/jinja')).readJinja,
  },
];
