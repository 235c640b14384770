/** What a file's path says about how to read it. */
export interface FileContext {
  /** In `code` a bare word is a variable, in `config` a value, and in `prose` it may be either. */
  syntax: 'code' | 'config' | 'prose';
  /** A bare value ends at the first space. */
  isShell: boolean;
  /** Tests, documentation and templates, whose passwords are made up. */
  isSample: boolean;
  isTranslation: boolean;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|java|kts?|scala|groovy|gradle|go|rs|rb|php|cs|fs|vb|swift|dart|[ch](?:pp|xx)?|cc|mm?|lua|p[lm]|exs?|r|sol|sql|vue|svelte|html?|ejs|pug|hbs|s?css|less|json[c5]?|ipynb|tf|hcl|ps1|proto|graphql|prisma)$/;
const CONFIG =
  /\.(?:ya?ml|toml|ini|cfg|conf|cnf|config|properties|env|tfvars|sh|bash|zsh|bat|cmd|service|mk)(?:\.(?:example|sample|template|dist|local|j2))?$|(?:^|\/)(?:\.env[^/]*|\.\w+rc|[^/]*(?:docker|container)file[^/]*|makefile|credentials|config|\.s3cfg)$/;
const SAMPLE_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|cypress|fixtures?|__fixtures__|testdata|__mocks__|mocks?|docs?|tutorials?|examples|samples)\//;
const SAMPLE_FILE =
  /[._-](?:test|spec|stories|example|sample|template)(?:\.[^/]*)?$|(?:^|\/)(?:test_[^/]*|conftest\.py)$|\.(?:mdx?|rst|adoc)$/;
const TRANSLATION = /(?:^|\/)(?:i18n|l10n|locales?|translations?|lang)\/|\.(?:pot?|xlf|xliff|arb)$|\bnls\b/;

/** Text that is no file is read as prose. */
export function contextOf(path = ''): FileContext {
  const lower = path.toLowerCase();
  return {
    syntax: syntaxOf(lower),
    isShell: /\.(?:ba|z)?sh$/.test(lower),
    isSample: SAMPLE_FOLDER.test(lower) || SAMPLE_FILE.test(lower) || /Tests?\.\w+$/.test(path),
    isTranslation: TRANSLATION.test(lower),
  };
}

function syntaxOf(path: string): FileContext['syntax'] {
  if (CODE.test(path)) {
    return 'code';
  }
  return CONFIG.test(path) ? 'config' : 'prose';
}
