import { posix } from 'node:path';
import type { Ecosystem } from '../report/details/dependencies';
import type { RoleSigns } from '../workspace/roles/role-signs';
import type { Conventions } from './conventions/conventions';
import type { ReadDeployment } from './deployment';
import type { Edge } from './graph/graph';
import type { CreateResolver } from './imports/resolver';
import type { FactReaders, Skimmer } from './index/fact-readers';
import type { ModuleDefinition } from './ir/ir';
import type { SyntaxNode } from './ir/syntax-node';
import type { SourceText } from './model/file-model';
import type { Semantics } from './model/semantics';
import type { Exposure, PublishedProject, RoutedInputs } from './published';
import type { Parsed, Syntax } from './syntax/parse';
import { COMMON_EXTENSIONS, type TemplateEngine } from './templates';
import type { TestFile } from './tests/test-file';

/** A part is loaded by the thread that uses it, so the list of languages costs a host next to nothing. */
export type Lazy<Part> = () => Promise<Part>;

/**
 * - `declarations` hold nothing that runs.
 * - `tooling` is loaded only by a build tool.
 * - `loadedByName` is found by the runtime or a tool, so no import of it is to be expected.
 * - A `barrel` passes on what other files export.
 */
export type PathKind = 'declarations' | 'tooling' | 'loadedByName' | 'barrel';

export interface CallNames {
  /** The module whose names need no import. */
  prelude?: string;
  /** What an import may put before a module's name. */
  modulePrefix?: RegExp;
  /** Sinks only when given text from outside, which they nearly never are. */
  everyday?: readonly string[];
}

/** All that is particular to one language. An analysis does without a part that is left out. */
export interface Language {
  /** In lower case, as rules and settings spell it. */
  readonly name: string;
  /** The language whose namespace it shares. That one's resolver, rules and templates serve it too. */
  readonly family?: string;
  /** With the dot, in lower case. */
  readonly extensions?: readonly string[];
  /** Paths with such an extension that are a tool's settings, and no code of the project's. */
  readonly except?: RegExp;
  /** The whole names of its files that have no extension. */
  readonly fileNames?: readonly string[];
  /** The programs that the `#!` line of a file without an extension may name, without a version. */
  readonly interpreters?: readonly string[];
  /** Files of another kind, which count as this language's when their text holds code in it. */
  readonly embeddedIn?: {
    extensions: readonly string[];
    holdsCode(text: string, path: string): boolean;
    /** The code runs on a server, so the scripts around it are another language's. */
    isTemplate?: boolean;
    /** For files that are in a notation of their own, which no grammar reads. */
    lower?: Lazy<(text: string) => ModuleDefinition>;
  };
  /** Where its packages come from. */
  readonly ecosystem?: Ecosystem;
  /** What the path of a file says of its part. */
  readonly paths?: Partial<Record<PathKind, RegExp>>;
  /** The files of one folder see each other's names without an import. */
  readonly sharesFolderScope?: boolean;
  /** The method that is called by the name of its class. */
  readonly constructorName?: string;
  /** What is loaded with a file though nothing imports it. An end of an edge may stand for a group of files. */
  readonly implicitLoads?: (path: string) => Edge[];
  /** How its tests and applications are laid out. */
  readonly roles?: RoleSigns;
  /** Whether a line that its coverage tool lists has nothing to run. */
  readonly holdsNoStatement?: (lines: readonly string[], index: number) => boolean;
  /** For telling what a call is by its name and the file's imports alone. */
  readonly callNames?: CallNames;

  /** Each names a `tree-sitter-<grammar>.wasm`, which the build copies. Without one, no file is parsed. */
  readonly grammars?: readonly string[];
  /** Without it, the first grammar reads the whole file. */
  readonly syntax?: Lazy<Syntax>;
  /** What the index keeps of a parsed file. */
  readonly facts?: Lazy<FactReaders>;
  /** Reads imports with little or no parsing. */
  readonly skimmer?: Lazy<Skimmer>;
  /** Finds the files that imports lead to. */
  readonly resolver?: Lazy<CreateResolver>;
  readonly conventions?: Lazy<Conventions>;
  readonly tests?: Lazy<(parsed: Parsed) => TestFile>;
  /** Translates a file into the intermediate form. */
  readonly lower?: Lazy<(root: SyntaxNode, source: SourceText) => ModuleDefinition>;
  /** What its names and calls mean. With `lower`, it lets data be followed. */
  readonly semantics?: Lazy<Semantics>;
  /** The engines that its programs render templates with. */
  readonly templates?: readonly TemplateEngine[];
  /** The files of the packages that the project publishes, whose public functions anyone may call. */
  readonly published?: Lazy<(project: PublishedProject) => Promise<Map<string, Exposure>>>;
  /** The files with handlers that only the description of an API names. */
  readonly routed?: Lazy<(project: PublishedProject) => Promise<Map<string, RoutedInputs>>>;
  readonly deployment?: Lazy<ReadDeployment>;
}

