import * as vscode from 'vscode';
import type { Question } from '../../analyses/descriptor';
import { questionOf } from '../../analyses/registry';
import { describeScope } from '../../report/wording';
import { requireTrust } from '../editor/trust';
import type { Job, JobDraft } from '../reports/report-session';

/** Asks for the question if the analysis needs one and has none. Undefined if the user gives up. */
export async function withQuestion(draft: JobDraft): Promise<Job | undefined> {
  const wanted = questionOf(draft.type);
  if (wanted?.needsTrust) {
    requireTrust(wanted.needsTrust);
  }
  const question = wanted && (draft.question ?? (await askFor(wanted, draft)))?.trim();
  // It now has a question just if its descriptor wants one, which the compiler cannot see.
  return wanted && question === undefined ? undefined : ({ ...draft, question } as Job);
}

function askFor({ box }: Question, { folder, scope }: JobDraft): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: `${box.verb} ${scope.paths.length === 0 ? folder.name : describeScope(scope)}`,
    prompt: box.prompt,
    placeHolder: box.placeHolder,
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' ? 'Type a question.' : undefined),
  });
}
