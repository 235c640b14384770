import * as z from 'zod';
import { ANALYSIS_TITLES } from '../../report/report';
import { settingsSchema } from '../settings';
import { fieldsSchema, TEAM_ANALYSIS_VERSION } from './fields';
import { type FrontMatter, type LineFault, readFrontMatter } from './front-matter';

export const TEAM_ANALYSES_FOLDER = '.pollux/analyses';
const MAX_INSTRUCTION_LENGTH = 20_000;
/**
 * Built-in analyses and a conversation's commands. This never grows, since teams have files by other names:
 * where one has the name of a later built-in analysis, it keeps that name.
 */
const RESERVED_NAMES = [
  'security',
  'overview',
  'architecture',
  'dependencies',
  'coverage',
  'search',
  'ask',
  'verify',
  'custom',
  'compress',
  'clear',
  'help',
];

/** An analysis that a team wrote. Its text is not yet masked. */
export interface TeamAnalysis extends Omit<z.infer<typeof fieldsSchema>, 'formatVersion'> {
  name: string;
  instruction: string;
}

export interface ParsedDefinition {
  /** Missing if there are faults. */
  analysis?: TeamAnalysis;
  /** The line on which each of its delegates is named. */
  delegateLines: number[];
  faults: LineFault[];
}

export function definitionPath(name: string): string {
  return `${TEAM_ANALYSES_FOLDER}/${name}.md`;
}

/** Why a new analysis cannot have this name, if it cannot. */
export function nameFault(name: string): string | undefined {
  return faultAmong([...RESERVED_NAMES, ...Object.keys(ANALYSIS_TITLES)], name);
}

function faultAmong(taken: readonly string[], name: string): string | undefined {
  if (!/^[a-z][a-z0-9_-]{0,39}$/.test(name)) {
    return 'A name starts with a letter, and has at most 40 lower-case letters, digits, "-" and "_".';
  }
  return taken.includes(name) ? `"${name}" is the name of a built-in analysis or command.` : undefined;
}

/** Checks all that one file can tell. Whether its delegates exist takes the other files. */
export function parseDefinition(name: string, text: string): ParsedDefinition {
  const badName = faultAmong(RESERVED_NAMES, name);
  const faults: LineFault[] = badName ? [{ line: 1, message: `${badName} Rename the file.` }] : [];
  const matter = readFrontMatter(text);
  if ('message' in matter) {
    return { delegateLines: [], faults: [...faults, matter] };
  }
  const version = z.object({ formatVersion: z.int() }).safeParse(matter.fields).data?.formatVersion ?? 0;
  if (version > TEAM_ANALYSIS_VERSION) {
    const message = `Format version ${version} needs a newer Pollux.`;
    return { delegateLines: [], faults: [{ line: matter.lineOf('formatVersion'), message }] };
  }

  const parsed = fieldsSchema.safeParse(matter.fields);
  const instruction = matter.body.trim();
  faults.push(
    ...(parsed.error?.issues ?? []).flatMap((issue) => faultsOf(issue, matter)),
    ...instructionFaults(instruction, matter.closingLine),
  );
  if (!parsed.success || faults.length > 0) {
    return { delegateLines: [], faults };
  }
  const { formatVersion: _version, ...fields } = parsed.data;
  return {
    analysis: { name, ...fields, instruction },
    delegateLines: fields.delegates.map((_, index) => matter.lineOf('delegates', index)),
    faults,
  };
}

function faultsOf(issue: z.core.$ZodIssue, matter: FrontMatter): LineFault[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ line: matter.lineOf(key), message: describeUnknownKey(key) }));
  }
  const [key, item] = issue.path;
  const subject = key === undefined ? 'The front matter' : `"${String(key)}"`;
  return [{ line: matter.lineOf(key, item), message: `${subject} ${issue.message}.` }];
}

function describeUnknownKey(key: string): string {
  return Object.hasOwn(settingsSchema.shape, key)
    ? `An analysis cannot choose "${key}". That is a setting.`
    : `Unknown key "${key}". The keys are ${Object.keys(fieldsSchema.shape).join(', ')}.`;
}

function instructionFaults(instruction: string, line: number): LineFault[] {
  if (instruction === '') {
    return [{ line, message: 'The instruction is empty. Say below this line what to look for.' }];
  }
  return instruction.length > MAX_INSTRUCTION_LENGTH
    ? [{ line, message: `The instruction is longer than the limit of ${MAX_INSTRUCTION_LENGTH} characters.` }]
    : [];
}
