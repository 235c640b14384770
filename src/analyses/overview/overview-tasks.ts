import { paced } from '../../platform/paced';
import { joinMasked, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import { languageOf } from '../../workspace/languages';
import type { AnalysisContext, Planned, Round } from '../analysis';
import { fileList } from '../prompts/file-list';
import { openingsOf, pieceAround, quotePath } from '../prompts/source';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { describeFacts } from './describe-facts';
import { DETAILS_SHAPE, FILE_DETAILS_SHAPE } from './explained';
import type { Measured } from './measure';
import { repositoryMap } from './repository-map';

/** For the whole first request, project notes included. */
const PROJECT_TOKENS = 27_000;
const FILE_TOKENS = 30_000;
const TOKENS_A_FILE = 1800;
const SMALL_PROJECT_FILES = 40;
const LINES_AROUND_SELECTION = 100;

const PROJECT_SYSTEM = systemPrompt(
  'You explain a codebase to an experienced developer on their first day with it. ' +
    'Be specific to this project, and leave out what is true of any project.',
  `{ "summary": "Markdown: what the project is for and how it is built, in one or two paragraphs",
  "findings": [],
  ${RECOMMENDATIONS_SHAPE},
  ${DETAILS_SHAPE}`,
);

const FILE_SYSTEM = systemPrompt(
  'You explain one file to an experienced developer who is about to change it. ' +
    'Say what reading it from top to bottom would not quickly tell them.',
  `{ "summary": "Markdown, three short paragraphs: the file's purpose; how it works; its place, that is, who uses it for what and what it relies on",
  "findings": [],
  ${RECOMMENDATIONS_SHAPE},
  ${FILE_DETAILS_SHAPE}`,
);

/** The model gets the facts, a ranked map and the openings of what a newcomer would read, and has tools for the rest. */
export async function projectTask(
  context: AnalysisContext,
  round: Round,
  paths: readonly string[],
  { details, ranked, indexed }: Measured,
): Promise<Planned> {
  const { masker } = round;
  const builder = new TaskBuilder(context, round, PROJECT_SYSTEM);
  const room = builder.room(PROJECT_TOKENS - Math.min(builder.overheadTokens, PROJECT_TOKENS / 2));
  if (room <= 0) {
    return builder.leaveOut(paths);
  }
  const facts = await paced(() => describeFacts(details, room * 0.2));
  const folders = await paced(() => fileList(paths, room * 0.15));
  const map = await repositoryMap(ranked, indexed, masker, room * 0.3);

  const isSmall = paths.length <= SMALL_PROJECT_FILES;
  const toRead = [
    ...details.readingOrder.map(({ file }) => file),
    ...(isSmall ? paths.filter((path) => languageOf(path).kind === 'code') : []),
  ];
  const sourceRoom = room - estimateTokens(facts, folders, map);
  const source = await paced(() =>
    openingsOf(toRead, masker, Math.min(TOKENS_A_FILE, sourceRoom / 3), sourceRoom),
  );
  const tasks = builder.build([
    {
      label: 'Overview',
      tier: 'review',
      instruction: masked`Describe this project. The facts are measured: build on them and do not repeat their numbers. The map lists only the most central files.`,
      toolAdvice: masked`The tools show the files that the map leaves out.`,
      facts: joinMasked([facts, map, folders], '\n\n'),
      source,
    },
  ]);
  return { tasks, leftOut: [] };
}

export async function fileTask(
  context: AnalysisContext,
  round: Round,
  file: string,
  { details }: Measured,
): Promise<Planned> {
  const builder = new TaskBuilder(context, round, FILE_SYSTEM);
  const room = builder.room(FILE_TOKENS);
  const facts = describeFacts(details, room * 0.2);
  const sourceRoom = room - estimateTokens(facts);
  const text = round.masker.file(file) ?? masked``;
  const { selection } = context.scope;
  const around = selection
    ? { firstLine: selection.line, lastLine: selection.endLine, margin: LINES_AROUND_SELECTION }
    : { firstLine: 1, lastLine: Number.POSITIVE_INFINITY, margin: 0 };
  const source = await paced(() => pieceAround(file, text, sourceRoom, around));
  if (room <= 0 || (source.length === 0 && text !== '')) {
    return builder.leaveOut([file]);
  }
  const lines = selection ? masked` Dwell on lines ${selection.line} to ${selection.endLine}.` : masked``;
  const instruction = masked`Explain the file ${quotePath(file)}: its purpose, its workings and its place in the project.${lines}`;
  const toolAdvice = masked`Read an importer or two to see how the file is used.`;
  return {
    tasks: builder.build([{ label: file, tier: 'review', instruction, toolAdvice, facts, source }]),
    leftOut: [],
  };
}
