import { plural } from '../../base/format';
import { LineMap } from '../../base/line-map';
import type { ProposedEdit } from '../../report/details/edit';
import { withUnixLineEnds } from '../../workspace/text';

const SYNTAX: Record<ProposedEdit['syntax'], string> = {
  valid: 'The file still parses.',
  broken: 'The file would no longer parse.',
  unknown: 'Whether the file parses could not be checked.',
};

const FINDING: Record<ProposedEdit['finding'], string> = {
  gone: 'The finding is gone.',
  remains: 'The finding remains.',
  unknown: 'No rule can tell whether the finding is gone.',
};

export function describeChecks({ syntax, finding, newFindings }: ProposedEdit): string {
  const added =
    newFindings.length > 0
      ? `It adds ${plural(newFindings.length, 'finding')}: ${newFindings.join('; ')}.`
      : 'The rules find nothing new.';
  return `${SYNTAX[syntax]} ${FINDING[finding]} ${added}`;
}

export function failsChecks({ syntax, finding, newFindings }: ProposedEdit): boolean {
  return syntax === 'broken' || finding === 'remains' || newFindings.length > 0;
}

/** For the preview, so every line ends in `\n`. */
export function editedText(analysed: string, { replacements }: ProposedEdit): string {
  const text = withUnixLineEnds(analysed);
  const lines = new LineMap(text);
  let edited = '';
  let copiedUpTo = 0;
  for (const { line, column, endLine, endColumn, text: replacement } of replacements) {
    edited += text.slice(copiedUpTo, lines.offsetOf(line, column)) + replacement;
    copiedUpTo = lines.offsetOf(endLine, endColumn);
  }
  return edited + text.slice(copiedUpTo);
}
