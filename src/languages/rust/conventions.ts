import type { Conventions } from '../../code/conventions/conventions';

export const conventions: Conventions = {
  entryPoints: [
    { path: /(^|\/)main\.rs$/, sign: /\bfn main\(/, declares: 'main', reason: 'Has a main function' },
  ],
  entriesOf: ({ fileName }) => (fileName === 'Cargo.toml' ? [{ paths: ['src/lib.rs'], role: 'main' }] : []),
  testing: { frameworks: [], coverageCommand: () => 'cargo llvm-cov --lcov --output-path lcov.info' },
};
