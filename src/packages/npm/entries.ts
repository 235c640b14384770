import * as z from 'zod';
import { looseText } from '../../code/imports/loose-schemas';
import type { Manifest } from '../manifests';

/** The fields of a `package.json` that say where its code starts. */
export const entriesSchema = z.object({
  main: looseText,
  module: looseText,
  bin: z
    .union([z.string(), z.record(z.string(), looseText)])
    .optional()
    .catch(undefined),
  scripts: z.object({ start: looseText }).optional().catch(undefined),
});

/** A word of a command that has a folder or a script's extension. */
const PATH = /[\w./-]*(?:\/[\w.-]+|\.[cm]?[jt]sx?\b)/g;

/** Relative to the manifest. */
export function entriesOf({
  main,
  module,
  bin,
  scripts,
}: z.infer<typeof entriesSchema>): Manifest['entries'] {
  const bins = typeof bin === 'string' ? [bin] : Object.values(bin ?? {});
  const commands = [...bins, ...(scripts?.start?.match(PATH) ?? [])];
  return [
    ...commands.flatMap((path) => (path ? { path, role: 'command' as const } : [])),
    ...[main, module].flatMap((path) => (path ? { path, role: 'main' as const } : [])),
  ];
}
