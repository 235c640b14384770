import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { remember } from '../../base/collections';
import { codeOf } from '../../base/errors';
import { decodeText, NOT_TEXT_CAUSE } from '../../platform/decode-text';
import { withUnixLineEnds } from '../text';
import { wordsOfRules } from './rule-words';

const MAX_MEBIBYTES = 4;
/** No path is longer, and a far longer rule does not compile. */
const MAX_RULE_LENGTH = 4096;
/** A name that only a rule for everything matches. */
const ANY_NAME = '\u0001';

export const IGNORE_FILES: readonly string[] = ['.gitignore', '.geminiignore', '.aiexclude'];

/** One ignore file, and the way from its folder to the current one: empty or ending in `/`. */
interface Layer {
  rules: Ignore;
  /** No rule applies to a path that this does not match. */
  words: RegExp;
  prefix: string;
}

/** By their text. Compiled rules remember their answers, so the next walk asks them little. */
const compiled = new Map<string, Layer>();
const MAX_COMPILED = 500;

/** For each of `IGNORE_FILES`, the layers from the deepest file on, which has the last word. */
type Stacks = readonly (readonly Layer[])[];

/** The rules in force in one folder. Each kind of ignore file is kept apart, so that none can undo another. */
export class IgnoreRules {
  constructor(private readonly stacks: Stacks = []) {}

  /** Adds the folder's own ignore files. Throws if one is there but cannot be read. */
  withFilesIn(folder: string, has: (name: string) => boolean = () => true): IgnoreRules {
    const stacks = IGNORE_FILES.map((name, kind) => [
      ...(has(name) ? readLayer(join(folder, name)) : []),
      ...(this.stacks[kind] ?? []),
    ]);
    const rules = new IgnoreRules(stacks);
    return has('.git') ? rules.withPersonal(join(gitFolderOf(folder), 'info', 'exclude')) : rules;
  }

  /** Adds a file of git's rules that every `.gitignore` can overrule. `way` leads from its base to this folder. */
  withPersonal(file: string, way: readonly string[] = []): IgnoreRules {
    const [git = [], ...others] = this.stacks;
    const { stacks } = way.reduce(
      (rules, name) => rules.inside(`${name}/`),
      new IgnoreRules([readLayer(file)]),
    );
    return new IgnoreRules([[...git, ...stacks.flat()], ...others]);
  }

  /** Keeps those of git's files that pass the test. */
  filterGit(keep: (ignores: (name: string) => boolean) => boolean): IgnoreRules {
    const [git = [], ...others] = this.stacks;
    return new IgnoreRules([git.filter((layer) => keep((name) => isIgnored([layer], name))), ...others]);
  }

  /** A folder's name ends in `/`. */
  ignores(name: string): boolean {
    return this.kindsThatIgnore(name).includes(true);
  }

  /** In the order of `IGNORE_FILES`. */
  kindsThatIgnore(name: string): boolean[] {
    const composed = name.normalize();
    return this.stacks.map((layers) => isIgnored(layers, composed));
  }

  /** The rules inside a subfolder, as if it were not ignored. Its name ends in `/`. */
  inside(name: string): IgnoreRules {
    const descend = (layer: Layer): Layer => {
      const prefix = layer.prefix + name.normalize();
      // Unlike `ignores`, `test` remembers the answer that it has just given for this folder.
      if (!layer.words.test(prefix) || !layer.rules.test(prefix).ignored) {
        return { ...layer, prefix };
      }
      // The folder was brought back, so this file must stop ignoring everything in it.
      const exception = `!/${prefix.replace(/[\\*?[\]]/g, '\\$&')}`;
      return { ...layer, rules: newRules().add(layer.rules).add(exception), prefix };
    };
    return new IgnoreRules(this.stacks.map((layers) => layers.map(descend)));
  }
}

export interface Inherited {
  rules: IgnoreRules;
  /** The top folder of the repository around the root, unless that ignores the root. */
  repository: string | undefined;
  /** An ignore file for models covers the root itself. */
  isPrivate: boolean;
}

/**
 * What the folders above `root` pass down. Git's rules start at the top of the repository, and those for models
 * hold wherever they stand. `globalFile` is git's `core.excludesFile`.
 */
