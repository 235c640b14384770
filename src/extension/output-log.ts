import * as vscode from 'vscode';
import { InputError, messageOf } from '../base/errors';
import type { Log } from '../base/log';
import { maskText } from '../workspace/secrets/mask';
import { offersFor, take } from './editor/offers';
import { withoutLinks } from './editor/plain-text';
import { showWhenKnown } from './editor/show-when-known';

/** The Pollux output channel, and the one place where a failure is told to the user. */
export class OutputLog implements Log, vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('Pollux', { log: true });

  constructor(private readonly extensionId: string) {}

  info(message: string): void {
    this.channel.info(maskText(message));
  }

  warn(message: string): void {
    this.channel.warn(maskText(message));
  }

  error(message: string): void {
    this.channel.error(maskText(message));
  }

  show(): Promise<void> {
    // The editor makes a command for each log that it lists.
    const command = `workbench.action.output.show.${this.extensionId}.`;
    return showWhenKnown(
      () => this.channel.show(true),
      async () => (await vscode.commands.getCommands(true)).some((id) => id.startsWith(command)),
    );
  }

  /** Logs a failure, and gives the words to show for it. */
  record(error: unknown): string {
    const unexpected = error instanceof Error && !(error instanceof InputError);
    this.error(unexpected ? (error.stack ?? error.message) : messageOf(error));
    return maskText(messageOf(error));
  }

  /** For work that the user asked for: a failure becomes a notification. Never rejects. */
  async guard(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.tell(this.record(error), offersFor(error));
    }
  }

  /** Shows a failure that has been recorded, with the buttons that mend it. */
  tell(failure: string, offers: readonly vscode.Command[]): void {
    const message = withoutLinks(`Pollux: ${failure}`);
    void vscode.window.showErrorMessage(message, ...offers).then((chosen) => this.guard(() => take(chosen)));
  }

  /** For work that nobody waits for: a failure is only logged. */
  background(work: PromiseLike<unknown>): void {
    work.then(undefined, (error: unknown) => this.record(error));
  }

  dispose(): void {
    this.channel.dispose();
  }
}
