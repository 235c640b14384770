import { type BuildFile, type CommandReader, type Found, ifShown, when } from './build-file';
import { cargo, dotnet, go, gradle, maven } from './compiled';
import { django, pyproject, requirements } from './python';
import { compose, composer, justRecipes, makeTargets, packageScripts, taskfile } from './scripts';

const always = (): boolean => true;

/** Within a folder, a project's own tasks come first, and the scripts of its pages after its server. */
export const COMMAND_READERS: CommandReader[] = [
  { name: /^(GNUm|[Mm])akefile$/, gathers: always, read: makeTargets },
  { name: /^Taskfile\.ya?ml$/, gathers: always, read: taskfile },
  { name: /^[Jj]ustfile$/, gathers: always, read: justRecipes },
  { name: /^pyproject\.toml$/, gathers: ({ text }) => text.includes('[tool.uv.workspace]'), read: pyproject },
  { name: /^(requirements\.txt|Pipfile|setup\.py)$/, read: requirements },
  { name: /^manage\.py$/, read: django },
  { name: /^pom\.xml$/, gathers: always, read: maven },
  { name: /^(build|settings)\.gradle(\.kts)?$/, gathers: always, read: gradle },
  { name: /^go\.mod$/, read: go },
  { name: /^Cargo\.toml$/, gathers: ({ text }) => text.includes('[workspace]'), read: cargo },
  { name: /\.(sln[xf]?|(cs|fs|vb)proj)$/, gathers: always, read: dotnet },
  { name: /^composer\.json$/, read: composer },
  { name: /^Gemfile$/, read: bundler },
  {
    name: /^package\.json$/,
    gathers: ({ text, hasBeside }) =>
      /"workspaces"\s*:/.test(text) || hasBeside('pnpm-workspace.yaml') || hasBeside('lerna.json'),
    lacks: ['run', 'test'],
    read: packageScripts,
  },
  { name: /^(docker-)?compose\.ya?ml$/, gathers: always, read: compose },
];

function bundler({ text, hasBeside, below }: BuildFile): Found[] {
  const isRails = hasBeside('config/application.rb');
  const rails = hasBeside('bin/rails') ? 'bin/rails' : 'bundle exec rails';
  const hasSpecs = below(/^spec\/.*_spec\.rb$/).length > 0;
  const hasTests = below(/^test\/.*(_test|test_\w+)\.rb$/).length > 0;
  return [
    ['install', 'bundle install', 0],
    ...when(hasBeside('bin/dev'), 'run', 'bin/dev'),
    ...(hasBeside('Procfile')
      ? ifShown(text, /^[ \t]*gem ['"]foreman/m, 'run', 'bundle exec foreman start')
      : []),
    ...when(isRails, 'run', `${rails} server`),
    ...when(!isRails && hasBeside('config.ru'), 'run', 'bundle exec rackup'),
    ...when(hasSpecs, 'test', 'bundle exec rspec'),
    ...when(hasTests, 'test', isRails ? `${rails} test` : 'bundle exec rake test'),
    ...ifShown(text, /^[ \t]*gem ['"]rubocop/m, 'lint', 'bundle exec rubocop'),
  ];
}
