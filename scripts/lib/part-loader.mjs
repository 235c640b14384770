// The extension shares its thread with every other one, and a large part takes over 100 ms to load.
import { basename } from 'node:path';

/** Runs in the extension. It loads what a part needs, in the order that `require` would, and pauses in between. */
function partLoader(names, imports, require) {
  const SLICE_MS = 5;
  const loaded = new Set();
  // One slice for all loads, which would otherwise each take their own in the same turn.
  let start = -Infinity;
  let turn;
  async function pace() {
    while (performance.now() - start > SLICE_MS) {
      // After input, one immediate would run in the same turn.
      turn ??= new Promise((resume) => setImmediate(() => setImmediate(resume))).then(() => {
        turn = undefined;
        start = performance.now();
      });
      await turn;
    }
  }
  async function load(file) {
    for (const needed of imports[file].filter((other) => !loaded.has(other))) {
      await load(needed);
    }
    await pace();
    require(names[file]);
    loaded.add(file);
  }
  return async (part) => {
    const file = names.indexOf(part);
    // A window that was opened before a rebuild asks for parts of the older build.
    if (file !== -1 && !loaded.has(file)) {
      await load(file);
      await pace();
    }
    return require(part);
  };
}

/** The text of a module that exports the loader for esbuild's `outputs`. */
export function loaderFor(outputs) {
  const paths = Object.keys(outputs);
  const imports = paths.map((path) =>
    outputs[path].imports
      .filter(({ kind, external }) => kind === 'import-statement' && !external)
      .map((imported) => paths.indexOf(imported.path)),
  );
  const names = paths.map((path) => `./${basename(path)}`);
  return `"use strict";module.exports=(${partLoader.toString()})(${JSON.stringify(names)},${JSON.stringify(imports)},require);\n`;
}
