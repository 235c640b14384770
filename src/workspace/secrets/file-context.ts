/** What a file's path says about how to read it. */
export interface FileContext {
  /** In lower case, and empty for text that is no file. */
  path: string;
  name: string;
  /** In `code` a bare word is a variable, in `config` a value, and in `prose` it may be either. */
  syntax: 'code' | 'config' | 'prose';
  /** A bare value ends at the first space. */
  isShell: boolean;
  /** A file to be copied and filled in, such as `.env.example`. */
  isTemplate: boolean;
  isTranslation: boolean;
  /** An image's recipe or a pipeline, which gives simple passwords to things that it then throws away. */
  isBuild: boolean;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|java|kts?|scala|groovy|gradle|go|rs|rb|rake|erb|php|cs|cshtml|razor|fs|vbs?|swift|dart|[ch](?:pp|xx)?|cc|ino|mm?|lua|p[lm]|exs?|erl|clj[sc]?|el|hs|ml|jl|nim|zig|pas|r|sol|sql|vue|svelte|astro|html?|jsp|ejs|pug|hbs|s?css|less|json[c5]?|ipynb|tf|hcl|bicep|nix|psm?1|proto|graphql|prisma)$|^(?:jenkins|gem|rake|vagrant|fast)file$/;
const CONFIG =
  /\.(?:ya?ml|toml|ini|cfg|conf|cnf|config|xcconfig|properties|(?:dot)?env|tfvars|(?:ba|z|k|c|fi)?sh|shell|bat|cmd|service|mk)$|^\.env|^\.\w+rc$|(?:docker|container)file|^(?:makefile|procfile|credentials|config|crontab|_netrc|\.s3cfg|\.boto|\.htaccess|\.(?:bash_|z)?profile)$/;
const SHELL = /\.(?:(?:ba|z|k|c|fi)?sh|shell)$|^\.(?:bash|zsh|env)rc$|profile$/;
const SHEBANG = /^#!.{0,40}\b(?:ba|z|k|da)?sh\b/;
const COPY_SUFFIX = /(?:\.(?:example|sample|template|dist|local|j2|tm?pl|bak|old|orig))+$/;
const TEMPLATE = /[._-](?:example|sample|template)(?:\.|$)|\.dist$/;
const LANGUAGE =
  '(?:ar|bg|ca|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|it|ja|ko|lt|lv|nb|nl|pl|pt|ro|ru|sk|sl|sr|sv|th|tr|vi|zh)(?:[_-][a-z]{2,4})?';
const TRANSLATION = new RegExp(
  [
    '(?:^|/)(?:i18n|l10n|intl|_?locales?|translations?|(?<!java/.*)lang|languages)/(?!.*\\.(?:java|go|cs)$)',
    String.raw`\.(?:pot?|xlf|xliff|arb|strings|ftl)$|\bnls\b`,
    String.raw`(?:^|/)(?:(?:messages|strings|labels)[._-])?${LANGUAGE}\.(?:json|ya?ml|properties|toml|[jt]s|php)$`,
    String.raw`/values-${LANGUAGE}/|\.${LANGUAGE}\.resx$|(?:^|/)messages\.properties$`,
  ].join('|'),
);
const BUILD =
  /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/workflows|\.circleci|\.buildkite)\/|(?:docker|container)file[^/]*$|(?:gitlab-ci|travis|drone|pipelines?|appveyor|cloudbuild|buildspec)\.ya?ml$/;

/** Text that is no file is read as prose. `text` tells a script that has no extension. */
export function contextOf(givenPath = '', text = ''): FileContext {
  const path = givenPath.toLowerCase();
  const fullName = path.slice(path.lastIndexOf('/') + 1);
  const name = fullName.replace(COPY_SUFFIX, '');
  const isShell = SHELL.test(name) || SHEBANG.test(text.slice(0, 60));
  return {
    path,
    name,
    syntax: syntaxOf(name, isShell),
    isShell,
    isTemplate: TEMPLATE.test(fullName),
    isTranslation: TRANSLATION.test(path),
    isBuild: BUILD.test(path),
  };
}

function syntaxOf(name: string, isShell: boolean): FileContext['syntax'] {
  if (CODE.test(name)) {
    return 'code';
  }
  return isShell || CONFIG.test(name) ? 'config' : 'prose';
}
