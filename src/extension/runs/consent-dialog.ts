import * as vscode from 'vscode';
import type { LookupOffer } from '../../packages/lookups/lookup-types';
import { describeOffer } from '../../packages/lookups/offer-text';
import type { Plan } from '../../report/plan';
import { SKIP_REASONS } from '../../report/skip';
import type { Folder } from '../editor/documents';
import { pickRow } from '../editor/pick-row';
import { describePlan } from './consent-text';

const SEND = { title: 'Send' };
const SHOW_FILES = { title: 'Show Files' };
const KEEP_LOCAL = { title: 'Keep Local', isCloseAffordance: true };

const LOOK_UP = { title: 'Look Up' };
const SHOW_PACKAGES = { title: 'Show Packages' };
const NOT_NOW = { title: 'Not Now', isCloseAffordance: true };
const REMEMBERED =
  'A yes is remembered for this folder. “Pollux: Forget Consent to Send Code” takes it back.';

/** Asks before the first upload from a folder. Anything but "Send" is a no. */
export async function askConsent(folder: Folder, plan: Plan): Promise<boolean> {
  for (;;) {
    const choice = await vscode.window.showInformationMessage<vscode.MessageItem>(
      `Send code from “${folder.name}” to a model?`,
      { modal: true, detail: describePlan(plan) },
      // The dialog may appear while the user types, so the button that Enter presses must not be "Send".
      SHOW_FILES,
      SEND,
      KEEP_LOCAL,
    );
    if (choice !== SHOW_FILES) {
      return choice === SEND;
    }
    await showFiles(plan);
  }
}

async function showFiles({ files: first, later, withheld }: Plan): Promise<void> {
  const files = [...new Set([...first, ...(later?.files ?? [])])];
  const kind = vscode.QuickPickItemKind.Separator;
  const items: vscode.QuickPickItem[] = [
    { label: 'Would be sent', kind },
    ...files.map((file) => ({ label: file, iconPath: new vscode.ThemeIcon('cloud-upload') })),
    { label: 'Withheld', kind },
    ...withheld.map(({ file, reason }) => ({
      label: file,
      description: SKIP_REASONS[reason],
      iconPath: new vscode.ThemeIcon('circle-slash'),
    })),
  ];
  await pickRow(items, {
    title: 'What would be sent, and what is withheld',
    placeHolder: 'Type to filter. Escape goes back to the question.',
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
}

/** Asks before the first look-up for a folder. Anything but "Look Up" is a no. */
export async function askLookupConsent(folder: Folder, offer: LookupOffer): Promise<boolean> {
  for (;;) {
    const choice = await vscode.window.showInformationMessage<vscode.MessageItem>(
      `Look up the packages of “${folder.name}”?`,
      { modal: true, detail: `${describeOffer(offer)}\n\n${REMEMBERED}` },
      // The dialog may appear while the user types, so the button that Enter presses must not send.
      SHOW_PACKAGES,
      LOOK_UP,
      NOT_NOW,
    );
    if (choice !== SHOW_PACKAGES) {
      return choice === LOOK_UP;
    }
    await pickRow(
      offer.packages.map(({ ecosystem, name, version }) => ({
        label: name,
        description: `${version} · ${ecosystem}`,
      })),
      {
        title: 'What would be sent',
        placeHolder: 'Type to filter. Escape goes back to the question.',
        ignoreFocusOut: true,
      },
    );
  }
}
