import { shorten } from '../../base/text';
import type { Attachment } from '../../report/conversation';
import type { Finding } from '../../report/finding';
import type { Problem } from '../../report/report';
import type { AnalysisContext } from '../analysis';
import type { Mention } from '../ask/mentions';
import { GUESS_TOKENS } from '../ask/question-prompt';
import { SourcePicker } from '../ask/source-picker';
import { visibleContext } from '../prompts/editor-hint';
import { headingOf } from './digest';
import { attachmentsOf, changesBetween, editorAfter, linesOf, removedFiles } from './editor-changes';
import type { FileView } from './file-view';
import type { Question, Replay } from './replay';

/** A later question leans on what was said, and whatever it adds is sent again with every turn. */
const LATER_GUESS_TOKENS = 6000;
const AROUND_TOKENS = 4000;
const MAX_DESCRIPTION_LENGTH = 2500;

export interface Asked {
  context: AnalysisContext;
  files: FileView;
  mentions: readonly Mention[];
  finding: Finding | undefined;
  without: readonly string[];
}

export interface Draft {
  question: Question;
  attachments: Attachment[];
  problems: Problem[];
}

/** The new turn after those in `replay`, with at most `room` tokens of source. */
export async function draftQuestion(asked: Asked, replay: Replay, room: number): Promise<Draft> {
  const { context, files, mentions, finding, without } = asked;
  const { masker } = files;
  const now = visibleContext(context.settings.editorContext ? context.editor : undefined, masker);
  const editor = editorAfter(replay.editor, now, without);
  const changes = changesBetween(replay.editor, editor, masker);

  const picker = new SourcePicker(masker, room, replay.shown);
  if (finding && finding.commit === undefined) {
    picker.addAround(finding.file, finding.line, Math.min(AROUND_TOKENS, room / 2));
  }
  const selection = without.includes('selection') ? undefined : editor.selection;
  const selectionRoom = mentions.length > 0 ? picker.left / 2 : picker.left;
  const hasSelection = !selection || picker.addLines(selection.file, linesOf(selection), selectionRoom);
  picker.addMentions(mentions);
  // The code around the cursor, or a guess, would bring a removed selection back in.
  const hiddenSelection = now.active?.selection && without.includes('selection') ? [now.active.file] : [];
  const removed = [...removedFiles(now, without), ...hiddenSelection];
  if (now.active && !removed.includes(now.active.file)) {
    picker.addAround(now.active.file, now.active.cursor.line, Math.min(AROUND_TOKENS, picker.left / 2));
  }
  if (room > 0) {
    const searched = masker.paths.filter((path) => !removed.includes(path));
    const guessRoom = replay.messages.length === 0 ? GUESS_TOKENS : LATER_GUESS_TOKENS;
    await picker.addEndpoints(context, searched, Math.min(guessRoom, picker.left) / 2);
    await picker.addMatches(context, searched, Math.min(guessRoom, picker.left / 2));
  }

  const changed = [...replay.versions].filter(([path, hash]) => files.hashOf(path) !== hash);
  const paths = new Set([...changed.map(([path]) => path), ...picker.pieces.map(({ path }) => path)]);
  return {
    question: {
      question: masker.text(context.question),
      editor,
      finding: finding && remember(finding),
      source: picker.pieces.map(({ path, firstLine, lastLine }) => ({ path, firstLine, lastLine })),
      versions: [...paths].map((path) => ({ path, hash: files.hashOf(path) })),
    },
    attachments: [
      ...(finding ? [{ id: `finding:${finding.id}`, kind: 'finding' as const, label: finding.title }] : []),
      ...mentions.map(({ label }): Attachment => ({ id: `path:${label}`, kind: 'path', label })),
      ...attachmentsOf(changes),
    ],
    problems: [
      ...picker.problems,
      ...(hasSelection
        ? []
        : [{ code: 'attachment-cut', message: 'Not all of the selection fits the request.' }]),
    ],
  };
}

function remember(finding: Finding): Question['finding'] {
  const { id, file, cwe, description, remediation, verdictReason, trace = [], commit } = finding;
  const lines = [
    commit !== undefined && `Only in the earlier commit ${commit}.`,
    cwe !== undefined && `Weakness: CWE-${cwe}`,
    description,
    remediation !== '' && `Usual remedy: ${remediation}`,
    verdictReason !== undefined && `A model’s review: ${verdictReason}`,
    trace.length > 0 && `The way of the data: ${trace.map((step) => `${step.file}:${step.line}`).join(', ')}`,
  ];
  const text = shorten(lines.filter(Boolean).join('\n'), MAX_DESCRIPTION_LENGTH);
  return { id, file, heading: headingOf(finding), description: text };
}
