import { memoise } from '../../base/collections';
import { yardstickOf } from '../../report/coverage-wording';
import type { CoverageDetails, Tally } from '../../report/details/coverage';
import { compareText } from '../../report/finding';
import type { Navigation } from '../navigation';

export interface TreeNode {
  /** A folder's ends in `/`. */
  path: string;
  name: string;
  /** Or statements, where the threshold counts those. */
  lines: Tally;
  branches: Tally | null;
  stale: boolean;
  children: TreeNode[];
}

/** One visible line of the tree. */
export interface TreeRow {
  node: TreeNode;
  parent: string;
  level: number;
  position: number;
  siblings: number;
  /** Undefined for a file. */
  isOpen?: boolean;
  /** This node and the ones after it are not shown yet, and the row offers them. */
  isMore: boolean;
}

export const TREE_KEY = 'coverage-tree';
export const PAGE = 100;
const FIRST_PAGE = 50;
/** A tree of this many files or fewer starts fully open. */
const SMALL_TREE = 20;

export const folderKey = (path: string): string => `${TREE_KEY}:${path}`;
export const sortsByUncovered = ({ tableOrders }: Navigation): boolean => TREE_KEY in tableOrders;

/** Only what is open and paged in. A filter gives its files as a flat list. */
export function visibleRows(details: CoverageDetails, navigation: Navigation): TreeRow[] {
  const rows: TreeRow[] = [];
  const add = (nodes: readonly TreeNode[], parent: string, level: number): void => {
    const limit = navigation.shown[folderKey(parent)] ?? FIRST_PAGE;
    const startsOpen = nodes.length === 1 || details.files.length <= SMALL_TREE;
    for (const [index, node] of nodes.slice(0, limit + 1).entries()) {
      const isMore = index === limit;
      const isFolder = !isMore && node.children.length > 0;
      const isOpen = isFolder ? (navigation.open[folderKey(node.path)] ?? startsOpen) : undefined;
      rows.push({ node, parent, level, position: index + 1, siblings: nodes.length, isOpen, isMore });
      if (isOpen) {
        add(node.children, node.path, level + 1);
      }
    }
  };
  add(topNodes(details, navigation.tableFilters[TREE_KEY] ?? '', sortsByUncovered(navigation)), '', 1);
  return rows;
}

const topNodes = memoise((details: CoverageDetails, filter: string, byUncovered: boolean): TreeNode[] => {
  const compare = byUncovered ? mostUncoveredFirst : foldersFirst;
  const { of } = yardstickOf(details);
  const files = details.files.map((entry) => nodeOf(entry.file, of(entry), entry.branches, entry.stale));
  if (filter.trim() !== '') {
    const words = filter.toLowerCase().split(/\s+/);
    return files.filter(({ path }) => words.every((word) => path.toLowerCase().includes(word))).sort(compare);
  }
  const folders = new Map(
    details.folders.map((entry) => [entry.folder, nodeOf(entry.folder, of(entry), entry.branches, false)]),
  );
  const top: TreeNode[] = [];
  for (const node of [...folders.values(), ...files]) {
    (folders.get(parentOf(node.path))?.children ?? top).push(node);
  }
  const arrange = (nodes: readonly TreeNode[], parent: string): TreeNode[] =>
    nodes
      .map(skipLoneFolders)
      .map((node) => ({
        ...node,
        name: node.path.slice(parent.length),
        children: arrange(node.children, node.path),
      }))
      .sort(compare);
  return arrange(top, '');
});

function nodeOf(path: string, lines: Tally, branches: Tally | null, stale: boolean): TreeNode {
  return { path, name: path, lines, branches, stale, children: [] };
}

/** `src/main/java/` is one row, as in the explorer. */
function skipLoneFolders(node: TreeNode): TreeNode {
  const [only] = node.children;
  return node.children.length === 1 && only?.path.endsWith('/') ? skipLoneFolders(only) : node;
}

function parentOf(path: string): string {
  return path.slice(0, path.slice(0, -1).lastIndexOf('/') + 1);
}

function foldersFirst(a: TreeNode, b: TreeNode): number {
  return Number(b.path.endsWith('/')) - Number(a.path.endsWith('/')) || compareText(a.path, b.path);
}

function mostUncoveredFirst(a: TreeNode, b: TreeNode): number {
  const uncovered = ({ lines }: TreeNode): number => lines.total - lines.covered;
  return uncovered(b) - uncovered(a) || foldersFirst(a, b);
}
