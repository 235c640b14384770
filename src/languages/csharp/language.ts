import type { Language } from '../../code/language';

/** Web Forms may as well be written in Visual Basic. */
const OTHER_LANGUAGE = /<%@[^%]{0,999}\bLanguage\s*=\s*["']?(?:vb|visualbasic)/i;

export const csharp: Language = {
  name: 'csharp',
  extensions: ['.cs'],
  embeddedIn: {
    extensions: ['.cshtml', '.razor', '.aspx', '.ascx', '.master', '.ashx', '.asmx'],
    isTemplate: true,
    holdsCode: (text, path) =>
      /\.(?:cshtml|razor)$/i.test(path) || (text.includes('<%') && !OTHER_LANGUAGE.test(text)),
  },
  ecosystem: 'NuGet',
  paths: {
    declarations: /(?:^|\/)(?:\w*(?:AssemblyInfo|Usings|Suppressions)\.cs|_(?:View)?Imports\.\w+)$/,
    loadedByName: /\.(?:cshtml|aspx|ascx|master|ashx|asmx)$/i,
  },
  roles: {
    runnerName: /(?:^|\/)[\w.]*\.\w*(?:Tests?|Specs)(?:\.\w+)?\/|[a-z\d]Tests\.cs$/,
    declaresTests: /^[ \t]*\[(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase|\w*TestMethod)\b/m,
  },

  grammars: ['c-sharp'],
  syntax: async () => (await import('./syntax')).syntax,
  facts: async () => (await import('./facts')).facts,
  resolver: async () => (await import('./resolver')).createCSharpResolver,
  conventions: async () => (await import('./conventions')).conventions,
  tests: async () => (await import('./tests')).cSharpTests,
  lower: async () => (await import('./lower/lower-csharp')).lowerCSharp,
  published: async () => (await import('./published')).published,
  deployment: async () => (await import('./deployment/read-deployment')).readDeployment,
  semantics: async () => (await import('./semantics')).semantics,
};
