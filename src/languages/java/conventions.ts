import { type Conventions, variablesMatching } from '../../code/conventions/conventions';
import { testing } from './test-tools';

const VARIABLE = /\bgetenv\((?:\)\s*\.get(?:OrDefault)?\()?\s*("\w+"|\w+(?=\s*[),]))/g;

export const conventions: Conventions = {
  entryPoints: [
    { path: /\.java$/, sign: /\bstatic\s+void\s+main\s*\(/, declares: 'main', reason: 'Has a main method' },
  ],
  environment: { sign: /getenv/, read: (code) => variablesMatching(code, VARIABLE) },
  testing,
};
