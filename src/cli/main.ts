#!/usr/bin/env node
import { CommanderError } from 'commander';
import { codeOf, InputError, messageOf } from '../base/errors';
import { printable } from '../base/printable';
import { maskText } from '../workspace/secrets/mask';
import { EXIT } from './exit-code';
import { withListAsText } from './list-argument';
import { createProgram } from './program';
import { tuneEngineForShortRun } from './tune-engine';

function exitCodeAfter(error: unknown): number {
  if (error instanceof CommanderError) {
    // Commander has already printed its message, or the help that was asked for.
    return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  }
  process.stderr.write(`pollux: ${printable(maskText(messageOf(error)))}\n`);
  return error instanceof InputError ? EXIT.usage : EXIT.incomplete;
}

// `pollux … | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') {
    process.exitCode = exitCodeAfter(error);
  }
});

// Their work is spread thinly over much code. The taint engine's hot loops may need the optimiser sooner.
if (['architecture', 'dependencies'].includes(process.argv[2] ?? '')) {
  tuneEngineForShortRun();
}

createProgram()
  .parseAsync(withListAsText(process.argv))
  .catch((error: unknown) => {
    process.exitCode = exitCodeAfter(error);
  });
