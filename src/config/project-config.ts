import * as z from 'zod';
import { membersOf, settingAt, withoutLinks } from './setting';
import { settingsSchema } from './settings';

export const PROJECT_CONFIG_PATH = '.pollux/config.json';
export const PROJECT_CONFIG_VERSION = 1;

/** What a repository may decide. Nothing has a default here, since what it leaves out stays as the user set it. */
export const projectConfigSchema = z.object({
  $schema: z.string().optional(),
  formatVersion: z.int().positive().optional().describe('The version of this format. Default: 1.'),
  ...forProject(settingsSchema.shape),
});

function forProject(shape: z.ZodRawShape): Record<never, z.ZodOptional> {
  const entries = Object.entries(shape).flatMap(([key, declared]): [string, z.ZodOptional][] => {
    const members = membersOf(declared);
    if (members) {
      const allowed = forProject(members);
      return Object.keys(allowed).length > 0 ? [[key, z.object(allowed).optional()]] : [];
    }
    const { setBy, schema, description } = settingAt(key, declared);
    const meta = { description: withoutLinks(description), default: schema.parse(undefined) };
    return setBy === 'project' ? [[key, z.optional(schema.unwrap()).meta(meta)]] : [];
  });
  return Object.fromEntries(entries);
}
