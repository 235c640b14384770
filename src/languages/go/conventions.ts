import { type Conventions, variablesMatching } from '../../code/conventions/conventions';

const VARIABLE = /(?:\bos\.(?:Getenv|LookupEnv)\(\s*|\benv:)("\w+|\w+(?=\s*\)))/g;

export const conventions: Conventions = {
  entryPoints: [{ path: /\.go$/, sign: /^func main\(/m, declares: 'main', reason: 'Has a main function' }],
  environment: { sign: /Getenv|LookupEnv|env:"/, read: (code) => variablesMatching(code, VARIABLE) },
  testing: {
    frameworks: [
      ['Go testing', /^testing$/],
      ['Testify', /^github\.com\/stretchr\/testify/],
      ['Ginkgo', /^github\.com\/onsi\/ginkgo/],
    ],
    coverageCommand: () => 'go test -coverprofile=coverage.out ./...',
  },
};
