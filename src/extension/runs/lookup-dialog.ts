import * as vscode from 'vscode';
import type { LookupOffer } from '../../packages/lookups/lookup-types';
import { describeOffer } from '../../packages/lookups/offer-text';
import type { Folder } from '../editor/documents';
import { pickRow } from '../editor/pick-row';

const LOOK_UP = { title: 'Look Up' };
const SHOW_PACKAGES = { title: 'Show Packages' };
const NOT_NOW = { title: 'Not Now', isCloseAffordance: true };
const REMEMBERED =
  'A yes is remembered for this folder. “Pollux: Forget Consent to Send Code” takes it back.';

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
