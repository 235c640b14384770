import type { PackageNode, Pin } from '../inventory-types';
import { satisfies } from '../versions/versions';
import { unalias } from './specifiers';
import type { Workspace } from './workspaces';

/** npm nests these no deeper in practice. */
const MAX_LEVELS = 10;

/** Marks the packages whose version is one that an override of the workspace's root forces. */
export function markOverridden(
  nodes: readonly PackageNode[],
  { folder, manifests, manager, catalogs }: Workspace,
): void {
  const root = manifests.find((manifest) => manifest.folder === folder);
  const inRoot = (field: string): string => `"${field}" in ${root?.path}`;
  const overrides = pinsIn(root?.overrides, inRoot('overrides'), 'overrides');
  const resolutions = pinsIn(root?.resolutions, inRoot('resolutions'));
  const pins = {
    npm: overrides,
    bun: [...overrides, ...resolutions],
    pnpm: [
      ...catalogs.flatMap((each) =>
        pinsIn(each.pnpmOverrides, `"overrides" in ${folder}pnpm-workspace.yaml`),
      ),
      ...pinsIn(root?.pnpm?.overrides, inRoot('pnpm.overrides')),
      ...resolutions,
    ],
  };
  const inForce = manager === 'npm' || manager === 'bun' || manager === 'pnpm' ? pins[manager] : resolutions;
  for (const node of inForce.length > 0 ? nodes : []) {
    node.pin = inForce.find(
      ([name, { range }]) => name === node.name && satisfies('npm', node.version ?? '', range),
    )?.[1];
  }
}

function pinsIn(table: unknown, by: string, field?: string, level = 0): [name: string, pin: Pin][] {
  if (typeof table !== 'object' || table === null || level > MAX_LEVELS) {
    return [];
  }
  return Object.entries(table).flatMap(([selector, value]: [string, unknown]) => {
    const own = typeof value === 'object' && value !== null && '.' in value ? value['.'] : value;
    const nested = pinsIn(value, by, undefined, level + 1);
    // `$name` follows the manifest's own range.
    if (typeof own !== 'string' || own.startsWith('$')) {
      return nested;
    }
    const { name, range } = unalias(targetOf(selector), own);
    const key = field && selector === name && own === value ? `${field}.${name}` : undefined;
    return [[name, { by, range, key }], ...nested];
  });
}

/** The last name in `a@1>b@<2`, `a/@scope/b` and the like. */
function targetOf(selector: string): string {
  const last = selector.split(/(?<![@ |])>(?=[@a-z])/i).at(-1) ?? '';
  return /((?:@[^/@]+\/)?[^/@]+)(?:@[^/]*)?$/.exec(last)?.[1] ?? last;
}
