import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import { firstFew, sentences } from '../../base/text';
import type { Masker } from '../../workspace/snapshot-types';
import type { Listed } from './package-list';
import type { ScopedInventory } from './projects';

const NAMES_SHOWN = 5;

/** Why the list may lack a package or a version. */
export function findGaps(
  { projects, unfinished, unread }: ScopedInventory,
  listed: readonly Listed[],
  hasTransitive: boolean,
  masker: Masker,
): string[] {
  const some = (names: readonly string[]): string => firstFew([...new Set(names)], NAMES_SHOWN);
  const unversioned = listed.flatMap(({ row, uses }) =>
    row.version === null &&
    (row.source === 'registry' || row.source === 'private') &&
    // A peer that nothing installs is the user's to bring.
    uses.some(
      ({ declarations }) => declarations.length === 0 || declarations.some(({ kind }) => kind !== 'peer'),
    )
      ? row.name
      : [],
  );
  const incomplete = groupBy(
    projects.filter(({ isComplete }) => !isComplete),
    ({ limits }) => sentences(...limits),
  );
  return [
    projects.length === 0 && 'No manifest or lockfile could be read.',
    !hasTransitive && 'Transitive packages are switched off.',
    unfinished.length > 0 && `Damaged: ${some(unfinished.map(({ file }) => file))}.`,
    unread.length > 0 && `Of a kind that Pollux cannot read: ${some(unread.map(({ file }) => file))}.`,
    ...[...incomplete].map(([limits, alike]) =>
      sentences(
        `The list from ${some(alike.map(({ lockfile, manifests }) => lockfile ?? manifests[0] ?? ''))} may lack packages.`,
        limits,
      ),
    ),
    unversioned.length > 0 &&
      `No version is known for ${plural(unversioned.length, 'package')}: ${some(unversioned)}.`,
  ].flatMap((gap) => (gap ? masker.text(gap) : []));
}
