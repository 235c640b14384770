import { firstFew } from '../base/text';
import type { Declaration, PackageNode } from './inventory-types';

export type PackageId = Pick<PackageNode, 'name' | 'version' | 'source'>;

/** A declaration that has not been matched with its package yet. */
export type Wish = Omit<Declaration, 'node'>;

/** Gathers a project's packages and declarations, each once. */
export class PackageList {
  readonly nodes: PackageNode[] = [];
  readonly declarations: Declaration[] = [];
  private readonly byName = new Map<string, PackageNode[]>();
  private readonly positions = new Map<PackageNode, number>();
  private readonly declared = new Set<string>();

  add({ name, version, source }: PackageId): PackageNode {
    const known = this.named(name).find((node) => node.version === version && node.source === source);
    if (known) {
      return known;
    }
    const node: PackageNode = { name, version, source, dependencies: [] };
    this.byName.set(name, [...this.named(name), node]);
    this.positions.set(node, this.nodes.push(node) - 1);
    return node;
  }

  named(name: string): readonly PackageNode[] {
    return this.byName.get(name) ?? [];
  }

  link(from: PackageNode, to: PackageNode, range?: string): void {
    const node = this.positionOf(to);
    if (from !== to && !from.dependencies.some((edge) => edge.node === node)) {
      from.dependencies.push(range === undefined ? { node } : { node, range });
    }
  }

  declare(target: PackageNode, wish: Wish): void {
    const node = this.positionOf(target);
    const key = [node, wish.file, wish.line, wish.column, wish.kind, wish.group].join('\0');
    if (!this.declared.has(key)) {
      this.declared.add(key);
      this.declarations.push({ ...wish, node });
    }
  }

  /** For formats that list packages with no graph: what nothing declares came in through another. */
  markUndeclaredIndirect(): void {
    const direct = new Set(this.declarations.map(({ node }) => node));
    for (const node of this.nodes.filter((_, position) => !direct.has(position))) {
      node.indirect = true;
    }
  }

  private positionOf(node: PackageNode): number {
    const position = this.positions.get(node);
    if (position === undefined) {
      throw new Error(`${node.name} is not in this list`);
    }
    return position;
  }
}

const NAMES_SHOWN = 5;

/** The sentence about `names`, or none if there are none. */
export function limitAbout(names: Iterable<string>, sentence: (list: string) => string): string[] {
  const all = [...new Set(names)];
  return all.length === 0 ? [] : [sentence(firstFew(all, NAMES_SHOWN))];
}

export function staleLockLimit(lockfile: string, names: Iterable<string>): string[] {
  return limitAbout(names, (list) => `${lockfile} is out of date: it does not lock ${list} as declared.`);
}

export function noLockLimit(lockfile: string): string {
  return `With no usable ${lockfile}, transitive packages are not listed, and only pinned versions are known.`;
}
