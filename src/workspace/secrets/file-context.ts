/** What a file's path says about how to read it. */
export interface FileContext {
  /** In `code` a bare word is a variable, in `config` a value, and in `prose` it may be either. */
  syntax: 'code' | 'config' | 'prose';
  /** A bare value ends at the first space. */
  isShell: boolean;
  /** A file to be copied and filled in, such as `.env.example`. */
  isTemplate: boolean;
  isTranslation: boolean;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|java|kts?|scala|groovy|gradle|go|rs|rb|php|cs|fs|vb|swift|dart|[ch](?:pp|xx)?|cc|mm?|lua|p[lm]|exs?|r|sol|sql|vue|svelte|html?|ejs|pug|hbs|s?css|less|json[c5]?|ipynb|tf|hcl|ps1|proto|graphql|prisma)$/;
const CONFIG =
  /\.(?:ya?ml|toml|ini|cfg|conf|cnf|config|properties|env|tfvars|sh|bash|zsh|bat|cmd|service|mk)(?:\.(?:example|sample|template|dist|local|j2))?$|(?:^|\/)(?:\.env[^/]*|\.\w+rc|[^/]*(?:docker|container)file[^/]*|makefile|credentials|config|\.s3cfg)$/;
const TEMPLATE = /[._-](?:example|sample|template)(?:\.[^/]*)?$/;
const TRANSLATION = /(?:^|\/)(?:i18n|l10n|locales?|translations?|lang)\/|\.(?:pot?|xlf|xliff|arb)$|\bnls\b/;

/** Text that is no file is read as prose. */
export function contextOf(path = ''): FileContext {
  const lower = path.toLowerCase();
  return {
    syntax: syntaxOf(lower),
    isShell: /\.(?:ba|z)?sh$/.test(lower),
    isTemplate: TEMPLATE.test(lower),
    isTranslation: TRANSLATION.test(lower),
  };
}

function syntaxOf(path: string): FileContext['syntax'] {
  if (CODE.test(path)) {
    return 'code';
  }
  return CONFIG.test(path) ? 'config' : 'prose';
}
