import type { Language } from '../../code/language';
import type { TemplateEngine } from '../../code/templates';

/** A view reads the request by itself, and rows through its helpers. Those matter only where it writes HTML. */
const READS_REQUEST = /\b(?:params|cookies|request|raw|html_safe|safe_concat)\b|<%==|!=/;

/** The longer endings say which of a view's formats is the page. */
const ENGINES: readonly TemplateEngine[] = [
  {
    name: 'erb',
    extensions: ['.html.erb', '.erb', '.rhtml', '.turbo_stream.erb', '.js.erb'],
    readsRequest: READS_REQUEST,
    reader: async () => (await import('./templates/erb')).readErb,
  },
  {
    name: 'haml',
    extensions: ['.html.haml', '.haml'],
    readsRequest: READS_REQUEST,
    reader: async () => (await import('./templates/haml')).readHaml,
  },
];

export const ruby: Language = {
  name: 'ruby',
  extensions: ['.rb', '.rake', '.ru', '.jbuilder'],
  fileNames: ['Rakefile'],
  interpreters: ['ruby', 'jruby'],
  ecosystem: 'RubyGems',
  paths: {
    tooling: /\.rake$|(^|\/)(Rakefile$|config\/deploy(\.rb$|\/)|extconf\.rb$)/,
    loadedByName: /\.(ru|jbuilder)$|(^|\/)(spec|rails|test)_helper\.rb$/,
  },
  constructorName: 'initialize',
  roles: {
    runnerName: /(?:^|\/)(?:test_[^/]*|[^/]*_(?:spec|test|steps))\.rb$/,
    declaresTests:
      /^[ \t]*(?:def test_|(?:RSpec\.)?(?:feature|context|shared_examples)\b|class [\w:]+ < [\w:]*(?:Test|TestCase|Spec)\b)/m,
    routed: /(?:^|\/)app\/(?:controllers|views|models|helpers)\/(?:[^/]+\/)*$/,
  },
  grammars: ['ruby'],
  facts: async () => (await import('./facts')).facts,
  resolver: async () => (await import('./resolver')).createRubyResolver,
  conventions: async () => (await import('./conventions')).conventions,
  tests: async () => (await import('./tests')).rubyTests,
  lower: async () => (await import('./lower/lower-ruby')).lowerRuby,
  templates: ENGINES,
  semantics: async () => (await import('./semantics')).semantics,
};
