import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import * as z from 'zod';
import { parseJson } from '../npm/syntax';
import type { Wish } from '../package-list';
import { locatorOf } from '../project-files';

/** PHP writes an empty map as a list. */
export function mapOf<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z.union([z.record(z.string(), value), z.tuple([]).transform(() => ({}))]).default({});
}

export const linksSchema = mapOf(z.string());
const textsSchema = z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]);

/** Several licences are a choice. */
export const licenseSchema = textsSchema.transform((all) => all.join(' OR ') || undefined);

const repositorySchema = z.looseObject({ type: z.string().optional(), url: z.string().optional() });
const entrySchema = z.union([repositorySchema, z.boolean()]);
export const repositoriesSchema = z
  .union([z.array(entrySchema), z.record(z.string(), entrySchema)])
  .default([])
  .transform((all) => Object.values(all).filter((each) => typeof each !== 'boolean'));
export type Repository = z.infer<typeof repositorySchema>;

const optionalText = z.string().optional().catch(undefined);
const manifestSchema = z.object({
  name: optionalText,
  description: optionalText,
  license: licenseSchema,
  bin: textsSchema,
  require: linksSchema,
  'require-dev': linksSchema,
  replace: linksSchema,
  provide: linksSchema,
  repositories: repositoriesSchema,
  config: z.object({ 'vendor-dir': optionalText }).catch({ 'vendor-dir': undefined }),
});

export type ComposerJson = z.infer<typeof manifestSchema> & { file: string; requests: Wish[] };

/** PHP, its extensions and Composer itself are required like packages, but have no vendor. */
export function isPlatform(name: string): boolean {
  return !name.includes('/');
}

export function parseComposerJson(file: string, text: string): ComposerJson {
  const content = manifestSchema.parse(parseJson(text));
  const tree = parseTree(text);
  const locate = locatorOf(file, text);
  const requestsIn = (section: 'require' | 'require-dev', kind: Wish['kind']): Wish[] =>
    Object.entries(content[section])
      .filter(([name]) => !isPlatform(name))
      .map(([name, range]) => {
        const key = tree && findNodeAtLocation(tree, [section, name])?.parent?.children?.[0];
        const place = key ? locate(key.offset + 1, key.length - 2) : locate(0, 0);
        return { ...place, name: name.toLowerCase(), range: range.trim() === '*' ? '' : range, kind };
      });
  const requests = [...requestsIn('require', 'production'), ...requestsIn('require-dev', 'development')];
  return { ...content, file, requests };
}
