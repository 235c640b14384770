import type { RefineImports } from '../imports/refine';
import type { CodeText } from './code-text';

/** How programs in a language start, read their environment, use each other's files and are tested. */
export interface Conventions {
  entryPoints?: readonly EntrySign[];
  /** Where the source may be of a file that the manifest in `folder` names, which is often a built one. */
  sourcesOf?(path: string, folder: string): string[];
  /** Where a package starts, beyond the paths that its manifest spells out. It is asked about every manifest. */
  entriesOf?(manifest: { fileName: string; name: string | undefined; text: string }): ImpliedEntry[];
  environment?: EnvironmentReader;
  testing?: Testing;
  /** Corrects the map where import statements alone do not tell what a file uses. */
  refineImports?: RefineImports;
}

export interface EntrySign {
  path: RegExp;
  /** Matches outside comments. A file whose text does not match is not parsed. */
  sign: RegExp;
  /** A function that the file must declare as well. */
  declares?: string;
  reason: string;
  /** True for a program that only helps to build the project. */
  helper?: (path: string, text: string) => boolean;
}

export interface ImpliedEntry {
  /** Relative to the manifest. The first that exists counts. */
  paths: string[];
  role: 'command' | 'main';
}

export interface Testing {
  /** Each is known by the name of a dependency or an import. */
  frameworks: readonly (readonly [name: string, sign: RegExp])[];
  /** Imports that make a test one of that kind. */
  imports?: { endToEnd?: RegExp; integration?: RegExp };
  /** The paths that its tools run as integration tests. */
  integrationName?: RegExp;
  /** Writes a report in a place where it is found. */
  coverageCommand(tested: TestedPackage): string;
}

export interface TestedPackage {
  /** Without its folder. Empty if there is none. */
  manifestName: string;
  dependencies: readonly string[];
  frameworks: readonly string[];
  /** Whether a file of that name lies in the package's folder. */
  has: (name: string) => boolean;
}

export interface EnvironmentReader {
  /** A file that does not match reads no variable. */
  sign: RegExp;
  read(code: CodeText): VariableUse[];
}

export interface VariableUse {
  name: string;
  offset: number;
}

/** The first group of `pattern`, which ends it, is a name, a quoted name or a constant that holds one. */
export function variablesMatching(code: CodeText, pattern: RegExp): VariableUse[] {
  return [...code.text.matchAll(pattern)].flatMap(({ 0: whole, 1: text = '', index }) => {
    const isConstant = /^\w/.test(text);
    const name = isConstant
      ? code.stringOf({ text, start: index + whole.length - text.length })
      : text.replace(/\W/g, '');
    return name === undefined ? [] : [{ name, offset: index }];
  });
}
