import { type Conventions, type TestedPackage, variablesMatching } from '../../code/conventions/conventions';

const VARIABLE = /(?:(?<![\w>:$])(?:getenv|env)\(|\$_ENV\[)\s*('\w+'|"\w+")/g;

export const conventions: Conventions = {
  entryPoints: [
    {
      path: /^(?:(?:www|web|htdocs|public_html|src)\/)?index\.php$/,
      sign: /\b(?:require|include|echo)|<\?=|<html/,
      reason: 'The first page of a PHP site',
    },
    { path: /(^|\/)bin\/[^/]+\.php$/, sign: /\$argv\b|\bgetopt\(|->run\(/, reason: 'Starts a program' },
  ],
  environment: { sign: /env\(|\$_ENV/, read: (code) => variablesMatching(code, VARIABLE) },
  testing: {
    frameworks: [
      ['Pest', /^pestphp\/pest$|^Pest\b/],
      ['PHPUnit', /^phpunit\/phpunit$|^PHPUnit\b/],
      ['Codeception', /^codeception\/codeception$|^Codeception\b/],
      ['Mockery', /^mockery\/mockery$|^Mockery\b/],
    ],
    imports: {
      endToEnd: /^(Laravel\\Dusk|Symfony\\Component\\Panther)\b/,
      integration: /\\(Web|Kernel)TestCase$/,
    },
    integrationName: /(^|\/)tests\/(Feature|Functional)\//,
    coverageCommand,
  },
};

function coverageCommand({ frameworks }: TestedPackage): string {
  return `vendor/bin/${frameworks.includes('Pest') ? 'pest' : 'phpunit'} --coverage-clover coverage/clover.xml`;
}
