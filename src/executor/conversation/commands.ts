import type { Mention } from '../../analyses/ask/mentions';
import { type AnalysisChoice, BUILT_INS } from '../../analyses/registry';
import { dedent } from '../../base/text';
import { definitionPath } from '../../config/team-analyses/definition';
import { describeFault, listTeamAnalyses } from '../../config/team-analyses/list-team-analyses';
import type { SlashCommand } from '../../report/conversation';
import type { MaskedText } from '../../report/masked';
import { ANALYSIS_TITLES, type Problem, type Scope } from '../../report/report';
import { maskText } from '../../workspace/secrets/mask';

/** A word after a slash. A second slash or a dot makes it a path, such as `/api/login`. */
const COMMAND = /^\/([\p{L}\p{N}][\p{L}\p{N}_-]*)(?:(?:\s*\n|\s+)([\s\S]*))?$/u;

export interface Command extends SlashCommand {
  /** The analysis that it runs, if it runs one. */
  runs?: AnalysisChoice;
}

const OWN_COMMANDS: Command[] = [
  { name: 'compress', description: 'Summarize the conversation for the model, to free its window' },
  { name: 'clear', description: 'Delete this conversation, or under a finding its own turns' },
  { name: 'help', description: 'Show what you can enter here' },
];

export function parseCommand(text: string): { name: string; rest: string } | undefined {
  const [, name, rest = ''] = COMMAND.exec(text) ?? [];
  return name === undefined ? undefined : { name, rest: dedent(rest) };
}

export async function commandsIn(root: string, buffers?: ReadonlyMap<string, string>): Promise<Command[]> {
  const analyses = BUILT_INS.filter(({ type }) => type !== 'ask').map(({ type, options }): Command => {
    const description = `Run the ${ANALYSIS_TITLES[type]} analysis${options.question ? ' on the text that follows' : ''}`;
    return { name: type, description, runs: { type } };
  });
  const teams = (await listTeamAnalyses(root, buffers)).analyses.map(
    ({ name, title, description }): Command => ({
      name,
      description: maskText(description || title),
      runs: { type: 'custom', name },
    }),
  );
  const isFree = ({ name }: Command): boolean => teams.every((team) => team.name !== name);
  return [...analyses.filter(isFree), ...teams, ...OWN_COMMANDS];
}

/** Why there is no such command. */
export async function explainUnknown(
  name: MaskedText,
  root: string,
  buffers?: ReadonlyMap<string, string>,
): Promise<Problem> {
  const { faults } = await listTeamAnalyses(root, buffers);
  const own = faults.filter(({ file }) => file === definitionPath(name));
  if (own.length > 0) {
    return {
      code: 'faulty-analysis',
      message: maskText(own.map(describeFault).join('\n')),
      file: definitionPath(name),
    };
  }
  return {
    code: 'unknown-command',
    message: `There is no command /${name}.`,
    remedy: 'Enter /help for the list. To ask about a path, put a word before it.',
  };
}

export function helpText(commands: readonly Command[]): string {
  return [
    'Ask about the report or the code, or ask for a change, which you preview before it is made.',
    '@path attaches a file or folder, and @path:12-20 some lines. After a command, it limits the analysis.',
    ...commands.map(({ name, description }) => `/${name}: ${description}`),
  ].join('\n');
}

/** The scope of a command that names these paths. */
export function scopeOf(mentions: readonly Mention[]): Scope {
  const paths = [...new Set(mentions.map(({ path }) => path))];
  const lines = mentions.length === 1 ? mentions[0]?.lines : undefined;
  if (lines) {
    return {
      paths,
      selection: { line: lines.firstLine, column: 1, endLine: lines.lastLine + 1, endColumn: 1 },
    };
  }
  return { paths: paths.includes('') ? [] : paths };
}
