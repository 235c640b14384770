import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import { firstFew } from '../../base/text';
import type { Problem } from '../../report/report';
import type { Masker } from '../../workspace/snapshot-types';
import type { Listed } from './package-list';
import type { UnreadFile } from './projects';

const NAMES_SHOWN = 5;

export const HOW_TO_ALLOW =
  'To look public ones up, name their registry in the setting lookups.publicMirrors or the packages in lookups.publicPackages, and your own in dependencies.privatePackages.';

/** Says which packages no look-up can reach: those in files without a reader, and those withheld in doubt. */
export function uncheckedNotices(
  unread: readonly UnreadFile[],
  listed: readonly Listed[],
  masker: Masker,
): Problem[] {
  const notices: Problem[] = [...groupBy(unread, ({ kind }) => kind)].map(([kind, files]) => {
    const paths = files.map(({ file }) => file);
    return {
      code: 'not-covered',
      message: masker.text(
        `The packages in ${plural(paths.length, `${kind} file`)} are neither listed nor checked, because Pollux cannot read that kind: ${firstFew(paths, NAMES_SHOWN)}.`,
      ),
    };
  });
  const withheld = listed.flatMap(
    ({ uses }) => uses.find(({ node }) => node.mayComeFrom)?.node.mayComeFrom ?? [],
  );
  if (withheld.length > 0) {
    const registries = firstFew([...new Set(withheld)], NAMES_SHOWN);
    notices.push({
      code: 'packages-withheld',
      message: masker.text(
        `Not looked up: ${plural(withheld.length, 'package')} that may be private, from ${registries}.`,
      ),
      remedy: HOW_TO_ALLOW,
    });
  }
  return notices;
}
