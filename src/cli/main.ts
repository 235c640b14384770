#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { BUILT_INS } from '../analyses/registry';
import { codeOf, InputError, messageOf } from '../base/errors';
import { printable } from '../base/printable';
import { maskText } from '../workspace/secrets/mask';
import { EXIT } from './exit-code';
import { createProgram, withListAsText } from './program';

/**
 * V8 optimises for a process that lives long. In a run of seconds, most of that compiling is never repaid, so code
 * has to be far hotter first. In a scan, inlining the solver's many small functions took a third of the CPU.
 * Flags hold for the whole process: never set them in the editor.
 */
const ENGINE_FLAGS = {
  short: '--interrupt-budget=2000000 --wasm-tiering-budget=20000000',
  scan: '--max-inlined-bytecode-size-cumulative=200 --interrupt-budget=600000 --wasm-tiering-budget=10000000 --always-sparkplug',
};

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

const isShort = BUILT_INS.some(({ type, cli }) => type === process.argv[2] && cli.hasNoHotLoops);
tuneEngine(isShort ? ENGINE_FLAGS.short : ENGINE_FLAGS.scan);

createProgram()
  .parseAsync(withListAsText(process.argv))
  .catch((error: unknown) => {
    process.exitCode = exitCodeAfter(error);
  });

/** Waits for the first worker to speak, since a changed flag voids the compiled code that Node starts one from. */
function tuneEngine(flags: string): void {
  // Later versions of V8 tier differently, and complain about these flags.
  if (process.versions.v8.startsWith('11.')) {
    process.once('worker', (worker) => worker.once('message', () => setFlagsFromString(flags)));
  }
}
