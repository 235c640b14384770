#!/usr/bin/env node
import { CommanderError } from 'commander';
import { BUILT_INS } from '../analyses/registry';
import { codeOf, InputError, messageOf } from '../base/errors';
import { printable } from '../base/printable';
import { maskText } from '../workspace/secrets/mask';
import { EXIT } from './exit-code';
import { createProgram, withListAsText } from './program';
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

if (BUILT_INS.some(({ type, cli }) => type === process.argv[2] && cli.hasNoHotLoops)) {
  tuneEngineForShortRun();
}

createProgram()
  .parseAsync(withListAsText(process.argv))
  .catch((error: unknown) => {
    process.exitCode = exitCodeAfter(error);
  });
