// Which files belong to a package that is published for others to call.
import { posix } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../base/json';
import { looseText } from '../../code/imports/loose-schemas';
import { type Exposure, type PublishedProject, withNearest } from '../../code/published';
import { pacedEach, pacedFilter } from '../../platform/paced';

const manifestSchema = z.object({
  name: looseText,
  private: z.unknown().optional(),
  main: looseText,
  module: looseText,
  exports: z.unknown().optional(),
  files: z.unknown().optional(),
  types: z.unknown().optional(),
  keywords: z.array(z.unknown()).optional().catch(undefined),
  scripts: z.object({ start: looseText }).optional().catch(undefined),
});

/** A build's output has the name of its source, in another folder. */
function stemOf(path: string): string {
  return posix
    .normalize(path)
    .replace(/^(?:(?:src|lib|dist|build|source|out|esm?|cjs)\/)+/, '')
    .replace(/(\.min)?\.[cm]?[jt]sx?$|\/$/, '')
    .replace(/(^|\/)index$|^\.$/, '');
}

export async function published(project: PublishedProject): Promise<Map<string, Exposure>> {
  const manifests = await project.read((path) => posix.basename(path) === 'package.json');
  const found = new Map<string, Exposure>();
  for (const [{ path, text }, files] of withNearest(manifests, project.paths)) {
    const manifest = manifestSchema.safeParse(parseJson(text)).data;
    const { name, main, module, exports, types, keywords = [], scripts } = manifest ?? {};
    // `npm init` gives every project a name and a main file, and an application is one that is started.
    const isMeantForOthers =
      (manifest?.files ?? exports ?? module ?? types) !== undefined || keywords.length > 0;
    if (!name || manifest?.private || (scripts?.start && !isMeantForOthers)) {
      continue;
    }
    const named = JSON.stringify([main ?? 'index', module, exports]).match(/(?<=")[^":,]+(?="[,\]}])/g) ?? [];
    const stems = new Set(named.map(stemOf));
    const front = new Set(
      await pacedFilter(files, (file) => stems.has(stemOf(posix.relative(posix.dirname(path), file)))),
    );
    await pacedEach(front, (file) => {
      for (const passedOn of /(^|\/)index\.\w+$/.test(file)
        ? Object.values(project.linksOf(file)).flat()
        : []) {
        front.add(passedOn);
      }
    });
    for (const file of front.size > 0 || main ? files : []) {
      found.set(file, front.has(file) ? 'front' : 'inner');
    }
  }
  return found;
}
