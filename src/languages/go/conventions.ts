import { type Conventions, variablesMatching } from '../../code/conventions/conventions';
import { refineImports } from './uses';

const VARIABLE = /(?:\bos\.(?:Getenv|LookupEnv)\(\s*|\benv:)("\w+|\w+(?=\s*\)))/g;
const GENERATOR = /(^|\/)(internal|gen|generate|generator)\//;

export const conventions: Conventions = {
  entryPoints: [
    {
      path: /\.go$/,
      sign: /^func main\(/m,
      declares: 'main',
      reason: 'Has a main function',
      helper: (path, text) => /^\/\/go:build ignore/m.test(text) || GENERATOR.test(path),
    },
  ],
  entriesOf: ({ fileName, name = '' }) => {
    const last = name.replace(/\/v\d+$/, '').replace(/.*\/(go-)?/, '');
    return fileName === 'go.mod' ? [{ paths: [`${last}.go`, 'doc.go'], role: 'main' }] : [];
  },
  environment: { sign: /Getenv|LookupEnv|env:"/, read: (code) => variablesMatching(code, VARIABLE) },
  refineImports,
  testing: {
    frameworks: [
      ['Go testing', /^testing$/],
      ['Testify', /^github\.com\/stretchr\/testify/],
      ['Ginkgo', /^github\.com\/onsi\/ginkgo/],
    ],
    coverageCommand: () => 'go test -coverprofile=coverage.out ./...',
  },
};
