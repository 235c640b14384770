import type { Conventions } from '../../code/conventions/conventions';
import { conventions as java } from '../java/conventions';

export const conventions: Conventions = {
  ...java,
  entryPoints: [
    { path: /\.kt$/, sign: /\bfun\s+main\s*\(/, declares: 'main', reason: 'Has a main function' },
    { path: /\.main\.kts$/, sign: /\S/, reason: 'Starts a program' },
  ],
};
