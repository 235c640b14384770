import { posix } from 'node:path';
import { firstOf } from '../../base/collections';
import type { FileTree } from '../../code/imports/file-tree';
import { childOf, follow } from '../../code/imports/folders';
import {
  IGNORED,
  type Importer,
  type Resolver,
  type ResolverInput,
  type Target,
  UNRESOLVED,
} from '../../code/imports/resolver';
import type { ImportStatement } from '../../code/index/file-facts';
import { pacedEach } from '../../platform/paced';
import { Crates } from './crates';

const STANDARD_CRATES = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);
/** The modules of these files are beside them, and not in a folder of their name. */
const OWNS_FOLDER = /(^|\/)(mod|lib|main)\.rs$/;
const CRATE_ROOT = /(^|\/)(lib|main)\.rs$/;

export async function createRustResolver(input: ResolverInput): Promise<Resolver> {
  const resolver = new RustResolver(input.tree, await Crates.read(input));
  await pacedEach(input.files, (file) => resolver.declare(file), input.signal);
  return resolver;
}

/** A path leads to the file of the last module in it. What that module re-exports is not followed. */
class RustResolver implements Resolver {
  /** By the declaring file and the module's path in it. */
  private readonly declared = new Map<string, Target>();
  private readonly parents = new Map<string, string>();

  constructor(
    private readonly tree: FileTree,
    private readonly crates: Crates,
  ) {}

  declare({ path, imports }: Importer): void {
    const folder = posix.dirname(path);
    for (const { specifier, names } of imports.statements.filter(({ kind }) => kind === 'reference')) {
      const way = specifier.split('::').slice(1).join('/');
      // Any file can be a crate's root, whose modules are beside it.
      const candidates = names[0]
        ? [follow(folder, names[0]), follow(folderOfModules(path), `${posix.dirname(way)}/${names[0]}`)]
        : [folderOfModules(path), folder].flatMap((base) => moduleFiles(base, way));
      const file = candidates.find((candidate) => candidate !== path && this.tree.has(candidate));
      const missing = candidates.some((candidate) => this.tree.isSkipped(candidate)) ? IGNORED : UNRESOLVED;
      const target: Target = file ? { kind: 'file', path: file } : missing;
      // One name can be declared for each platform, with a `#[path]` of its own.
      this.declared.set(keyOf(path, way, names[0]), target);
      if (!this.declared.has(keyOf(path, way))) {
        this.declared.set(keyOf(path, way), target);
      }
      if (file && !this.parents.has(file)) {
        this.parents.set(file, path);
      }
    }
  }

  resolve({ specifier, kind, names }: ImportStatement, { path }: Importer): Target[] {
    const [first = '', ...rest] = specifier.replace(/^::/, '').split('::');
    if (kind === 'reference') {
      return [this.declared.get(keyOf(path, rest.join('/'), names[0])) ?? UNRESOLVED];
    }
    if (first === 'crate') {
      return [this.walk(this.rootOf(path), rest)];
    }
    if (first === 'self' || first === 'super' || (!specifier.startsWith('::') && this.childOf(path, first))) {
      return [this.walk(path, [first, ...rest])];
    }
    const crates = this.crates.seenFrom(path);
    const crate = crates?.get(first);
    if (crate) {
      return [crate.kind === 'file' ? this.walk(crate.path, rest) : crate];
    }
    if (kind === 'require' || STANDARD_CRATES.has(first) || !/^[a-z]/.test(first)) {
      return [IGNORED];
    }
    // In the 2015 edition, a `use` starts at the crate's root.
    const root = this.rootOf(path);
    if (this.childOf(root, first)) {
      return [this.walk(root, [first, ...rest])];
    }
    // Cargo offers no crate that is not declared, so this is a name that is already in scope.
    return [crates ? IGNORED : { kind: 'external', name: first }];
  }

  /** Every module is declared by its parent, which makes no cycle of a `use super::…`. */
  edgeKind({ kind }: ImportStatement): 'same-package' | undefined {
    return kind === 'reference' ? 'same-package' : undefined;
  }

  private walk(start: string, names: readonly string[]): Target {
    let file = start;
    let inline = '';
    for (const name of names.filter((it) => it !== 'self')) {
      const next = name === 'super' ? this.parentOf(file) : this.childOf(file, inline + name);
      if (!next && name === 'super') {
        return IGNORED;
      }
      inline = next ? '' : `${inline}${name}/`;
      file = next ?? file;
    }
    return { kind: 'file', path: file };
  }

  /** Here and in `parentOf`, the layout stands in for a declaration that a macro hides. */
  private childOf(file: string, way: string): string | undefined {
    const target = this.declared.get(keyOf(file, way));
    if (target) {
      return target.kind === 'file' ? target.path : undefined;
    }
    return moduleFiles(folderOfModules(file), way).find(
      (path) => this.tree.has(path) && !this.parents.has(path) && !CRATE_ROOT.test(path),
    );
  }

  private parentOf(file: string): string | undefined {
    if (this.parents.has(file) || CRATE_ROOT.test(file)) {
      return this.parents.get(file);
    }
    const folder = posix.dirname(folderOfModules(file));
    const owners = [...['mod.rs', 'lib.rs', 'main.rs'].map((name) => childOf(folder, name)), `${folder}.rs`];
    return firstOf(owners, (path) => (path !== file && this.tree.has(path) ? path : undefined));
  }

  private rootOf(file: string): string {
    const line = new Set([file]);
    let root = file;
    for (root of line) {
      line.add(this.parentOf(root) ?? root);
    }
    return root;
  }
}

function folderOfModules(file: string): string {
  return OWNS_FOLDER.test(file) ? posix.dirname(file) : file.replace(/\.rs$/i, '');
}

function moduleFiles(folder: string, way: string): string[] {
  return [childOf(folder, `${way}.rs`), childOf(folder, `${way}/mod.rs`)];
}

function keyOf(file: string, way: string, pathAttribute = ''): string {
  return `${file}\0${way}\0${pathAttribute}`;
}
