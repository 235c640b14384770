import { defineConfig } from 'vitest/config';

/** As for a scan in src/cli/main.ts, V8 compiles less that is never repaid. Later versions reject those flags. */
const execArgv = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  ...(process.versions.v8.startsWith('11.')
    ? [
        '--max-inlined-bytecode-size-cumulative=200',
        '--interrupt-budget=600000',
        '--wasm-tiering-budget=10000000',
        '--always-sparkplug',
      ]
    : []),
];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      // Loading the modules anew for each file would be a third of this tier's time, and a tenth of the next one's.
      {
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          testTimeout: 30_000,
          isolate: false,
          execArgv,
          tags: [{ name: 'slow', description: 'Left out of `npm run test:quick`.' }],
        },
      },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          isolate: false,
          execArgv,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'views',
          include: ['test/views/**/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
