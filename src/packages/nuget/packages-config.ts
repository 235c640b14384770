import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import type { Wish } from '../package-list';
import { locatorOf } from '../project-files';
import { spanOfValue } from './msbuild-file';

/** Each `range` is the installed version. */
export function parsePackagesConfig(file: string, text: string): Wish[] {
  refuseMergeConflict(text);
  const locate = locatorOf(file, text);
  const wishes: Wish[] = [];
  let root: string | undefined;
  walkXml(text, {
    open(tag, { id, version = '', developmentDependency }, end) {
      root ??= tag;
      if (root !== 'packages') {
        throw new FileFault('it is not a list of NuGet packages');
      }
      if (tag === 'package' && id) {
        const kind = developmentDependency?.toLowerCase() === 'true' ? 'development' : 'production';
        wishes.push({
          ...locate(...spanOfValue(text, end, id)),
          name: id.trim(),
          range: version.trim(),
          kind,
        });
      }
    },
  });
  return wishes;
}
