import { type Conventions, type TestedPackage, variablesMatching } from '../../code/conventions/conventions';

const VARIABLE = /\bENV(?:\[|\.(?:fetch|key\?|include\?)[( ])\s*(['"]\w+['"])/g;

export const conventions: Conventions = {
  entriesOf: ({ fileName }) => {
    const gem = /^(.+)\.gemspec$/.exec(fileName)?.[1];
    return gem ? [{ paths: [`lib/${gem}.rb`, `lib/${gem.replaceAll('-', '/')}.rb`], role: 'main' }] : [];
  },
  entryPoints: [
    {
      path: /\.rb$/,
      sign: /^if (?:__FILE__ == \$(?:0|PROGRAM_NAME)|\$(?:0|PROGRAM_NAME) == __FILE__)/m,
      reason: 'Starts a program',
    },
    { path: /\.rb$/, sign: /^require ['"]sinatra['"]/m, reason: 'Starts a program' },
  ],
  environment: { sign: /\bENV\b/, read: (code) => variablesMatching(code, VARIABLE) },
  testing: {
    frameworks: [
      ['RSpec', /^rspec($|[/-])|^(spec|rails)_helper$/],
      ['Minitest', /^minitest($|[/-])|^rails\/test_help$/],
      ['Test::Unit', /^test[/-]unit$/],
      ['Cucumber', /^cucumber($|[/-])/],
    ],
    imports: {
      endToEnd: /^(capybara|selenium-webdriver|application_system_test_case)($|\/)/,
      integration: /^rack\/test$/,
    },
    integrationName: /(^|\/)(spec\/(requests|controllers)|test\/controllers)\/.*\.rb$/,
    coverageCommand,
  },
};

/** SimpleCov writes its report when the tests' helper has started it. */
function coverageCommand({ frameworks, dependencies }: TestedPackage): string {
  if (frameworks.includes('RSpec')) {
    return 'bundle exec rspec';
  }
  return dependencies.includes('rails') ? 'bin/rails test' : 'bundle exec rake test';
}
