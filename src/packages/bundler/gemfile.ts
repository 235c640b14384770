import { refuseMergeConflict } from '../../base/file-fault';
import type { PackageSource } from '../../report/details/dependencies';
import type { Wish } from '../package-list';
import { type Locator, locatorOf } from '../project-files';
import { type Call, callsIn, valuesOf } from './ruby-calls';

export interface GemRequest {
  wish: Wish;
  source: PackageSource;
  /** The server that is named for this gem alone. Empty if its address is computed. */
  server: string | undefined;
  /** It stands under a condition or has a computed range, so the lockfile may rightly differ. */
  isDoubtful: boolean;
  /** The files that `require:` names. */
  requires: string[];
}

export interface GemManifest {
  file: string;
  requests: GemRequest[];
  /** Some gem's name is computed. */
  hasComputed: boolean;
}

export interface Gemfile extends GemManifest {
  /** An address is empty if it is computed. */
  servers: string[];
  /** Relative paths: the folders of its gemspecs, and the Gemfiles that it reads. */
  gemspecFolders: string[];
  includes: string[];
}

export interface Gemspec extends GemManifest {
  name: string | undefined;
  summary: string | undefined;
  license: string | undefined;
  /** Relative to its folder. */
  executables: string[];
}

/** Any other group may be installed in production. */
const DEVELOPMENT_GROUP =
  /^(?:dev(?:elopment)?|test(?:s|ing)?|specs?|cucumber|ci|docs?|documentation|lint(?:ing|ers?)?|rubocop|bench(?:marks?)?|coverage|debug(?:ging)?|guard|tools)$/;
const PLAIN_BLOCK = /^(?:group|platforms?|source|git|github|path|install_if|new)$/;
const GIT_OPTIONS = ['git', 'github', 'gist', 'bitbucket', 'gitlab', 'branch', 'tag', 'ref'];

export function parseGemfile(file: string, text: string): Gemfile {
  refuseMergeConflict(text);
  const calls = callsIn(text);
  const named = (name: string): Call[] => calls.filter((call) => call.name === name);
  const locate = locatorOf(file, text);
  const gitOptions = [...GIT_OPTIONS, ...named('git_source').flatMap(({ args }) => valuesOf(args))];
  const requests = named('gem').flatMap((call) => {
    const groups = valuesOf([...settingOf(call, 'group'), ...settingOf(call, 'groups')]);
    const isDevelopment = groups.length > 0 && groups.every((group) => DEVELOPMENT_GROUP.test(group));
    const has = (option: string): boolean => settingOf(call, option).length > 0;
    return requestOf(call, locate, isDevelopment ? 'development' : 'production').map(
      (request): GemRequest => ({
        ...request,
        source: has('path') ? 'path' : gitOptions.some(has) ? 'git' : 'registry',
        server: has('source') ? (settingOf(call, 'source').at(-1)?.value ?? '') : undefined,
      }),
    );
  });
  const withBlock = new Set(calls.flatMap(({ within }) => within));
  return {
    file,
    requests,
    hasComputed:
      requests.length < named('gem').length ||
      named('eval_gemfile').some(({ args }) => valuesOf(args).length === 0) ||
      calls.some(({ name }) => name === 'eval' || name === 'instance_eval'),
    servers: named('source').flatMap((call) => (withBlock.has(call) ? [] : (call.args[0]?.value ?? ''))),
    gemspecFolders: named('gemspec').map(({ options }) => valuesOf(options.get('path'))[0] ?? '.'),
    includes: named('eval_gemfile').flatMap(({ args }) => valuesOf(args)),
  };
}

export function parseGemspec(file: string, text: string): Gemspec {
  refuseMergeConflict(text);
  const calls = callsIn(text);
  const locate = locatorOf(file, text);
  const field = (...names: string[]): string[] =>
    calls.filter(({ name }) => names.includes(name)).flatMap(({ args }) => valuesOf(args));
  const adds = calls.filter(({ name }) => /^add_(?:runtime_|development_)?dependency$/.test(name));
  const requests = adds.flatMap((call) =>
    requestOf(call, locate, call.name.includes('development') ? 'development' : 'production'),
  );
  return {
    file,
    requests,
    hasComputed: requests.length < adds.length,
    name: field('name=')[0] ?? /Specification\.new[ (]+['"]([\w.-]+)/.exec(text)?.[1],
    summary: field('summary=')[0],
    // RubyGems does not say whether several are a choice, so the careful reading holds.
    license: field('license=', 'licenses=').join(' AND ') || undefined,
    executables: field('executables=', 'executable=').map(
      (name) => `${field('bindir=')[0] ?? 'bin'}/${name}`,
    ),
  };
}

/** What the blocks of that name around a call say, and then its own option. */
function settingOf({ within, options }: Call, name: string): Call['args'] {
  return [
    ...within.flatMap((block) => (block.name === name ? block.args : [])),
    ...(options.get(name) ?? []),
  ];
}

function requestOf({ args, options, within }: Call, locate: Locator, kind: Wish['kind']): GemRequest[] {
  const [first, ...bounds] = args;
  if (!first?.value) {
    return [];
  }
  const known = valuesOf(bounds);
  const range = known.join(', ').replace(/^>= ?0$/, '');
  return [
    {
      wish: { ...locate(first.offset, first.value.length), name: first.value, range, kind },
      source: 'registry',
      server: undefined,
      isDoubtful: known.length < bounds.length || within.some(({ name }) => !PLAIN_BLOCK.test(name)),
      requires: valuesOf(options.get('require')),
    },
  ];
}
