import { join, posix } from 'node:path';
import { InputError } from '../../base/errors';
import { type ProjectFile, readProjectFiles } from '../project-files';
import {
  definitionPath,
  type ParsedDefinition,
  parseDefinition,
  TEAM_ANALYSES_FOLDER,
  type TeamAnalysis,
} from './definition';
import { MAX_TURNS, TOOL_NAMES } from './fields';
import type { LineFault } from './front-matter';

/** The delegate that needs no file. */
export const ASK: TeamAnalysis = {
  name: 'ask',
  title: 'Ask',
  description: 'Answers any question about the code.',
  files: [],
  tools: [...TOOL_NAMES],
  maxTurns: MAX_TURNS,
  delegates: [],
  instruction: 'Find out how the code behaves, wherever in the project the answer lies.',
};

export interface DefinitionFault extends LineFault {
  /** Relative to the root. */
  file: string;
}

export interface RunnableAnalysis extends TeamAnalysis {
  delegateDefinitions: TeamAnalysis[];
}

export interface TeamAnalyses {
  /** Those without a fault, sorted by name. */
  analyses: RunnableAnalysis[];
  faults: DefinitionFault[];
}

type DefinitionFile = ProjectFile & { name: string };

/** The analyses in a root's `.pollux/analyses`. A bad file does not hide the good ones. */
export async function listTeamAnalyses(
  root: string,
  buffers: ReadonlyMap<string, string> = new Map(),
): Promise<TeamAnalyses> {
  const parsed = new Map((await readDefinitionFiles(root, buffers)).map((file) => [file.name, parse(file)]));
  const listed: TeamAnalyses = { analyses: [], faults: [] };
  for (const [name, { analysis, delegateLines, faults: ownFaults }] of parsed) {
    const delegates = (analysis?.delegates ?? []).map((delegate) => findDelegate(name, delegate, parsed));
    const delegateFaults = delegates.flatMap((found, index) =>
      typeof found === 'string' ? [{ line: delegateLines[index] ?? 1, message: found }] : [],
    );
    const faults = [...ownFaults, ...delegateFaults].sort((a, b) => a.line - b.line);
    listed.faults.push(...faults.map((fault) => ({ file: definitionPath(name), ...fault })));
    if (analysis && faults.length === 0) {
      const delegateDefinitions = [...new Set(delegates.filter((found) => typeof found !== 'string'))];
      listed.analyses.push({ ...analysis, delegateDefinitions });
    }
  }
  return listed;
}

/** Throws an `InputError` that gives the file's faults, or the names that there are. */
export function requireTeamAnalysis(
  { analyses, faults }: TeamAnalyses,
  name: string,
  root: string,
): RunnableAnalysis {
  const analysis = analyses.find((candidate) => candidate.name === name);
  if (analysis) {
    return analysis;
  }
  const own = faults.filter(({ file }) => file === definitionPath(name));
  if (own.length > 0) {
    throw new InputError(own.map(describeFault).join('\n'), { file: join(root, definitionPath(name)) });
  }
  const others =
    analyses.length > 0
      ? ` It has ${analyses.map((other) => other.name).join(', ')}.`
      : ` To make one, write ${definitionPath(name)}.`;
  throw new InputError(`${TEAM_ANALYSES_FOLDER} has no analysis named "${name}".${others}`);
}

export function describeFault({ file, line, message }: DefinitionFault): string {
  return `${file}:${line}: ${message}`;
}

function parse(file: DefinitionFile): ParsedDefinition {
  return 'text' in file
    ? parseDefinition(file.name, file.text)
    : { delegateLines: [], faults: [{ line: 1, message: file.unreadable }] };
}

/** The delegate, or why it cannot be one. Its own delegates are never used, so they do not matter. */
function findDelegate(
  from: string,
  name: string,
  all: ReadonlyMap<string, ParsedDefinition>,
): TeamAnalysis | string {
  if (name === from) {
    return 'An analysis cannot delegate to itself.';
  }
  if (name === ASK.name) {
    return ASK;
  }
  const found = all.get(name);
  if (!found) {
    return `There is no delegate "${name}". Name another file of this folder, without ".md", or "ask".`;
  }
  return found.analysis ?? `The delegate "${name}" has a fault. See ${definitionPath(name)}.`;
}

function isDefinition(file: string): boolean {
  const { name, ext } = posix.parse(file);
  return ext === '.md' && !name.startsWith('.') && name.toLowerCase() !== 'readme';
}

/** Sorted by name. Unsaved text wins over the disk. */
async function readDefinitionFiles(
  root: string,
  buffers: ReadonlyMap<string, string>,
): Promise<DefinitionFile[]> {
  const files = await readProjectFiles(root, TEAM_ANALYSES_FOLDER, isDefinition, buffers);
  return files
    .map((file) => ({ ...file, name: posix.parse(file.path).name }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
