import * as z from 'zod';
import { SEVERITIES } from '../report/finding';
import { SECURITY_PARTS, settingsSchema } from './settings';

export const PROJECT_CONFIG_PATH = '.pollux/config.json';
export const PROJECT_CONFIG_VERSION = 1;

const partSwitches = Object.fromEntries(
  Object.entries(SECURITY_PARTS).map(([part, name]) => [part, z.boolean().optional().describe(`${name}.`)]),
);

/**
 * What a repository may decide. It has no say in where code goes or what that costs: no runtime,
 * executable, endpoint, model or budget.
 */
export const projectConfigSchema = z.object({
  $schema: z.string().optional(),
  formatVersion: z.int().positive().optional().describe('The version of this format. Default: 1.'),
  exclude: settingsSchema.shape.exclude
    .unwrap()
    .optional()
    .describe('Globs of files to leave out. One without a slash matches at any depth.'),
  maxFileBytes: settingsSchema.shape.maxFileBytes
    .unwrap()
    .optional()
    .describe('Larger files are skipped and listed.'),
  security: z
    .object({
      severityThreshold: z.enum(SEVERITIES).optional().describe('Less severe findings are only counted.'),
      parts: z.object(partSwitches).optional().describe('Parts of the scan. All are on by default.'),
    })
    .optional(),
});
