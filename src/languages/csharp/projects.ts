// The project files, which say what a file is compiled with.
import { posix } from 'node:path';
import { remember } from '../../base/collections';
import { foldersUp, follow } from '../../code/imports/folders';
import type { ResolverInput } from '../../code/imports/resolver';

export interface Project {
  folder: string;
  /** The namespace of a component in that folder. */
  rootNamespace: string;
  /** The folders of the projects that it references. */
  references: string[];
  /** The files outside its folder that it compiles. */
  linked: string[];
  /** The namespaces that all its files use. */
  usings: string[];
}

const SHARED_SETTINGS = /(?:^|\/)Directory\.Build\.(?:props|targets)$/;

function included(text: string, element: string): string[] {
  return [...text.matchAll(new RegExp(`<${element}\\s[^>]{0,400}?\\bInclude\\s*=\\s*"([^"]+)"`, 'g'))].map(
    ([, value = '']) => value,
  );
}

export class Projects {
  private readonly reached = new Map<Project, Set<Project>>();

  private constructor(private readonly byFolder: ReadonlyMap<string, Project>) {}

  static async read({ snapshot }: ResolverInput): Promise<Projects> {
    const texts = new Map<string, string>();
    for (const path of snapshot.paths.filter((one) => one.endsWith('.csproj') || SHARED_SETTINGS.test(one))) {
      texts.set(path, ((await snapshot.read(path))?.text ?? '').replace(/<!--[\s\S]*?-->/g, ''));
    }
    const shared = [...texts].filter(([path]) => SHARED_SETTINGS.test(path));
    const projects = [...texts]
      .filter(([path]) => path.endsWith('.csproj'))
      .map(([path, text]): [string, Project] => {
        const { dir, name } = posix.parse(path);
        const folder = dir || '.';
        const above = shared.filter(([other]) => foldersUp(folder).includes(posix.dirname(other)));
        const project = {
          folder,
          rootNamespace: /<RootNamespace>([\w.]+)</.exec(text)?.[1] ?? name,
          references: included(text, 'ProjectReference').map((way) => posix.dirname(follow(folder, way))),
          linked: included(text, 'Compile').map((way) => follow(folder, way)),
          usings: [text, ...above.map(([, other]) => other)].flatMap((one) => included(one, 'Using')),
        };
        return [folder, project];
      });
    return new Projects(new Map(projects));
  }

  of(path: string): Project | undefined {
    return foldersUp(posix.dirname(path))
      .map((folder) => this.byFolder.get(folder))
      .find(Boolean);
  }

  /** Whether one file can use another's types. A file in no project may be linked into any. */
  sees(user: string, used: string): boolean {
    const [own, other] = [this.of(user), this.of(used)];
    return (
      !own || !other || [...this.reachedFrom(own)].some((one) => one === other || one.linked.includes(used))
    );
  }

  private reachedFrom(start: Project): Set<Project> {
    return remember(this.reached, start, () => {
      const found = new Set([start]);
      for (const { references } of found) {
        for (const other of references.flatMap((folder) => this.byFolder.get(folder) ?? [])) {
          found.add(other);
        }
      }
      return found;
    });
  }
}
