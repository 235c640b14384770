// The buttons of an error's notification.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { ViewMessage } from '../../report/messages';
import { STEPS, type Step } from '../../report/next-steps';

/** Bad input that a command mends. */
export class MendableError extends InputError {
  constructor(
    message: string,
    readonly offer: vscode.Command,
  ) {
    super(message);
  }
}

/** The command that does what a step's message asks, if that needs no folder. */
export function commandFor(message: ViewMessage): Omit<vscode.Command, 'title'> | undefined {
  switch (message.type) {
    case 'chooseModel':
    case 'checkSetup':
    case 'showLog':
    case 'editNotes':
    case 'importSarif':
    case 'setApiKey':
    case 'setServerKey':
      return { command: `pollux.${message.type}` };
    case 'manageTrust':
      return { command: 'workbench.trust.manage' };
    case 'openSetting':
      return { command: 'workbench.action.openSettings', arguments: [`pollux.${message.setting}`] };
    case 'openFolder':
      return { command: 'vscode.openFolder' };
    default:
      return undefined;
  }
}

export function offersOf(steps: readonly Step[]): vscode.Command[] {
  return steps.flatMap(({ label, message }) => {
    const command = commandFor(message);
    return command ? { ...command, title: label } : [];
  });
}

/** Only of an unexpected error does the log say more. */
export function offersFor(error: unknown): vscode.Command[] {
  if (error instanceof MendableError) {
    return [error.offer];
  }
  if (!(error instanceof InputError)) {
    return offersOf([STEPS.showLog]);
  }
  const { file } = error;
  return file === undefined
    ? []
    : [{ title: `Open ${basename(file)}`, command: 'vscode.open', arguments: [vscode.Uri.file(file)] }];
}

export async function take(offer: Omit<vscode.Command, 'title'> | undefined): Promise<void> {
  if (offer) {
    await vscode.commands.executeCommand(offer.command, ...(offer.arguments ?? []));
  }
}
