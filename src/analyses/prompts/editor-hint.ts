import { LineMap } from '../../base/line-map';
import { joinMasked, type MaskedText, masked, sliceMasked } from '../../report/masked';
import { CHARACTERS_PER_TOKEN, lengthWithin } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';
import type { Hint } from '../analysis';
import type { EditorContext } from '../editor-context';
import { quotePath } from './source';

const MAX_OPEN_FILES = 10;
const MAX_SELECTION_TOKENS = 16_384 / CHARACTERS_PER_TOKEN;
/** Of the model's window. */
const SELECTION_SHARE = 1 / 16;

/** The editor context without the files that a model may not see. */
export function visibleContext(editor: EditorContext | undefined, masker: Masker): EditorContext {
  const isVisible = (path: string): boolean => masker.file(path) !== undefined;
  return {
    openFiles: (editor?.openFiles ?? []).filter(isVisible).slice(0, MAX_OPEN_FILES),
    active: editor?.active && isVisible(editor.active.file) ? editor.active : undefined,
  };
}

export function editorHint(
  { openFiles, active }: EditorContext,
  masker: Masker,
  contextWindow: number,
): Hint | undefined {
  const maxTokens = Math.min(MAX_SELECTION_TOKENS, contextWindow * SELECTION_SHARE);
  const lines: MaskedText[] = [];
  const selected = active && selectedText(active, masker, maxTokens);
  if (active) {
    const { line, column } = active.cursor;
    lines.push(masked`Active file: ${quotePath(active.file)}, cursor at line ${line}, column ${column}`);
  }
  if (openFiles.length > 0) {
    lines.push(masked`Open files, most recent first: ${joinMasked(openFiles.map(quotePath), ', ')}`);
  }
  if (selected) {
    lines.push(selected);
  }
  if (lines.length === 0) {
    return undefined;
  }
  return {
    text: masked`# Editor context\n${joinMasked(lines, '\n')}`,
    quotedFile: selected ? active?.file : undefined,
  };
}

/** Cut from the masked file, so that selecting half of a secret does not reveal that half. */
function selectedText(
  active: NonNullable<EditorContext['active']>,
  masker: Masker,
  maxTokens: number,
): MaskedText | undefined {
  const { selection } = active;
  const text = masker.file(active.file);
  if (!selection || !text) {
    return undefined;
  }
  const lines = new LineMap(text);
  const start = lines.offsetOf(selection.line, selection.column);
  const end = lines.offsetOf(selection.endLine, selection.endColumn);
  if (end <= start) {
    return undefined;
  }
  const shown = sliceMasked(text, start, start + lengthWithin(text.slice(start, end), maxTokens));
  const cut = end - start > shown.length ? masked` truncated="true"` : masked``;
  return masked`<selection lines="${selection.line}-${selection.endLine}"${cut}>\n${shown}\n</selection>`;
}
