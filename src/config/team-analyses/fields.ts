import picomatch from 'picomatch';
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import { collapseSpaces } from '../../base/text';

export const TEAM_ANALYSIS_VERSION = 1;
export const MAX_TURNS = 30;

/** The model tools that a definition may allow. */
export const TOOL_NAMES = [
  'read_file',
  'list_files',
  'search_text',
  'find_symbol',
  'outline',
  'imports_of',
  'importers_of',
  'list_endpoints',
  'callers_of',
  'references_to',
] as const;

const TURNS = `must be a whole number from 1 to ${MAX_TURNS}`;

function line(maxLength: number): z.ZodType<string> {
  return z
    .string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') })
    .transform(collapseSpaces)
    .pipe(z.string().min(1, 'is empty').max(maxLength, `is longer than ${maxLength} characters`));
}

/** A single item needs no brackets. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? [value] : value),
    z.array(item, 'must be a list, such as [a, b]; [] is an empty one'),
  );
}

const glob = z
  .string('must hold globs, as text')
  .trim()
  .superRefine((written, context) => {
    const fault = globFault(written.replace(/^!/, ''));
    if (fault) {
      context.addIssue({ code: 'custom', message: `has the bad glob "${written}": ${fault}` });
    }
  });

const tool = z.enum(TOOL_NAMES, {
  error: ({ input }) =>
    `has the unknown tool ${JSON.stringify(input)}. The tools are ${TOOL_NAMES.join(', ')}`,
});

/** All that a definition can say. Like the project's configuration, it has no say in where code goes. */
export const fieldsSchema = z.strictObject(
  {
    formatVersion: z.literal(TEAM_ANALYSIS_VERSION, `must be ${TEAM_ANALYSIS_VERSION}`).optional(),
    title: line(80),
    description: line(300).default(''),
    files: listOf(glob).default([]),
    tools: listOf(tool).default([...TOOL_NAMES]),
    maxTurns: z.int(TURNS).min(1, TURNS).max(MAX_TURNS, TURNS).default(MAX_TURNS),
    delegates: listOf(z.string('must hold names of analyses')).default([]),
  },
  'must be lines of "key: value"',
);

function globFault(pattern: string): string | undefined {
  if (pattern === '') {
    return 'it is empty';
  }
  if (/^[a-z]:[\\/]/i.test(pattern) || pattern.split(/[\\/]/).includes('..')) {
    return 'it must be relative to the project root, and stay inside it';
  }
  try {
    picomatch.makeRe(pattern, { strictBrackets: true, debug: true });
    return undefined;
  } catch (error) {
    return messageOf(error).split(' - ')[0];
  }
}
