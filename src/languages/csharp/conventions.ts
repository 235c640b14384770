import { type Conventions, type TestedPackage, variablesMatching } from '../../code/conventions/conventions';

const VARIABLE = /\bGetEnvironmentVariable\(\s*("\w+"|\w+(?=\s*[),]))/g;

/** Only a statement can start a line so, outside any braces. */
const TOP_LEVEL_STATEMENT =
  /^(?:var \w+ =|await [\w(]|return\b|using var |[A-Za-z]\w*(?:\.\w+)+(?:<[\w., ]+>)?\()/m;

export const conventions: Conventions = {
  entryPoints: [
    {
      path: /\.cs$/,
      sign: /\bstatic\s+[\w<> ]{1,40}\sMain\s*\(/,
      declares: 'Main',
      reason: 'Has a main method',
    },
    {
      path: /(?:^|\/)(?:Program|AppHost|[Mm]ain|app)\.cs$/,
      sign: TOP_LEVEL_STATEMENT,
      reason: 'Starts a program',
    },
  ],
  environment: { sign: /GetEnvironmentVariable/, read: (code) => variablesMatching(code, VARIABLE) },
  testing: {
    frameworks: [
      ['xUnit', /^xunit\b/i],
      ['NUnit', /^NUnit\b/i],
      ['MSTest', /^(?:MSTest|Microsoft\.VisualStudio\.TestTools)\b/i],
      ['Moq', /^Moq$/i],
      ['NSubstitute', /^NSubstitute\b/i],
    ],
    imports: {
      endToEnd: /^(?:Microsoft\.Playwright|OpenQA\.Selenium)\b/,
      integration:
        /^(?:Microsoft\.AspNetCore\.(?:Mvc\.Testing|TestHost)|Testcontainers|Aspire\.Hosting\.Testing)\b/,
    },
    integrationName: /(?:Integration|Functional)Tests?(?:\/|\.cs$)/,
    coverageCommand,
  },
};

/** The newer testing platform has options of its own. */
function coverageCommand({ dependencies }: TestedPackage): string {
  if (dependencies.includes('coverlet.msbuild')) {
    return 'dotnet test -p:CollectCoverage=true -p:CoverletOutputFormat=cobertura';
  }
  return dependencies.some((name) => /^(?:MSTest\.Sdk|Microsoft\.Testing\.)/.test(name))
    ? 'dotnet test --coverage --coverage-output-format cobertura'
    : 'dotnet test --collect:"XPlat Code Coverage"';
}