export function inheritedRules(root: string, globalFile: string = defaultGlobalFile()): Inherited {
  const repository = repositoryOf(root);
  let folder = parse(root).root;
  let rules = new IgnoreRules();
  let isUntracked = false;
  let isPrivate = false;
  for (const name of relative(folder, root).split(sep).filter(Boolean)) {
    rules = rules.withFilesIn(folder);
    const [byGit, ...byOthers] = rules.kindsThatIgnore(`${name}/`);
    isUntracked ||= byGit === true;
    isPrivate ||= byOthers.includes(true);
    rules = rules.inside(`${name}/`);
    folder = join(folder, name);
    if (folder === repository) {
      rules = rules.filterGit(() => false);
      isUntracked = false;
    }
  }
  // Who opens a folder that git leaves out wants it analysed, but the rules for what is in it still hold.
  const kept = isUntracked ? rules.filterGit((ignores) => !ignores(ANY_NAME)) : rules;
  const prefix = repository === undefined || isUntracked ? '' : relative(repository, root);
  return {
    rules: kept.withPersonal(globalFile, prefix.split(sep).filter(Boolean)),
    repository: isUntracked ? undefined : repository,
    isPrivate,
  };
}

/** Whether the rules cover a path under `root`, which need not exist. Blocks. */
export function ignoresPath(root: string, path: string, globalFile?: string): boolean {
  let { rules, isPrivate } = inheritedRules(root, globalFile);
  let folder = root;
  for (const name of path.match(/[^/]+\/?/g) ?? []) {
    rules = rules.withFilesIn(folder);
    isPrivate ||= rules.ignores(name);
    rules = rules.inside(name);
    folder = join(folder, name);
  }
  return isPrivate;
}

export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) {
    return folder;
  }
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

function defaultGlobalFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
}

function isIgnored(layers: readonly Layer[], name: string): boolean {
  for (const { rules, words, prefix } of layers) {
    if (!words.test(prefix + name)) {
      continue;
    }
    const { ignored, unignored } = rules.test(prefix + name);
    if (ignored || unignored) {
      return ignored;
    }
  }
  return false;
}

function newRules(): Ignore {
  // As git does by default. "Relative paths" lets through odd names such as `...`.
  const ignorecase = process.platform === 'win32' || process.platform === 'darwin';
  return ignore({ ignorecase, allowRelativePaths: true });
}

function readLayer(path: string): Layer[] {
  const written = readIfFile(path);
  // Gemini Code Assist has documented an empty file as blocking its whole folder.
  const isBlanket = basename(path) === '.aiexclude' && written?.trim() === '';
  if (written?.split(/[\r\n]/).some((line) => line.length > MAX_RULE_LENGTH && !line.startsWith('#'))) {
    throw new Error(`${basename(path)} has a rule longer than the limit of ${MAX_RULE_LENGTH} characters`);
  }
  const text = isBlanket ? '*' : rulesAsMeant(written ?? '');
  if (compiled.size > MAX_COMPILED) {
    compiled.clear();
  }
  return /^[^#\n]/m.test(text)
    ? [
        remember(compiled, text, () => ({
          rules: newRules().add(text),
          words: wordsOfRules(text),
          prefix: '',
        })),
      ]
    : [];
}

/** Git matches nothing with `./a`, `a\b` or `"a" # why`, but who typed it meant a file. Adds that reading to each rule. */
export function rulesAsMeant(text: string): string {
  const lines = withUnixLineEnds(text).normalize().split('\n');
  return lines
    .flatMap((line) => {
      const meant = line
        .trim()
        .replace(/\s#.*/, '')
        .trimEnd()
        .replace(/^(["'])(.+)\1$/, '$2')
        .replace(/^\\(?=[\w.])|(?<=.)\\+(?![ #![\]])/g, '/')
        .replace(/^\.\/(?=.)/, '/')
        // A letter that was saved in a legacy encoding.
        .replaceAll('\uFFFD', '?');
      return meant === line || /^[#!]/.test(meant) ? line : [line, meant];
    })
    .join('\n');
}

/** In a submodule or a linked work tree, `.git` is a file that points at the real folder. */
function gitFolderOf(folder: string): string {
  const pointer = readIfFile(join(folder, '.git'))?.match(/^gitdir: (.+)/)?.[1];
  if (pointer === undefined) {
    return join(folder, '.git');
  }
  const own = resolve(folder, pointer);
  return resolve(own, readIfFile(join(own, 'commondir'))?.trim() ?? '.');
}

function readIfFile(path: string): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) {
      return undefined;
    }
    if (stats.size > MAX_MEBIBYTES * 2 ** 20) {
      throw new Error(`${basename(path)} is larger than the limit of ${MAX_MEBIBYTES} MiB`);
    }
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes(codeOf(error) ?? '')) {
      return undefined;
    }
    throw error;
  }
  const text = decodeText(readFileSync(path));
  if (text === undefined) {
    throw new Error(`${path} is not a text file: ${NOT_TEXT_CAUSE}`);
  }
  return text;
}
