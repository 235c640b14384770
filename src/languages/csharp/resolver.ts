// A `using` names a namespace and no file. A file depends on those that declare the types which it really uses.
import { posix } from 'node:path';
import { remember } from '../../base/collections';
import { below, foldersUp, nearestFirst } from '../../code/imports/folders';
import {
  IGNORED,
  type Importer,
  type Resolver,
  type ResolverInput,
  type Target,
} from '../../code/imports/resolver';
import type { ImportStatement } from '../../code/index/file-facts';
import { pacedEach } from '../../platform/paced';
import { METHOD } from './imports';
import { classOfFile, isPage, isRazor } from './pages/page-files';
import { type Project, Projects } from './projects';

/** What comes with the platform, so that no package is to be expected for it. */
const PLATFORM = /^(?:System|Microsoft\.(?:CSharp|VisualBasic|Win32))(?:\.|$)/;
const VIEW_IMPORTS = /(?:^|\/)_(?:View)?Imports\.(?:cshtml|razor)$/;

interface Use {
  path: string;
  line: number;
  /** The namespace by which it was found. */
  through: string;
}

export async function createCSharpResolver(input: ResolverInput): Promise<Resolver> {
  const resolver = new CSharpResolver(await Projects.read(input), input.tree);
  await pacedEach(input.files, (file) => resolver.declare(file), input.signal);
  for (const { path } of input.files.filter((file) => VIEW_IMPORTS.test(file.path))) {
    resolver.declareViewImports(path, (await input.snapshot.read(path))?.text ?? '');
  }
  return resolver;
}

class CSharpResolver implements Resolver {
  /** By a namespace and a name, with a space between them. */
  private readonly declarations = new Map<string, string[]>();
  private readonly namespaces = new Set<string>();
  private readonly globalUsings = new Map<Project | undefined, string[]>();
  private readonly viewUsings = new Map<string, string[]>();
  private last: { importer: Importer; uses: Use[] } | undefined;

  constructor(
    private readonly projects: Projects,
    private readonly tree: ResolverInput['tree'],
  ) {}

  declare({ path, imports }: Importer): void {
    const component = path.endsWith('.razor') ? [`${this.namespaceOfFolder(path)} ${classOfFile(path)}`] : [];
    for (const key of isPage(path) ? component : (imports.declaredTypes ?? [])) {
      remember(this.declarations, key, () => []).push(path);
      for (const namespace of withOuter(key.slice(0, key.indexOf(' ')))) {
        this.namespaces.add(namespace);
      }
    }
    remember(this.globalUsings, this.projects.of(path), () => []).push(
      ...imports.statements.map(({ specifier }) => specifier),
    );
  }

  declareViewImports(path: string, text: string): void {
    const usings = [...text.matchAll(/^\W?@(?:using|namespace)\s+([\w.]+)/gm)].map(([, name = '']) => name);
    remember(this.viewUsings, posix.dirname(path), () => []).push(...usings);
  }

  resolve({ specifier, kind }: ImportStatement, importer: Importer): Target[] {
    const namespace = this.namespaceNamed(specifier, importer);
    if (namespace !== undefined) {
      const uses =
        kind === 'import' ? this.usesOf(importer).filter(({ through }) => through === namespace) : [];
      return [...new Set(uses.map(({ path }) => path))].map((path) => ({ kind: 'file', path }));
    }
    const [own] = this.find(specifier, withOuter(importer.imports.packageName ?? ''), importer);
    if (own) {
      return [{ kind: 'file', path: own.path }];
    }
    // What a generator writes, such as a gRPC client, lies in the project's own namespaces.
    const isOwn = withOuter(specifier).some(
      (outer) => outer.includes('.') && this.namespaces.has(outer) && !outer.startsWith('Microsoft.'),
    );
    return [PLATFORM.test(specifier) || isOwn ? IGNORED : { kind: 'external', name: specifier }];
  }

  /** A class is found by its name, whether it is imported or not. */
  moduleFiles(): string[] {
    return [];
  }

  implicitUses(importer: Importer): ReturnType<NonNullable<Resolver['implicitUses']>> {
    const written = this.usingsOf(importer);
    const behind =
      isPage(importer.path) && this.tree.has(`${importer.path}.cs`)
        ? [{ path: `${importer.path}.cs`, line: 1 }]
        : [];
    return [...behind, ...this.usesOf(importer).filter(({ through }) => !written.includes(through))].map(
      ({ path, line }) => ({ path, line, column: 1, endLine: line, endColumn: 1 }),
    );
  }

  /** Within a namespace, a `using` may leave out the start that it shares. */
  private namespaceNamed(written: string, { imports }: Importer): string | undefined {
    return withOuter(imports.packageName ?? '')
      .map((outer) => joined(outer, written))
      .findLast((namespace) => this.namespaces.has(namespace));
  }

  private usingsOf(importer: Importer): string[] {
    return importer.imports.statements.flatMap(
      ({ specifier, kind }) => (kind === 'import' && this.namespaceNamed(specifier, importer)) || [],
    );
  }

  private namespaceOfFolder(path: string): string {
    const project = this.projects.of(path);
    const steps = below(project?.folder ?? '.', posix.dirname(path)) ?? '';
    return joined(project?.rootNamespace ?? '', steps.replaceAll('/', '.'));
  }

  private usesOf(importer: Importer): Use[] {
    if (this.last?.importer !== importer) {
      const { path, imports } = importer;
      const project = this.projects.of(path);
      const visible = [
        ...withOuter(isRazor(path) ? this.namespaceOfFolder(path) : (imports.packageName ?? '')),
        ...this.usingsOf(importer),
        ...(isRazor(path)
          ? foldersUp(posix.dirname(path)).flatMap((folder) => this.viewUsings.get(folder) ?? [])
          : []),
        ...(this.globalUsings.get(project) ?? []),
        ...(project?.usings ?? []),
        // An extension method is often put into the namespace of the type that it extends.
        ...[...this.namespaces].filter((namespace) => /^(?:System|Microsoft)\b/.test(namespace)),
      ].filter((namespace) => this.namespaces.has(namespace));
      const distinct = [...new Set(visible)];
      const uses = (imports.usedTypes ?? []).flatMap(({ name, line }) =>
        this.find(name, distinct, importer).map((use) => ({ ...use, line })),
      );
      this.last = { importer, uses: uses.filter((use) => use.path !== path) };
    }
    return this.last.uses;
  }

  /** `written` may start with a namespace, and go on with members. */
  private find(written: string, visible: readonly string[], { path }: Importer): Omit<Use, 'line'>[] {
    const steps = written.startsWith(METHOD) ? [written] : written.split('.');
    for (const [position, name] of steps.entries()) {
      for (const through of visible) {
        const namespace = joined(through, steps.slice(0, position).join('.'));
        const paths = [name, `${name}Attribute`]
          .flatMap((one) => this.declarations.get(`${namespace} ${one}`) ?? [])
          .filter((other) => this.projects.sees(path, other));
        if (paths.length > 0) {
          // The parts of one class do not depend on each other.
          return paths.includes(path)
            ? []
            : nearestFirst(path, paths, (other) => other)
                .slice(0, 1)
                .map((other) => ({ path: other, through }));
        }
      }
    }
    return [];
  }
}

function joined(outer: string, inner: string): string {
  return outer === '' || inner === '' ? outer + inner : `${outer}.${inner}`;
}

/** The namespace and those around it, down to the global one. */
function withOuter(namespace: string): string[] {
  const steps = namespace === '' ? [] : namespace.split('.');
  return [...steps.map((_, cut) => steps.slice(0, steps.length - cut).join('.')), ''];
}
