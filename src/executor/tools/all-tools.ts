import { findSymbol, importersOf, importsOf, outline } from './code-tools';
import { listFiles, readFile, searchText } from './file-tools';
import type { Tool } from './tool';
import { callersOf, listEndpoints, referencesTo } from './use-tools';

export const TOOLS: readonly Tool[] = [
  readFile,
  listFiles,
  searchText,
  findSymbol,
  outline,
  importsOf,
  importersOf,
  listEndpoints,
  callersOf,
  referencesTo,
];
