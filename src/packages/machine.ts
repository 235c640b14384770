import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { remember } from '../base/collections';
import { unlessUnreachable } from '../base/errors';
import { FileFault } from '../base/file-fault';
import { relativeTo } from '../platform/paths';
import { readNamed } from '../workspace/local-files';
import { withUnixLineEnds } from '../workspace/text';

/** What the package managers would see. A worker's own environment is that of the moment when it started. */
export const environmentSchema = z.object({
  platform: z.string(),
  home: z.string(),
  variables: z.record(z.string(), z.string().optional()),
});
export type Environment = z.infer<typeof environmentSchema>;

/** The way to the package managers' configuration, wherever it lies. Nothing is run. Blocks. */
export class Machine {
  private readonly parsed = new Map<unknown, Map<string, unknown>>();
  private readonly prefixes = new Map<string, string[]>();
  private readonly variableList: [name: string, value: string][];
  readonly isWindows: boolean;

  constructor(
    readonly root: string,
    private readonly environment: Environment,
  ) {
    this.isWindows = environment.platform === 'win32';
    this.variableList = Object.entries(environment.variables).flatMap(([name, value]) =>
      value ? [[name, value]] : [],
    );
  }

  get isMac(): boolean {
    return this.environment.platform === 'darwin';
  }

  /** The variables that are not empty, and whose names match. */
  variables(name: RegExp): [name: string, value: string][] {
    return this.variableList.filter(([each]) => name.test(each));
  }

  /** In any letter case, as Windows and npm take it. */
  variable(name: string): string | undefined {
    return this.environment.variables[name] || this.variables(new RegExp(`^${name}$`, 'i'))[0]?.[1];
  }

  inHome(...names: string[]): string {
    return join(this.environment.home, ...names);
  }

  /** A path as a setting gives it. */
  pathOf(written: string): string {
    return /^~[/\\]/.test(written) ? this.inHome(written.slice(2)) : resolve(this.root, written);
  }

  /** The path in a variable, joined with `names`. None if it is not set. */
  under(variable: string, ...names: string[]): string[] {
    const value = this.variable(variable);
    return value === undefined ? [] : [join(this.pathOf(value), ...names)];
  }

  /** Where tools that follow XDG keep the user's settings. */
  inConfigHome(...names: string[]): string {
    return this.under('XDG_CONFIG_HOME', ...names)[0] ?? this.inHome('.config', ...names);
  }

  /** Where they keep the system's. */
  inConfigFolders(...names: string[]): string[] {
    const folders = (this.variable('XDG_CONFIG_DIRS') ?? '/etc/xdg').split(delimiter);
    return folders.filter(isAbsolute).map((folder) => join(folder, ...names));
  }

  /** The names in one of the root's folders and in every folder above it, nearest first. */
  upFrom(folder: string, ...names: string[]): string[] {
    const folders = [resolve(this.root, folder)];
    for (const each of folders) {
      if (dirname(each) !== each) {
        folders.push(dirname(each));
      }
    }
    return folders.flatMap((each) => names.map((name) => join(each, name)));
  }

  /** Where the first program of that name on PATH is installed: above its `bin`, with links followed and without. */
  prefixesOf(program: string): string[] {
    return remember(this.prefixes, program, () => this.findPrefixes(program));
  }

  private findPrefixes(program: string): string[] {
    const names = this.isWindows ? ['.exe', '.cmd', '.bat'].map((ending) => program + ending) : [program];
    const found = (this.variable('PATH') ?? '')
      .split(delimiter)
      .filter(isAbsolute)
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .find((path) => existsSync(path));
    const paths = found === undefined ? [] : [realpathSync(found), found];
    return [...new Set(paths.map((path) => dirname(path).replace(/[/\\]bin$/, '') || sep))];
  }

  namesIn(folder: string): string[] {
    return unlessUnreachable(() => readdirSync(folder)) ?? [];
  }

  /** Undefined if there is no such file, and null if it cannot be understood. Why is not kept, as it could quote a token. */
  read<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | null | undefined {
    const known = this.parsed.get(parse) ?? new Map<string, unknown>();
    if (!known.has(path)) {
      this.parsed.set(parse, known.set(path, parseFile(path, parse)));
    }
    return known.get(path) as Parsed | null | undefined;
  }

  /** A file's name for a report, which does not hold the user's name. */
  placeOf(path: string): string {
    const inHome = relativeTo(this.environment.home, path);
    const isAbove = relativeTo(dirname(path), this.root) !== undefined;
    const elsewhere = isAbove ? relative(this.root, path).replaceAll(sep, '/') : path;
    return relativeTo(this.root, path) ?? (inHome === undefined ? elsewhere : `~/${inHome}`);
  }
}

function parseFile<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | null | undefined {
  try {
    // Such as `/dev/null`, which is the usual way to say "no configuration".
    const text = unlessUnreachable(() => statSync(path, { throwIfNoEntry: false }))?.isFile()
      ? readNamed(path)
      : undefined;
    return text === undefined ? undefined : parse(withUnixLineEnds(text));
  } catch (error) {
    if (error instanceof FileFault || error instanceof z.ZodError) {
      return null;
    }
    throw error;
  }
}
