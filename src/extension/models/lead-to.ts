import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { Remedy } from './remedies';

/** For the remedies that the user finishes elsewhere. */
export async function leadTo(remedy: Exclude<Remedy, 'key' | 'address'>): Promise<void> {
  switch (remedy) {
    case 'install-cli':
      return offerInTerminal('npm install -g @google/gemini-cli@latest');
    case 'sign-in':
      return offerInTerminal('gemini');
    case 'find-provider':
      return vscode.commands.executeCommand('workbench.extensions.search', 'GitHub Copilot Chat');
    case 'settings':
      return vscode.commands.executeCommand('workbench.action.openSettings', 'pollux');
  }
}

/** The command is typed and not run. It starts at home, away from a repository's `.npmrc` and `.gemini/`. */
function offerInTerminal(command: string): void {
  const terminal = vscode.window.createTerminal({ name: 'Gemini CLI', cwd: homedir() });
  terminal.show();
  terminal.sendText(command, false);
  void vscode.window.showInformationMessage(
    'Press Enter in the terminal to run the command, then run “Pollux: Choose Model” again.',
  );
}