/** Tells which language a file is parsed as. */
export class Languages {
  readonly roleSigns: readonly RoleSigns[];
  private readonly templateExtensions: ReadonlySet<string>;
  private readonly families: ReadonlyMap<string, string>;
  private readonly byExtension = new Map<string, Language>();
  private readonly byName = new Map<string, Language>();
  private readonly byInterpreter = new Map<string, Language>();
  private readonly byHost = new Map<string, Language>();

  constructor(readonly all: readonly Language[]) {
    this.roleSigns = all.flatMap(({ roles }) => roles ?? []);
    this.families = new Map(all.map(({ name, family = name }) => [name, family]));
    const engines = all.flatMap(({ templates }) => templates ?? []);
    this.templateExtensions = new Set(engines.flatMap(({ extensions }) => extensions));
    for (const language of all.filter(({ grammars }) => grammars?.length)) {
      addAll(this.byExtension, language.extensions, language);
      addAll(this.byName, language.fileNames, language);
      addAll(this.byInterpreter, language.interpreters, language);
      addAll(this.byHost, language.embeddedIn?.extensions, language);
    }
  }

  named(name: string): Language | undefined {
    return this.all.find((language) => language.name === name);
  }

  familyOf(name: string): string {
    return this.families.get(name) ?? name;
  }

  /** The names under which rules for a language stand: its own, and then its family's. */
  namesFor(name: string): string[] {
    return [...new Set([name, this.familyOf(name)])];
  }

  /** Without its text, a script that has no extension and a page with scripts are in no language. */
  of(path: string, text?: string): Language | undefined {
    const extension = extensionOf(path);
    const known = extension === '' ? this.byName.get(posix.basename(path)) : this.byExtension.get(extension);
    if (known || text === undefined) {
      return known?.except?.test(path) ? undefined : known;
    }
    if (extension === '') {
      return this.byInterpreter.get(interpreterOf(text) ?? '');
    }
    const guest = this.byHost.get(extension);
    return guest?.embeddedIn?.holdsCode(text, path) ? guest : undefined;
  }

  /** Those of every language that has any. */
  async conventions(): Promise<Map<Language, Conventions>> {
    const loaded = new Map<Language, Conventions>();
    for (const language of this.all) {
      if (language.conventions) {
        loaded.set(language, await language.conventions());
      }
    }
    return loaded;
  }

  /** Whether the file's language takes its path for any of these kinds. */
  pathIs(path: string, ...kinds: PathKind[]): boolean {
    const patterns = (this.of(path) ?? this.byHost.get(extensionOf(path)))?.paths;
    return kinds.some((kind) => patterns?.[kind]?.test(path));
  }

  /** By an extension that is one engine's own. */
  isTemplate(path: string): boolean {
    return this.templateExtensions.has(extensionOf(path));
  }

  mayBeTemplate(path: string): boolean {
    return this.isTemplate(path) || COMMON_EXTENSIONS.includes(extensionOf(path));
  }

  /** False if the file is in no language, whatever its text. */
  mayParse(path: string): boolean {
    const extension = extensionOf(path);
    return extension === '' || this.byExtension.has(extension) || this.byHost.has(extension);
  }
}

function addAll(map: Map<string, Language>, keys: readonly string[] = [], language: Language): void {
  for (const key of keys) {
    map.set(key, language);
  }
}

export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

/** True for a file that is not in the language, but holds some code in it. */
export function isEmbedded({ embeddedIn }: Language, path: string): boolean {
  return embeddedIn?.extensions.includes(extensionOf(path)) ?? false;
}

/** These start the program that is named after them. */
const LAUNCHERS = new Set(['env', 'npx', 'bunx', 'pnpm', 'yarn', 'exec', 'dlx']);

/** `python` for `#!/usr/bin/env -S python3.12 -u`. */
export function interpreterOf(text: string): string | undefined {
  const words = /^#!(.{0,300})/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  return words
    .filter((word) => !/^-|=/.test(word))
    .map((word) => posix.basename(word).replace(/(?<=[a-z])[\d.]+$|@.*/, ''))
    .find((name) => !LAUNCHERS.has(name));
}
