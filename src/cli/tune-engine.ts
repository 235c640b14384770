import { setFlagsFromString } from 'node:v8';

/**
 * V8 optimises for a process that lives long. In a run of seconds, most of that compiling is never repaid,
 * so code has to be far hotter first. The flag holds for the whole process: never set it in the editor.
 */
const FLAGS = '--interrupt-budget=2000000 --wasm-tiering-budget=20000000';

/** Waits for the first worker to speak, since a changed flag voids the compiled code that Node starts one from. */
export function tuneEngineForShortRun(): void {
  // Later versions of V8 tier differently, and complain about these flags.
  if (process.versions.v8.startsWith('11.')) {
    process.once('worker', (worker) => worker.once('message', () => setFlagsFromString(FLAGS)));
  }
}
