import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Language, Parser } from 'web-tree-sitter';

/** The options of tree-sitter's WebAssembly module. Emscripten adds the module's exports to this very object. */
export const wasmModule = { locateFile: () => locate('web-tree-sitter', 'web-tree-sitter.wasm') };

/** Grammars that VS Code's collection lacks. */
const OWN_PACKAGES: Partial<Record<string, string>> = {
  hcl: '@tree-sitter-grammars/tree-sitter-hcl',
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin',
};

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

const loaded = new Map<string, Parser>();

export function loadedParser(grammar: string): Parser {
  const parser = loaded.get(grammar);
  if (!parser) {
    throw new Error(`The ${grammar} grammar has not been loaded.`);
  }
  return parser;
}

/** One parser a grammar and thread, loaded when first needed. */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function load(grammar: string): Promise<Parser> {
  runtime ??= Parser.init(wasmModule);
  await runtime;
  const folder = OWN_PACKAGES[grammar] ?? '@vscode/tree-sitter-wasm/wasm';
  const wasm = readFileSync(locate(folder, `tree-sitter-${grammar}.wasm`));
  const language = await Language.load(wasm);
  const parser = new Parser().setLanguage(language);
  loaded.set(grammar, parser);
  return parser;
}

/** Beside the bundle, where the build copies it, or else in its package. */
function locate(packageFolder: string, name: string): string {
  const beside = join(dirname(fileURLToPath(import.meta.url)), name);
  if (existsSync(beside)) {
    return beside;
  }
  try {
    return createRequire(import.meta.url).resolve(`${packageFolder}/${name}`);
  } catch (error) {
    throw new Error(`The parser file ${beside} is missing. Install Pollux again.`, { cause: error });
  }
}
